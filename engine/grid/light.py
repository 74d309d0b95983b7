"""How far lamps shine (L1)."""

from collections.abc import Iterable
from operator import or_

from msgspec import Struct

from engine.grid.board import OPAQUE, Board, Light
from engine.grid.cells import Cell, distance
from engine.grid.field import Field, holds
from engine.grid.sight import sees

LEVELS: tuple[Light, ...] = ("dark", "dim", "bright")
REMEMBERED = 1000


class Lamp(Struct, frozen=True):
    at: Cell
    radius: int
    size: int = 1
    aloft: int = 0
    """As those of the figure that carries it."""


class Glow(Struct, frozen=True):
    """The light of every cell of a map."""

    bright: Field
    lit: Field
    """The cells that are dim or bright."""

    @classmethod
    def even(cls, board: Board, light: Light) -> "Glow":
        none, every = (0,) * board.height, ((1 << board.width) - 1,) * board.height
        return cls(every if light == "bright" else none, none if light == "dark" else every)

    def level(self, cell: Cell) -> Light:
        return LEVELS[holds(self.bright, cell) + holds(self.lit, cell)]

    def joined(self, others: Iterable["Glow"]) -> "Glow":
        """Each cell with the best of its lights."""
        bright, lit = self.bright, self.lit
        for other in others:
            bright, lit = tuple(map(or_, bright, other.bright)), tuple(map(or_, lit, other.lit))
        return Glow(bright, lit)


def shine(board: Board, lamp: Lamp, diagonals: str) -> Glow:
    """Walls and closed doors take no light, which would show on their far side."""
    known = board.workings.glows
    if (glow := known.get((lamp, diagonals))) is None:
        (left, top), far = lamp.at, 2 * lamp.radius
        bright, lit = [0] * board.height, [0] * board.height
        for y in range(max(0, top - far), min(board.height, top + far + 1)):
            for x in range(max(0, left - far), min(board.width, left + far + 1)):
                away = distance(lamp.at, (x, y), diagonals)
                if away <= far and board.rows[y][x] not in OPAQUE and sees(board, lamp.at, (x, y)):
                    lit[y] |= 1 << x
                    bright[y] |= (away <= lamp.radius) << x
        if len(known) >= REMEMBERED:
            del known[next(iter(known))]
        glow = known[lamp, diagonals] = Glow(tuple(bright), tuple(lit))
    return glow
