"""`play` and `run`."""

import shlex
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from engine import Refusal
from engine.base import library
from engine.base.language import speak, spoken
from engine.base.messages import tr
from engine.table import LineSeat, Table
from tui.cli.options import (
    FAULT,
    addresses,
    complain,
    fight_options,
    host_options,
    load_app,
    need_terminal,
    screen_language,
    screen_options,
)
from tui.cli.translated import argument, command, option


@command()
@fight_options
@screen_options
@option("--share", is_flag=True, help="Let players join over SSH.")
@host_options
def play(
    file: str,
    seed: int | None,
    save_to: Path | None,
    party: Path | None,
    plain: bool,
    light: bool,
    share: bool,
    **where: Any,
) -> None:
    """Play an encounter, a save or a sample, full screen."""
    language = screen_language()
    path, shared_at = library.locate(file), addresses(**where) if share else None
    if not share and any(value is not None for value in where.values()):
        raise Refusal("--host, --port and --public are for a shared table. Add --share.")
    terminal = sys.stdout.isatty()
    with closing(Table.open(path, seed, save_to if terminal else None, keep=terminal, party=party).taken_up()) as table:
        need_terminal()
        app = load_app()(table, plain=plain, light=light, language=language)
        if shared_at:
            import asyncio

            from tui.ssh import tables

            tables.remember(path, table, party)
            asyncio.run(app.run_shared(*shared_at))
        else:
            app.run()
        speak(app.language)
        table.alarms.append(complain)
        table.close()
        line = f"battleboard play {shlex.quote(str(table.path))}{' --share' * share}"
        if app.return_code:
            click.echo(tr("{fault} To continue it: {line}", fault=FAULT, line=line), err=True)
            sys.exit(app.return_code)
        click.echo(tr("The fight is saved. To continue it: {line}", line=line))


@command()
@fight_options
@option("--json", "as_json", is_flag=True, help="Answer each command with one line of JSON.")
@option("--view", metavar="NAME", help="Give the output that this hero's player would get.")
def run(file: str, seed: int | None, save_to: Path | None, party: Path | None, as_json: bool, view: str | None) -> None:
    """Read the GM's commands from standard input, and narrate."""
    from tui.linemode import Printer, read_lines

    with closing(Table.open(library.locate(file), seed, save_to, party=party)) as table:
        seat = LineSeat(table, viewer=table.seat(view) if view else None, language=spoken())
        printer = Printer(seat, as_json)
        table.alarms.append(complain)
        if table.notice:
            click.echo(str(table.notice), err=True)
        click.echo(printer.greeting().encode(), nl=False)
        for line in read_lines(sys.stdin.buffer):
            if reply := seat.send(line):
                click.echo(printer.text(reply).encode(), nl=False)


@command()
@argument("file", metavar="SAVE")
@screen_options
def replay(file: str, plain: bool, light: bool) -> None:
    """Step through a save, backward and forward, without changing it."""
    from engine.table import Replay

    language = screen_language()
    table = Replay(library.locate(file))
    need_terminal()
    load_app()(table, plain=plain, light=light, language=language).run()
