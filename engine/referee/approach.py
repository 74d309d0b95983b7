"""The way to a target that is out of reach."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.base import limits
from engine.base.refusal import Refusal
from engine.grid.cells import Cell, crow_flies
from engine.grid.rough import boxed
from engine.kernel.command import Command
from engine.model.abilities import Ability
from engine.model.events import Roll
from engine.model.figure import Figure, Weapon
from engine.model.space import box_round, facing, out_of_reach
from engine.referee.outlook import outlook_of
from engine.referee.seat_odds import as_if_paid, of_preview
from engine.referee.view import View, staged
from engine.rules import walking
from engine.rules.abilities.aiming import obstacle
from engine.rules.commands.movement import Move

HORIZON = walking.Budget(cells=24)
"""How far a way round is looked for."""


class Approach(NamedTuple):
    to: Cell
    """Where one move should end."""
    arrives: bool
    """Whether the target can be reached from there. If not, it is on the way."""


def _towards(view: View, me: Figure, reach: dict[Cell, int], first: Callable[[list[Cell]], Cell | None]) -> Cell | None:
    """The last cell in reach on the shortest path to the `first` that works."""
    far = walking.reachable(view.fight, me, HORIZON)
    if goal := first(sorted(far.keys() - reach.keys(), key=lambda cell: (far[cell], cell))):
        with suppress(Refusal):
            path = walking.plan(staged(view).fork(), me.id, goal, HORIZON)
            return next((cell for cell in reversed(path) if cell in reach), None)
    return None


def way_there(view: View, who: str, target: str, means: Weapon | Ability) -> Approach | None:
    """None if the target is in reach already, or if no move would help."""
    fight = view.fight
    me, other = fight.figures[who], fight.figures[target]
    body = other.body(fight.board)

    def works(cell: Cell) -> bool:
        moved = replace(me, at=cell)
        if isinstance(means, Weapon):
            return not out_of_reach(fight, moved, other, means)
        return not obstacle(fight, means, moved, other)

    def first(cells: list[Cell]) -> Cell | None:
        return next(filter(works, facing(fight, me, other, boxed(cells, *box))), None)

    def away(cell: Cell) -> float:
        return crow_flies(cell, body.nearest(cell))

    unfit = isinstance(means, Ability) and (means.range == 0 or obstacle(fight, means, me, other, anyway=True))
    if unfit or works(me.at):
        return None
    far = means.limit if isinstance(means, Weapon) else means.range
    box = box_round(fight, other, me, far or limits.MAP_SIDE)
    costs = view.reach_within(Move, who, *box)
    if cell := first(sorted(costs, key=lambda cell: (costs[cell], crow_flies(cell, me.at)))):
        return Approach(cell, arrives=True)
    if not (reach := view.reach(Move, who)):
        return None
    cell = _towards(view, me, reach, first) or min([me.at, *reach], key=away)
    return Approach(cell, arrives=False) if cell != me.at else None


def after_moving(view: View, move: Move, command: Command) -> tuple[Roll | None, float | None]:
    """The command's roll from there, and its chance to hit."""
    try:
        there = view.supposing(view.preview(move))
        seen = as_if_paid(there, view, command)
    except Refusal:
        return None, None
    if found := of_preview(there, seen):
        return seen.roll, found.hit
    ahead = outlook_of(there, seen)
    return seen.roll, ahead.targets[0].hit if ahead and ahead.targets else None
