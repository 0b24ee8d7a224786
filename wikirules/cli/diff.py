import click

from wikirules.api.pages import diff
from wikirules.cli.console import delay_option, format_option, write, write_lines
from wikirules.output.documents import document
from wikirules.output.text import diff_lines


@click.command("diff")
@click.argument("old", metavar="DIFF_PAGE|OLD")
@click.argument("new", required=False)
@click.option("--db", metavar="PATH", help="With two editions of the rules: name this database's pages to review.")
@delay_option
@format_option()
def command(old: str, new: str | None, db: str | None, delay: float, output_format: str) -> None:
    """Show what changed, record by record.

    \b
    Examples:
      wikirules diff saved-diff.html
      wikirules diff old.wiki new.wiki
      wikirules diff rules-april.txt rules-june.txt --db wikirules.db
    """
    changes = diff(old, new, db=db, delay=delay)
    write(document(changes)) if output_format == "json" else write_lines(diff_lines(changes))
