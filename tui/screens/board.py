"""The board: lays out the widgets, and hands every key and click to the ui."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, cast

from textual import events
from textual.app import ComposeResult
from textual.message import Message

from engine import Refusal
from engine.base.messages import tr
from engine.model import Seat
from engine.table import Replay, Table, catalogues
from tui.aids.adviser import Adviser
from tui.aids.turn_alert import TurnAlert
from tui.board_controller import BoardController
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.control.preferences import Preferences
from tui.input.keys import Action
from tui.screens.map_presenter import MapPresenter
from tui.text.spans import Act
from tui.widgets.bars import Keys, TitleBar
from tui.widgets.count import Count
from tui.widgets.lines import MouseAction, Painted
from tui.widgets.map import Map
from tui.widgets.popup import Popup
from tui.widgets.preview import Preview
from tui.widgets.quick_screen import Box, QuickScreen
from tui.widgets.side import Side

if TYPE_CHECKING:
    from tui.aids.estimate import Estimate


def key_name(event: events.Key) -> str:
    if event.character and event.character.isspace() and not event.character.isascii():
        return " "
    return event.character if event.character and event.is_printable else event.key


def language_actions(switch: Act) -> list[Action]:
    about = tr("Switch to the next language. The log changes with it.")
    return [Action(("Y", "f2"), tr("language"), switch, about, name="language")] * (len(catalogues.codes()) > 1)


class BoardApp(Protocol):
    """What the board needs of the application that shows it."""

    preferences: Preferences
    plain: bool

    def welcome(self) -> str: ...
    def leave_table(self) -> None: ...
    def fluent(self) -> bool: ...
    def tell_terminal(self, sequence: str) -> None: ...
    def sharing_mode(self, ui: Controller) -> Mode: ...
    def next_language(self, reword: Callable[[], object]) -> None: ...
    def toggle_theme(self) -> None: ...
    def toggle_ascii(self) -> None: ...
    def cycle_colours(self) -> str: ...


class TableChanged(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, TableChanged)


class BoardScreen(QuickScreen, inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (60, "-narrow"), (110, "-wide"), (150, "-vast"), (220, "-endless")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-short"), (32, "-tall"), (46, "-towering")]

    def __init__(self, table: Table, seat: Seat, guided: bool = False) -> None:
        super().__init__()
        self.ui = ui = BoardController(table, seat, self)
        if guided:
            from tui.aids import coach

            ui.coach = coach.tip
        self._estimate: Estimate | None = None
        self._behind = False
        """Whether anything has happened that the board has yet to take in."""
        self._adviser = Adviser(ui, self._table_changed)
        self.alert = TurnAlert(ui, lambda sequence: self.board_app.tell_terminal(sequence))
        self.map = Map(lambda cell, what: ui.mode.point(cell, what))
        self.presenter = MapPresenter(ui, self.map, lambda: self.board_app.fluent())
        self._title, self._count, self._preview, self._keys = TitleBar(ui), Count(ui), Preview(ui), Keys(ui)
        self._side, self._popup = Side(ui), Popup(ui)

    @property
    def board_app(self) -> BoardApp:
        return cast(BoardApp, self.app)

    def compose(self) -> ComposeResult:
        self._suit_terminal()
        yield from (self._title, self._count)
        yield Box(Box(self.map, self._preview, id="stage"), self._side, id="middle")
        yield from (self._keys, self._popup)

    def _suit_terminal(self) -> None:
        """Textual sets these classes only after a first layout, and then styles every widget again."""
        for room, steps in zip(self.app.size, (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), strict=True):
            self.add_class(max(step for step in steps or () if step[0] <= room)[1], update=False)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """When it first shows, its widgets have only just been styled."""
        if not self.stack_updates:
            event.refresh_styles = False

    def on_mount(self) -> None:
        ui = self.ui
        settings = self.board_app.preferences.now
        self.map.zoom, ui.motion = settings.zoom, settings.motion
        ui.table.listeners.append(self._table_changed)
        ui.table.waits.screens[ui.seat.name] += 1
        if ui.seat.gm and not ui.view.fight.figures:
            ui.edit()
        ui.notice = self.board_app.welcome()
        ui.catch_up()
        self._call()
        self.repaint()

    def on_unmount(self) -> None:
        self.alert.restore()
        self.ui.table.listeners.remove(self._table_changed)
        self.ui.table.waits.screens -= Counter([self.ui.seat.name])
        self._adviser.stop()
        if self._estimate:
            self._estimate.follow(None)

    def _table_changed(self) -> None:
        """Called in another seat's context, so it only posts."""
        self._behind = True
        self.post_message(TableChanged())

    def tell(self, text: str) -> None:
        self.ui.message = text
        self._table_changed()

    def on_table_changed(self) -> None:
        if self._behind:
            self._behind = False
            self.ui.catch_up()
            self._call()
            self.repaint()

    def on_resize(self) -> None:
        self._place_popup()

    def on_side_moved(self) -> None:
        self._place_popup()

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        self.attempt(lambda: self.ui.mode.press(key_name(event)))

    def on_paste(self, event: events.Paste) -> None:
        self.attempt(lambda: self.ui.mode.paste(event.text))

    def on_mouse_action(self, message: MouseAction) -> None:
        self.attempt(message.act)

    def attempt(self, act: Act) -> None:
        self.presenter.skip()
        view = self.ui.view
        self.ui.attempt(act)
        if self.ui.view is not view:
            self._call(prompted=True)
        elif self._behind:
            self._call()
        self._behind = False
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
        if not self.map.is_attached:  # the seat was left before its board had been laid out
            return
        self._follow_edits()
        self._adviser.follow()
        self.presenter.draw()
        self.ui.look = self.map.look
        self._place_popup()
        self._keys.offer(self.ui.mode.featured())
        self._preview.buttons = self._keys.buttons
        for part in (self._title, self._count, self._preview, self._side, self._keys):
            part.follow()

    def _place_popup(self) -> None:
        self._popup.place(self.outer_size, lambda: self._side.region or self.map.region)

    # What the ui asks of its frame

    def leave_table(self) -> None:
        if any(isinstance(screen, BoardScreen) for screen in self.app.screen_stack[:-1]):
            self.dismiss()
        else:
            self.board_app.leave_table()

    def replay(self) -> None:
        """It lies over this board, and leaving it comes back here."""
        self.app.push_screen(BoardScreen(Replay(self.ui.table), self.ui.eyes), self._come_back)

    def _come_back(self, _: None) -> None:
        """The theme, the glyphs or the language may have been changed meanwhile."""
        self.ui.catch_up()
        self.repaint()
        for widget in self.query(Painted):
            widget.repaint()

    @property
    def _calls(self) -> bool:
        table = self.ui.table
        return self.board_app.preferences.now.bell and table.waits.on("bell") and not isinstance(table, Replay)

    def _call(self, prompted: bool = False) -> None:
        if self.is_attached:
            self.alert.follow(self._calls, self.board_app.plain, prompted)

    def ring(self) -> None:
        if self.is_attached and self._calls:
            self.app.bell()

    def _toggle_bell(self) -> None:
        on = not self.board_app.preferences.now.bell
        self.ui.notice = tr("The bell and the title are on.") if on else tr("The bell and the title are off.")
        self._table_changed()
        self.board_app.preferences.keep(bell=on)

    def _share(self) -> None:
        if not self.ui.seat.gm:
            raise Refusal("Only the GM can do that.")
        self.ui.enter(self.board_app.sharing_mode(self.ui))

    def _cycle_colours(self) -> None:
        self.ui.notice = tr("Now in {colours}.", colours=self.board_app.cycle_colours())

    def _toggle_motion(self) -> None:
        self.ui.motion = not self.ui.motion
        self.ui.notice = tr("Motion is on.") if self.ui.motion else tr("Motion is off.")
        self.board_app.preferences.keep(motion=self.ui.motion)

    def _zoom(self) -> None:
        self.map.toggle_zoom()
        self.board_app.preferences.keep(zoom=self.map.zoom)

    def own_actions(self) -> list[Action]:
        app = self.board_app
        return [
            Action(("z",), tr("zoom"), self._zoom, tr("Step through the sizes of a cell."), name="zoom"),
            Action(
                ("O",),
                tr("motion"),
                self._toggle_motion,
                tr("Turn motion off or on: pieces that walk, shots that fly and the die that turns."),
                rank=2,
                name="motion",
            ),
            Action(
                ("ctrl+g",),
                tr("bell"),
                self._toggle_bell,
                tr("Turn off or on the bell and the terminal's title, which say when it is your turn."),
                rank=2,
                name="bell",
            ),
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
            *language_actions(lambda: app.next_language(self.ui.catch_up)),
        ]
