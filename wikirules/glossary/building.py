"""Glossary entries from checked pages."""

import re
from collections.abc import Sequence

from msgspec.structs import asdict

from wikirules.changes.pages import compare_pages
from wikirules.gate.checking import Checked
from wikirules.glossary.model import Entry, Glossary, JudgedRecord, OfficialRule
from wikirules.model import Page
from wikirules.official.actions import Actions
from wikirules.official.edition import parent_number
from wikirules.site.headings import DEFINITION

_HISTORY = re.compile(r"登場|制定|初出|由来|ちなむ|生まれ|導入|追加され|収録")
_PARAGRAPH_KINDS = ("lead", "commentary", "rule")


def build_glossary(checked: Sequence[Checked], actions: Actions | None) -> Glossary:
    entries = sorted((build_entry(each, actions) for each in checked), key=lambda entry: entry.id)
    return Glossary(1, actions.edition.effective if actions else None, tuple(entries))


def build_entry(checked: Checked, actions: Actions | None) -> Entry:
    page, previous = checked.loaded.page, checked.loaded.previous
    action = actions.of_page(page) if actions else None
    quoted = next((parent_number(each.number) for each in page.citations if each.quoted and each.number), None)
    records = (
        JudgedRecord(**asdict(record), verdict=result.verdict, accepted=result.accepted, sentences=result.sentences)
        for record, result in zip(page.records, checked.results, strict=True)
    )
    return Entry(
        id=page.id,
        title=page.title,
        name_ja=page.name_ja,
        reading=page.reading,
        name_en=page.name_en,
        aliases=page.aliases,
        definition=definition_of(page),
        cr_number=action.number if action else None if actions else quoted,
        official=tuple(OfficialRule(rule.number, rule.text, rule.examples) for rule in action.rules) if action else (),
        cards=page.cards,
        see_also=page.see_also,
        partial=page.partial,
        records=tuple(records),
        source=page.source,
        recent_changes=compare_pages(previous, page, same_source=previous.partial == page.partial).changes
        if previous
        else (),
    )


def definition_of(page: Page) -> str | None:
    """The text under 定義; failing that, the lead and the first paragraph that says what the action does."""
    defining = [
        each.text for each in page.records if each.kind in ("definition", "rule") and DEFINITION in (each.section or ())
    ]
    if defining:
        return "\n".join(defining)
    paragraphs = [each for each in page.records if not each.list_item and each.kind in _PARAGRAPH_KINDS]
    lead = [each for each in paragraphs if each.kind == "lead"][:1]
    # A paragraph about what the action does uses its name, and opens with something other than its history.
    stem = re.sub(r"(?:する|を行う|(?<=..)[うくぐすつぶむる])$", "", page.name_ja or page.title)
    telling = [
        each
        for each in paragraphs
        if each not in lead and stem in each.text and not _HISTORY.search(each.text.partition("。")[0])
    ]
    return "\n".join(each.text for each in lead + telling[:1]) or None
