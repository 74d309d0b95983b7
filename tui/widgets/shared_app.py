"""A Textual app that can share its process with others. It leans on private names of Textual."""

import asyncio
import os
import sys
from typing import Any

from rich.color import ColorSystem
from textual.app import App
from textual.driver import Driver

from tui.input.keyreader import lend_to_textual
from tui.text import styles
from tui.text.pen import Pen, pen_for
from tui.text.terminals import Capabilities, capabilities
from tui.widgets.lines import Painted

DEPTHS = {ColorSystem.TRUECOLOR: 24, ColorSystem.EIGHT_BIT: 8}


class SharedApp(App[None], inherit_bindings=False, inherit_css=False):
    def __init__(self, plain: bool = False, **textual: Any) -> None:
        super().__init__(**textual)
        lend_to_textual()
        self._disable_tooltips = self._disable_notifications = True
        depth, unicode = self.terminal_abilities()
        self.plain = plain or not unicode
        """Whether it draws in ASCII."""
        self.depth = depth
        """One of `styles.DEPTHS`."""
        # Each app swaps the standard streams for these, and apps don't end in the order that they began.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]

    def terminal_abilities(self) -> Capabilities:
        """Where there is no TERM to go by, as on Windows, Rich asks the console."""
        if "TERM" in os.environ and sys.__stdout__ and sys.__stdout__.isatty():
            return capabilities(os.environ["TERM"], os.environ)
        depth = DEPTHS.get(self.console._color_system or ColorSystem.STANDARD, 4)
        return Capabilities(0 if self.no_color else depth, unicode=True)

    async def _process_messages(self, *args: Any, **options: Any) -> None:
        """From Python 3.12 Textual has just installed eager tasks, under which asyncssh's key logins hang."""
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **options)

    def _build_driver(self, *args: Any, **options: Any) -> Driver:
        """Textual's own drivers would start a task for each key."""
        driver = super()._build_driver(*args, **options)
        if type(driver).send_message is Driver.send_message:
            vars(driver)["send_message"] = lambda message: driver._loop.call_soon_threadsafe(self.post_message, message)
        return driver

    def get_css_variables(self) -> dict[str, str]:
        """The style sheet only lays out. Colours come by `pen`."""
        return {}

    def pen(self, ground: str) -> Pen:
        return pen_for(self.theme == styles.LIGHT, self.depth, self.plain, ground)

    @property
    def filled(self) -> bool:
        """Whether shapes can be drawn in blocks of colour."""
        return self.depth >= 8 and not self.plain

    def fluent(self) -> bool:
        """Whether the terminal can show motion just now."""
        return not self.is_headless and self.animation_level != "none"

    def tell_terminal(self, sequence: str) -> None:
        if self._driver and not self.is_headless:
            self._driver.write(sequence)

    def repaint_all(self) -> None:
        for widget in self.screen.query(Painted):
            widget.repaint()
        self.screen.refresh()
