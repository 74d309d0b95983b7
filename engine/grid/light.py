"""How far lamps shine (L1)."""

from collections.abc import Iterable
from operator import and_, or_

from msgspec import Struct

from engine.grid.board import OPAQUE, TERRAIN, UNSEEN, Board, Light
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

    def within(self, field: Field) -> "Glow":
        return Glow(tuple(map(and_, self.bright, field)), tuple(map(and_, self.lit, field)))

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


def _fixed(board: Board) -> list[Lamp]:
    return [Lamp(at, radius) for at, radius in board.lanterns.items()]


def lit_by(board: Board, carried: tuple[Lamp, ...], diagonals: str, given: Glow | None = None) -> Glow:
    """With these lamps besides the board's own. What is `given` stands for the board's own light and lamps."""
    if given:
        return given.joined(shine(board, lamp, diagonals) for lamp in carried)
    known = board.workings.glows
    if (glow := known.get((carried, diagonals))) is None:
        base = lit_by(board, (), diagonals) if carried else Glow.even(board, board.light)
        glow = base.joined(shine(board, lamp, diagonals) for lamp in carried or _fixed(board))
        known[carried, diagonals] = glow
    return glow


def light_aloft(
    board: Board, carried: tuple[Lamp, ...], at: Cell, size: int, aloft: int, diagonals: str, given: Light | None = None
) -> Light:
    """Likewise, on a figure in the air."""
    best = LEVELS.index(given or board.light)
    for lamp in (*carried, *(() if given else _fixed(board))):
        away = distance(lamp.at, at, diagonals)
        if away <= 2 * lamp.radius and sees(board, lamp.at, at):
            best = max(best, 1 + (away <= lamp.radius))
    return LEVELS[best]


def _widened(field: Field) -> Field:
    """With all the cells that touch it."""
    wide = [0, *[row | row << 1 | row >> 1 for row in field], 0]
    return tuple(map(or_, map(or_, wide, wide[1:]), wide[2:]))


def made_out(board: Board, field: Field, lit: Field) -> Field:
    """L4: those of a field of view that are lit, and the walls and doors that stand by them."""
    if (walls := board.workings.glows.get("walls")) is None:
        digits = str.maketrans({kind: "01"[kind in OPAQUE] for kind in (*TERRAIN, UNSEEN)})
        walls = board.workings.glows["walls"] = tuple(int(row[::-1].translate(digits), 2) for row in board.rows)
    seen = tuple(map(and_, field, lit))
    return tuple(map(or_, seen, map(and_, map(and_, field, walls), _widened(seen))))


def side_by_side(a: Cell, a_size: int, b: Cell, b_size: int) -> bool:
    """L4: whether two figures' cells touch, whatever their heights."""
    return -b_size <= b[0] - a[0] <= a_size and -b_size <= b[1] - a[1] <= a_size


def at_hand(field: Field, at: Cell, size: int) -> Field:
    """L4: those of a field of view that a figure stands on or next to."""
    (x, y), rows = at, [0] * len(field)
    for row in range(max(0, y - 1), min(len(field), y + size + 1)):
        rows[row] = field[row] & ((1 << size + 2) - 1) << x >> 1
    return tuple(rows)
