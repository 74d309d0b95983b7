"""The summary of a fight that is decided or over. Any key that is not its own puts it away and does its usual work."""

from functools import partial

from engine.base.messages import tr, trc, worded
from engine.commands import End, Load, Retry
from engine.grid import Cell
from engine.table import Replay
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import ending
from tui.drawing.menu import EDGES, framed
from tui.input.keys import Action, find
from tui.modes.composing import compose
from tui.modes.popups import MOVES
from tui.text.spans import Row, Span, clickable, flow

WIDEST = 112


class Ending(Mode):
    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        self._at, self._was_over, self._scrolls = 0, ui.over, False

    def valid(self) -> bool:
        return (self.ui.over or not self._was_over) and not self.ui.view.fight.prompt

    def _go_on(self) -> None:
        self.ui.leave(self)
        compose(self.ui, Load)

    def _retry(self) -> None:
        self.ui.submit(Retry())
        self.ui.leave(self)
        self.ui.notice = tr("All is as it was before the fight began. u takes that back.")

    def actions(self) -> list[Action]:
        ui, running = self.ui, self.ui.view.fight.running
        action, live = partial(Action, rank=0), not isinstance(ui.table, Replay)
        gm = live and ui.eyes.gm and ui.over
        return [
            *[action(("enter",), tr("end the fight"), partial(ui.submit, End()))] * (gm and running),
            *[action(("n",), tr("next encounter"), self._go_on)] * gm,
            *[action(("r",), tr("replay"), ui.frame.replay)] * live,
            *[action(("t",), tr("try again"), self._retry)] * gm,
            self.back(tr("play on") if running else trc("a popup", "close"))._replace(keys=("escape", "enter", "F")),
        ]

    def press(self, key: str) -> None:
        if action := find(self.actions(), key):
            action.run()
        elif key in MOVES and self._scrolls:
            self.wheel(MOVES[key])
        else:
            self.ui.leave(self)
            self.ui.mode.press(key)

    def wheel(self, rows: int) -> None:
        self._at = max(0, self._at + rows)

    def point(self, cell: Cell, what: str) -> None:
        if what in ("press", "menu"):
            self.ui.leave(self)

    def popup(self, width: int, height: int) -> list[Row]:
        ui, width = self.ui, min(width, WIDEST)
        inner, reckoning = width - EDGES, ui.remember("reckoning", ui.log.chronicle.reckoning)
        heading, rows = ending.table(reckoning, ui.view, inner)
        buttons = [
            clickable([[Span(f" {each.key} ", "chip-now"), Span(f" {each.label}")]], each.run)[0]
            for each in self.actions()
        ]
        tall = height >= len(rows) + 12
        top = [*[[]] * tall, *ending.banner(reckoning, inner, tall), []] if ui.over else [[]]
        keys: list[Row] = [[], *flow(buttons, inner, "  "), *[[]] * tall]
        room = max(1, height - 3 - len(top) - len(keys))
        self._at, self._scrolls = max(0, min(self._at, len(rows) - room)), len(rows) > room
        foot = [Span(f"▲ {tr('more')} ", "key", partial(self.wheel, -room))] * (self._at > 0)
        foot += [Span(f"▼ {tr('more')}", "key", partial(self.wheel, room))] * (self._at + room < len(rows))
        return framed(
            worded(ui.view.fight.title), [*top, heading, *rows[self._at : self._at + room], *keys], width, foot
        )
