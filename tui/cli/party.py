"""`party`."""

from pathlib import Path

import click

from engine import Refusal
from engine.base import library
from engine.base.messages import tr
from tui.cli.options import PATH
from tui.cli.translated import argument, command, option


@command()
@argument("action", type=click.Choice(["new", "rest"]), metavar="[new|rest]")
@argument("file", type=PATH)
@argument("names", nargs=-1, metavar="[SOURCE...|NAME...]")
@option("--title", help="The name of a new party.")
def party(action: str, file: Path, names: tuple[str, ...], title: str | None) -> None:
    """Make a party from the heroes of a save, an encounter or imports; or rest it, or some of its heroes."""
    from engine.tools.files import parties

    if action == "rest":
        rested = parties.rest(file, names)
        click.echo(tr("Rested: {names}.", names=rested) if rested else tr("Nobody is alive to rest."))
        return
    if not names:
        raise Refusal("Name what the heroes come from: a save, an encounter, a roster or characters.")
    made, report = parties.create(file, [library.locate(name) for name in names], title)
    for line in report:
        click.echo(str(line), err=True)
    click.echo(tr("Wrote {path}: {names}.", path=str(file), names=list(made.camp.names)))
