"""The glossary for spreadsheets and for Anki."""

import csv
import io
from html import escape

from wikirules.glossary.model import Entry, Glossary
from wikirules.output.safety import printable
from wikirules.output.text import names

_COLUMNS = (
    "entry_id title name_ja reading name_en cr_number definition record_id kind section text verdict url revision"
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_ANKI_HEADER = (
    "#separator:tab\n#html:true\n#notetype:Basic\n#deck:MTG keyword actions\n#guid column:1\n#tags column:4\n"
)


def glossary_csv(glossary: Glossary) -> str:
    """One row per record. Excel needs the byte-order mark to take the file as UTF-8."""
    out = io.StringIO("\ufeff")
    out.seek(1)
    writer = csv.writer(out)
    writer.writerow(_COLUMNS.split())
    for entry in glossary.entries:
        # With no prefix, Excel would show rule 701.30 as the number 701.3.
        about = [
            entry.id,
            entry.title,
            entry.name_ja,
            entry.reading,
            entry.name_en,
            entry.cr_number and f"CR {entry.cr_number}",
            entry.definition,
        ]
        records = [
            [each.id, each.kind, " > ".join(each.section or ()), each.text, each.verdict] for each in entry.records
        ]
        for record in records or [[""] * 5]:
            writer.writerow(map(_cell, [*about, *record, entry.source.url, str(entry.source.revision or "")]))
    return out.getvalue()


def _cell(value: str | None) -> str:
    text = printable(value or "")
    return f"'{text}" if text.startswith("\t") or text.lstrip().startswith(_FORMULA_STARTS) else text


def glossary_anki(glossary: Glossary) -> str:
    """One note per entry. Its guid is the entry's id, so importing again updates the note."""
    rows = (
        [
            f"wikirules:{entry.id}",
            _html(names(entry.name_ja, entry.reading, entry.name_en) or entry.title),
            _back(entry),
            "wikirules",
        ]
        for entry in glossary.entries
    )
    return _ANKI_HEADER + "".join("\t".join(row) + "\n" for row in rows)


def _back(entry: Entry) -> str:
    rules = "".join(
        f"<li>{_html(each.text)}{' <b>[contradicted]</b>' * (each.verdict == 'contradicted')}</li>"
        for each in entry.records
        if each.kind in ("rule", "example") and each.text not in (entry.definition or "")
    )
    credit = f"CR {entry.cr_number}, " * bool(entry.cr_number) + entry.source.credit(entry.title)
    return f"{_html(entry.definition or '')}{rules and f'<ul>{rules}</ul>'}<p><small>{_html(credit)}</small></p>"


def _html(text: str) -> str:
    # Anki acts on [sound:…] and [latex] inside a field.
    return escape(printable(text)).replace("\t", " ").replace("\n", "<br>").replace("[", "&#91;")
