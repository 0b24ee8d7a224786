"""Parts of a sentence that it asserts whatever the rest of it says. If one of them is false, so is the sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache

from wikirules.reader.discourse import Context, may_narrow, read_sentence
from wikirules.reader.lexicon import normal_form, words_at
from wikirules.reader.meaning import Claims
from wikirules.reader.notation import value_of
from wikirules.reader.remarks import ASIDE, split_remark
from wikirules.reader.sizes import at_each_size, without_size

_Readings = tuple[Claims, ...]

# After a plain verb, ため can be a purpose, which asserts nothing.
_BECAUSE = r"(?:(?<=[いるたな])ので(?![はもあなす])|(?:(?<=ない|ある|いる|れる|きる)|(?<=た))ため(?![にの]))"
# A topic at the head of the sentence stays, since it is the main clause's too.
_REASON = re.compile(rf"(?:^[^、は]+(?<!で|に)は、?|^|(?<=、))(?P<reason>[^、]+?{_BECAUSE}、?)")
_FIRST_STATEMENT = re.compile(
    rf".+?(?:{_BECAUSE}|(?:であり|(?:以上|つ)あり|だけで|のみで|(?:でき|られ|され|なら)ず)(?=、))"
)
_OTHER_CASE = re.compile(
    r"(?:^|(?<=[、は]))(?P<case>[^、は]+?)(?:場合|とき)"
    r"(?:の(?:ほか|他)に?|に限らず|だけで(?:は)?なく|のみならず|に加えて?|(?P<listed>[やと]|および))、?"
)
_ITS_OWN_CASE = re.compile(
    r"で(?:のみ|だけ)(?![でなは])|[もを]含めて?(?![はもるたらな])|の(?:場合|とき)(?:に限り|のみ(?=、))"
)
_IN_CASE = re.compile(r"(?P<case>[^、]+?)(?:では|なら|の場合は)、?(?P<instead>[^、]+)")
_LIKEWISE = re.compile(
    r"(?P<case>[^、]+?)(?:でも|の場合も)(?:(?:同様|同じ)(?:だ|である|です)?|例外では?ない|変わらない)"
)
_LONGEST_REPLACED = 14
_MOST_REMARKS = 2
_LISTED_EXAMPLE = re.compile(
    r"(?P<kind>[^\Wぁ-ゖ]+)\((?:例:)?(?P<example>[^()]+?)(?:など|(?P<excluded>[をは]除く|は不可))?\)(?=であったり|だったり)"
)
_TWO_NAMES = re.compile(r"\(([^()/]+)/([^()/ぁ-ゖ]+)(?=など|\))")
_TOPIC = re.compile(r"(?<![でに])は")
_SETS_THE_SCENE = re.compile(r"(?<!で)[はも]|ば|なら|たら|とき|時|際|場合|[るう]と")
_SPEAKS_OF_THE_WHOLE = re.compile(r"わけ|訳|誤|勘違|間違")
# These reach back over the whole sentence: 「…ので棄権できる、というわけではない」.
_REACHES_BACK = re.compile(
    r"わけ|訳|限ら|かぎら|という|とは(?![言い呼み見扱な])|(?:こと|場合|カード)[はがも]あ|例外|ただし|除|"
    r"もの|形式|多い|存在|と思|と考|誤|勘違|間違|実際|なら(?![なず])|れば(?!な[らり]|いけ)|たら"
)


@lru_cache(maxsize=256)
def read_excerpts(sentence: str, context: Context) -> tuple[_Readings, ...]:
    """The readings of each such part."""
    text = normal_form(sentence)
    parts = (
        _without_a_reason,
        _first_statement,
        _added_case,
        _remark,
        _variant,
        _aside_about_a_card,
        _in_its_own_case,
        _of_the_same_example,
        _by_its_japanese_name,
        _listed_example,
    )
    return tuple(filter(None, (part(text, context) for part in parts)))


def _without_a_reason(text: str, context: Context) -> _Readings:
    for reason in _REASON.finditer(text):
        rest = text[reason.end() :]
        if not (_SETS_THE_SCENE.search(reason["reason"]) or may_narrow(reason["reason"]) or _REACHES_BACK.search(rest)):
            return read_sentence(text[: reason.start("reason")] + rest, context).readings
    return ()


def _first_statement(text: str, context: Context) -> _Readings:
    # Without a topic of its own, the first statement may be about one that comes later.
    if (first := _FIRST_STATEMENT.match(text)) and _TOPIC.search(first[0]):
        rest = text[first.end() :]
        if not (_REACHES_BACK.search(rest) or may_narrow(rest)):
            return read_sentence(first[0], context, last_forms=("and", "but")).readings
    return ()


def _added_case(text: str, context: Context) -> _Readings:
    """「Aの場合のほか、Bの場合も指す」 without its A."""
    found = _OTHER_CASE.search(text)
    if not found or _SETS_THE_SCENE.search(found["case"]) or may_narrow(found["case"]):
        return ()
    rest = text[found.end() :]
    if found["listed"]:
        rest, count = re.subn("(場合|とき)(?:のみ|だけ)?を", r"\1も", rest)
        if count != 1:
            return ()
    return () if _REACHES_BACK.search(rest) else read_sentence(text[: found.start()] + rest, context).readings


def _remark(text: str, context: Context) -> _Readings:
    """A statement tacked on at the end. It may carry on in the sentence's setting, or step back out of it."""
    main, remark = split_remark(text) or ("", "")
    if not main or _SPEAKS_OF_THE_WHOLE.search(remark) or not (first := read_sentence(main, context)).readings:
        return ()
    inside = _at_any_size(remark, first.context)
    return inside + _at_any_size(remark, context) if inside else ()


