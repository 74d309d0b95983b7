"""The light in a fight, and what each kind of vision makes of it (L1, L3)."""

from collections.abc import Iterable

from engine.base import limits
from engine.grid.cells import parse_cell
from engine.grid.light import Glow, Lamp, shine
from engine.model.figure import Figure, Vision
from engine.model.state import Fight

VISIONS: tuple[Vision, ...] = ("normal", "low-light", "dark")


def carried(figure: Figure) -> Lamp | None:
    """A hidden figure is not in the fight (M10), and nor is its lamp."""
    radius = 0 if figure.hidden else figure.stats.get("light")
    return Lamp(figure.at, min(radius, limits.LAMP_RADIUS), figure.size, figure.aloft) if radius else None


def lamps(fight: Fight) -> list[Lamp]:
    fixed = [Lamp(parse_cell(name), radius) for name, radius in fight.board.lamps.items()]
    return [*fixed, *filter(None, map(carried, fight.figures.values()))]


def keenest(figures: Iterable[Figure]) -> Vision:
    return max((figure.vision for figure in figures), key=VISIONS.index, default="normal")


def glow(fight: Fight, vision: Vision = "normal") -> Glow | None:
    """None if all is bright."""
    board = fight.board
    if board.light == "bright" or vision == "dark" or (board.light, vision) == ("dim", "low-light"):
        return None
    found = Glow.even(board, board.light).joined(shine(board, lamp, fight.rules.diagonals) for lamp in lamps(fight))
    return Glow(found.lit, found.lit) if vision == "low-light" else found
