"""Choosing how high to fly."""

from functools import partial

from engine import Refusal
from engine.base.messages import tr, trs
from engine.commands import Fly
from engine.narration.sentences import narrate
from tui.control.controller import Controller
from tui.drawing import preview
from tui.input.keys import Action
from tui.modes.composing import Previewing
from tui.text.spans import Row, Span, flow, wrap

RUNGS = 10


class Flying(Previewing):
    """It begins a cell higher than the figure is, or lower if it can't rise."""

    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        self.who = ui.selected
        self.now = ui.view.clearance(self.who)
        self.height = self.now + 1 if self._allowed(self.now + 1) or not self.now else self.now - 1
        ui.select(self.who)

    @property
    def command(self) -> Fly:
        return Fly(self.who, self.height)

    def _allowed(self, height: int) -> bool:
        return self.ui.allows(Fly(self.who, height))

    def choose(self, height: int) -> None:
        self.height = max(0, height)

    def _click(self, height: int) -> None:
        if height == self.height:
            self.commit()
        self.choose(height)

    def actions(self) -> list[Action]:
        height = self.height
        return [
            Action(("enter",), tr("fly") if height else tr("land"), self.commit, ready=self._allowed(height), rank=0),
            Action(("+", "up", "right"), tr("higher"), partial(self.choose, height + 1)),
            Action(("-", "down", "left"), tr("lower"), partial(self.choose, height - 1), ready=height > 0),
            *(Action((str(n),), str(n), partial(self.choose, n), rank=2) for n in range(RUNGS)),
            self.back(),
        ]

    def title(self) -> list[Span]:
        return [Span(tr("{who}: how high above the ground?", who=self.ui.name_of(self.who)), "bold"), *self.cost()]

    def _ladder(self, width: int) -> list[Row]:
        """A click chooses a height, and a second flies there."""
        first = max(0, self.height - RUNGS + 1)
        roles = {n: "bold" if self._allowed(n) else "undone" for n in range(first, first + RUNGS)}
        roles |= {self.now: "dim under", self.height: "chip-now"}
        return flow(([Span(f" {n} ", roles[n], partial(self._click, n))] for n in sorted(roles)), width, "")

    def preview(self, width: int) -> list[Row]:
        seen = self.seen()
        if isinstance(seen, Refusal):
            return [*self._ladder(width), *preview.refused(str(seen), width)]
        told = [Span(f"{narrate(event).text} ") for event in seen.events]
        if (left := self.ui.view.supposing(seen).steps_left(self.who)) is not None:
            told.append(Span(trs("{count} left.", "{count} left.", left), "key"))
        return [*self._ladder(width), *wrap(told, width)]
