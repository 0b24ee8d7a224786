"""Keeping wiki text from acting on whatever shows it."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LOG_COMMAND = re.compile(r"::(?=[a-z-]+(?: |::))|##(?:vso)?\[")


def printable(text: str) -> str:
    """Control characters, written out. XML forbids them, and a terminal would obey them."""
    return _CONTROLS.sub(lambda control: control[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """A CI log takes a line that starts with `::`, or holds `##[`, as a command."""
    if text.isprintable() and "::" not in text and "##" not in text:
        return text
    return _LOG_COMMAND.sub(lambda command: f"{command[0][0]} {command[0][1:]}", printable(text).replace("\n", " "))
