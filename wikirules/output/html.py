"""The glossary as one self-contained web page."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from wikirules.changes.characters import changed_spans
from wikirules.gate.checking import MUST_BE_READ, why_unread
from wikirules.glossary.model import Entry, Glossary
from wikirules.model import Source
from wikirules.output.report_text import proof_rows
from wikirules.output.safety import printable
from wikirules.sources.urls import is_url


def glossary_html(glossary: Glossary) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("web")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    helpers = (changed_spans, proof_rows, why_unread, _depths, _link)
    page = environment.get_template("glossary.html").render(
        glossary=glossary, must_be_read=MUST_BE_READ, **{each.__name__.strip("_"): each for each in helpers}
    )
    return printable(page)


def _depths(entry: Entry) -> dict[str | None, int]:
    depths: dict[str | None, int] = {None: -1}
    for record in entry.records:
        depths[record.id] = min(depths.get(record.parent, -1) + 1, 3)
    return depths


def _link(source: Source) -> str | None:
    if not source.url or not is_url(source.url):
        return None
    return f"{source.url}&oldid={source.revision}" if source.revision else source.url
