"""When a flier climbs or comes down (V7)."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.autopilot import reasons, routes
from engine.autopilot.attacks import NEAREST_TARGETS, Weighing
from engine.autopilot.casting import Casting
from engine.autopilot.worth import WORTHWHILE, shoots
from engine.base.refusal import Refusal
from engine.grid.paths import CLIMB
from engine.kernel.command import Advice
from engine.model.space import above
from engine.rules.commands.flying import Fly


def _fly(weighing: Weighing, level: int) -> Fly:
    me = weighing.me
    return Fly(me.id, level - weighing.view.fight.board.ground(me.at, me.size))


def _levels(weighing: Weighing) -> list[int]:
    """Worth a thought, nearest first: the ground, just clear of it, and those from which it would strike."""
    me, board = weighing.me, weighing.view.fight.board
    ground, here = board.ground(me.at, me.size), me.height(board)
    marks = [enemy.height(board) for enemy in weighing.enemies[:NEAREST_TARGETS]]
    offsets = (0, 1, CLIMB) if shoots(me) else (0, 1)
    levels = {ground, ground + 1, *(mark + offset for mark in marks for offset in offsets)}
    return sorted((level for level in levels if ground <= level != here), key=lambda level: (abs(level - here), level))


def for_an_attack(weighing: Weighing, best: float) -> Iterator[Advice]:
    """Where another height gives a better attack than the `best` that there is now."""
    view, me, choice = weighing.view, weighing.me, None
    for level in _levels(weighing):
        try:
            there = Weighing(view.supposing(view.preview(command := _fly(weighing, level))), me.id)
        except Refusal:
            continue
        options = filter(there.prudent, (*there.options(), *Casting(there).options()))
        if (worth := max((option.worth for option in options), default=0)) > 0:
            worth += there.standing(me.at) - weighing.standing(me.at)
        if worth > max(0, best) + WORTHWHILE:
            best, choice = worth, command
    if choice:
        yield Advice(choice, reasons.FLIES_TO_STRIKE())


def for_the_way(weighing: Weighing) -> Iterator[Advice]:
    """Toward the height at which the way to an enemy is shortest, as far as what is left of its walk goes."""
    fight, me = weighing.view.fight, weighing.me
    ground, here = fight.board.ground(me.at, me.size), me.height(fight.board)
    if not weighing.enemies:
        return

    def length(level: int) -> float:
        flier = replace(me, aloft=level * (level > ground))
        way = routes.best_way(fight, flier, weighing.enemies, weighing.strides[:1])
        end = replace(flier, at=way.path[-1]) if way.path else flier
        left = min(max(0, abs(above(fight, end, enemy)) - 1) for enemy in weighing.enemies)
        return abs(level - here) + way.cells + 1.1 * left + routes.NO_WAY * (not way.arrives)

    highest = max(map(int, map(max, fight.board.heights)), default=0) + 1
    levels = [here, *_levels(weighing), *[highest] * (highest > ground)]
    if (best := min(dict.fromkeys(levels), key=length)) != here:
        toward = 1 if best > here else -1
        yield from (Advice(_fly(weighing, level), reasons.FLIES_ON()) for level in range(best, here, -toward))
