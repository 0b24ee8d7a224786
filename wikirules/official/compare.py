"""What changed between two editions, paired in the same way as a wiki's records."""

import re
from collections.abc import Iterable, Sequence

from wikirules.changes.pairing import pair_texts
from wikirules.changes.records import list_changes
from wikirules.model import Change, ChangeType, Diff, Kind, Page, Record
from wikirules.official.actions import Actions
from wikirules.official.edition import Edition, parent_number

_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "—": "-", "–": "-", "−": "-", "_": "", "®": "", "™": ""}
)
_SPELT_OUT = re.compile(r"\((?:r|tm)\)|(?<=-)-", re.IGNORECASE)
_CROSS_REFERENCE = re.compile(r"\b\d{3}\.\d+[a-z]{0,2}(?:-[a-z]\b)?|(?<=[Rr]ule )\d{3}\b|(?<=rules )\d{3}\b")


def compare_editions(old: Edition, new: Edition, pages: Iterable[Page] = ()) -> Diff:
    """A rule under a new number is `moved`; one with only new cross-references or punctuation is `markup`."""
    changes = _compare(_rules(old), _rules(new))
    examples = [change for change in _compare(_examples(old), _examples(new)) if change.type != "moved"]
    glossary = _compare(_glossary(old), _glossary(new))
    return Diff("forward", tuple(changes), (*examples, *glossary), _to_review(changes + examples, old, new, pages))


def _record(record_id: str, kind: Kind, text: str, edition: Edition, number: str) -> Record:
    above = [
        each for each in dict.fromkeys([number[:3], parent_number(number)]) if each != number and each in edition.rules
    ]
    titles = (edition.rules[each].text for each in above)
    headings = tuple(title for title in titles if not title.endswith((".", "”", '"', ")", ":")))
    parent = number if kind == "example" else above[-1] if above else None
    return Record(record_id, kind, headings, text, text, edition.rules[number].line, parent)


def _rules(edition: Edition) -> list[Record]:
    return [_record(number, "rule", rule.text, edition, number) for number, rule in edition.rules.items()]


def _examples(edition: Edition) -> list[Record]:
    return [
        _record(f"{number} example {count}", "example", text, edition, number)
        for number, rule in edition.rules.items()
        for count, text in enumerate(rule.examples, 1)
    ]


def _glossary(edition: Edition) -> list[Record]:
    return [
        Record(_plain(term), "definition", ("Glossary",), f"{term}: {text}") for term, text in edition.glossary.items()
    ]


def _plain(text: str) -> str:
    """Editions differ in their quotation marks and dashes as much as in their rules."""
    return " ".join(_SPELT_OUT.sub("", text.translate(_TYPOGRAPHY)).split()).replace(" -", "-").replace("- ", "-")


def _compare(old: Sequence[Record], new: Sequence[Record]) -> list[Change]:
    old_plain, new_plain = ([_plain(record.text) for record in side] for side in (old, new))
    old_keys, new_keys = ([_CROSS_REFERENCE.sub("#", text) for text in side] for side in (old_plain, new_plain))
    # The same sentence stands under many keywords, so its heading says which is which.
    pairs = pair_texts(
        old_keys, new_keys, *([record.section[-1:] if record.section else () for record in side] for side in (old, new))
    )
    # Some editions have only plain quotation marks, which is no change to every rule that has one.
    same_typography = len({any("“" in record.text for record in side) for side in (old, new)}) == 1

    def change_type(index: int) -> ChangeType | None:
        before = pairs[index]
        if old_keys[before] != new_keys[index]:
            return "modified"
        if old[before].id != new[index].id:
            return "moved"
        retyped = same_typography and old[before].text != new[index].text
        return "markup" if retyped or old_plain[before] != new_plain[index] else None

    return list_changes(old, new, pairs, change_type)


def _to_review(changes: list[Change], old: Edition, new: Edition, pages: Iterable[Page]) -> tuple[str, ...]:
    """Pages whose action's text changed, or which cite a number that has moved, changed or gone."""
    real = [change for change in changes if change.type in ("added", "removed", "modified")]
    old_touched = {change.old.id.split()[0] for change in real if change.old}
    new_touched = {change.new.id.split()[0] for change in real if change.new}
    renumbered = {change.old.id for change in changes if change.type == "moved" and change.old}
    sides = ((Actions(old), old_touched), (Actions(new), new_touched))
    return tuple(
        page.title
        for page in pages
        if any(
            rule.number in touched
            for actions, touched in sides
            if (action := actions.of_page(page))
            for rule in action.rules
        )
        or any(each.number in old_touched | renumbered for each in page.citations if not each.template)
    )
