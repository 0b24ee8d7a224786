"""The rows of a MediaWiki diff, whatever they were read from, turned into its two revisions."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wikirules.model import GAP, Revision, Source


class Cell(NamedTuple):
    text: str
    file_line: int


@dataclass
class Hunk:
    left_start: int
    right_start: int
    left: list[Cell] = field(default_factory=list)
    right: list[Cell] = field(default_factory=list)


def left_column(hunks: list[Hunk], title: str, source: Source) -> Revision:
    return _column([(hunk.left_start, hunk.left) for hunk in hunks], title, source)


def right_column(hunks: list[Hunk], title: str, source: Source) -> Revision:
    return _column([(hunk.right_start, hunk.right) for hunk in hunks], title, source)


def _column(runs: list[tuple[int, list[Cell]]], title: str, source: Source) -> Revision:
    cells: list[Cell] = []
    for start, run in runs:
        if cells or start > 1:
            cells.append(Cell(GAP, 0))
        for cell in run:
            # Inside a list a blank cell is usually 1.19's filler, and must not cut an item off from its parent.
            if cell.text or not (cells and cells[-1].text.startswith(("*", "#", ":", ";"))):
                cells.append(cell)
    text = "\n".join(cell.text for cell in cells)
    return Revision(title, text, source, partial=True, lines=tuple(cell.file_line for cell in cells))


def whole_left_side(hunks: list[Hunk], right_text: str) -> str | None:
    """Run the diff backwards over the whole right side. None if the two do not fit together."""
    right = right_text.split("\n")
    left: list[str] = []
    position = 0
    for hunk in hunks:
        start = hunk.right_start - 1
        if start < position:
            return None
        left += right[position:start] + [cell.text for cell in hunk.left]
        position = start
        for cell in hunk.right:
            if position < len(right) and right[position].split() == cell.text.split():
                position += 1
            elif cell.text:  # a blank cell may be filler
                return None
    return "\n".join(left + right[position:])