def _remarks(text: str, context: Context) -> Iterator[tuple[str, str, str]]:
    """Each remark without which the sentence is understood, between the text before it and after it."""
    found = [(text[: each.start()], each["remark"], text[each.end() :]) for each in ASIDE.finditer(text)]
    found += [(*closing, "") for closing in filter(None, [split_remark(text)])]
    for before, remark, after in list(dict.fromkeys(found))[-_MOST_REMARKS:]:
        if not _REACHES_BACK.search(after) and read_sentence(before + after, context).readings:
            yield before, remark, after


def _variant(text: str, context: Context) -> _Readings:
    """「ターン順（動議では逆順）で行う」 says that 動議では逆順で行う, however many words 逆順 stands in for."""
    readings: _Readings = ()
    for before, remark, after in _remarks(text, context):
        usual = read_sentence(before + after, context)
        if likewise := _LIKEWISE.fullmatch(remark):
            readings += _at_any_size(f"{likewise['case']}では、{before}{after}", context)
        elif found := _IN_CASE.fullmatch(remark):
            for cut in range(max(len(before) - _LONGEST_REPLACED, 1), len(before)):
                spliced = _at_any_size(f"{found['case']}では、{before[:cut]}{found['instead']}{after}", context)
                # A splice that claims more has joined two clauses, not swapped a word.
                readings += tuple(each for each in spliced if len(each) <= max(map(len, usual.readings)))
            readings += _at_any_size(remark, usual.context) if readings else ()
    return readings


def _aside_about_a_card(text: str, context: Context) -> _Readings:
    """A remark that starts with a card has a setting of its own. After an option, it may just name the card's."""
    for before, remark, _ in _remarks(text, context):
        if any(word.sort == "card" for _, word in words_at(remark, 0)):
            found = _IN_CASE.fullmatch(remark)
            if not (found and _ends_with_an_option(before)):
                return read_sentence(remark, context).readings
            card, options = found.groups()
            readings = read_sentence(f"{card}の選択肢は{options}である", context).readings
            return readings or read_sentence(f"{card}では{options}に投票できる", context).readings
    return ()


def _ends_with_an_option(text: str) -> bool:
    starts = range(max(len(text) - _LONGEST_REPLACED, 0), len(text))
    return any(end == len(text) and word.sort == "option" for start in starts for end, word in words_at(text, start))


def _in_its_own_case(text: str, context: Context) -> _Readings:
    """「多人数戦でのみ棄権できる」 and 「動議も含めて棄権できる」 say at least that one can there."""
    there = _ITS_OWN_CASE.sub("では", text)
    is_changed = there != text or without_size(text)[1]
    return _at_any_size(there, context) if is_changed and not _REACHES_BACK.search(text) else ()


def _at_any_size(text: str, context: Context) -> _Readings:
    if readings := _of_the_same_example(text, context):
        return readings
    for case in at_each_size(text):
        if not (more := read_sentence(case, context).readings):
            return ()
        readings += more
    return readings


def _of_the_same_example(text: str, context: Context) -> _Readings:
    """With an example of five players, 「ただし多人数戦では同数とする」 is about that example."""
    rest, least = without_size(text)
    readings = read_sentence(rest, context).readings if rest != text else ()
    # 「多人数戦では同数になることもある」 is about other votes.
    fits = (each.extent == "ordinary" and (each.players or 0) >= least for claims in readings for each in claims)
    return readings if all(fits) else ()


def _by_its_japanese_name(text: str, context: Context) -> _Readings:
    """「議会の守衛/Brago's Representative」 names two cards, and readers go by the first."""
    for found in _TWO_NAMES.finditer(text):
        names = [
            {value_of(word.features, "name") for end, word in words_at(half, 0) if end == len(half)} - {None}
            for half in found.groups()
        ]
        if all(names) and names[0] != names[1]:
            return read_sentence(text[: found.end(1)] + text[found.end(2) :], context).readings
    return ()


def _listed_example(text: str, context: Context) -> _Readings:
    """「選択肢は単語(X)であったり…」 says that the 選択肢 of X is a 単語, and 「値(色を除く)」 that no such 値 is a 色."""
    topic, found = _TOPIC.search(text), _LISTED_EXAMPLE.search(text)
    if not topic or not found or topic.end() > found.start() or _REACHES_BACK.search(text.replace(found[0], "")):
        return ()
    subject = text[: topic.end()]
    example = found["example"].removeprefix("ただし").removeprefix("、")
    if found["excluded"] or _TOPIC.search(example):
        remark = f"{example}には投票できない" if found["excluded"] else example
        # It may be about this kind of option alone.
        of_this_kind = read_sentence(f"{found['kind']}の投票では、{remark}", context).readings
        return of_this_kind and of_this_kind + read_sentence(remark, context).readings
    card, _, kind = example.rpartition("の")
    as_card = read_sentence(f"{example}の{subject}{found['kind']}である", context).readings
    return as_card or (read_sentence(f"{card}の{subject}{kind}である", context).readings if card else ())
