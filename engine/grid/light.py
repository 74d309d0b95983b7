"""How far lamps shine (L1), and what that leaves of a field of view (L4)."""

import marshal
import zlib
from collections.abc import Iterable
from operator import and_, or_

from msgspec import Struct

from engine.base import limits
from engine.base.caching import Memo
from engine.grid.board import Board, Light
from engine.grid.bodies import Body, apart, offset
from engine.grid.cells import Cell
from engine.grid.field import Field, field_of_view, holds
from engine.grid.rough import may_reach
from engine.grid.screens import screen_of, span
from engine.grid.sightlines import shortest
from engine.grid.vicinity import in_sight_of, within

LEVELS: tuple[Light, ...] = ("dark", "dim", "bright")
_STANDING: "Memo[object, Glow]" = Memo(3 * limits.LAMPS)


class Lamp(Struct, frozen=True):
    body: Body
    """That of the figure that carries it, or of one of size 1 where it stands."""
    radius: int


class Glow(Struct, frozen=True):
    """The light of every cell of a map."""

    bright: Field
    lit: Field
    """The cells that are dim or bright."""

    @classmethod
    def even(cls, board: Board) -> "Glow":
        """The map's own light."""
        none, every = (0,) * board.height, (span(0, board.width - 1),) * board.height
        return cls(every if board.light == "bright" else none, none if board.light == "dark" else every)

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


def _strength(lamp: Lamp, body: Body, diagonals: str) -> int:
    """The place in `LEVELS` of its light so far away."""
    away = apart(lamp.body, body, diagonals)
    return (away <= lamp.radius) + (away <= 2 * lamp.radius)


def _shine(board: Board, lamp: Lamp, diagonals: str) -> Glow:
    """Walls and closed doors take no light, which would show on their far side."""
    known: Memo[object, Glow] = board.workings.glows
    if glow := known.get((lamp, diagonals)):
        return glow
    field = in_sight_of(board, lamp.body, 2 * lamp.radius)
    floor = [row & ~walls for row, walls in zip(field, screen_of(board).walls, strict=True)]
    bright, lit = (within(board, lamp.body, floor, far, diagonals) for far in (lamp.radius, 2 * lamp.radius))
    return known.keep((lamp, diagonals), Glow(bright, lit))


def _setting(board: Board, lamp: Lamp) -> bytes:
    """All the ground that bears on its light, packed."""
    xs, ys = lamp.body.box(2 * lamp.radius + 1)
    columns, rows = slice(max(0, xs.start), xs.stop), slice(max(0, ys.start), ys.stop)
    screen, near = screen_of(board), span(columns.start, xs.stop - 1)
    murk = screen_of(board.murky).walls if board.smoke else screen.walls
    stops = [row & near for each in (screen.walls, murk, screen.facing, screen.along) for row in each[rows]]
    ground = marshal.dumps((board.width, board.height, stops, [row[columns] for row in screen.heights[rows]]), 2)
    return zlib.compress(ground, 1)


def _shine_on(board: Board, lamp: Lamp, diagonals: str) -> Glow:
    """Of a lamp that stays where it is, so that a change to the map has only those near it worked out again."""
    key = lamp, diagonals, _setting(board, lamp)
    return _STANDING.get(key) or _STANDING.keep(key, _shine(board, lamp, diagonals))


def _fixed(board: Board, lanterns: Iterable[tuple[Cell, int]]) -> list[Lamp]:
    return [Lamp(Body.on(board, at), radius) for at, radius in lanterns]


def lit_by(board: Board, carried: tuple[Lamp, ...], diagonals: str, given: Glow | None = None) -> Glow:
    """With these lamps besides the board's own. What is `given` stands for the board's own light and lamps."""
    if given:
        return given.joined(_shine(board, lamp, diagonals) for lamp in carried)
    known: Memo[object, Glow] = board.workings.glows
    if glow := known.get((carried, diagonals)):
        return glow
    if carried:
        glow = lit_by(board, carried, diagonals, lit_by(board, (), diagonals))
    else:
        glow = Glow.even(board).joined(
            _shine_on(board, lamp, diagonals) for lamp in _fixed(board, board.lanterns.items())
        )
    return known.keep((carried, diagonals), glow)


def light_aloft(board: Board, carried: tuple[Lamp, ...], body: Body, diagonals: str, given: Light | None) -> Light:
    """Likewise, on a body in the air."""
    best = LEVELS.index(given or board.light)
    near = (
        ()
        if given
        else (each for each in board.lanterns.items() if may_reach(2 * each[1] + 1, each[0], body.at, body.size))
    )
    for lamp in (*carried, *_fixed(board, near)):
        if (strength := _strength(lamp, body, diagonals)) > best and shortest(board, lamp.body, body):
            best = strength
    return LEVELS[best]


def side_by_side(a: Body, b: Body) -> bool:
    """L4: whether their cells touch, whatever their heights."""
    return max(map(abs, offset(a, b))) <= 1


def seen_in_the_dark(board: Board, eyes: tuple[tuple[Body, bool], ...], lit: Field) -> Field:
    """L4: what is lit or at hand, and the walls by what is lit. Each body comes with whether it needs no light."""
    known = board.workings.fields
    if found := known.get((eyes, lit)):
        return found
    in_line, anyhow = [0] * board.height, [0] * board.height
    for body, keen in eyes:
        (x, top), size = body.at, body.size
        for cell in body.cells:
            field = field_of_view(board, cell, body)
            in_line = [*map(or_, in_line, field)]
            for y in range(board.height) if keen else range(max(0, top - 1), min(board.height, top + size + 1)):
                anyhow[y] |= field[y] if keen else field[y] & span(max(0, x - 1), x + size)
    seen = [*map(and_, in_line, lit)]
    wide = [0, *[row | row << 1 | row >> 1 for row in seen], 0]
    beside = map(or_, map(or_, wide, wide[1:]), wide[2:])
    walls = map(and_, map(and_, in_line, screen_of(board).walls), beside)
    return known.keep((eyes, lit), tuple(map(or_, map(or_, seen, anyhow), walls)))
