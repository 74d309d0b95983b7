"""Planning a move and walking it (M4, M5, M10, G11, V2, V7, V8)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.base.caching import Memo, cached_property
from engine.base.messages import Message, Phrase, msg, msgs
from engine.base.refusal import Refusal
from engine.grid.cells import UNIT, Cell, cell_name, whole_cells
from engine.grid.paths import Climb, Flood, Gait, climbs, fits, search, step_length
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.model.abilities import Zone
from engine.model.figure import PRONE, Figure
from engine.model.space import bad_ground, barred_by, blocked_by, overlapping, passes_by
from engine.model.state import Fight
from engine.rules import turns, zones

DETOUR = 20 * UNIT
"""How much further than allowed to look for a way, so that a refusal can say what it would cost."""
WEIGHED = 2500
"""The most cells of a reach that advice looks into one by one: all that a walk of 24 could reach."""
CELLS = Phrase("walk.cells", "{count} cell", "{count} cells")
_CLIMBING = Phrase("walk.climbing", "{count} cell, with a climb", "{count} cells, with a climb")
_BY_STAIRS = Phrase("walk.stairs", "{count} cell, by the stairs", "{count} cells, by the stairs")


class Budget(NamedTuple):
    """A length already walked, and the cells allowed in all; None for no limit."""

    walked: int = 0
    cells: int | None = None
    diagonals: str = "equal"

    def cost(self, length: int) -> int:
        """M4: what a further length adds to the count."""
        return whole_cells(self.walked + length, self.diagonals) - whole_cells(self.walked, self.diagonals)

    @property
    def left(self) -> int | None:
        return None if self.cells is None else max(0, self.cells - whole_cells(self.walked, self.diagonals))

    def allows(self, length: int) -> bool:
        return self.left is None or self.cost(length) <= self.left


def gait(fight: Fight, figure: Figure) -> Gait:
    return Gait(figure.size, fight.rules.diagonals, figure.has(PRONE), False, figure.climbs, figure.aloft)


def barred(fight: Fight, figure: Figure) -> set[Cell]:
    """M5: the top-left cells that enemies keep it from."""
    return barred_by(fight.board, figure, fight.enemies(figure))


def climbs_on(fight: Fight, figure: Figure, path: tuple[Cell, ...]) -> tuple[Climb, ...]:
    return tuple(climbs(fight.board, figure.at, path, gait(fight, figure)))


def remarks_on(found: tuple[Climb, ...]) -> Iterator[Message]:
    """For a preview: a sentence for each climb and each flight of stairs."""
    for each in found:
        if each.stairs:
            yield msg("Takes the stairs from {start} to {end}.", start=cell_name(each.start), end=cell_name(each.to))
        elif each.steep:
            way = msg("Climbs up {height} to {cell}.") if each.rise > 0 else msg("Climbs down {height} to {cell}.")
            yield way.filled(height=abs(each.rise), cell=cell_name(each.to))


def capped(play: Play, figure: Figure, cells: int) -> int:
    limit = 0 if play.forbidder(figure, "move") else play.combat.speed_limit(play, figure)
    return cells if limit is None else min(cells, limit)


def budget(play: Play, who: str) -> Budget:
    """What the figure may still walk now."""
    figure, diagonals = play.figure(who), play.fight.rules.diagonals
    if figure.hidden or not play.fight.running:
        return Budget(0, 0 if play.forbidder(figure, "move") else None, diagonals)
    walked = figure.marks.get(play.order.walk_mark, 0)
    return Budget(walked, capped(play, figure, play.order.allowance(play, who)), diagonals)


class Reach:
    """The cells where a move could end, nearest first, with what each costs. The budget must have a limit.

    It is worked out only as far as is asked, since a fast figure may have all of a large map in reach.
    """

    def __init__(
        self, fight: Fight, figure: Figure, allowed: Budget, ends_well: Callable[[Cell], bool] | None = None
    ) -> None:
        self._board, self._figure, self._allowed, self._ends_well = fight.board, figure, allowed, ends_well
        self._taken = figure.at, *blocked_by(figure, fight.present)
        limit = ((allowed.left or 0) + 1) * UNIT
        self._flood = Flood(fight.board, figure.at, gait(fight, figure), barred(fight, figure), limit)
        self._parts: Memo[tuple[range, range], dict[Cell, int]] = Memo(4)

    def _ends(self, lengths: dict[Cell, int]) -> dict[Cell, int]:
        figure, allowed, left = self._figure, self._allowed, self._allowed.left or 0
        for taken in self._taken:
            lengths.pop(taken, None)
        costs = {length: cost for length in set(lengths.values()) if (cost := allowed.cost(length)) <= left}
        found = {cell: costs[length] for cell, length in lengths.items() if length in costs}
        if figure.aloft:
            found = {cell: cost for cell, cost in found.items() if fits(self._board, cell, figure.size)}
        return {cell: cost for cell, cost in found.items() if self._ends_well(cell)} if self._ends_well else found

    @cached_property
    def everywhere(self) -> dict[Cell, int]:
        return self._ends(self._flood.everywhere())

    def within(self, xs: range, ys: range) -> dict[Cell, int]:
        """In these columns and rows."""
        if (xs, ys) not in self._parts:
            self._parts.keep((xs, ys), self._ends(self._flood.within(xs, ys)))
        return self._parts[xs, ys]

    @cached_property
    def anywhere(self) -> bool:
        return bool(self.within(*self._figure.body(self._board).box(2)) or self.everywhere)


def reachable(fight: Fight, figure: Figure, allowed: Budget) -> dict[Cell, int]:
    return Reach(fight, figure, allowed).everywhere


def plan(play: Play, who: str, goal: Cell, allowed: Budget) -> tuple[Cell, ...]:
    """M5: the path to a cell, found as if hidden figures weren't there."""
    fight, figure, name = play.known or play.fight, play.figure(who), cell_name(goal)
    turns.permit(play, who, "move")
    if goal == figure.at:
        raise Refusal("{who} is at {at} already. Choose another cell.", who=figure, at=name)
    if problem := bad_ground(fight, figure, goal):
        raise Refusal("{problem}. Choose a free cell.", problem=problem)
    if figure.aloft and fight.board.ground(goal, figure.size) > figure.aloft:
        raise Refusal("The ground at {at} is higher than {who} flies. `fly` higher first.", at=name, who=figure)
    for other in overlapping(fight, figure, goal):
        if figure.hidden or not other.hidden:
            raise Refusal("{at} is taken by {who}. Choose a free cell.", at=name, who=other)
    blocked = set() if figure.hidden else barred(fight, figure)
    limit = None if allowed.left is None else allowed.left * UNIT + DETOUR
    routes = search(fight.board, figure.at, gait(fight, figure), blocked, limit, goal)
    if goal not in routes.lengths:
        raise Refusal(
            "{who} has no way to {at}: it is too far, or walls, doors or enemies block it.", who=figure, at=name
        )
    if not allowed.allows(routes.lengths[goal]):
        raise Refusal(
            msgs(
                "{at} is {count} cell of walking away, and {who} has {left} left.",
                "{at} is {count} cells of walking away, and {who} has {left} left.",
                allowed.cost(routes.lengths[goal]),
                at=name,
                who=figure,
                left=allowed.left or 0,
            )
        )
    return routes.path(goal)


