"""A Textual app that can share its process with others. With `tui.ssh.screen`, this holds every private name used."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from typing import Any

from rich.color import ColorSystem
from rich.style import Style
from textual.app import App
from textual.filter import LineFilter

from tui import ink
from tui.widgets.lines import Inked

DEPTHS = {ColorSystem.TRUECOLOR: 24, ColorSystem.EIGHT_BIT: 8}


class Tenant(App[None], inherit_bindings=False):
    def __init__(self, plain: bool = False, **textual: Any) -> None:
        super().__init__(**textual)
        self.glyphs = ink.AsciiOnly(enabled=plain)
        # Styles cache their escape codes for the whole process. So every app writes true colour, and each
        # reduces its styles to its own depth first.
        self.palette = ink.Palette(
            0 if self.no_color else DEPTHS.get(self.console._color_system or ColorSystem.STANDARD, 4)
        )
        self.console._color_system = ColorSystem.TRUECOLOR
        # Each app swaps the standard streams for these, and apps don't end in the order that they began.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]

    async def _process_messages(self, *args: Any, **options: Any) -> None:
        """From Python 3.12 Textual has just installed eager tasks, under which asyncssh's key logins hang."""
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **options)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self.glyphs] * self.glyphs.enabled + [self.palette] * (self.palette.depth < 24)

    def styler(self) -> Callable[[str], Style]:
        """What gives each role its style on this terminal."""
        light, sixteen = self.theme == ink.LIGHT, self.palette.depth == 4
        return lambda role: ink.style(role, light, sixteen)

    def repaint_all(self) -> None:
        for widget in self.screen.query(Inked):
            widget.repaint()
        self.screen.refresh()
