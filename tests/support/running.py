"""Running the command line, and the files that tests give it."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from wikirules.cli import main
from wikirules.model import Revision
from wikirules.site.page import parse_revision

ROOT = Path(__file__).parent.parent.parent
PAGES = ROOT / "fixtures" / "pages"
SHARED = ROOT.parent / "shared" / "data"
PROGRAM = [sys.executable, "-m", "wikirules"]

NOT_SHIPPED = "other people's text is not shipped: ../shared/data is absent"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=NOT_SHIPPED)


class Finished(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def codes(self):
        return sorted(each["code"] for each in self.json["findings"] if each["severity"] == "error")


class Command:
    def __init__(self, capfd):
        self._capfd = capfd

    def __call__(self, *arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        return Finished(stopped.value.code, *self._capfd.readouterr())

    def json(self, *arguments):
        return self(*arguments, "--format", "json")


def save(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(path):
    return Path(path).read_text(encoding="utf-8")


def page_of(wikitext, title="頁"):
    return parse_revision(Revision(title, wikitext))


def texts(wikitext):
    return [record.text for record in page_of(wikitext).records]


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


VOTE = read(PAGES / "vote.wiki")
GOAD = read(PAGES / "goad.wiki")