def reveal(play: Play, who: str) -> None:
    """M10."""
    play.change(who, hidden=False)
    play.tell("revealed", who, at=cell_name(play.figure(who).at))
    if play.fight.running and play.figure(who).active:
        play.order.join(play, who)


class Walk(FigureStep, frozen=True, tag="walk"):
    """Follows a path for as long as it stays open."""

    path: tuple[Cell, ...]
    counts: bool = True
    """Whether it uses up the figure's allowance."""
    provokes: bool = True
    passed: tuple[str, ...] = ()
    """Those who have had their chance to react to this move."""
    upright: bool = False
    """G11: whether it is lost if the figure has been knocked prone."""

    def run(self, play: Play) -> None:
        fight, figure = play.fight, play.figure(self.who)
        if not figure.active or (self.upright and figure.has(PRONE)) or play.forbidder(figure, "move"):
            play.tell("lost", self.who)
            return
        allowed = budget(play, self.who) if self.counts else Budget(diagonals=fight.rules.diagonals)
        here, length, halt, found, reactions = figure, 0, (0, 0), [], []
        entered: list[Zone] = []
        for number, cell in enumerate(self.path, 1):
            stride = step_length(fight.board, here.at, cell, gait(fight, figure))
            if stride is None or not allowed.allows(length + stride):
                break
            others = overlapping(fight, figure, cell)
            barring = [
                other
                for other in others
                if number == len(self.path)
                or (other.opposes(figure) and not passes_by(fight.board, figure, cell, other))
            ]
            if barring and not figure.hidden:
                found = [other.id for other in barring if other.hidden]
                break
            there = replace(figure, at=cell)
            if self.provokes and fight.running and not figure.hidden:
                reactions = [each for each in play.combat.provoked(play, here, there) if each.who not in self.passed]
                if reactions:
                    break
            here, length = there, length + stride
            if not others and (not figure.aloft or fits(fight.board, cell, figure.size)):
                last, halt = halt[0], (number, length)
                if fight.zones and (entered := self._awaiting(play, allowed, last, *halt)):
                    break
        self._arrive(play, allowed, *halt)
        if reactions:
            passed = (*self.passed, *(each.who for each in reactions))
            play.then(*reactions, replace(self, path=self.path[halt[0] :], passed=passed))
        elif entered:
            if rest := self.path[halt[0] :]:
                play.then(replace(self, path=rest))
            zones.enter(play, self.who, entered)
        elif halt[0] < len(self.path):
            play.tell("stopped", self.who)
        for name in found:
            reveal(play, name)

    def _awaiting(self, play: Play, allowed: Budget, last: int, steps: int, length: int) -> list[Zone]:
        """E9: the zones that it has come into since it last could halt, if it must pause for them."""
        figure = play.figure(self.who)
        start = self.path[last - 1] if last else figure.at
        if not (entered := zones.entered(play.fight, figure, start, self.path[last:steps])):
            return []
        trial = play.fork(silent=True)
        self._arrive(trial, allowed, steps, length)
        return entered if zones.awaited(trial, self.who, entered) else []

    def _arrive(self, play: Play, allowed: Budget, steps: int, length: int) -> None:
        if not steps:
            return
        to, found = self.path[steps - 1], climbs_on(play.fight, play.figure(self.who), self.path[:steps])
        way = _BY_STAIRS if any(c.stairs for c in found) else _CLIMBING if any(c.steep for c in found) else CELLS
        play.change(self.who, at=to)
        play.tell("move", self.who, {"cells": way(count=allowed.cost(length))}, to=cell_name(to))
        spend(play, self.who, allowed, length)


def spend(play: Play, who: str, allowed: Budget, length: int) -> None:
    if allowed.cells is not None:
        cells = allowed.cost(length)
        play.mark(who, play.order.walk_mark, allowed.walked + length)
        play.order.walked(play, who, cells)
        play.combat.walked(play, who, cells)


def set_out(play: Play, walk: FigureStep) -> None:
    """Declare a move, which others may get to interrupt."""
    watched = play.fight.running and not play.figure(walk.who).hidden
    play.then(*(play.order.interruptions(play, walk.who, "move") if watched else ()), walk)


def way(fight: Fight, figure: Figure, start: Cell, end: Cell) -> tuple[Cell, ...]:
    """The cells that its walk between two would enter, however far that is. Empty if there is none."""
    return search(fight.board, start, gait(fight, figure), barred(fight, figure), goal=end).path(end)
