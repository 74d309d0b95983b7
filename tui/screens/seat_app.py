"""What every seat's Textual application has, on this machine or over SSH."""

from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.binding import Binding
from textual.screen import Screen

from engine.base.language import Language, Voice, voiced
from engine.base.messages import Text
from engine.model import Seat
from engine.table import Table, catalogues
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.control.preferences import Preferences
from tui.input.keys import cycled
from tui.screens.board import BoardScreen
from tui.text import styles
from tui.widgets.quick_screen import QuickScreen
from tui.widgets.shared_app import SharedApp


class SeatApp(SharedApp, inherit_bindings=False):
    TITLE = "Battleboard"
    CSS_PATH = Path(__file__).with_name("battleboard.tcss")
    ENABLE_COMMAND_PALETTE = False  # the board has its own, made from the same actions as its footer
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        table: Table | None,
        seat: Seat,
        plain: bool,
        light: bool,
        language: Language | None = None,
        **textual: Any,
    ) -> None:
        self.preferences = Preferences.of_seat(table.id, seat.name) if table and seat.remote else Preferences.local()
        super().__init__(plain or self.preferences.now.ascii, **textual)
        self.table, self.seat, self.voice = table, seat, Voice(language)
        for theme in (styles.theme(light=False), styles.theme(light=True)):
            self.register_theme(theme)
        self.theme = styles.theme(light or self.preferences.now.light).name

    @property
    def language(self) -> Language | None:
        return self.voice.language

    def refresh_css(self, animate: bool = True) -> None:
        """No style in the sheet depends on the theme."""

    async def _process_messages(self, *args: Any, **options: Any) -> None:
        """Every screen, widget and timer is a task started from here, and so speaks the seat's language."""
        with voiced(self.voice):
            await super()._process_messages(*args, **options)

    def get_default_screen(self) -> Screen[Any]:
        return BoardScreen(self.table, self.seat) if self.table else QuickScreen()

    def leave_table(self) -> None:
        self.exit()

    def give_title_back(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, BoardScreen):
                screen.alert.restore()

    def welcome(self) -> str:
        """A notice for when the board opens."""
        return ""

    @abstractmethod
    def sharing_mode(self, ui: Controller) -> Mode: ...

    def next_language(self, reword: Callable[[], object]) -> None:
        code = catalogues.following(self.language)
        self.voice.language = catalogues.load(code)
        reword()
        self.preferences.keep(language=code)

    def toggle_theme(self) -> None:
        self.theme = styles.theme(light=self.current_theme.dark).name
        self.repaint_all()
        self.preferences.keep(light=self.theme == styles.LIGHT)

    def toggle_ascii(self) -> None:
        self.plain = not self.plain
        self.repaint_all()
        self.preferences.keep(ascii=self.plain)

    def cycle_colours(self) -> Text:
        self.depth = cycled(list(styles.DEPTHS), self.depth)
        self.repaint_all()
        return styles.DEPTHS[self.depth]
