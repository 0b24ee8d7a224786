import click

from wikirules import defaults
from wikirules.api.gate import accept
from wikirules.cli import console
from wikirules.output.documents import document
from wikirules.output.safety import one_line
from wikirules.output.text import plural


@click.command("accept")
@console.files_argument
@console.db_option
@click.option("--lock", metavar="PATH", default=defaults.LOCK, show_default=True, help="The lock file.")
@click.option(
    "--waive", metavar="ID REASON", nargs=2, multiple=True, help="Let this contradicted record stand, and say why."
)
@console.delay_option
@console.format_option()
def command(
    files: tuple[str, ...], db: str, lock: str, waive: tuple[tuple[str, str], ...], delay: float, output_format: str
) -> None:
    """Write the present wording into the lock file.

    With no FILE, accepts the database. A contradiction goes on failing unless it is waived.

    \b
    Examples:
      wikirules accept pages/
      wikirules accept 投票.wiki --waive r0123456789 "Reported on the talk page"
    """
    bad = console.BadInputs()
    done = accept(*files, db=db, lock=lock, waive=dict(waive), delay=delay, on_error=bad)
    if output_format == "json":
        console.write(document(done))
    else:
        accepted = f"{plural(done.records, 'record')} on {plural(done.pages, 'page')}"
        lines = [f"{done.lock}: accepted {accepted}; {len(done.changed)} changed."]
        lines += [f"Dropped {title}, which is gone." for title in done.dropped]
        lines += [f"{plural(done.unread, 'record')} accepted unread, and so not verified."] * bool(done.unread)
        console.write_lines(map(one_line, lines))
    for record_id in done.still_contradicted:
        console.complain(f"{record_id} is contradicted, so check still fails; correct it, or use --waive")
    bad.exit_if_any()
