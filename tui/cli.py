"""The `battleboard` program. Each command imports what it needs, so that all of them start fast."""

import shlex
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import click

from engine import Refusal
from engine.files import encounter, library, save
from engine.files.reading import read_bytes
from engine.session import LineSeat
from engine.table import Table
from engine.text import clean, counted
from tui import __version__

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
FAULT = "Battleboard stopped because of an error. The fight is on disk up to its last accepted command."


def fight_options(command: F) -> F:
    command = click.option("--save", "save_to", type=PATH, metavar="PATH", help="Where to save the fight.")(command)
    command = click.option("--seed", type=int, help="The same seed and commands give the same fight.")(command)
    return click.argument("file")(command)


def screen_options(command: F) -> F:
    command = click.option("--ascii", "plain", is_flag=True, help="Draw with ASCII characters only.")(command)
    return click.option("--light", is_flag=True, help="Use the light theme.")(command)


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The board needs a terminal. For pipes and scripts, use `battleboard run FILE`.")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="battleboard", message="%(prog)s %(version)s")
@screen_options
@click.pass_context
def battleboard(context: click.Context, plain: bool, light: bool) -> None:
    """A battle board for tabletop role-playing fights. With no command, it opens the start screen."""
    if context.invoked_subcommand is None:
        from tui.app import BattleboardApp

        need_terminal()
        app = BattleboardApp(plain=plain, light=light)
        app.run()
        if app.return_code:
            click.echo(f"{FAULT} Run battleboard again to continue.", err=True)
            sys.exit(app.return_code)


@battleboard.command()
@fight_options
@screen_options
def play(file: str, seed: int | None, save_to: Path | None, plain: bool, light: bool) -> None:
    """Play an encounter, a save or a sample, full screen."""
    from tui.app import BattleboardApp

    with closing(Table.open(library.locate(file), seed, save_to, keep=sys.stdout.isatty())) as table:
        need_terminal()
        app = BattleboardApp(table, plain=plain, light=light)
        app.run()
        resume = f"To continue it: battleboard play {shlex.quote(str(table.path))}"
        if app.return_code:
            click.echo(f"{FAULT} {resume}", err=True)
            sys.exit(app.return_code)
        click.echo(f"The fight is saved. {resume}")


@battleboard.command()
@fight_options
@click.option("--json", "as_json", is_flag=True, help="Answer each command with one line of JSON.")
@click.option("--view", metavar="NAME", help="Give the output that this hero's player would get.")
def run(file: str, seed: int | None, save_to: Path | None, as_json: bool, view: str | None) -> None:
    """Read the GM's commands from standard input, and narrate."""
    from tui.linemode import Printer, read_lines

    with closing(Table.open(library.locate(file), seed, save_to)) as table:
        seat = LineSeat(table, viewer=table.seat(view) if view else None)
        printer = Printer(seat, as_json)
        if table.notice:
            click.echo(table.notice, err=True)
        click.echo(printer.greeting().encode(), nl=False)
        for line in read_lines(sys.stdin.buffer):
            if reply := seat.send(line):
                click.echo(printer.text(reply).encode(), nl=False)


@battleboard.command()
@click.argument("file")
def check(file: str) -> None:
    """Validate an encounter or a save, without changing it."""
    path = library.locate(file)
    if save.is_save(path, read_bytes(path, 100, whole=False)):
        contents = save.read(path)
        fight, kind = contents.history.fight, f"a save of {counted(len(contents.history.done), 'step')}"
        if contents.notice:
            click.echo(contents.notice, err=True)
    else:
        fight, kind = encounter.load(path), "an encounter"
    size = f"{fight.board.width}×{fight.board.height} cells"
    click.echo(f"{file} is fine: {kind}, '{fight.title}', with {counted(len(fight.figures), 'figure')} on {size}.")


@battleboard.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, help="Where to write the copy.")
def recover(file: Path, output: Path | None) -> None:
    """Copy a damaged save up to its last good step. The original is left alone."""
    copy = output or file.with_stem(f"{file.stem}-recovered")
    click.echo(f"Wrote {copy}, with {counted(save.recover(file, copy), 'step')}.")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        battleboard(prog_name="battleboard")
    except Refusal as refusal:
        click.echo(f"battleboard: {clean(str(refusal))}", err=True)
        sys.exit(2)
