"""The reader on labelled bullets. The floors catch a loss of coverage; they are not the measure of it."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.judging import edited_real_rules, labelled, score, sentences_of, verdict_of
from tests.support.running import ROOT, SHARED, needs_shared
from wikirules.claims import parse_claim

SENTENCES = ROOT / "fixtures" / "sentences"


@pytest.mark.parametrize(
    ("path", "floor"),
    [
        (SENTENCES / "tuning.tsv", 0.48),
        (SENTENCES / "traps.tsv", 0.05),
        (SENTENCES / "unseen-plain.tsv", 0.50),
        (SENTENCES / "unseen-varied.tsv", 0.30),
        pytest.param(SHARED / "vote" / "sentences.tsv", 0.85, marks=needs_shared),
    ],
    ids=lambda value: getattr(value, "stem", None),
)
def test_no_labelled_bullet_gets_a_wrong_verdict(path, floor):
    wrong, decided, decidable = score(labelled(path))
    assert wrong == []
    assert decided / decidable >= floor


# A harmful edit that stays verified has left a true statement, so no vote can refute it. See docs/figures.md.
@needs_shared
@pytest.mark.parametrize(
    ("name", "floor", "still_true"),
    [("edits.tsv", 0.9, 0), ("edits-loose.tsv", 0.73, 24), ("edits-unseen.tsv", 0.8, 2)],
)
def test_small_edits_to_the_real_rules(name, floor, still_true):
    verdicts = Counter((kind, verdict_of(bullet)) for kind, bullet in edited_real_rules(name))
    totals = Counter(kind for kind, _ in verdicts.elements())
    assert verdicts["false", "verified"] == verdicts["harmless", "contradicted"] == 0
    assert verdicts["harmful", "verified"] <= still_true
    assert verdicts["false", "contradicted"] >= floor * totals["false"] > 0
    assert verdicts["harmless", "verified"] >= 0.9 * totals["harmless"] > 0


VERIFIED = [
    "投票は、指定されたプレイヤーから始めて、ターン順に1人ずつ行う。",
    "後のプレイヤーは先の票を見てから投票できる。",
    "各プレイヤーは必ず選択肢のどれか1つに投票しなければならない。",
    "複数の票を持つプレイヤーは、自分の番にすべての票をまとめて投じる。",
    "最多得票の選択肢が2つ以上あれば、票は同数である。",
    "動議では、1票ごとにその選択肢の効果が発生する。",
]
# Wherever one of these lands, the sentence is no longer the rule: it is false, narrower, hedged or nonsense.
CHANGES_THE_MEANING = [
    *("ない", "わけではない", "とは限らない", "こともある", "かもしれない", "らしい", "以外", "を除いて", "逆に"),
    *(
        "2人対戦に限り",
        "コントローラーだけは",
        "ライフが20点以上なら",
        "かつては",
        "(誤り)",
        "無作為に",
        "次のターンに",
    ),
]


@pytest.mark.parametrize("sentence", VERIFIED)
def test_the_sentences_to_be_spoilt_are_verified(sentence):
    assert verdict_of(sentence) == "verified"


@settings(max_examples=600)
@given(st.sampled_from(VERIFIED), st.sampled_from(CHANGES_THE_MEANING), st.integers(0, 35))
def test_no_inserted_phrase_leaves_a_sentence_verified(sentence, phrase, place):
    place %= len(sentence)
    assert verdict_of(sentence[:place] + phrase + sentence[place:]) != "verified"


@pytest.mark.parametrize(
    ("bullet", "verdict"),
    [
        ("5票対3票なら、僅差の接戦なので同数である。", "contradicted"),
        ("5票対3票なら、大差の圧勝なので同数ではない。", "unread"),
        ("棄権は自由であり、気まぐれに休んでも咎められない。", "contradicted"),
        ("気まぐれに休めるので棄権できる、というわけではない。", "unread"),
        ("棄権はできない（議会の採決では棄権できる）。", "contradicted"),
        ("棄権はできない（Vault 11では棄権できる）。", "unread"),
        ("多人数戦でのみ棄権できる。", "contradicted"),
        ("多人数戦で4票対2票対1票なら同数ではない。", "unread"),
        ("選択肢はオブジェクト(真価の宗匠など)であったり、単語であったりする。", "contradicted"),
        ("選択肢はオブジェクト(議会の採決など)であったり、単語であったりする。", "unread"),
        ("5人が投票して3票対1票対1票なら同数ではない。ただし統率者戦では同数とみなす。", "contradicted"),
        ("5人が投票して3票対1票対1票なら同数ではない。多人数戦では同数になることもある。", "unread"),
        ("同数とは、満月が出た場合のほか、2位が並んだ場合も指す。", "contradicted"),
    ],
)
def test_a_part_can_refute_a_sentence_but_never_verify_it(bullet, verdict):
    assert verdict_of(bullet) == verdict


@pytest.mark.parametrize(
    ("bullet", "claim"),
    [
        ("2人対戦を除き、棄権はできない。", "can act=abstain players=2"),
        ("棄権はできない（議決は例外）。", "can act=abstain family=council"),
        ("棄権はできないが、コントローラーは例外である。", "can act=abstain who=you"),
        ("多人数戦でない限り、棄権はできない。", "can act=abstain players=3"),
        ("手札がない場合を除き、棄権はできない。", "can act=abstain"),
        ("棄権は3人戦でのみ認められない。", "can act=abstain players=2"),
    ],
)
def test_an_exception_that_does_not_exist_is_refuted_by_a_vote(bullet, claim):
    (sentence,) = sentences_of(bullet)
    assert (sentence.verdict, sentence.claims[0].claim) == ("contradicted", claim)
    assert "refused" in sentence.claims[0].proof.happened


@pytest.mark.parametrize(
    "bullet",
    [
        "Vault 11を除いて、棄権はできない。",
        "秘密会議を除き、投票はターン順に行われる。",
        "動議を除き、最多得票でない選択肢の効果は発生しない。",
        "コントローラーを除き、各プレイヤーは1票だけ投じる。",
        "効果による許可がある場合を除き、棄権できない。",
        "議会の採決では、同数の場合を除き、最多得票のパーマネントが追放される。",
        "カードに特別な指示がある場合を除き、棄権できない。",
    ],
)
def test_an_exception_that_is_real_or_cannot_be_played_is_unread(bullet):
    assert verdict_of(bullet) == "unread"


def test_an_unread_sentence_names_the_words_that_were_not_understood():
    (sentence,) = sentences_of("満月の夜は棄権できない。")
    assert (sentence.verdict, sentence.unknown_words) == ("unread", ("満月", "夜"))


@pytest.mark.parametrize("bullet", ["。", "棄権はできない。。", "棄権はできない(敵対の大天使など*)。"])
def test_stray_punctuation_is_unread(bullet):
    assert verdict_of(bullet) == "unread"


@pytest.mark.parametrize(
    ("claim", "default"), [("vote_count most=6", "who=you"), ("decides decider=holder", "who=each what=vote turn=this")]
)
def test_equal_claims_are_written_alike(claim, default):
    # A set keeps either of two equal claims, so any difference here would change the output from run to run.
    assert str(parse_claim(f"{claim} {default}")) == str(parse_claim(claim)) == claim
