"""The autopilot at a table: who is on it, whether it may move, and making the move."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.autopilot import reasons  # noqa: F401  (a save may hold its phrases)
from engine.base.refusal import Refusal
from engine.model.state import Fight
from engine.table.attendance import Attendance

if TYPE_CHECKING:
    from engine.autopilot.pilot import Proposal


class Controls:
    def __init__(self, table: Attendance, carry_out: Callable[[Proposal], None]) -> None:
        self._table, self._carry_out = table, carry_out
        self._proposed: tuple[Fight, frozenset[str], Proposal | None] | None = None
        self._stalled_at: Fight | None = None

    @property
    def piloted(self) -> frozenset[str]:
        auto, figures = self._table.history.auto, self._table.fight.figures.values()
        return frozenset(each.id for each in figures if auto and auto.get(each.id, auto.get(f"side {each.side}")))

    @property
    def free(self) -> bool:
        """Whether it moves unasked. An undo holds it, or it would at once redo what was taken back."""
        history = self._table.history
        return history.pace == "watch" and not history.undone

    @property
    def ready(self) -> Proposal | None:
        """The next move, if that has been worked out already."""
        known = self._proposed
        return known[2] if known and known[0] is self._table.fight and known[1] == self.piloted else None

    def proposal(self) -> Proposal | None:
        """It reads only frozen state, so a screen may ask for it in another thread."""
        fight, piloted = self._table.fight, self.piloted
        if not piloted:
            return None
        if not (known := self._proposed) or known[0] is not fight or known[1] != piloted:
            from engine.autopilot.pilot import propose  # a first frame has no need of it

            known = self._proposed = fight, piloted, propose(fight, piloted, fight is self._stalled_at)
        return known[2]

    def fly(self, proposal: Proposal) -> None:
        before = self._table.fight
        try:
            self._carry_out(proposal)
        except Refusal:
            self._carry_out(proposal.instead)
        self._stalled_at = self._table.fight if self._table.fight == before else None

    def fly_on(self) -> None:
        """Make every move up to the next that a person must."""
        while self.free and (proposal := self.proposal()):
            self.fly(proposal)
