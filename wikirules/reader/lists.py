"""What one item asserts in a list of the kinds of option: 「選択肢はAであったり、Bであったりする」."""

import re
from collections.abc import Iterator

from wikirules.reader.discourse import Context, may_narrow, read_sentence
from wikirules.reader.lexicon import words_at
from wikirules.reader.meaning import Readings
from wikirules.reader.notation import value_of
from wikirules.reader.remarks import REACHES_BACK, TOPIC

_LISTED = re.compile(r"であったり|だったり")
# Not ではなく: 「単語ではなく、色であったりする」 only says that some are colours.
_STATED = re.compile(r"(?:ことは(?:決して|一切)?なく|[きれらえ得]ず|[さら]れ|必要で|(?:つ|以上)あり)(?=、)")
_ITEM = re.compile(
    rf"、?(?:あるいは|または|もしくは)?、?(?P<item>.+?)(?:(?P<listed>{_LISTED.pattern})|{_STATED.pattern})"
)
_WITH_EXAMPLE = re.compile(
    r"(?P<kind>[^\Wぁ-ゖ]+)\((?:例:|ただし、?)?(?P<example>[^()]+?)(?:など|(?P<excluded>[をは]除く|は不可)|"
    r"(?P<only>に限る|のみ))?\)$"
)
_AFTER_EXAMPLE = re.compile(r"(?P<example>.+?)(?:のよう[にな]|などの)、?(?P<kind>[^\Wぁ-ゖ]+)$")
_A_COUNT = re.compile(r"\d[つ個](?:以上|以下|まで)?$")
_KIND = r"、?(?:その他の)?(?P<kind>[^\Wぁ-ゖ]+)(?:のみ|だけ)?$"
#: How an item can be narrowed, and what that says of a vote on its kind.
_NARROWED = [
    (re.compile(rf"(?:以外の|を除く|を除いた){_KIND}"), "{}には投票できない"),
    (re.compile(rf"を持たない(?:ものに限った)?{_KIND}"), "{}を持つものには投票できない"),
    (re.compile(rf"(?<=まで)(?:の|に限った|に限られ[たる]){_KIND}"), "選択肢は{}である"),
    (re.compile(rf"に限(?:った|られ[たる]){_KIND}"), "{}にしか投票できない"),
]
_EVERY_KIND = {"word", "object", "value"}


def read_items(text: str, context: Context) -> Iterator[Readings]:
    topic = TOPIC.search(text)
    if not topic or not _LISTED.search(text, topic.end()):
        return
    subject, listing = text[: topic.end()], text[topic.end() :]
    for found in _ITEM.finditer(listing):
        item, others = found["item"], listing[: found.start()] + listing[found.end() :]
        if REACHES_BACK.search(others):
            continue
        if not found["listed"]:
            if not may_narrow(others):
                yield read_sentence(subject + found[0].lstrip("、"), context, last_forms=("and",)).readings
        elif may_narrow(subject):
            continue
        elif example := _WITH_EXAMPLE.search(item) or _AFTER_EXAMPLE.match(item):
            yield _of_an_example(subject, example.groupdict(), context)
        # Only a list of every kind rules out what it leaves out.
        elif _kinds_in(listing) >= _EVERY_KIND and not may_narrow(others):
            yield _left_out(subject, item, others, context)


def _of_an_example(subject: str, found: dict[str, str], context: Context) -> Readings:
    """「単語(X)であったり」 says that the 選択肢 of X is a 単語, and 「値(色を除く)」 rules out a 色."""
    example = found["example"]
    if found.get("only") and not _kinds_in(f"{found['kind']}であったり") & _EVERY_KIND:
        return ()
    if found.get("excluded") or found.get("only"):
        return _of_this_kind(found["kind"], f"{example}に{'しか' if found['only'] else 'は'}投票できない", context)
    if "は" in example:
        return _of_this_kind(found["kind"], example, context)
    if _A_COUNT.search(example):
        return _of_this_kind(found["kind"], f"{subject}{example}である", context)
    card, _, kind = example.rpartition("の")
    as_card = read_sentence(f"{example}の{subject}{found['kind']}である", context).readings
    readings = as_card or (read_sentence(f"{card}の{subject}{kind}である", context).readings if card else ())
    # Of an ability word, it need only be true of one card.
    return readings if all(each.card for claims in readings for each in claims) else ()


def _left_out(subject: str, item: str, others: str, context: Context) -> Readings:
    for pattern, remark in _NARROWED:
        if not (found := pattern.search(item)):
            continue
        # The words before the limit may describe the kind, as 「解決に関係する」 does.
        for start in range(found.start()):
            limit = item[start : found.start()]
            plain = f"{subject}{item[:start].rstrip('、')}{found['kind']}であったりする"
            if read_sentence(plain, context).readings and (
                readings := _of_this_kind(found["kind"], remark.format(limit), context)
            ):
                return () if _may_be_listed(limit, others) else readings
    return ()


def _may_be_listed(limit: str, others: str) -> bool:
    """Whether another item may take in what this one leaves out."""
    kinds = _kinds_in(others)
    return limit in others or bool(kinds - _EVERY_KIND) or len(kinds) == len(_EVERY_KIND)


def _of_this_kind(kind: str, remark: str, context: Context) -> Readings:
    """A remark on an item may be about that kind of option alone."""
    readings = read_sentence(f"{kind}の投票では、{remark}", context).readings
    return readings and readings + read_sentence(remark, context).readings


def _kinds_in(text: str) -> set[str]:
    """The kinds of option that end a list's items."""
    text = re.sub("のみ|だけ", "", text)
    ends = {each.start() for each in _LISTED.finditer(text)}
    words = (word for start in range(len(text)) for end, word in words_at(text, start) if end in ends)
    return {kind for word in words if (kind := value_of(word.features, "kind"))}
