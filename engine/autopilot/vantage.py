"""What height and light make of a place. On flat and bright ground all of it is 0."""

from collections.abc import Sequence

from engine.autopilot.worth import shoots
from engine.grid.light import LEVELS, Lamp
from engine.grid.paths import CLIMB
from engine.model import lighting
from engine.model.figure import Figure
from engine.model.space import above
from engine.model.state import Fight

HIGHER, SHADOW, LIT = 0.015, 0.015, 0.07
"""For a cell of height over the enemy, for a level of light that a figure stays out of, and for one that it makes."""


def matters(fight: Fight) -> bool:
    return bool(fight.board.heights) or fight.board.light != "bright"


def of_place(fight: Fight, there: Figure, enemies: Sequence[Figure]) -> float:
    """A shooter wants to look down on its enemies, and anyone without a lamp to keep out of the light."""
    worth = 0.0
    if enemies and (fight.board.heights or there.aloft) and shoots(there):
        worth += HIGHER * sum(min(CLIMB, max(0, above(fight, there, enemy))) for enemy in enemies) / len(enemies)
    if enemies and fight.board.light != "bright" and not lighting.carried(there):
        worth -= SHADOW * LEVELS.index(lighting.light_on(fight, there))
    return worth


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
