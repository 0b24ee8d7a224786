"""Pages out of the database. Nothing here writes, so a read-only file will do."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from wikirules.changes.records import carry_ids
from wikirules.errors import UnreadableError
from wikirules.files import PathLike
from wikirules.model import Loaded, Page, Record, Revision, Source
from wikirules.site.page import parse_revision
from wikirules.store.connection import connect

Row = Any  # sqlite3.Row, whose columns have no static type


class Reader:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def one(self, query: str, *parameters: object) -> Row | None:
        return self.database.execute(query, parameters).fetchone()

    def all(self, query: str, *parameters: object) -> list[Row]:
        return self.database.execute(query, parameters).fetchall()

    def setting(self, name: str) -> str | None:
        row = self.one("SELECT value FROM settings WHERE name = ?", name)
        return None if row is None else str(row[0])

    def page_rows(self, *, removed_too: bool = False) -> list[Row]:
        return self.all("SELECT * FROM pages WHERE removed IS NULL OR ? ORDER BY removed IS NOT NULL, id", removed_too)

    def aliases(self, page_id: str) -> tuple[str, ...]:
        return tuple(row[0] for row in self.all("SELECT title FROM aliases WHERE page = ? ORDER BY title", page_id))

    def stored_records(self, revision_id: int) -> list[Record]:
        return [
            Record(row["id"], row["kind"], row["section"] and tuple(json.loads(row["section"])), row["text"])
            for row in self.all("SELECT * FROM records WHERE revision = ? ORDER BY position", revision_id)
        ]

    def revision(self, page: Row, revision: Row) -> Page:
        """Parsed afresh, so that a better parser shows at once; the stored records supply the ids."""
        source = Source(revision["url"], revision["wiki_revision"], revision["timestamp"])
        partial = bool(revision["partial"])
        parsed = parse_revision(
            Revision(page["title"], revision["wikitext"], source, partial, first_line=None if partial else 1)
        )
        return replace(carry_ids(self.stored_records(revision["id"]), parsed), id=page["id"])

    def current(self, page: Row, *, with_previous: bool = False) -> Loaded:
        revision = self.one("SELECT * FROM revisions WHERE id = ?", page["current_revision"])
        assert revision is not None
        parsed = self.revision(page, revision)
        numbers = dict(map(tuple, self.all("SELECT call, number FROM rule_numbers WHERE page = ?", page["id"])))
        citations = tuple(
            replace(each, number=number + each.suffix) if (number := numbers.get(each.template)) else each
            for each in parsed.citations
        )
        query = (
            "SELECT * FROM revisions WHERE page = ? AND position < ? AND wikitext != ? ORDER BY position DESC LIMIT 1"
        )
        earlier = self.one(query, page["id"], revision["position"], revision["wikitext"]) if with_previous else None
        return Loaded(
            replace(parsed, aliases=self.aliases(page["id"]), citations=citations),
            None,
            earlier and self.revision(page, earlier),
        )

    def history(self, page: Row) -> Iterator[Page]:
        for revision in self.database.execute("SELECT * FROM revisions WHERE page = ? ORDER BY position", [page["id"]]):
            yield self.revision(page, revision)


@contextmanager
def reading(path: PathLike) -> Iterator[Reader]:
    with connect(path) as database:
        database.execute("BEGIN")  # one consistent view, even while a sync is writing
        yield Reader(database)


def current_pages(path: PathLike, *, with_previous: bool = False) -> list[Loaded]:
    with reading(path) as store:
        if not store.page_rows(removed_too=True):
            raise UnreadableError("the database holds no pages; run `wikirules sync`")
        return [store.current(page, with_previous=with_previous) for page in store.page_rows()]
