"""One edition of the Comprehensive Rules, read from the text file that Wizards published."""

import re
from datetime import date
from typing import IO

from msgspec import Struct

from wikirules.errors import UnreadableError
from wikirules.files import PathLike, decode, detect_encoding, marked_encoding, opened, read_bytes

_TITLE = re.compile(r"Magic: The Gathering\W* Comprehensive Rules|These rules are effective as of", re.IGNORECASE)
_EFFECTIVE = re.compile(r"effective as of (\w+) (\d\d?), (\d{4})", re.IGNORECASE)
# The dots after a number come and go from one edition to the next, as does the space.
_RULE = re.compile(r"(\d{3}(?:\.\d+(?:[a-z]{1,2}\b)?)?)(?:\.\s*|\s+)(\S.*)")
_CHAPTER = re.compile(r"\d\. [A-Z]")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_HIGH_BYTE_IN_A_WORD = re.compile(rb"[A-Za-z]([\x80-\xff])(?=[a-z])")
_CP1252_IN_A_WORD = "’áâéíòóöúû–—".encode("cp1252")
_CP437_IN_A_WORD = "áâéíòóöúû".encode("cp437")


class Rule(Struct, frozen=True):
    number: str
    text: str
    examples: tuple[str, ...] = ()
    line: int | None = None


class Edition(Struct, frozen=True):
    """`rules` is by number, in order, and includes headings such as 701.38 "Vote"."""

    effective: str | None
    rules: dict[str, Rule]
    glossary: dict[str, str]

    def subrules(self, number: str) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.number != number == parent_number(rule.number)]


def parent_number(number: str) -> str:
    """701.38a belongs to 701.38."""
    return number.rstrip("abcdefghijklmnopqrstuvwxyz")


def looks_like_rules(stream: IO[bytes]) -> bool:
    head = stream.read(2000)
    stream.seek(0)
    text = head.decode(marked_encoding(head) or "latin-1", "replace").replace("\x00", "").replace("_", "")
    return _TITLE.search(text) is not None and "[[" not in text


def read_edition(path: PathLike) -> Edition:
    with opened(path) as stream:
        return parse_edition(read_bytes(stream))


def parse_edition(data: bytes) -> Edition:
    text = decode(data, _encoding)
    lines = [" ".join(line.split()) for line in text.split("\n")]
    # The table of contents has the same headings, so the rules start at the first number that has a subrule.
    first = next((index for index, line in enumerate(lines) if re.match(r"\d{3}\.\d+\b", line)), None)
    if first is None or not _TITLE.search(text[:5000].replace("_", "")):
        raise UnreadableError("this is not the Comprehensive Rules; download their TXT edition from Wizards")
    glossary_start = next((index for index in range(first, len(lines)) if lines[index].lower() == "glossary"), None)
    if glossary_start is None:
        raise UnreadableError("the rules are cut off before their glossary; download them again")
    heading = next((index for index in range(first - 1, -1, -1) if lines[index]), first)
    start = heading if _RULE.match(lines[heading]) else first
    return Edition(
        _effective(text[:5000]), _rules(lines, start, glossary_start), _glossary(lines[glossary_start + 1 :])
    )


def _encoding(data: bytes) -> str:
    if marked_encoding(data) or b"\x00" in data[:200]:
        return detect_encoding(data)
    try:
        data.decode()
    except UnicodeDecodeError:
        # Either code page decodes the other's bytes without complaint, so the accented letters must decide.
        accents = b"".join(_HIGH_BYTE_IN_A_WORD.findall(data))
        windows, dos = (sum(map(accents.count, letters)) for letters in (_CP1252_IN_A_WORD, _CP437_IN_A_WORD))
        return "cp437" if dos > windows else "cp1252"
    return "utf-8"


def _effective(head: str) -> str | None:
    found = _EFFECTIVE.search(head)
    try:
        return found and date(int(found[3]), _MONTHS.index(found[1][:3].lower()) + 1, int(found[2])).isoformat()
    except ValueError:
        return None


def _rules(lines: list[str], start: int, end: int) -> dict[str, Rule]:
    parts: dict[str, tuple[int, list[list[str]]]] = {}
    paragraphs: list[list[str]] = [[]]
    for index in range(start, end):
        line = lines[index]
        if numbered := _RULE.fullmatch(line):
            # Some editions print one number twice. Both texts are kept, under that number.
            paragraphs = parts.setdefault(numbered[1], (index + 1, [[]]))[1]
            paragraphs[0].append(numbered[2])
        elif line.startswith("Example:"):
            paragraphs.append([line])
        elif line and not _CHAPTER.match(line):
            paragraphs[-1].append(line)
    return {
        number: Rule(number, "\n".join(text), tuple(map("\n".join, examples)), line)
        for number, (line, (text, *examples)) in parts.items()
    }


def _glossary(lines: list[str]) -> dict[str, str]:
    end = next((index for index, line in enumerate(lines) if line.lower() == "credits"), len(lines))
    entries = (block.strip().partition("\n") for block in "\n".join(lines[:end]).split("\n\n"))
    return {term: definition for term, _, definition in entries if definition}
