"""The check itself: verdicts and findings for some pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wikirules.gate.lockfile import Lock, LockedPage
from wikirules.gate.locking import Comparison, locked_records, stale_notes
from wikirules.gate.matching import match_entries
from wikirules.gate.report import Finding, Report, Result, Severity, Summary, Unstated
from wikirules.gate.verdicts import Sentence, Validator, has_engine, is_vote_page, worst
from wikirules.ids import unused_id
from wikirules.japanese.folding import fold
from wikirules.model import Loaded, Record
from wikirules.probes.authority import RULES

MUST_BE_READ = ("rule", "definition", "example")


class Checked(NamedTuple):
    """One page, under the lock's ids."""

    loaded: Loaded
    results: list[Result]
    entry: LockedPage | None
    comparison: Comparison | None


def judge_pages(everything: Sequence[Loaded], lock: Lock | None, validator: Validator) -> list[Checked]:
    entries = match_entries([each.page for each in everything], lock or Lock())
    taken = {entry.id for entry in (lock or Lock()).page}
    checked = []
    for loaded, entry in zip(everything, entries, strict=True):
        comparison = Comparison(loaded.page, entry, validator) if entry else None
        page = comparison.page if comparison else replace(loaded.page, id=unused_id(loaded.page.id, taken))
        taken.add(page.id)
        judged = validator.judge_page(page, entry.bindings() if entry else None)
        waivers = entry.waivers() if entry else {}
        accepted = comparison.accepted_ids() if comparison else set()
        renamed = replace(loaded, page=page)
        checked.append(Checked(renamed, list(_results(renamed, judged, waivers, accepted)), entry, comparison))
    return checked


def _results(
    loaded: Loaded, judged: dict[str, list[Sentence]], waivers: dict[str, str], locked_ids: set[str]
) -> Iterator[Result]:
    title, origin, is_covered = loaded.page.title, loaded.origin, has_engine(loaded.page)
    for record in loaded.page.records:
        sentences = tuple(
            replace(each, waived=waivers.get(fold(each.text))) if each.verdict == "contradicted" else each
            for each in judged[record.id]
        )
        accepted = record.id in locked_ids and any(each.verdict == "unread" for each in sentences)
        verdict = worst(sentences) if is_covered else "no_engine"
        yield Result(record.id, record.kind, record.text, record.line, title, origin, verdict, sentences, accepted)


def make_report(
    checked: Sequence[Checked], lock: Lock | None, validator: Validator, more: Sequence[Finding], *, is_everything: bool
) -> Report:
    """`is_everything`: the pages are a folder or a database, so an entry of the lock without a page was lost."""
    findings = [finding for each in checked for finding in (*_page_findings(each), *_lock_findings(each, lock))]
    if lock and is_everything:
        present = {each.entry.id for each in checked if each.entry}
        findings += [
            Finding(
                "locked-page-lost", "error", entry.title, f"this locked page is gone, with {len(entry.record)} records"
            )
            for entry in lock.page
            if entry.id not in present
        ]
    findings += more
    results = tuple(result for each in checked for result in each.results)
    verdicts = Counter(result.verdict for result in results)
    errors = sum(finding.severity == "error" for finding in findings)
    summary = Summary(
        len(checked),
        len(results),
        verdicts["verified"],
        verdicts["contradicted"],
        verdicts["unread"],
        verdicts["no_engine"],
        errors,
        len(findings) - errors,
        tuple(rule for each in checked for rule in _unstated(each, validator)),
    )
    return Report(results, tuple(findings), summary)


def _finding(
    code: str, severity: Severity, message: str, loaded: Loaded, about: Record | Result | None = None
) -> Finding:
    line, record = (about.line, about.id) if about else (None, None)
    return Finding(code, severity, loaded.page.title, message, loaded.origin, line, record)


def _page_findings(checked: Checked) -> Iterator[Finding]:
    loaded, page = checked.loaded, checked.loaded.page
    for result in checked.results:
        for sentence in result.sentences if result.kind != "obsolete" else ():
            if sentence.verdict == "contradicted" and not sentence.waived:
                proof = next(each.proof for each in sentence.claims if each.verdict == "contradicted" and each.proof)
                message = f"{sentence.text} But with {proof.scenario.card}, {proof.happened}."
                yield _finding("contradiction", "error", message, loaded, result)
            elif sentence.verdict == "unread" and result.kind in MUST_BE_READ and not result.accepted:
                yield _finding("unread", "error", f"{sentence.text} {why_unread(sentence)}", loaded, result)
            elif later := [card for each in sentence.claims for card in each.outdated_by]:
                message = (
                    f"{sentence.text} That was so at the time, but not of {len(later)} later cards, such as {later[0]}."
                )
                yield _finding("outdated", "warning", message, loaded, result)
    if is_vote_page(page) and not page.partial and not any(record.kind == "rule" for record in page.records):
        yield _finding("no-rules", "error", "the page has no rule on it", loaded)
    for table in locked_records(page) if has_engine(page) and not checked.entry else ():
        if table.kind == "table":
            yield _finding(
                "unchecked-table",
                "warning",
                "a table among the rules is not read; lock it with `accept`",
                loaded,
                table,
            )


def why_unread(sentence: Sentence) -> str:
    if sentence.unknown_words:
        return "Not understood: " + ", ".join(f"「{word}」" for word in sentence.unknown_words)
    return f"Not decided: {sentence.note}."


def _lock_findings(checked: Checked, lock: Lock | None) -> Iterator[Finding]:
    loaded = checked.loaded
    if checked.comparison and checked.entry:
        for code, message, record in checked.comparison.differences():
            yield _finding(code, "error", message, loaded, record)
        for sentence in stale_notes(checked.entry, loaded.page):
            yield _finding(
                "stale-lock-note",
                "warning",
                f"the lock has a waiver or binding for text that is gone, which you can delete: {sentence}",
                loaded,
            )
    elif lock and (records := locked_records(loaded.page)):
        message = f"this page is not in the lock file, so its {len(records)} records are new"
        yield _finding("page-not-locked", "error", message, loaded)


def _unstated(checked: Checked, validator: Validator) -> Iterator[Unstated]:
    page = checked.loaded.page
    if is_vote_page(page):
        current = (sentence for result in checked.results if result.kind != "obsolete" for sentence in result.sentences)
        stated = validator.topics_stated(current)
        yield from (Unstated(page.title, topic, *rule) for topic, rule in RULES.items() if topic not in stated)
