"""The `battleboard` program. Each command imports what it needs, so that all of them start fast."""

import sys

import click

from engine import Refusal
from engine.base.language import speak
from engine.base.messages import tr
from engine.narration.manual import NOTICE
from tui import __version__
from tui.cli import files, hosting, partying, playing, simulating
from tui.cli.options import FAULT, complain, need_terminal, screen_language, screen_options
from tui.cli.slim import load_app
from tui.cli.translated import Group, Option


@click.group(
    cls=Group, invoke_without_command=True, epilog=NOTICE, context_settings={"help_option_names": ["-h", "--help"]}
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


for _module in (playing, hosting, partying, files, simulating):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            battleboard.add_command(_command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        battleboard(prog_name="battleboard")
    except Refusal as refusal:
        complain(str(refusal))
        sys.exit(2)
