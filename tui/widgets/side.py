"""The column beside the map: the selected figure, the roster and the log, or else a mode's own tools."""

from functools import partial

from textual.app import ComposeResult
from textual.message import Message

from tui.control.controller import Controller
from tui.drawing.die import tumbling
from tui.drawing.panels import indented, margin
from tui.panes.count import deciders
from tui.panes.roster import tokens
from tui.panes.side import Parts, side
from tui.widgets.hand import Allowance, Hand
from tui.widgets.log import Log
from tui.widgets.part import Panel
from tui.widgets.quick_screen import Box
from tui.widgets.roster import Roster
from tui.widgets.token_die import TokenDie


class Nameplate(Panel):
    """Who is selected, and whose turn it is."""


class Vitals(Panel):
    """The selected figure's gauges, resources, weapons and abilities."""


class Tools(Panel):
    """What a mode shows in place of all the rest."""


class Side(Box):
    class Moved(Message): ...

    def __init__(self, ui: Controller) -> None:
        super().__init__()
        self.ui, self._parts = ui, Parts()
        self._nameplate, self._die, self._hand, self._allowance = Nameplate(ui), TokenDie(ui), Hand(ui), Allowance(ui)
        self._vitals, self._roster, self._logbook, self._tools = Vitals(ui), Roster(ui), Log(ui), Tools(ui)

    def compose(self) -> ComposeResult:
        yield from (self._tools, self._nameplate)
        yield Box(self._die, self._hand, self._allowance, id="tray")
        yield from (self._vitals, self._roster, self._logbook)

    def on_resize(self) -> None:
        self.follow()
        self.post_message(self.Moved())

    def follow(self) -> None:
        ui, (width, height) = self.ui, self.outer_size
        if not width:
            return
        own = ui.side(width - 2 * margin(width), height)
        if bool(own) != self.has_class("-tools"):
            self.toggle_class("-tools")
        if own:
            self._tools.show(indented(own, width))
            return
        key = "side", ui.selected, width, height, deciders(ui)
        parts = ui.remember(key, partial(side, ui, width, height))
        if parts is not self._parts:
            self._show(parts)
        self._logbook.follow()

    def _show(self, parts: Parts) -> None:
        ui, self._parts = self.ui, parts
        self._nameplate.show(parts.nameplate)
        self._die.turn_to(parts.die, tokens(ui.view, ui.selected) or 0, partial(tumbling, parts.die))
        for widget, rows in ((self._hand, parts.hand), (self._allowance, parts.allowance)):
            if widget.display != bool(rows):
                widget.display = bool(rows)
            widget.show(rows)
        self._vitals.show(parts.vitals)
        self._roster.show(parts.roster)
