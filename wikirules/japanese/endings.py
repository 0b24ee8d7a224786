"""Conjugated endings, each read as one unit. ない is never counted: なくてもよい is simply "need not"."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple


class Ending(NamedTuple):
    """`mode` is does, not, may, cannot, must, neednot, some or wish.

    `form` is end (which also stands before a noun), and (連用形), te, if, even (ても) or list (たり).
    """

    mode: str
    form: str
    past: bool = False
    passive: bool = False


class _Stems(NamedTuple):
    negative: str
    continuative: str
    plain: str
    te: str
    conditional: str
    passive: str = ""
    potential: str = ""


_Endings = Iterator[tuple[str, Ending]]

_GODAN = {
    "う": "わ い う え って",
    "く": "か き く け いて",
    "ぐ": "が ぎ ぐ げ いで",
    "す": "さ し す せ して",
    "つ": "た ち つ て って",
    "ぶ": "ば び ぶ べ んで",
    "む": "ま み む め んで",
    "る": "ら り る れ って",
}
_PERMITTING = (
    "もよい",
    "も良い",
    "もいい",
    "よい",
    "も問題ない",
    "も差し支えない",
    "差し支えない",
    "も構わない",
    "もかまわない",
    "構わない",
    "かまわない",
)


def split_lemma(lemma: str) -> tuple[str, str]:
    """A dictionary form's stem and conjugation. `*` after る marks a godan verb, and だ a noun with the copula."""
    for conjugation in ("する", "る*", "ある"):
        if lemma.endswith(conjugation):
            return lemma.removesuffix(conjugation), conjugation
    return lemma[:-1], lemma[-1]


@cache
def endings_of(conjugation: str) -> dict[str, list[Ending]]:
    table: dict[str, list[Ending]] = {}
    for text, ending in _all_endings(conjugation):
        table.setdefault(text, []).append(ending)
    return table


def _all_endings(conjugation: str) -> _Endings:
    if conjugation == "だ":
        yield from _copula()
    elif conjugation == "い":
        yield from _adjective("", "does")
        yield from _negative("く", "not")
        yield from _adjective("くな", "not")
    elif conjugation == "ある":
        yield from _exists("")
    elif conjugation == "する":
        yield from _verb(_Stems("し", "し", "する", "して", "すれ", "され", "でき"))
        yield from _ichidan("出来", "may", "cannot")
        yield from ((text, Ending("not", "and")) for text in ("せず", "せずに"))
        yield from _forbidding("せねば", "must")
    elif conjugation == "る":
        yield from _verb(_Stems("", "", "る", "て", "れ", "られ", "られ"))
    else:
        a, i, u, e, te = _GODAN[conjugation[0]].split()
        yield from _verb(_Stems(a, i, u, te, e, a + "れ", e))


def _verb(stems: _Stems) -> _Endings:
    yield from _with_modals(stems)
    for text, ending in _passive_endings():
        yield stems.passive + text, ending
    yield from _ichidan(stems.potential, "may", "cannot")


@cache
def _passive_endings() -> list[tuple[str, Ending]]:
    stems = _Stems("", "", "る", "て", "れ")
    return [(text, Ending(ending.mode, ending.form, ending.past, passive=True)) for text, ending in _with_modals(stems)]


def _with_modals(stems: _Stems) -> _Endings:
    a, i, te = stems.negative, stems.continuative, stems.te
    yield from _plain(stems, "does", "not")
    # A bare 〜てい is never written, and would let 〜ていない be split into a positive and a loose ない.
    yield from ((text, ending) for text, ending in _ichidan(te + "い", "does", "not") if text != te + "い")
    yield from _plain(_Stems(*(te + "しま" + tail for tail in ("わ", "い", "う", "って", "え"))), "does", "not")
    yield from _plain(_Stems(te + "おか", te + "おき", te + "おく", te + "おいて", te + "おけ"), "does", "not")
    yield from _plain(_Stems(te + "いか", te + "いき", te + "いく", te + "いって", te + "いけ"), "does", "not")
    yield from _ichidan(te + "おけ", "may", "cannot")
    yield from _permitting(te + "おいて", "may")
    yield te + "いようと", Ending("does", "even")
    yield from ((a + "ずにお" + text, Ending("not", form)) for text, form in (("く", "end"), ("いて", "te")))
    yield stems.plain + "ことなく", Ending("not", "te")
    yield te + "おり", Ending("does", "and")
    yield te + "おらず", Ending("not", "and")
    yield from _ichidan(i + "得", "some", "not")
    yield from _negative(i + "え", "not")
    yield from ((i + text, Ending("some", "end")) for text in ("うる", "えます"))
    yield from _negative(i + "はし", "not")
    yield from _adjective(i + "た", "wish")
    yield from _negative(i + "たく", "wish")
    for condition in (a + "なければ", a + "なくては", a + "ねば", a + "ないと"):
        yield from _forbidding(condition, "must")
    yield from _forbidding(te + "は", "cannot")
    yield from _permitting(te, "may")
    yield from _permitting(a + "なくて", "neednot")
    yield from _permitting(a + "なくと", "neednot")
    yield from ((a + "なくて" + text, Ending("neednot", "end")) for text in ("済む", "すむ", "済みます"))
    classical = "せ" if a == "し" else a
    yield from _permitting(classical + "ずと", "neednot")
    yield from ((classical + text, Ending("must", "end")) for text in ("ざるを得ない", "ざるをえない"))


