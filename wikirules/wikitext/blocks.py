"""Headings, list items, paragraphs and tables, found line by line."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikirules import limits
from wikirules.errors import UnreadableError
from wikirules.wikitext.inline import Renderer, ShowCall, Shown
from wikirules.wikitext.islands import MARKER, Islands

_HTML_HEADING = re.compile(r"<h([1-6])(?:\s[^<>]*)?>(.*)</h\1>", re.IGNORECASE)
_TABLE_START = re.compile(r":*\s*\{\|")
_TERM_END = re.compile(r"(?:\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]|<[^<>]*+>|https?://[^\s]*+|[^:])*+:")
_CELL_BREAK = re.compile(r"\|\||!!")
_CELL_ATTRIBUTES = re.compile(r"^[^|\[]*+\|")


class Block(NamedTuple):
    """`prefix` is a heading's equals signs or an item's bullets. A `break` shows no text, but may hold calls."""

    kind: Literal["heading", "item", "paragraph", "table", "break"]
    prefix: str
    shown: Shown
    first_line: int
    last_line: int


class _Line(NamedTuple):
    text: str
    first: int
    last: int


def scan_blocks(wikitext: str, show_call: ShowCall) -> Iterator[Block]:
    islands = Islands(wikitext)
    renderer = Renderer(islands, show_call)
    paragraph: list[Block] = []
    for block in _line_blocks(list(_lines(islands)), renderer):
        # Indented lines are preformatted, and so a block apart from their neighbours.
        if paragraph and (block.kind != "paragraph" or block.prefix != paragraph[0].prefix):
            yield _joined(paragraph)
            paragraph = []
        if block.kind == "paragraph":
            paragraph.append(block)
        else:
            yield block
    if paragraph:
        yield _joined(paragraph)


def _joined(parts: list[Block]) -> Block:
    if len(parts) == 1:
        return parts[0]
    shown = Shown("\n".join(part.shown.text for part in parts if part.shown.text))
    for part in parts:
        shown.extend(part.shown)
    return parts[0]._replace(shown=shown, last_line=parts[-1].last_line)


def _lines(islands: Islands) -> Iterator[_Line]:
    """Lines without their comments. One that held nothing else vanishes, and so splits no list or paragraph."""
    number = 1
    for text in islands.text.split("\n"):
        if len(text) > limits.LINE_CHARACTERS:
            raise UnreadableError(f"line {number} is over the limit of {limits.LINE_CHARACTERS:,} characters")
        first = last = number
        if "\x00" in text:
            last += islands.newlines_in(text)
            text = MARKER.sub(lambda marker: "" if islands[marker[1]].kind == "comment" else marker[0], text)
            if not text.strip(" \t"):
                number = last + 1
                continue
        number = last + 1
        yield _Line(text, first, last)


def _line_blocks(lines: list[_Line], renderer: Renderer) -> Iterator[Block]:
    table_ends = _table_ends(lines)
    index = 0
    while index < len(lines):
        line = lines[index]
        if index in table_ends:
            rows = lines[index : table_ends[index] + 1]
            index += len(rows)
            yield _joined([Block("table", "", _table_row(row.text, renderer), row.first, row.last) for row in rows])
            line = rows[-1]
            if not line.text.lstrip().startswith("|}"):
                continue
            line = line._replace(text=line.text.lstrip()[2:].lstrip())
        else:
            index += 1
        yield from _blocks_of(line, renderer)


def _blocks_of(line: _Line, renderer: Renderer) -> Iterator[Block]:
    text, first, last = line
    if not text:
        yield Block("break", "", Shown(), first, last)
    elif text[0] in "*#:;":
        content = text.lstrip("*#:;")
        prefix = text[: len(text) - len(content)]
        if len(prefix) > limits.LIST_DEPTH:
            raise UnreadableError(f"line {first} is nested deeper than the limit of {limits.LIST_DEPTH} levels")
        if prefix[-1] == ";" and (term := _TERM_END.match(content)):
            yield Block("item", prefix, renderer.render(term[0][:-1]), first, last)
            prefix, content = prefix[:-1] + ":", content[term.end() :]
        yield Block("item", prefix, renderer.render(content), first, last)
    elif heading := _heading(text):
        yield Block("heading", "=" * heading[0], renderer.render(heading[1]), first, last)
    else:
        if text.startswith("----") or text.rstrip() == "|}":
            yield Block("break", "", Shown(), first, last)
            text = text.lstrip("-").removeprefix("|}")
        shown = renderer.render(text)
        visible = shown.text or shown.footnotes
        yield Block("paragraph" if visible else "break", " " if text[:1] == " " else "", shown, first, last)


def _heading(text: str) -> tuple[int, str] | None:
    if text[:1] == "<" and (tagged := _HTML_HEADING.fullmatch(text.rstrip())):
        return int(tagged[1]), tagged[2]
    if text[:1] != "=":
        return None
    text = text.rstrip(" \t")
    level = min(len(text) - len(text.lstrip("=")), len(text) - len(text.rstrip("=")), (len(text) - 1) // 2, 6)
    return (level, text[level:-level]) if level else None


def _table_ends(lines: list[_Line]) -> dict[int, int]:
    """Each table's first line, and its last.

    A table that is still open at a heading or at the end of the page stops at its last row, so that it cannot
    swallow the rules after it.
    """
    ends: dict[int, int] = {}
    starts: list[int] = []
    last_row = 0
    for index, (text, _, _) in enumerate(lines):
        if "{|" in text and _TABLE_START.match(text.lstrip()):
            starts.append(index)
            last_row = index
        elif starts:
            row = text.lstrip()
            if row.startswith("|}"):
                ends[starts.pop()] = index
            elif _heading(text):
                ends[starts[0]] = last_row
                starts.clear()
            if row[:1] in ("|", "!"):
                last_row = index
    if starts:
        ends[starts[0]] = last_row
    return ends


def _table_row(text: str, renderer: Renderer) -> Shown:
    row = text.strip()
    if row.startswith(("|-", "|}")) or _TABLE_START.match(row):
        return Shown()
    if row[:1] in ("|", "!"):
        cells = _CELL_BREAK.split(row[2:] if row.startswith("|+") else row[1:])
        return renderer.render("\n".join(_CELL_ATTRIBUTES.sub("", cell).strip() for cell in cells))
    return renderer.render(row.lstrip("*#:;"))
