"""The few ways to aim an ability that look best by geometry alone."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.autopilot.worth import does, extent
from engine.base.refusal import Refusal
from engine.formulas import effects
from engine.grid import rough
from engine.grid.cells import Cell, around, crow_flies, distance
from engine.grid.shapes import square
from engine.model.abilities import Ability, Area
from engine.model.figure import Figure
from engine.model.space import gap, no_room
from engine.model.state import Fight
from engine.rules.abilities import aiming
from engine.rules.abilities.aiming import Sweep

MARKS, AIMS, STANDS, PUSHING_PLACES, SUMMONING_RANGE = 6, 3, 24, 8, 6


class Way(NamedTuple):
    cell: Cell
    """Where the user stands."""
    sweep: Sweep


class Aiming:
    """`cells` are those to stand on, the best first. `gains` is what taking in each figure is worth at a glance."""

    def __init__(
        self, fight: Fight, me: Figure, ability: Ability, cells: Sequence[Cell], gains: Mapping[str, float]
    ) -> None:
        self.fight, self.me, self.ability, self.gains = fight, me, ability, gains
        self.others = [cell for cell in cells if cell != me.at]
        self.pushes = does(ability, effects.Push)
        wanted = [who for who, gain in gains.items() if gain > 0 or (self.pushes and me.opposes(fight.figures[who]))]
        self.wanted = [fight.figures[who] for who in sorted(wanted, key=lambda who: -gains[who])]

    def ways(self) -> Iterator[Way]:
        """Of ways that prove to be worth the same, the first is taken."""
        area = self.ability.area
        if does(self.ability, effects.Summon) and self.ability.range:
            yield from islice(self._summoning(), 1)
        if area:
            yield from self._placed(area) if area.placed else self._spreading(area)
        else:
            yield from islice(self._targeted(), AIMS * (1 + self._places))
        if area and (not self.ability.range or area.shape == "around"):
            yield from self._way(self.me.at, (), self.me.at)

    @property
    def _places(self) -> int:
        return PUSHING_PLACES if self.pushes and not self.ability.area else 1

    def _way(self, cell: Cell, targets: tuple[str, ...], at: Cell | None) -> Iterator[Way]:
        """Nothing, if the rules don't allow it."""
        there = replace(self.me, at=cell)
        fight = (
            self.fight if cell == self.me.at else replace(self.fight, figures=self.fight.figures | {there.id: there})
        )
        with suppress(Refusal):
            yield Way(cell, aiming.sweep(fight, self.ability, there, targets, at))

    def _near(self, mark: Cell, far: int) -> Iterator[Cell]:
        measure = self.fight.rules.diagonals
        return islice((cell for cell in self.others if distance(cell, mark, measure) < far + self.me.size), STANDS)

    def _targeted(self) -> Iterator[Way]:
        for target in self.wanted:
            yield from self._with(self.me.at, target)
            if target.id != self.me.id:
                cells = self._near(target.at, self.ability.range + target.size - 1)
                yield from islice((way for cell in cells for way in self._with(cell, target)), self._places)
        if self.me.id not in (each.id for each in self.wanted):
            yield from self._way(self.me.at, (self.me.id,), None)

    def _with(self, cell: Cell, target: Figure) -> Iterator[Way]:
        """This target, and as many more as it takes."""
        fight, ability, there = self.fight, self.ability, replace(self.me, at=cell)
        if not aiming.obstacle(fight, ability, there, target):
            rest = (each for each in self.wanted if each is not target and self.gains[each.id] > 0)
            more = islice(
                (each.id for each in rest if not aiming.obstacle(fight, ability, there, each)), ability.targets - 1
            )
            yield Way(cell, Sweep((target.id, *more)))

    def _promise(self, area: Area, start: Cell, aim: Cell) -> float:
        figures, measure, total = self.fight.figures, self.fight.rules.diagonals, 0.0
        for who, gain in self.gains.items():
            if gain and rough.inside(area, start, aim, start if who == self.me.id else figures[who].at, measure):
                total += gain
        return total

    def _placed(self, area: Area) -> Iterator[Way]:
        me, far = self.me, self.ability.range
        marks = sorted(self.wanted, key=lambda each: gap(self.fight, me, each) > extent(self.ability))[:MARKS]
        aims = dict.fromkeys(rough.aims_at(area, [each.at for each in marks]))
        promises = {aim: self._promise(area, me.at, aim) for aim in aims if self.fight.board.holds(aim)}
        best = sorted(promises, key=lambda aim: -promises[aim])
        yield from islice((way for aim in best for way in self._way(me.at, (), aim)), AIMS - 1)
        walks = ((cell, aim) for aim in best[:STANDS] for cell in self._near(aim, far))
        clear = (
            each for each in walks if self.gains.get(me.id, 0) >= 0 or not rough.inside(area, *each, each[0], "equal")
        )
        yield from islice((way for cell, aim in islice(clear, 2 * STANDS) for way in self._way(cell, (), aim)), 1)

    def _spreading(self, area: Area) -> Iterator[Way]:
        me = self.me
        marks = sorted((each for each in self.wanted if each.id != me.id), key=lambda each: gap(self.fight, me, each))
        spots = [each.at for each in marks[:MARKS]]
        here = [(me.at, aim) for aim in dict.fromkeys((*spots, *(cell for spot in spots for cell in around(spot))))]
        walks = [(cell, spot) for spot in spots for cell in self._near(spot, area.size)]
        if area.shape == "around":
            here, walks = [], [(cell, cell) for cell in dict.fromkeys(cell for cell, _ in walks)]
        for pairs in (here, walks):
            promises = {pair: self._promise(area, *pair) for pair in pairs}
            best = sorted((pair for pair in pairs if promises[pair] > 0), key=lambda pair: -promises[pair])
            yield from islice((way for cell, aim in best[:STANDS] for way in self._way(cell, (), aim)), AIMS - 1)

    def _summoning(self) -> Iterator[Way]:
        """The free cell that is nearest to an enemy."""
        fight, far = self.fight, min(self.ability.range, SUMMONING_RANGE)
        marks = [enemy.at for enemy in fight.enemies(self.me)]
        cells = sorted(square(self.me.at, far))
        cells.sort(key=lambda cell: min((crow_flies(cell, mark) for mark in marks), default=0))
        body = Figure("", self.me.side, self.me.at)
        for cell in filter(fight.board.holds, cells):
            if not no_room(fight, body, cell):
                yield from self._way(self.me.at, (), cell)
