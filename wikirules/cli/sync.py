import sys

import click

from wikirules import defaults
from wikirules.api.database import sync
from wikirules.cli import console
from wikirules.output.documents import document
from wikirules.output.lookup_text import sync_lines

_BAR_WIDTH = 30


@click.command("sync")
@click.argument("titles", metavar="[TITLE]...", nargs=-1)
@click.option("--wiki", metavar="URL", help=f"The wiki.  [default: the database's own, or {defaults.WIKI}]")
@console.db_option
@console.delay_option
@click.option("--history", is_flag=True, help="Also fetch earlier revisions.")
@click.option("--from", "from_files", metavar="FILE", multiple=True, help="Load an export or saved pages instead.")
@click.option("--allow-removals", is_flag=True, help="Go ahead even if the index has lost most of its pages.")
@console.format_option()
def command(
    titles: tuple[str, ...],
    wiki: str | None,
    db: str,
    delay: float,
    history: bool,
    from_files: tuple[str, ...],
    allow_removals: bool,
    output_format: str,
) -> None:
    """Bring the database up to date with the wiki.

    With no TITLE, follows every keyword action on the index page キーワード処理.

    \b
    Examples:
      wikirules sync
      wikirules sync 投票 --history
      wikirules sync --from export.xml
    """
    try:
        result = sync(
            *titles,
            wiki=wiki,
            db=db,
            delay=delay,
            history=history,
            from_files=from_files,
            allow_removals=allow_removals,
            progress=_draw_bar,
        )
    finally:
        _draw("")
    console.write(document(result)) if output_format == "json" else console.write_lines(sync_lines(result))
    bad = console.BadInputs()
    for failure in result.failed:
        bad(failure)
    bad.exit_if_any()


def _draw_bar(task: str, done: int, total: int) -> None:
    if total:
        _draw(f"{task:<13}[{'#' * (_BAR_WIDTH * done // total):-<{_BAR_WIDTH}}] {done}/{total}")


def _draw(line: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{line}", nl=False, err=True)
