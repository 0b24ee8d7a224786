import click

from wikirules import defaults
from wikirules.api.glossary import ExportFormat, export, render
from wikirules.cli import console
from wikirules.errors import InputError
from wikirules.files import real_path, write_atomically


@click.command("export")
@console.files_argument
@console.db_option
@console.lock_option
@console.cr_option
@console.delay_option
@console.format_option("json", "csv", "anki", "html")
@click.option("-o", "--output", metavar="PATH", default="-", help="Write this file, whole or not at all.")
def command(
    files: tuple[str, ...],
    db: str,
    lock: str | None,
    cr: str | None,
    delay: float,
    output_format: ExportFormat,
    output: str,
) -> None:
    """Write the glossary.

    With no FILE, exports the database.

    \b
    Examples:
      wikirules export --cr MagicCompRules.txt -o glossary.json
      wikirules export pages/ --format html -o glossary.html
    """
    if output != "-" and real_path(output) in map(real_path, (*files, db, lock or defaults.LOCK, cr or db)):
        raise InputError(f"{output}: this is one of the inputs, so it will not be overwritten")
    bad = console.BadInputs()
    data = render(export(*files, db=db, lock=lock, cr=cr, delay=delay, on_error=bad), output_format)
    console.write(data) if output == "-" else write_atomically(output, data)
    bad.exit_if_any()
