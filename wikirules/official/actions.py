"""Which rule of an edition belongs to which keyword action. Numbers change, so the tie is by name."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wikirules.japanese.folding import fold, fold_name
from wikirules.model import Page
from wikirules.official.edition import Edition, Rule, parent_number

_SECTION_TITLE = "keyword actions"
_DEFINED_INSIDE = re.compile(r'To "(\w+)"')
_SMALL_WORDS = {"a", "an", "the"}
_LONGEST_HEADING = 60


class Action(NamedTuple):
    """`rules` is the text that defines it: all of rule `number`, or one subrule for an action such as Unattach."""

    number: str
    heading: str
    rules: tuple[Rule, ...]


class Actions:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        titles = (number for number, rule in edition.rules.items() if rule.text.lower() == _SECTION_TITLE)
        section = next(titles, "701")
        self.by_number = {
            number: Action(number, rule.text, tuple(edition.subrules(number)))
            for number, rule in edition.rules.items()
            if number.startswith(f"{section}.") and number == parent_number(number) and _is_heading(rule.text)
        }
        self._by_name: dict[tuple[str, ...], Action] = {}
        for action in self.by_number.values():
            for rule in action.rules:
                if inside := _DEFINED_INSIDE.match(rule.text.replace("“", '"').replace("”", '"')):
                    self._by_name.setdefault(_words(inside[1]), action._replace(rules=(rule,)))
        for action in self.by_number.values():
            self._by_name |= dict.fromkeys(map(_words, [action.heading, *action.heading.split(" and ")]), action)

    def named(self, name: str) -> Action | None:
        words = _words(name)
        if words in self._by_name:
            return self._by_name[words]
        within = [action for heading, action in self._by_name.items() if _shortens(words, heading)]
        return within[0] if len(within) == 1 else None

    def of_page(self, page: Page) -> Action | None:
        """A page that shows no English name, such as a diff, is known by its title."""
        name = page.name_en or english_name(page.name_ja or "") or english_name(page.title)
        return self.named(name) if name else None

    def owner_of(self, number: str) -> Action | None:
        return self.by_number.get(parent_number(number))


def english_name(japanese: str) -> str | None:
    stem = re.sub(r"(?:する|を行う)$", "", fold(japanese))
    return next((english for english, names in _japanese_names().items() if {stem, fold(japanese)} & set(names)), None)


def is_mentioned(action: Action, text: str) -> bool:
    names = [name for part in action.heading.split(" and ") for name in (part, *_japanese_names().get(part, ()))]
    # A verb may be conjugated, so its last kana is not looked for.
    return any(re.sub("(?<=..)[うくぐすつぶむる]$", "", fold_name(name)) in fold_name(text) for name in names)


@cache
def _japanese_names() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("action_names.txt").read_text(encoding="utf-8").splitlines()
    return {english: names.split() for english, _, names in (line.partition(": ") for line in lines)}


def _is_heading(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and not text.endswith(".")


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"[a-z]+", fold_name(name)) if word not in _SMALL_WORDS)


def _shortens(name: tuple[str, ...], heading: tuple[str, ...]) -> bool:
    """ "Villainous Choice" and "Venture" shorten their headings; "Manifest" does not shorten "Manifest Dread"."""
    if len(name) == 1:
        return heading[:2] == (*name, "into")
    return bool(name) and any(heading[start : start + len(name)] == name for start in range(len(heading)))
