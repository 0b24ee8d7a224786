"""Changes between two revisions of a page, including what a damaged diff can only call unknown."""

from collections.abc import Iterator

from msgspec.structs import replace

from wikirules.changes.records import compare_records, pair_records, with_ids
from wikirules.model import LOST, Change, Diff, Page, Record


def compare_pages(old: Page, new: Page, *, same_source: bool = False) -> Diff:
    """`same_source`: the pages are the two columns of one diff, so both show the same part of the page."""
    is_lost = [old.partial and record.text.endswith(LOST) for record in old.records]
    known = [record for record, lost in zip(old.records, is_lost, strict=True) if not lost]
    lost_records = [record for record, lost in zip(old.records, is_lost, strict=True) if lost]
    pairs = pair_records(known, new.records)
    known = list(
        with_ids(
            replace(old, records=tuple(known), citations=()), {known[o].id: new.records[n].id for n, o in pairs.items()}
        ).records
    )
    changes = compare_records(known, new.records, pairs)
    if lost_records:
        changes = sorted(_admit_losses(changes, lost_records), key=_line)
    if not same_source:
        # A page that is only partly shown proves nothing about the records that it does not show.
        doubtful = {"added": old.partial, "removed": new.partial}
        changes = [replace(each, type="unknown") if doubtful.get(each.type) else each for each in changes]
    return Diff("forward", tuple(changes), tuple(compare_records(old.tables, new.tables)))


def _admit_losses(changes: list[Change], lost: list[Record]) -> Iterator[Change]:
    rewritten_rows = {change.new.line for change in changes if change.new} & {record.line for record in lost}
    vanished = [record for record in lost if record.line not in rewritten_rows]
    sections_with_losses = {record.section for record in vanished}
    for change in changes:
        if change.type == "added" and change.new:
            # A line that vanished from this section may be this very record, moved or reworded.
            may_be_old = not sections_with_losses.isdisjoint({change.new.section, None})
            if change.new.line in rewritten_rows or may_be_old:
                change = replace(change, type="unknown")
        yield change
    previous = None
    for record in vanished:
        # Outside the rules a run of lost lines is one change: most are blank lines or rows of a table.
        if record.kind == "rule" or previous is None or previous.section != record.section:
            yield Change("unknown", replace(record, text="", wikitext="", links=(), parent=None), None)
        previous = record


def _line(change: Change) -> int:
    record = change.new or change.old
    return (record and record.line) or 0