def _plain(stems: _Stems, positive: str, negative: str) -> _Endings:
    a, i, te = stems.negative, stems.continuative, stems.te
    ta = te[:-1] + ("だ" if te.endswith("で") else "た")
    yield from ((text, Ending(positive, "end")) for text in (stems.plain, i + "ます"))
    yield from ((text, Ending(positive, "end", past=True)) for text in (ta, i + "ました"))
    yield from ((text, Ending(positive, "if")) for text in (stems.conditional + "ば", ta + "ら"))
    yield i, Ending(positive, "and")
    yield te, Ending(positive, "te")
    yield te + "も", Ending(positive, "even")
    yield ta + "り", Ending(positive, "list")
    yield from _negative(a, negative)
    yield i + "ません", Ending(negative, "end")
    yield a + "ず", Ending(negative, "and")
    yield from ((a + text, Ending(negative, "te")) for text in ("ずに", "ないで"))


def _ichidan(stem: str, positive: str, negative: str) -> _Endings:
    return _plain(_Stems(stem, stem, stem + "る", stem + "て", stem + "れ"), positive, negative)


def _adjective(stem: str, mode: str) -> _Endings:
    forms = {
        "い": "end",
        "いです": "end",
        "く": "and",
        "くて": "te",
        "ければ": "if",
        "かったら": "if",
        "くても": "even",
        "くとも": "even",
    }
    yield from ((stem + text, Ending(mode, form)) for text, form in forms.items())
    yield stem + "かった", Ending(mode, "end", past=True)


def _negative(stem: str, mode: str) -> _Endings:
    return _adjective(stem + "な", mode)


def _exists(stem: str) -> _Endings:
    positive = _plain(_Stems("", stem + "あり", stem + "ある", stem + "あって", stem + "あれ"), "does", "")
    yield from ((text, ending) for text, ending in positive if ending.mode)
    yield from _negative(stem, "not")
    yield from _adjective(stem + "無", "not")
    yield stem + "ありません", Ending("not", "end")
    yield from ((stem + text, Ending("some", "end")) for text in ("ありうる", "あり得る"))
    yield from ((stem + text, Ending("not", "end")) for text in ("ありえない", "あり得ない"))
    yield from ((stem + text, Ending("not", "and")) for text in ("ありえず", "あり得ず"))


def _forbidding(stem: str, mode: str) -> _Endings:
    for negative, polite in (("なら", "なりません"), ("いけ", "いけません")):
        yield from _negative(stem + negative, mode)
        yield stem + negative + "ず", Ending(mode, "and")
        yield stem + polite, Ending(mode, "end")


def _permitting(te: str, mode: str) -> _Endings:
    for tail in _PERMITTING:
        yield from ((te + tail + polite, Ending(mode, "end")) for polite in ("", "です"))
        yield te + tail[:-1] + "く", Ending(mode, "and")
    yield from ((te + polite, Ending(mode, "end")) for polite in ("も構いません", "もかまいません", "も問題ありません"))


def _copula() -> _Endings:
    forms = {
        "だ": "end",
        "です": "end",
        "な": "end",
        "で": "and",
        "なら": "if",
        "ならば": "if",
        "だったら": "if",
        "でも": "even",
    }
    yield from ((text, Ending("does", form)) for text, form in forms.items())
    yield "だった", Ending("does", "end", past=True)
    yield "だったり", Ending("does", "list")
    yield from _exists("で")
    yield from ((text, ending) for text, ending in _exists("では") if ending.mode == "not")
    yield from _negative("じゃ", "not")
    yield "じゃありません", Ending("not", "end")
    yield from _forbidding("でなければ", "must")
    yield from _forbidding("でなくては", "must")
    yield from _forbidding("であっては", "cannot")
    yield from _permitting("で", "may")
    yield from _permitting("であって", "may")
    yield from _permitting("でなくて", "neednot")
