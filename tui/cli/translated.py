"""Click's commands and options, which take `--lang`. Their help and errors are translated as they are shown."""

import re
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from engine import Refusal
from engine.base.language import speaking, spoken, translated
from engine.base.messages import msg, tr
from engine.table import catalogues

CLICK = "click"
"""The context of click's own texts in a catalogue."""
CLICKS_OWN: tuple[str | tuple[str, str], ...] = (
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "default: {default}",
    "Aborted!",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Missing argument",
    "Missing command.",
    "No such option {name!r}.",
    "No such command {name!r}.",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    "Option {name!r} does not take a value.",
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    "Invalid value for {param_hint}: {message}",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    "{value} is not in the range {range}.",
    "{value!r} is not a valid integer.",
    "{name} {filename!r} is not readable.",
    "path",
    *("OPTIONS", "COMMAND", "ARGS", "TEXT", "INTEGER", "INTEGER RANGE", "PATH"),
)
"""Those that our commands can give. Its plurals tell one from several, so each form is a message of its own."""
PLACEHOLDER = re.compile(r"[A-Z]{2,}(?: RANGE)?")
_ASKED = "battleboard.language"


def _clicks_gettext(message: str) -> str:
    """Click would name the kind of number in English, and ours are all integers."""
    return translated(message.replace("{number_type}", "integer"), context=CLICK)


def _placeholders(usage: str) -> str:
    return PLACEHOLDER.sub(lambda word: _clicks_gettext(word[0]), usage)


def _clicks_ngettext(one: str, many: str, count: int) -> str:
    return _clicks_gettext(one if count == 1 else many)


def _lend_to_click() -> None:
    """Click asks gettext's global domain, which follows the locale and not `--lang`."""
    for name in ("core", "decorators", "exceptions", "formatting", "parser", "types"):
        vars(sys.modules[f"click.{name}"]).update(_=_clicks_gettext, ngettext=_clicks_ngettext)


def _code_in(args: Sequence[str]) -> str:
    """Found before click reads the line, since its complaints about the line are to be in that language."""
    words = [part for word in args for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    words = words[: words.index("--")] if "--" in words else words
    return next((code for flag, code in zip(words[-2::-1], words[::-1], strict=False) if flag == "--lang"), "").lower()


def _note(context: click.Context, _: click.Parameter, code: str | None) -> None:
    if code is not None:
        catalogues.load(code.lower())
        context.meta[_ASKED] = code.lower()


def asked_language() -> str:
    """The code given with `--lang`, if any."""
    return str(click.get_current_context().meta.get(_ASKED, ""))


class _Help:
    def __set__(self, owner: Any, english: str | None) -> None:
        owner.english = english

    def __get__(self, owner: Any, kind: type) -> str | None:
        return tr(owner.english, codes=catalogues.codes()) if owner.english else None


class _Parameter(click.Parameter):
    def make_metavar(self, ctx: click.Context) -> str:
        return _placeholders(super().make_metavar(ctx))


class Argument(_Parameter, click.Argument):
    pass


class Option(_Parameter, click.Option):
    help: Any = _Help()


class Command(click.Command):
    help: Any = _Help()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        about = "The language to speak: {codes:or}."
        self.params.append(Option(["--lang"], metavar="CODE", expose_value=False, callback=_note, help=about))

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, _placeholders(" ".join(self.collect_usage_pieces(ctx))))

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if found := super().get_help_option(ctx):
            found.help = _clicks_gettext("Show this message and exit.")
        return found


class Group(Command, click.Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        """A refusal is put into words here, where its language is still spoken."""
        code = _code_in(sys.argv[1:] if args is None else args)
        _lend_to_click()
        with speaking(catalogues.load(code) if code and code in catalogues.codes() else spoken()):
            try:
                return super().main(args, *more, **options)
            except Refusal as refusal:
                raise Refusal(msg("{why}", why=str(refusal))) from None


command = partial(click.command, cls=Command)
argument = partial(click.argument, cls=Argument)
option = partial(click.option, cls=Option)
