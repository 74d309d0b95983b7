"""Stepping through a save."""

from functools import partial

from engine.grid import Cell
from engine.table import Replay
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.input.keys import Action
from tui.modes import bindings
from tui.text.spans import Row, Span

LOOKING = {"select", "select previous", "sheet", "zoom", "log back", "log forward", "whole log", "player's eyes"}
LOOKING |= {"theme", "ASCII", "colours", "help", "quit"}


class Replaying(Mode):
    def __init__(self, ui: Controller, replay: Replay) -> None:
        super().__init__(ui)
        self._replay = replay

    def _go(self, position: int) -> None:
        self._replay.go_to(position)
        self.ui.catch_up()
        self.ui.select(self.ui.selected)

    def _round(self, direction: int) -> None:
        self._go(self._replay.round_start(direction))

    def actions(self) -> list[Action]:
        replay = self._replay
        go, at, more = self._go, replay.position, replay.position < replay.length
        return [
            Action(("right", " ", "enter"), "forward", partial(go, at + 1), "One step forward.", more, 0),
            Action(("left",), "back", partial(go, at - 1), "One step back.", at > 0, 0),
            Action(("down",), "next round", partial(self._round, 1), "To the start of the next round.", more),
            Action(("up",), "last round", partial(self._round, -1), "Back to the start of a round.", at > 0),
            Action(("home",), "start", partial(go, 0), "To the beginning.", at > 0),
            Action(("end",), "finish", partial(go, replay.length), "To the last step.", more),
            *(action for action in bindings.general(self.ui) if action.label in LOOKING),
        ]

    def point(self, cell: Cell, what: str) -> None:
        if what == "press" and (figure := self.ui.view.occupants.get(cell)):
            self.ui.select(figure.id)

    def title(self) -> list[Span]:
        return [Span(f"Replay: step {self._replay.position} of {self._replay.length}", "bold")]

    def preview(self, width: int) -> list[Row]:
        replay, last = self._replay, max(1, width - 1)
        here = round(replay.position * last / max(1, replay.length))
        return [
            [
                Span(
                    "●" if x == here else "─",
                    "key" if x <= here else "line",
                    partial(self._go, round(x * replay.length / last)),
                )
                for x in range(last + 1)
            ]
        ]
