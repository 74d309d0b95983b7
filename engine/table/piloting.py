"""The autopilot at a table: who is on it, whether it may move, and making the move."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from engine.autopilot import reasons  # noqa: F401  (a save may hold its phrases)
from engine.base.refusal import Refusal
from engine.model.state import Fight
from engine.referee.resolving import stage
from engine.table.attendance import Attendance

if TYPE_CHECKING:
    from engine.autopilot.pilot import Proposal
    from engine.table.suggesting import Foreseen


def _yielding(fight: Fight, piloted: frozenset[str], borrowed: frozenset[str]) -> set[str]:
    """Where a side picks who goes, the figures of absent players leave the choice to those who are here."""
    if not borrowed or not fight.running or fight.prompt:
        return set()
    acting = (play := stage(fight)).order.acting(play)
    if piloted.issuperset(acting):
        return set()
    return {who for who in borrowed.intersection(acting) if play.order.may_go_later(play, who)}


class TablePilot:
    def __init__(self, table: Attendance, carry_out: Callable[[Proposal], None]) -> None:
        self._table, self._carry_out = table, carry_out
        self._proposed: tuple[Fight, object, Proposal | None] | None = None
        self._stalled_at: Fight | None = None
        self._suggested: tuple[Fight | None, dict[str, list[Foreseen]]] = None, {}
        self._lent: frozenset[str] = frozenset()
        self._lent_in = 0
        """Those that it plays until someone else's turn comes, and the round."""
        self.minded: set[str] = set()
        """Those whose last turn it was lent. At the GM's screen it answers their questions too."""

    @property
    def piloted(self) -> frozenset[str]:
        return self._given | self._borrowed

    @property
    def _given(self) -> frozenset[str]:
        if not (auto := self._table.history.auto):
            return self._lent
        figures = self._table.fight.figures.values()
        return self._lent.union(each.id for each in figures if auto.get(each.id, auto.get(f"side {each.side}")))

    @property
    def _borrowed(self) -> frozenset[str]:
        """Those that it plays only because their player is away."""
        table, covered = self._table, self._table.covered
        theirs = (
            frozenset(who for who in table.fight.figures if table.owner(who) in covered) if covered else frozenset()
        )
        return theirs and theirs - self._given

    @property
    def _charges(self) -> tuple[frozenset[str], frozenset[str]]:
        return self.piloted, self._borrowed

    @property
    def free(self) -> bool:
        """Whether it moves unasked. An undo holds it, or it would at once redo what was taken back."""
        history = self._table.history
        approved = history.pace == "watch" or bool(self._lent and (move := self.ready) and move.who in self._lent)
        return approved and not history.undone

    @property
    def ready(self) -> Proposal | None:
        """The next move, if that has been worked out already."""
        known = self._proposed
        return known[2] if known and known[0] is self._table.fight and known[1] == self._charges else None

    def proposal(self) -> Proposal | None:
        """It reads only frozen state, so a screen may ask for it in another thread."""
        fight, charges = self._table.fight, self._charges
        piloted, borrowed = charges
        if not piloted:
            return None
        if not (known := self._proposed) or known[0] is not fight or known[1] != charges:
            from engine.autopilot.pilot import propose  # a first frame has no need of it

            piloted -= _yielding(fight, piloted, borrowed)
            known = self._proposed = fight, charges, propose(fight, piloted, fight is self._stalled_at, borrowed)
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
        while (self.free or self._lent) and (proposal := self.proposal()) and self.free:
            self.fly(proposal)

    # Suggestions

    def suggested(self, who: str) -> list[Foreseen] | None:
        """What it would do with a figure's turn, if that has been worked out already."""
        fight, found = self._suggested
        return found.get(who) if fight is self._table.fight else None

    def suggest(self, who: str) -> list[Foreseen]:
        """A screen may ask for it in another thread."""
        from engine.table.suggesting import suggest

        fight, known = self._table.fight, self._suggested
        if known[0] is not fight:
            known = self._suggested = fight, {}
        if who not in known[1]:
            known[1][who] = suggest(fight, who) if who in fight.figures else []
        return known[1][who]

    def lend(self, names: Collection[str]) -> None:
        """Make the first of their moves now. The rest follow as the autopilot's do."""
        from engine.autopilot.pilot import propose

        fight, lent = self._table.fight, self._lent
        self._lent, self._lent_in = lent.union(names), fight.round
        try:
            if proposal := propose(fight, names):
                self.fly(proposal)
        except Refusal:
            self._lent = lent
            raise
        self.minded.update(names)
        self._table.announce()

    def follow(self, kind: str) -> None:
        """After a line of this kind: give back what was lent, if its turn is over or has been taken back."""
        if kind == "undo":
            self.minded.clear()
        if self._lent and kind != "note":
            fight = self._table.fight
            going = kind == "step" and fight.running and fight.round == self._lent_in
            acting = (play := stage(fight)).order.acting(play) if going and not fight.decided else ()
            if not (going and fight.prompt) and self._lent.isdisjoint(acting):
                self._lent = frozenset()
