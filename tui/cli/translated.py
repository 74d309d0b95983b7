"""Click's commands and options, with help that is declared in English and translated as it is shown."""

from functools import partial
from typing import Any

import click

from engine.base.messages import tr


class _Help:
    def __set__(self, owner: Any, english: str | None) -> None:
        owner.english = english

    def __get__(self, owner: Any, kind: type) -> str | None:
        return tr(owner.english) if owner.english else None


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, tr("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        super().write_heading({"Options": tr("Options"), "Commands": tr("Commands")}.get(heading, heading))


class _Context(click.Context):
    formatter_class = _Formatter


class Option(click.Option):
    help: Any = _Help()


class Command(click.Command):
    help: Any = _Help()
    context_class = _Context

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if found := super().get_help_option(ctx):
            found.help = tr("Show this message and exit.")
        return found


class Group(Command, click.Group):
    pass


command = partial(click.command, cls=Command)
option = partial(click.option, cls=Option)
