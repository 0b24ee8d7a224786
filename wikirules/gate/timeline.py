"""A page's revisions as a story: what each one changed, and which verdicts turned."""

from collections.abc import Iterable

from msgspec import Struct

from wikirules.changes.pages import compare_pages
from wikirules.gate.verdicts import Validator, worst
from wikirules.model import Change, Page, Verdict


class VerdictChange(Struct, frozen=True):
    """`old` is null for a record that is new in this revision."""

    id: str
    text: str
    old: Verdict | None
    new: Verdict


class Step(Struct, frozen=True):
    revision: int | None
    timestamp: str | None
    changes: tuple[Change, ...]
    verdict_changes: tuple[VerdictChange, ...]


class Timeline(Struct, frozen=True):
    """Oldest first. `removed` says why the page has left the glossary, if it has."""

    page: str
    removed: str | None
    revisions: tuple[Step, ...]


def steps(revisions: Iterable[Page]) -> tuple[Step, ...]:
    validator = Validator()
    found = []
    before = Page("", "")
    verdicts: dict[str, Verdict] = {}
    for page in revisions:
        changes = compare_pages(before, page).changes
        now = {record_id: worst(sentences) for record_id, sentences in validator.judge_page(page).items()}
        turned = tuple(
            VerdictChange(record.id, record.text, verdicts.get(record.id), now[record.id])
            for record in page.records
            if now[record.id] not in (verdicts.get(record.id), "no_engine")
        )
        found.append(Step(page.source.revision, page.source.timestamp, changes, turned))
        before, verdicts = page, now
    return tuple(found)
