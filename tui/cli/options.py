"""What the commands of the program share."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from engine import Refusal
from engine.base.language import Language, speak
from engine.base.messages import Text, msg
from engine.base.text import clean
from tui.cli.translated import argument, asked_language, option
from tui.slim import OF_TEXTUAL, postponing

if TYPE_CHECKING:
    from tui.app import BattleboardApp
    from tui.ssh.address import Address

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
FAULT = msg("Battleboard stopped because of an error. The fight is on disk up to its last accepted command.")


def party_option(command: F) -> F:
    return option("--party", type=PATH, metavar="FILE", help="A party, whose heroes replace the encounter's.")(command)


def fight_options(command: F) -> F:
    command = party_option(command)
    command = option("--save", "save_to", type=PATH, metavar="PATH", help="Where to save the fight.")(command)
    command = option("--seed", type=int, help="The same seed and commands give the same fight.")(command)
    return argument("file")(command)


def screen_options(command: F) -> F:
    command = option("--ascii", "plain", is_flag=True, help="Draw with ASCII characters only.")(command)
    return option("--light", is_flag=True, help="Use the light theme.")(command)


def host_options(command: F) -> F:
    public = "The address that friends should use, if it isn't the one listened on."
    command = option("--public", metavar="HOST:PORT", help=public)(command)
    command = option("--port", type=click.IntRange(0, 65535), help="The port to listen on.  [default: 2222]")(command)
    return option("--host", help="The address to listen on: 0.0.0.0 for all.  [default: 127.0.0.1]")(command)


def addresses(host: str | None, port: int | None, public: str | None) -> "tuple[Address, Address | None]":
    from tui.ssh.address import LOOPBACK, PORT, Address

    return Address(host or LOOPBACK, PORT if port is None else port), Address.parse(public, 0) if public else None


def complain(text: Text) -> None:
    click.echo(f"battleboard: {clean(str(text))}", err=True)


def screen_language() -> Language | None:
    """The rest of the command speaks it too."""
    from tui.control.preferences import Preferences

    language = Preferences.local().language(asked_language(), os.environ)
    speak(language)
    return language


def load_app() -> "type[BattleboardApp]":
    with postponing(OF_TEXTUAL, absent="ssl bz2 lzma"):
        import shutil  # noqa: F401

        import textual.app  # noqa: F401
    from tui.app import BattleboardApp

    gc.freeze()  # what was imported is here to stay, so no collection need look at it
    return BattleboardApp


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The board needs a terminal. For pipes and scripts, use `battleboard run FILE`.")
