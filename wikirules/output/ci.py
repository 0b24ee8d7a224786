"""A check's report for a CI system."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wikirules.gate.report import Finding, Report
from wikirules.output.safety import printable

_DATA_ESCAPES = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_PROPERTY_ESCAPES = {**_DATA_ESCAPES, ord(":"): "%3A", ord(","): "%2C"}


def github_lines(report: Report, files: set[str]) -> Iterator[str]:
    """Workflow commands. A finding whose source is not one of `files` names it in its message instead."""
    for finding in report.findings:
        in_file = finding.source in files
        place = {"file": finding.source, "line": finding.line} if in_file else {}
        title = ": ".join(filter(None, [finding.page, finding.code]))
        properties = (
            f"{key}={printable(str(value)).translate(_PROPERTY_ESCAPES)}"
            for key, value in {**place, "title": title}.items()
            if value
        )
        message = finding.message if in_file or not finding.source else f"{finding.message} ({_place(finding)})"
        yield f"::{finding.severity} {','.join(properties)}::{printable(message).translate(_DATA_ESCAPES)}"


def junit_xml(report: Report) -> bytes:
    """A test case for each record and each other finding. It has a failure exactly when the check fails."""
    by_record: defaultdict[tuple[str | None, str | None], list[Finding]] = defaultdict(list)
    for finding in report.findings:
        by_record[finding.source, finding.record].append(finding)
    suites: dict[str, Element] = {}
    root = Element("testsuites", name="wikirules")

    def add_case(page: str, name: str, source: str | None, line: int | None, findings: list[Finding]) -> Element:
        if page not in suites:
            suites[page] = SubElement(root, "testsuite", name=printable(page))
        attributes = {"classname": page, "name": name, "file": source, "line": line}
        case = SubElement(
            suites[page], "testcase", {key: printable(str(value)) for key, value in attributes.items() if value}
        )
        errors = [each for each in findings if each.severity == "error"]
        if errors:
            failure = SubElement(case, "failure", type=errors[0].code, message=printable(errors[0].message))
            failure.text = printable("\n".join(f"{_place(each)}: {each.message}" for each in errors))
        if warnings := [each.message for each in findings if each.severity == "warning"]:
            SubElement(case, "system-out").text = printable("\n".join(warnings))
        return case

    for result in report.results:
        findings = by_record.pop((result.source, result.id), [])
        case = add_case(result.page, f"{result.id} {result.text[:60]}", result.source, result.line, findings)
        if result.verdict != "verified" and case.find("failure") is None:
            case.insert(0, Element("skipped", message=result.verdict))
    for finding in (each for findings in by_record.values() for each in findings):
        add_case(finding.page or "wikirules", finding.code, finding.source, finding.line, [finding])
    for element in (root, *suites.values()):
        for attribute, tag in {
            "tests": "testcase",
            "failures": "failure",
            "errors": "error",
            "skipped": "skipped",
        }.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _place(finding: Finding) -> str:
    return f"{finding.source or finding.page}{f', line {finding.line}' if finding.line else ''}"
