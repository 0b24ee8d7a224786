"""Opening the database: only one that is ours, of a version that we know."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wikirules.errors import InputError, UnreadableError
from wikirules.files import PathLike, display_name

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"WKRL")

_BUSY_SECONDS = 60


@contextmanager
def connect(path: PathLike, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Any failure of SQLite inside the block is reported with the file's name."""
    name = display_name(path)
    try:
        if not create and not Path(path).exists():
            raise UnreadableError("there is no such database; run `wikirules sync`, or name some files")
        with closing(sqlite3.connect(Path(path).absolute(), timeout=_BUSY_SECONDS, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA foreign_keys = ON")
            if _is_blank(database):
                if not create:
                    raise UnreadableError("the database is empty; run `wikirules sync`")
                _create(database)
            _require_ours(database)
            yield database
    except UnreadableError as error:
        raise error.at(name) from error
    except sqlite3.DatabaseError as error:
        if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
            raise
        raise InputError(f"{name}: cannot use the database: {error}") from error
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Takes the write lock at once, so that what is read inside still holds when it is written."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _is_blank(database: sqlite3.Connection) -> bool:
    query = """SELECT (SELECT count(*) FROM sqlite_master), application_id, user_version
        FROM pragma_application_id, pragma_user_version"""
    return not any(database.execute(query).fetchone())


def _create(database: sqlite3.Connection) -> None:
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    with transaction(database):
        if _is_blank(database):  # another sync may have got here first
            for statement in schema.split(";\n"):
                database.execute(statement)
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _require_ours(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise UnreadableError("this is not a wikirules database; choose another file with --db")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) != SCHEMA_VERSION:
        raise UnreadableError(f"the database has schema version {version}, which needs a newer wikirules")
