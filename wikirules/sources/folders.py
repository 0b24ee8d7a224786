"""The files in a folder that may be pages."""

import os
from collections.abc import Iterator
from pathlib import Path

from wikirules.errors import InputError
from wikirules.files import display_name

# A deny list, because forms are told by content: a page under an odd name must not be passed over.
_NEVER_PAGES = {
    *(".md", ".lock", ".db", ".db-journal", ".sqlite", ".toml", ".yml", ".yaml", ".csv", ".tsv", ".py", ".ini"),
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".ico", ".css", ".js", ".bak", ".orig", ".swp", ".tmp"),
}


def files_under(folder: str) -> Iterator[str]:
    """In a fixed order. Hidden files, and the folders that a browser saves beside a page, are left out."""
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and not name.endswith("_files"))
        for name in sorted(names):
            path = Path(parent, name)
            if not name.startswith(".") and not name.endswith("~") and path.suffix.lower() not in _NEVER_PAGES:
                yield str(path)


def _refuse(error: OSError) -> None:
    raise InputError(f"{display_name(error.filename)}: {error.strerror}")
