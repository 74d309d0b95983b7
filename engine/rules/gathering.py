"""Where a member of a squad goes when the whole squad is sent to one cell (Q1)."""

from math import inf

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.grid.cells import UNIT, Cell, cell_name, crow_flies, distance
from engine.grid.paths import Gait, flood_from
from engine.kernel.play import Play
from engine.rules import walking
from engine.rules.commands.movement import Journey

DETOUR = 20
"""Cells, beyond the straight way, in which to look for a way round."""


def gathered(play: Play, journey: Journey) -> Journey:
    """The journey, to the cell in reach from which the walk to its goal is shortest."""
    kind, goal, trial = type(journey), journey.to, play.fork()
    trial.known = play.known
    allowed, fight, me = kind.prepare(trial, journey.who), play.known or play.fight, play.figure(journey.who)
    far = distance(me.at, goal, "equal") + DETOUR
    costs = {me.at: 0} | walking.reachable(fight, me, allowed._replace(cells=far) if allowed.cells is None else allowed)
    ways = flood_from(fight.board, goal, Gait(me.size, fight.rules.diagonals, climbs=me.climbs, level=me.aloft))

    def remoteness(cell: Cell) -> tuple[float, float, int]:
        rest = inf if (length := ways.length(cell)) is None or length > far * UNIT else length
        return rest, 0 if rest <= UNIT else crow_flies(cell, goal), costs[cell]

    ends = (cell for cell in sorted(costs, key=remoteness) if cell == me.at or kind.ends_well(trial, me.id, cell))
    if (to := next(ends)) == me.at:
        raise Refusal("{who} can get no nearer to {at}.", who=me, at=cell_name(goal))
    return replace(journey, to=to)
