import click

from wikirules.api.glossary import schema
from wikirules.cli.console import write


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of the glossary.

    \b
    Examples:
      wikirules schema > glossary.schema.json
    """
    write(schema())
