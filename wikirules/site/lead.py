"""The names that a page's opening gives: `'''占術'''（せんじゅつ）/''Scry''` and its relatives."""

import re
from typing import NamedTuple

from wikirules.site.templates import show_call
from wikirules.wikitext.inline import render_alone

_BOLD_OPENING = re.compile(r"(?:^|\}\}|-->|<div[^<>]*>|__)[ 　「]*'''(.{1,200}?)'''(.{0,300})", re.MULTILINE)
_ENGLISH = r"[A-Za-zＡ-Ｚａ-ｚ](?:[A-Za-zＡ-Ｚａ-ｚ0-9'’,\- ]*[A-Za-zＡ-Ｚａ-ｚ0-9])?"
_NAME = re.compile(r"[^/／（(]*")
_AFTER_NAME = re.compile(
    rf"(?:する|を行う)?\s*(?:[（(](?P<reading>[ぁ-ゖー・\s]+)?[、,，/／]?\s*(?P<inside>{_ENGLISH})?[）)])?"
    rf"(?:する|を行う)?\s*(?:[/／]\s*(?P<english>{_ENGLISH})(?:\s*[（(](?P<late_reading>[ぁ-ゖー・\s]+)[）)])?)?"
)


class Names(NamedTuple):
    japanese: str | None = None
    reading: str | None = None
    english: str | None = None


def names_in_lead(wikitext: str) -> Names | None:
    opening = _BOLD_OPENING.search(wikitext)
    if opening is None:
        return None
    bold, rest = (render_alone(part, show_call).text for part in opening.groups())
    return names_in_title(bold, rest)


def names_in_title(title: str, following: str = "") -> Names:
    name = _NAME.match(title)
    assert name is not None
    after = _AFTER_NAME.match(title[name.end() :] + following)
    assert after is not None
    reading = after["reading"] or after["late_reading"]
    return Names(name[0].strip() or None, reading and reading.strip(), after["english"] or after["inside"])
