"""A single step that offers no opportunity attack (W7)."""

from engine.base.refusal import Refusal
from engine.grid.cells import Cell, around
from engine.grid.paths import step_length
from engine.kernel.play import Play
from engine.rules import turns, walking
from engine.rules.commands.movement import Journey


def shift_mark(play: Play) -> str:
    """Wiped when the walk that it replaces would be. It holds what the shift cost."""
    return f"{play.order.walk_mark} by shifting"


class Shift(Journey, frozen=True, tag="shift"):
    """Move one cell in place of the walk, and offer no opportunity attack (W7)."""

    syntax = "shift to:CELL"
    needs = "power"

    @classmethod
    def prepare(cls, play: Play, who: str) -> walking.Budget:
        turns.fighting(play, who)
        play.order.claim(play, who)
        if (budget := walking.budget(play, who)).walked:
            raise Refusal(
                "{who} has walked already, and a shift takes the place of the whole walk.", who=play.named(who)
            )
        return budget

    @classmethod
    def ends_well(cls, play: Play, who: str, to: Cell) -> bool:
        figure, fight = play.figure(who), play.known or play.fight
        return (
            to in around(figure.at) and step_length(fight.board, figure.at, to, walking.gait(fight, figure)) is not None
        )

    def run(self, play: Play) -> None:
        budget, figure = self.prepare(play, self.who), play.figure(self.who)
        walking.plan(play, self.who, self.to, budget)
        if not self.ends_well(play, self.who, self.to):
            raise Refusal("A shift is a single step. Choose a cell next to the figure, or `move`.")
        length = step_length(play.fight.board, figure.at, self.to, walking.gait(play.fight, figure))
        play.mark(self.who, shift_mark(play), budget.cost(length or 0))
        walking.set_out(play, walking.Walk(self.who, (self.to,), provokes=False))
