"""The optional clock on prompts and turns. Whoever keeps the time calls `tick` each second."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from engine.base.messages import Phrase
from engine.base.refusal import Refusal
from engine.model.state import Prompt
from engine.referee.resolving import stage
from engine.table.attendance import Attendance
from engine.table.piloting import TablePilot
from engine.table.waits import Waits

if TYPE_CHECKING:
    from engine.autopilot.pilot import Proposal

Timed = Literal["prompts", "turns"]
LATE = Phrase("auto.late", "{who} is out of time")
_NEW_TURN = ("turn", "round", "points.column", "sides.open", "cards.call.joker", "cards.call.sleeve", "cards.call.hand")


class Clock:
    def __init__(
        self, table: Attendance, pilot: TablePilot, waits: Waits, carry_out: "Callable[[Proposal], None]"
    ) -> None:
        self._table, self._pilot, self._waits, self._carry_out = table, pilot, waits, carry_out
        self._seen = len(table.history.entries)
        self._acting: set[str] = set()
        self._turn = 0
        """The seconds that those who act have had."""
        self._asked: list[tuple[Prompt, int]] = []
        """The open questions with their seconds, the fight's own first."""

    def limit(self, what: Timed) -> int:
        """In seconds, or 0."""
        return self._table.history.waits.get(what, 0)

    def _catch_up(self) -> bool:
        """Whether it runs. It stands after an undo, as the autopilot does, and while no screen is open."""
        table, fight = self._table, self._table.fight
        if not (self.limit("prompts") or self.limit("turns")) or table.history.undone or not self._waits.screens:
            self._turn, self._asked, self._seen = 0, [], len(table.history.entries)
            return False
        new, self._seen = table.history.entries[self._seen :], len(table.history.entries)
        play = stage(fight)
        acting = set(play.order.acting(play) if fight.running and not fight.decided else ()) - self._pilot.piloted
        if acting - self._acting or any(event.kind in _NEW_TURN for entry in new for event in entry.events):
            self._turn = 0
        self._acting = acting
        had = self._asked[bool(self._asked and self._asked[0][0] is not fight.prompt) :]
        prompts = [each.prompt for each in (fight, *self._waits.early()) if each.prompt]
        self._asked = [(each, next((seconds for old, seconds in had if old == each), 0)) for each in prompts]
        return True

    def left(self, who: str) -> int | None:
        """The seconds that a figure has for its open question, or else for its turn. None if no clock runs for it."""
        if not self._catch_up() or who in self._pilot.piloted:
            return None
        if self._asked:
            spent = next((seconds for prompt, seconds in self._asked if prompt.who == who), None)
            return max(0, self.limit("prompts") - spent) if self.limit("prompts") and spent is not None else None
        return max(0, self.limit("turns") - self._turn) if self.limit("turns") and who in self._acting else None

    def tick(self) -> bool:
        """A second has passed. Whether it counted against anyone."""
        if not self._catch_up():
            return False
        if self._asked and self.limit("prompts"):
            self._asked = [(prompt, seconds + 1) for prompt, seconds in self._asked]
            if self.left(self._asked[0][0].who) == 0:
                self._answer(self._asked[0][0])
            return True
        if not self._asked and self._acting and self.limit("turns"):
            self._turn += 1
            if self._turn >= self.limit("turns"):
                self._move()
            return True
        return False

    def _answer(self, prompt: Prompt) -> None:
        from engine.autopilot.pilot import Proposal
        from engine.referee.ahead import sensible

        figure = self._table.fight.figures.get(prompt.who)
        told = figure and figure.hero and self._waits.asked(self._table.fight) == self._waits.seat_of(prompt.who)
        self._waits.time_out()
        self._carry_out(Proposal(sensible(prompt), prompt.who, LATE() if told else ""))

    def _move(self) -> None:
        """The autopilot plays the rest of the turn, a move each second."""
        from engine.autopilot.pilot import propose

        before = self._table.fight
        if not (proposal := propose(before, self._acting, borrowed=self._acting)) or proposal.who not in self._acting:
            return
        picked = (play := stage(before)).order.may_go_later(play, proposal.who)
        try:
            self._carry_out(proposal._replace(reason=LATE()))
        except Refusal:
            self._carry_out(proposal.instead._replace(reason=LATE()))
        if self._table.fight == before:
            self._carry_out(proposal.instead)
        if picked and self._catch_up() and proposal.who in self._acting and self._table.fight.round == before.round:
            self._turn = self.limit("turns")  # the turn that this move began is the one whose time is up
