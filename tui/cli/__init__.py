"""The `battleboard` program. Each command imports what it needs, so that all of them start fast."""

import sys
from importlib import import_module

import click

from engine import Refusal
from engine.base.language import speak
from engine.base.messages import tr
from engine.narration.manual import NOTICE
from tui import __version__
from tui.cli.options import FAULT, complain, load_app, need_terminal, screen_language, screen_options
from tui.cli.translated import Group, Option

MODULES = ("playing", "hosting", "party", "files", "simulating")


class Program(Group):
    """It loads the modules that hold its commands only as far as the one that is asked for."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in MODULES:
            if cmd_name not in self.commands:
                for found in vars(import_module(f"{__name__}.{module}")).values():
                    if isinstance(found, click.Command):
                        self.add_command(found)
        return super().get_command(ctx, cmd_name)

    def every_command(self) -> list[click.Command]:
        self.get_command(click.Context(self), "")
        return list(self.commands.values())

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(str(command.name) for command in self.every_command())


@click.group(
    cls=Program, invoke_without_command=True, epilog=NOTICE, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(
    __version__, prog_name="battleboard", message="%(prog)s %(version)s", cls=Option, help="Show the version and exit."
)
@screen_options
@click.pass_context
def battleboard(context: click.Context, plain: bool, light: bool) -> None:
    """A battle board for tabletop role-playing fights. With no command, it opens the start screen."""
    if context.invoked_subcommand is None:
        language = screen_language()
        need_terminal()
        app = load_app()(plain=plain, light=light, language=language)
        app.run()
        speak(app.language)
        if app.return_code:
            click.echo(tr("{fault} Run battleboard again to continue.", fault=FAULT), err=True)
            sys.exit(app.return_code)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        battleboard(prog_name="battleboard")
    except Refusal as refusal:
        complain(str(refusal))
        sys.exit(2)
