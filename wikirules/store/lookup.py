"""Finding pages by name, and records by their text."""

import difflib

from msgspec import Struct

from wikirules.errors import InputError
from wikirules.japanese.folding import fold_name
from wikirules.model import Kind
from wikirules.store.reading import Reader, Row

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


class Hit(Struct, frozen=True):
    page: str
    id: str
    kind: Kind
    text: str
    line: int | None


def _key(text: str) -> str:
    return fold_name(text).translate(_TO_HIRAGANA)


def find_page(store: Reader, term: str, *, removed_too: bool = False) -> Row:
    """By title, id, either name, reading or alias, in that order."""
    pages = store.page_rows(removed_too=True)
    names = [
        (page[column], page)
        for column in ("title", "id", "name_ja", "name_en", "reading")
        for page in pages
        if page[column]
    ]
    by_id = {page["id"]: page for page in pages}
    names += [(title, by_id[page_id]) for title, page_id in store.all("SELECT title, page FROM aliases ORDER BY title")]
    matches = sorted((page for name, page in names if _key(name) == _key(term)), key=lambda page: bool(page["removed"]))
    if matches and (removed_too or not matches[0]["removed"]):
        return matches[0]
    if matches:
        raise InputError(f"{term}: this page was removed ({matches[0]['removed']}); `wikirules history` still has it")
    spelt = {
        _key(name): name
        for name, page in reversed(names)
        if (removed_too or not page["removed"]) and name != page["id"]
    }
    close = difflib.get_close_matches(_key(term), spelt, 3, 0.5) or [key for key in spelt if _key(term) in key][:3]
    hint = (
        f"did you mean {' or '.join(spelt[key] for key in close)}?" if close else "`wikirules search` looks in the text"
    )
    raise InputError(f"{term}: no page has this name; {hint}")


def search_records(store: Reader, text: str) -> list[Hit]:
    """A plain scan: SQLite's full-text tokenisers miss two-character words, and the data is small."""
    words = [_key(word) for word in text.split()]
    if not any(words):
        raise InputError("give some text to search for")
    rows = store.all("SELECT page, id, kind, text, line FROM current_records")
    return [Hit(*row) for row in rows if all(map(_key(row["text"]).__contains__, words))]
