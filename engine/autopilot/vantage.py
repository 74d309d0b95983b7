"""What height and light make of a place. On flat and bright ground all of it is 0."""

from collections.abc import Sequence

from engine.autopilot.worth import extent, forces, shoots
from engine.base import limits
from engine.grid.light import LEVELS, Lamp
from engine.grid.paths import CLIMB
from engine.model import forcing, lighting, stats
from engine.model.figure import Figure
from engine.model.space import above, gap
from engine.model.state import Fight

HIGHER, SHADOW, LIT = 0.015, 0.015, 0.07
"""For a cell of height over the enemy, for a level of light that a figure stays out of, and for one that it makes."""
BRINK, SHOVE, DEEPEST = 0.025, 2, 5
"""For each cell of a fall that is one step away; how far a shove is taken to go; the fall past which it's all one."""


def matters(fight: Fight) -> bool:
    return bool(fight.board.heights) or fight.board.light != "bright"


def of_place(fight: Fight, there: Figure, enemies: Sequence[Figure]) -> float:
    """A shooter wants to look down on its enemies, and anyone without a lamp to keep out of the light."""
    worth = 0.0
    if enemies and (fight.board.heights or there.aloft) and shoots(there):
        worth += HIGHER * sum(min(CLIMB, max(0, above(fight, there, enemy))) for enemy in enemies) / len(enemies)
    if enemies and fight.board.light != "bright" and not lighting.carried(there):
        worth -= SHADOW * LEVELS.index(lighting.light_on(fight, there))
    return worth - at_brink(fight, there, enemies)


def _may_shove(fight: Fight, enemy: Figure, there: Figure) -> bool:
    """On its next turn. One whose sheet is secret is taken to have a shove at arm's length."""
    reaches = [
        extent(each) for each in enemy.abilities if each.affects != "allies" and forces(each.hit, *each.tiers or ())
    ]
    reaches += [each.limit or limits.MAP_SIDE for each in enemy.weapons if forces(each.hit)]
    reach = max(reaches, default=int(fight.veiled and not enemy.hero))
    level = enemy.flies or enemy.climbs or abs(above(fight, there, enemy)) <= reach
    return bool(reach) and level and gap(fight, there, enemy) <= reach + enemy.stats.get("walk", stats.COMMON["walk"])


def at_brink(fight: Fight, there: Figure, enemies: Sequence[Figure]) -> float:
    """The risk of standing near a drop, while an enemy could force it over."""
    far = SHOVE - there.stats.get("stability", 0)
    if far < 1 or there.aloft or there.height(fight.board) < CLIMB:
        return 0
    if not any(_may_shove(fight, enemy, there) for enemy in enemies):
        return 0
    return BRINK * max(
        (min(DEEPEST, each.fall) / len(each.path) for each in forcing.brinks(fight, there, far)), default=0
    )


def commands(fight: Fight, there: Figure, enemies: Sequence[Figure]) -> bool:
    """Whether it has the high ground over them all."""
    return bool(enemies) and all(above(fight, there, enemy) >= CLIMB for enemy in enemies)


def of_lamp(fight: Fight, me: Figure, lamp: Lamp) -> float:
    """A new light helps those who need it to strike whoever it falls on. Enemies are taken to have ordinary eyes."""
    if fight.board.light == "bright":
        return 0
    worth = 0.0
    for each in (each for each in fight.present if each.side != "neutral"):
        eyes = [other.vision for other in fight.enemies(each)]
        gained = sum(
            LEVELS.index(lighting.light_on(fight, each, vision, lamp))
            - LEVELS.index(lighting.light_on(fight, each, vision))
            for vision in eyes
        )
        worth += LIT * gained / max(1, len(eyes)) * (1 if me.opposes(each) else -1)
    return worth
