"""Pages, diffs and look-ups for a terminal. Colours are added here and stripped where there is no terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator

from click import style

from wikirules.changes.characters import MARKS, changed_spans
from wikirules.model import Change, Diff, Page, Record
from wikirules.output.safety import one_line

Lines = Iterator[str]

_COLOURS = {"added": "green", "removed": "red", "modified": "yellow", "unknown": "magenta"}
_DIM = style("{}", dim=True)


def heading(text: str) -> str:
    return style(one_line(text), bold=True)


def dim(text: str) -> str:
    return _DIM.format(one_line(text)) if text else ""


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def names(name_ja: str | None, reading: str | None, name_en: str | None) -> str:
    return " / ".join(filter(None, [name_ja and name_ja + (f"（{reading}）" if reading else ""), name_en]))


def page_lines(page: Page) -> Lines:
    yield (
        heading(f"{page.title}: {names(page.name_ja, page.reading, page.name_en) or 'no name in its lead'}")
        + " (partial)" * page.partial
    )
    if page.cards:
        yield one_line(f"  cards: {'; '.join(page.cards)}")
    yield from record_lines((record, "") for record in page.records)
    yield ""


def record_lines(records: Iterable[tuple[Record, str]]) -> Lines:
    """Each record under its heading, with a label in front of its kind."""
    section: tuple[str, ...] | None = ()
    depths: dict[str | None, int] = {None: -1}
    for record, label in records:
        if record.section != section:
            section = record.section
            yield "  " + heading("(section not shown)" if section is None else " > ".join(section))
        depths[record.id] = depths.get(record.parent, -1) + 1
        line = dim(str(record.line or "").rjust(4))
        yield f"  {line} {label}{record.kind:<10} {'  ' * depths[record.id]}{one_line(record.text)}"


def marked(old: str, new: str) -> str:
    pieces = ((span.state, MARKS[span.state].format(one_line(span.text))) for span in changed_spans(old, new))
    return "".join(text if state == "same" else style(text, fg=_COLOURS[state]) for state, text in pieces)


def change_lines(change: Change, indent: str = "") -> Lines:
    old, new = change.old, change.new
    record = new or old
    assert record is not None
    place = " -> ".join(dict.fromkeys(_place(each) for each in (old, new) if each))
    yield f"{indent}{style(f'{change.type:<9}', fg=_COLOURS.get(change.type, 'cyan'))} {record.kind} {dim(place)}"
    if change.type == "unknown":
        yield f"{indent}    " + (
            f"{one_line(record.text)} {dim('(the other side is not in the source)')}"
            if record.text
            else dim("(a line whose text the source lost)")
        )
    elif old and new and change.type == "markup":
        yield f"{indent}    {marked(old.wikitext, new.wikitext)}"
    elif old and new:
        yield f"{indent}    {marked(old.with_footnotes, new.with_footnotes)}"
    else:
        yield f"{indent}    {one_line(record.text)}"


def _is_official(record: Record | None) -> bool:
    return record is not None and (record.id[:1].isdigit() or record.section == ("Glossary",))


def _place(record: Record) -> str:
    if _is_official(record):
        return record.id
    return ", ".join(filter(None, [" > ".join(record.section or ()), f"line {record.line}" if record.line else ""]))


def diff_lines(diff: Diff) -> Lines:
    if diff.direction == "undo":
        yield "This is an undo: old is the latest revision, and new is the text that the undo would restore."
    changes = [*diff.changes, *diff.other_changes]
    # In the official rules, hundreds of renumberings would bury the few real changes.
    routine = [each for each in changes if each.type in ("moved", "markup") and _is_official(each.new)]
    hidden = set(map(id, routine))
    for change in changes:
        if id(change) not in hidden:
            yield from change_lines(change)
    if renumbered := [
        each for each in routine if each.type == "moved" and each.old and each.new and each.new.id[-1].isdigit()
    ]:
        yield heading("Renumbered, with their subrules")
        yield from (
            f"  {each.old.id} -> {each.new.id}  {one_line(each.new.text[:60])}"
            for each in renumbered
            if each.old and each.new
        )
    if diff.pages_to_review:
        yield one_line(f"Wiki pages to review: {', '.join(diff.pages_to_review)}")
    counts = Counter(change.type for change in changes)
    yield ", ".join(f"{count} {name}" for name, count in sorted(counts.items())) or "No changes."
