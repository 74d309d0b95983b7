"""The board: lays out the widgets, and hands every key and click to the ui."""

from typing import TYPE_CHECKING, Protocol, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen

from engine import Refusal
from engine.base.messages import tr
from engine.model import Seat
from engine.table import Table
from tui.aids.coach import Coach
from tui.board_controller import BoardController
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing.footer import footer
from tui.input.keys import Action
from tui.panes.banner import banner
from tui.panes.console import console
from tui.panes.figures import board_marks
from tui.panes.side import side
from tui.text.spans import Act, Row, Span, beside, width_of
from tui.widgets.lines import Lines, Touched
from tui.widgets.map import Map

if TYPE_CHECKING:
    from tui.aids.estimate import Estimate

FOOTER_ROWS = 2
SLIVER = 8
"""Less of the board than this beside a popup is only stray characters."""


def key_name(event: events.Key) -> str:
    if event.character and event.character.isspace() and not event.character.isascii():
        return " "
    return event.character if event.character and event.is_printable else event.key


def _with_margins(rows: list[Row], width: int) -> list[Row]:
    spare = max(0, width - width_of(rows[0]))
    left, right = (spare // 2, spare - spare // 2) if spare < 2 * SLIVER else (1, 1)
    return [[Span(" " * left), *row, Span(" " * right)] for row in rows]


class BoardApp(Protocol):
    """What the board needs of the application that shows it."""

    def welcome(self) -> str: ...
    def leave_table(self) -> None: ...
    def sharing_mode(self, ui: Controller) -> Mode: ...
    def toggle_theme(self) -> None: ...
    def toggle_ascii(self) -> None: ...
    def cycle_colours(self) -> str: ...


class TableChanged(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, TableChanged)


class BoardScreen(Screen[None], inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (60, "-narrow"), (110, "-wide"), (160, "-vast")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-short"), (32, "-tall"), (46, "-towering")]

    def __init__(self, table: Table, seat: Seat, guided: bool = False) -> None:
        super().__init__()
        self.ui = ui = BoardController(table, seat, self)
        ui.coach = Coach().tip if guided else None
        self._estimate: Estimate | None = None
        self.map = Map(lambda cell, what: ui.mode.point(cell, what))
        self._popup_rows: list[Row] = []
        self._popup = Lines(lambda width, height: self._popup_rows, "popup", lambda rows: ui.mode.wheel(rows))
        self._banner = Lines(lambda width, height: banner(ui, width, height), "banner")
        self._side = Lines(self._draw_side, "side", lambda rows: ui.cycle(rows // 2))
        self._below = Lines(self._draw_console, "console", ui.log.scroll)

    @property
    def board_app(self) -> BoardApp:
        return cast(BoardApp, self.app)

    def compose(self) -> ComposeResult:
        yield self._banner
        yield Horizontal(self.map, self._side, id="middle")
        yield from (self._below, self._popup)

    def on_mount(self) -> None:
        ui = self.ui
        ui.table.listeners.append(self._table_changed)
        if ui.seat.gm and not ui.view.fight.figures:
            ui.edit()
        ui.notice = self.board_app.welcome()
        ui.catch_up()
        self.repaint()

    def on_unmount(self) -> None:
        self.ui.table.listeners.remove(self._table_changed)
        if self._estimate:
            self._estimate.follow(None)

    def _table_changed(self) -> None:
        """Called in another seat's context, so it only posts."""
        self.post_message(TableChanged())

    def tell(self, text: str) -> None:
        self.ui.message = text
        self._table_changed()

    def on_table_changed(self) -> None:
        self.ui.catch_up()
        self.repaint()

    def on_resize(self) -> None:
        self._place_popup()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.attempt(lambda: self.ui.mode.press(key_name(event)))

    def on_paste(self, event: events.Paste) -> None:
        self.attempt(lambda: self.ui.mode.paste(event.text))

    def on_touched(self, message: Touched) -> None:
        self.attempt(message.act)

    def attempt(self, act: Act) -> None:
        self.ui.attempt(act)
        self.repaint()

    # Drawing

    def _follow_edits(self) -> None:
        ui = self.ui
        if ui.editing and not self._estimate:
            from tui.aids.estimate import Estimate

            self._estimate = Estimate(self._table_changed)
        if self._estimate:
            self._estimate.follow(ui.view.fight if ui.editing else None)
            ui.difficulty = str(self._estimate.text)

    def repaint(self) -> None:
        self._follow_edits()
        self.map.show(self.ui.mode.board(), self.ui.view.lit, board_marks(self.ui), self.ui.cursor)
        self._place_popup()
        for widget in (self._banner, self._side, self._below):
            widget.redraw()

    def _place_popup(self) -> None:
        width, height = self.size
        rows = self.ui.mode.popup(max(20, width if width < 90 else width - 6), max(6, height - 3)) or []
        rows = self._popup_rows = rows and _with_margins(rows, width)
        self._popup.display = bool(rows)
        if rows:
            wide, styles = width_of(rows[0]), self._popup.styles
            styles.width, styles.height = wide, len(rows)
            styles.offset = max(0, (width - wide) // 2), max(1, (height - 2 - len(rows)) // 3)
            self._popup.redraw()

    def _draw_side(self, width: int, height: int) -> list[Row]:
        ui, edge = self.ui, [[Span("│", "line")]] * height
        if own := ui.side(width - 2, height):
            return beside(edge, own)
        key = "side", ui.selected, ui.table.pilot.piloted, width, height
        return ui.remember(key, lambda: beside(edge, side(ui, width - 2, height)))

    def _draw_console(self, width: int, height: int) -> list[Row]:
        """The log has whatever room the keys leave."""
        keys = footer(self.ui.mode.actions(), width, FOOTER_ROWS)[:FOOTER_ROWS]
        room = max(0, height - len(keys))
        rows = console(self.ui, width, room, with_log=not self._popup_rows)[:room]
        return rows + [[]] * (room - len(rows)) + keys

    # What the ui asks of its frame

    def leave_table(self) -> None:
        self.board_app.leave_table()

    def ring(self) -> None:
        if self.is_attached:
            self.app.bell()

    def _share(self) -> None:
        if not self.ui.seat.gm:
            raise Refusal("Only the GM can do that.")
        self.ui.enter(self.board_app.sharing_mode(self.ui))

    def _cycle_colours(self) -> None:
        self.ui.notice = tr("Now in {colours}.", colours=self.board_app.cycle_colours())

    def own_actions(self) -> list[Action]:
        app = self.board_app
        return [
            Action(("z",), tr("zoom"), self.map.toggle_zoom, tr("Switch between small and large cells."), name="zoom"),
            Action(
                ("S",),
                tr("share"),
                self._share,
                tr("Invite players over SSH, and see who is here."),
                self.ui.seat.gm,
                name="share",
            ),
            Action(
                ("T",),
                tr("theme"),
                app.toggle_theme,
                tr("Switch between the dark and the light theme."),
                rank=2,
                name="theme",
            ),
            Action(
                ("A",),
                tr("ASCII"),
                app.toggle_ascii,
                tr("Switch between plain ASCII and the full glyphs."),
                rank=2,
                name="ascii",
            ),
            Action(
                ("C",),
                tr("colours"),
                self._cycle_colours,
                tr("Use true colour, 256 colours, 16 or none."),
                rank=2,
                name="colours",
            ),
        ]
