"""The Textual application: one seat's screen."""

import os
from collections.abc import Sequence
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from engine.seats import GM_SEAT, Seat
from engine.table import Table
from tui import ink
from tui.screens.board import BoardScreen


class BattleboardApp(App[None], inherit_bindings=False):
    """Given a table it shows that one until told to quit; given none it begins at the start screen."""

    TITLE = "Battleboard"
    CSS_PATH = "battleboard.tcss"
    ENABLE_COMMAND_PALETTE = False  # the board has its own, made from the same actions as its footer
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self, table: Table | None = None, seat: Seat = GM_SEAT, plain: bool = False, light: bool = False, **textual: Any
    ) -> None:
        super().__init__(**textual)
        self._given, self._seat = table, seat
        self._opened: Table | None = None
        self._ascii, self.colourless = (
            ink.AsciiOnly(enabled=plain),
            ink.Colourless(enabled=bool(os.environ.get("NO_COLOR"))),
        )
        for theme in (ink.theme(light=False), ink.theme(light=True)):
            self.register_theme(theme)
        self.theme = ink.theme(light).name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [each for each in (self._ascii, self.colourless) if each.enabled]

    def get_default_screen(self) -> Screen[Any]:
        return BoardScreen(self._given, self._seat) if self._given else super().get_default_screen()

    def on_mount(self) -> None:
        if not self._given:
            self.push_screen(self._start_screen())

    def on_unmount(self) -> None:
        if self._opened:
            self._opened.close()

    def _start_screen(self) -> Screen[None]:
        from tui.screens.start import StartScreen

        return StartScreen(self._sit_down)

    def _sit_down(self, table: Table) -> None:
        self._opened = table
        self.switch_screen(BoardScreen(table, self._seat))

    def leave_table(self) -> None:
        if self._given:
            self.exit()
        elif self._opened:
            self._opened.close()
            self._opened = None
            self.switch_screen(self._start_screen())

    def toggle_theme(self) -> None:
        self.theme = ink.theme(light=self.current_theme.dark).name
        self._repaint_all()

    def toggle_ascii(self) -> None:
        self._ascii.enabled = not self._ascii.enabled
        self._repaint_all()

    def _repaint_all(self) -> None:
        for widget in self.screen.walk_children():
            widget.refresh()
