"""Puts the board on the map, and plays what has just happened there."""

from collections.abc import Callable, Iterator
from itertools import islice

from textual.timer import Timer

from tui.control.controller import Controller
from tui.panes.figures import scene
from tui.panes.motion import STILL, Frame, frames
from tui.widgets.map import Map

SECONDS_A_FRAME = 0.045
MOST_FRAMES = 18
MOST_ENTRIES = 4
"""More than these at once is catching up, and not worth watching."""


class MapPresenter:
    def __init__(self, ui: Controller, map: Map, fluent: Callable[[], bool]) -> None:
        """`fluent` says whether the terminal keeps up."""
        self._ui, self._map, self._fluent = ui, map, fluent
        self._view, self._heard = ui.view, len(ui.table.history.entries)
        self._frames: Iterator[Frame] = iter(())
        self._timer: Timer | None = None
        self.frame = STILL

    def draw(self) -> None:
        ui, entries = self._ui, self._ui.table.history.entries
        if ui.view is not self._view:
            before, news = self._view, entries[self._heard :]
            self._view, self._heard = ui.view, len(entries)
            self.skip()
            if ui.motion and self._fluent() and len(news) <= MOST_ENTRIES and before.seat == ui.view.seat:
                events = [event for entry in news for event in ui.table.events_for(ui.eyes, entry)]
                self._frames = islice(frames(before, ui.view, events), MOST_FRAMES)
                self._advance()
        self._map.show(scene(ui, self.frame))

    def skip(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer, self._frames, self.frame = None, iter(()), STILL

    def _advance(self) -> None:
        self.frame = next(self._frames, STILL) if self._fluent() else STILL
        if self.frame is STILL:
            self.skip()
        elif not self._timer:
            self._timer = self._map.set_interval(SECONDS_A_FRAME, self._tick)

    def _tick(self) -> None:
        self._advance()
        self.draw()
