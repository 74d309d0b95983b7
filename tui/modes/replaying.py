"""Stepping through a save."""

from functools import partial

from engine.base.messages import tr, trc
from engine.grid import Cell
from engine.table import Replay
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.input.keys import Action
from tui.modes import bindings
from tui.text.spans import Row, Span

LOOKING = {"select", "select previous", "figure sheet", "zoom", "log back", "log forward", "whole log", "eyes"}
LOOKING |= {"motion", "theme", "ascii", "colours", "language", "help", "quit", "summary"}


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
            Action(
                ("right", " ", "enter"), trc("replay", "forward"), partial(go, at + 1), tr("One step forward."), more, 0
            ),
            Action(("left",), trc("replay", "back"), partial(go, at - 1), tr("One step back."), at > 0, 0),
            Action(("down",), tr("next round"), partial(self._round, 1), tr("To the start of the next round."), more),
            Action(("up",), tr("last round"), partial(self._round, -1), tr("Back to the start of a round."), at > 0),
            Action(("home",), trc("replay", "start"), partial(go, 0), tr("To the beginning."), at > 0),
            Action(("end",), trc("replay", "finish"), partial(go, replay.length), tr("To the last step."), more),
            *[self.back(trc("a popup", "close"))._replace(run=self.ui.frame.leave_table)] * replay.of_open_table,
            *(action for action in bindings.general(self.ui) if action.name in LOOKING),
        ]

    def point(self, cell: Cell, what: str) -> None:
        if what == "press" and (figure := self.ui.view.occupants.get(cell)):
            self.ui.select(figure.id)

    def title(self) -> list[Span]:
        return [
            Span(tr("Replay: step {step} of {steps}", step=self._replay.position, steps=self._replay.length), "bold")
        ]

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
