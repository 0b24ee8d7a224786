import sys

import click

from wikirules.api.gate import check
from wikirules.cli import console
from wikirules.output.documents import document
from wikirules.output.report_text import report_lines
from wikirules.sources.urls import is_url


@click.command("check")
@console.files_argument
@console.db_option
@console.lock_option
@console.cr_option
@console.delay_option
@console.format_option("text", "json", "github", "junit")
@click.option("-v", "--verbose", is_flag=True, help="Also show every claim, and the commentary that was not read.")
def command(
    files: tuple[str, ...], db: str, lock: str | None, cr: str | None, delay: float, output_format: str, verbose: bool
) -> None:
    """Test pages on the engine and against the lock file.

    With no FILE, checks the database. Exits 1 if there is something to act on.

    \b
    Examples:
      wikirules check 投票.wiki
      wikirules check pages/ --format github
      wikirules check --cr MagicCompRules.txt
    """
    bad = console.BadInputs()
    report = check(*files, db=db, lock=lock, cr=cr, delay=delay, on_error=bad)
    if output_format == "json":
        console.write(document(report))
    elif output_format == "text":
        console.write_lines(report_lines(report, verbose=verbose))
    else:
        from wikirules.output.ci import github_lines, junit_xml

        if output_format == "junit":
            console.write(junit_xml(report))
        else:
            sources = {each.source for each in report.findings if files and each.source and not is_url(each.source)}
            console.write_lines(github_lines(report, sources))
    bad.exit_if_any()
    sys.exit(0 if report.ok else 1)
