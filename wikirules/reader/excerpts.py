"""Parts of a sentence that it asserts whatever the rest of it says. If one of them is false, so is the sentence."""

import re
from functools import lru_cache

from wikirules.reader.discourse import Context, may_narrow, read_sentence
from wikirules.reader.lexicon import normal_form
from wikirules.reader.meaning import Claims
from wikirules.reader.notation import value_of
from wikirules.reader.sizes import at_each_size, without_sizes

_Readings = tuple[Claims, ...]

# After a plain verb, ため can be a purpose, which asserts nothing.
_BECAUSE = r"(?:(?<=[いるたな])ので(?![はもあなす])|(?:(?<=ない|ある|いる|れる|きる)|(?<=た))ため(?![にの]))"
# A topic at the head of the sentence stays, since it is the main clause's too.
_REASON = re.compile(rf"(?:^[^、は]+(?<!で|に)は、?|^|(?<=、))(?P<reason>[^、]+?{_BECAUSE}、?)")
_FIRST_STATEMENT = re.compile(rf".+?(?:{_BECAUSE}|(?:であり|以上あり|だけで|のみで|(?:でき|られ|され|なら)ず)(?=、))")
_OTHER_CASE = re.compile(
    r"(?:^|(?<=[、は]))(?P<case>[^、は]+?)(?:場合|とき)(?:の(?:ほか|他)に?|に限らず|だけで(?:は)?なく|のみならず|に加えて?)、?"
)
_CLOSING_REMARK = re.compile(r"(?P<main>.+)\((?P<remark>[^()]+?)。?\)")
_ONLY_THERE = re.compile(r"で(?:のみ|だけ)(?![でなは])")
_A_COUNT = re.compile(r"(?:\d\d|[2-9二三四五六七八九十])[票人番](?!以上の)|\d[票人]?[対-]\d")
_LISTED_EXAMPLE = re.compile(
    r"(?P<kind>[^\Wぁ-ゖ]+)\((?:例:)?(?P<example>[^()]+?)(?:など|(?P<excluded>[をは]除く|は不可))?\)(?=であったり|だったり)"
)
_TOPIC = re.compile(r"(?<![でに])は")
_SETS_THE_SCENE = re.compile(r"(?<!で)[はも]|ば|なら|たら|とき|時|際|場合|[るう]と")
# These reach back over the whole sentence: 「…ので棄権できる、というわけではない」.
_REACHES_BACK = re.compile(
    r"わけ|訳|限ら|かぎら|という|とは(?![言い呼み見扱な])|(?:こと|場合|カード)[はがも]あ|例外|ただし|除|"
    r"もの|形式|多い|存在|と思|と考|誤|勘違|間違|実際|[たる]?なら|れば|たら"
)


@lru_cache(maxsize=256)
def read_excerpts(sentence: str, context: Context) -> tuple[_Readings, ...]:
    """The readings of each such part."""
    text = normal_form(sentence)
    parts = (
        _without_a_reason,
        _first_statement,
        _added_case,
        _closing_remark,
        _in_its_own_case,
        _of_the_same_example,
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
    return () if _REACHES_BACK.search(rest) else read_sentence(text[: found.start()] + rest, context).readings


def _closing_remark(text: str, context: Context) -> _Readings:
    """A statement in brackets at the end. It may carry on in the sentence's setting, or step back out of it."""
    found = _CLOSING_REMARK.fullmatch(text)
    if not found or not (main := read_sentence(found["main"], context)).readings:
        return ()
    inside = read_sentence(found["remark"], main.context).readings
    return inside + read_sentence(found["remark"], context).readings if inside else ()


def _in_its_own_case(text: str, context: Context) -> _Readings:
    """「多人数戦でのみ棄権できる」 says at least that one can there, at some size of game."""
    cases = at_each_size(_ONLY_THERE.sub("では", text))
    # A count may fit only a game that is larger than any of these.
    if cases == [text] or _REACHES_BACK.search(text) or _A_COUNT.search(text):
        return ()
    readings = [read_sentence(case, context).readings for case in cases]
    return sum(readings, ()) if all(readings) else ()


def _of_the_same_example(text: str, context: Context) -> _Readings:
    """After an example with five players, 「ただし多人数戦では同数とする」 is about that example."""
    rest = without_sizes(text)
    if rest == text or int(value_of(context.setting, "players") or 0) <= 2:
        return ()
    readings = read_sentence(rest, context).readings
    # 「多人数戦では同数になることもある」 is about other votes.
    return readings if all(each.extent == "ordinary" for claims in readings for each in claims) else ()


def _listed_example(text: str, context: Context) -> _Readings:
    """「選択肢は単語(X)であったり…」 says that the 選択肢 of X is a 単語, and 「値(色を除く)」 that none is a 色."""
    topic, found = _TOPIC.search(text), _LISTED_EXAMPLE.search(text)
    if not topic or not found or topic.end() > found.start() or _REACHES_BACK.search(text.replace(found[0], "")):
        return ()
    subject = text[: topic.end()]
    if found["excluded"]:
        return read_sentence(f"{subject}{found['example']}であることはない", context).readings
    return read_sentence(f"{found['example']}の{subject}{found['kind']}である", context).readings
