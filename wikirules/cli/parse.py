import click

from wikirules.cli.console import BadInputs, delay_option, format_option, write, write_lines
from wikirules.loading import Inputs, Side
from wikirules.output.documents import streamed_document
from wikirules.output.text import page_lines


@click.command("parse")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--side", type=click.Choice(["old", "new"]), default="new", show_default=True, help="Which column of a diff."
)
@delay_option
@format_option()
def command(files: tuple[str, ...], side: Side, delay: float, output_format: str) -> None:
    """Read pages into records.

    FILE is wikitext, a saved page, diff or export, a folder, a URL, or - for standard input.

    \b
    Examples:
      wikirules parse 投票.wiki
      wikirules parse saved-diff.html --side old --format json
    """
    inputs, bad = Inputs(files, delay), BadInputs()
    # A page at a time, so that an export of any size fits in memory.
    pages = (loaded.page for loaded in inputs.pages(side))
    wrote = False
    for part in streamed_document("pages", pages) if output_format == "json" else map(page_lines, pages):
        write(part) if isinstance(part, bytes) else write_lines(part)
        wrote = True
    inputs.report_errors(bad, read_any=wrote)
    bad.exit_if_any()
