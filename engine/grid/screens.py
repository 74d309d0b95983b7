"""What stops sight, as a number for each row of the map whose bits are its columns."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne

from msgspec import Struct

from engine.grid.board import OPAQUE, TERRAIN, UNSEEN, Board
from engine.grid.cells import Cell

Box = tuple[Cell, Cell]
"""Its first and its last cell."""

_STOPS = str.maketrans({kind: "01"[kind in OPAQUE] for kind in (*TERRAIN, UNSEEN)})
_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


class Screen(Struct, frozen=True):
    turned: bool
    """Whether rows and columns have changed places."""
    width: int
    walls: list[int]
    facing: list[int]
    """The edges between a row and the next."""
    along: list[int]
    """The edges between a column and the next."""
    heights: list[bytes]

    def turn(self, cell: Cell) -> Cell:
        """From the map to the screen, or back."""
        return (cell[1], cell[0]) if self.turned else cell

    def changed_from(self, other: "Screen") -> Box | None:
        """Round all in which one of the same size differs. An edge counts with the cell before it."""
        columns, rows = 0, []
        for ours, theirs in ((self.walls, other.walls), (self.facing, other.facing), (self.along, other.along)):
            for y in _unlike(ours, theirs):
                columns |= ours[y] ^ theirs[y]
                rows.append(y)
        for y in _unlike(self.heights, other.heights):
            columns |= sum(1 << x for x in _unlike(self.heights[y], other.heights[y]))
            rows.append(y)
        return ((next(bits(columns)), min(rows)), (columns.bit_length() - 1, max(rows))) if rows else None


def _unlike(ours: Sequence[object], theirs: Sequence[object]) -> Iterable[int]:
    return () if ours == theirs else compress(count(), map(ne, ours, theirs))


def span(first: int, last: int) -> int:
    return (2 << last) - (1 << first) if first <= last else 0


def bits(row: int) -> Iterator[int]:
    while row:
        lowest = row & -row
        yield lowest.bit_length() - 1
        row ^= lowest


def runs(row: int, origin: int = 0) -> Iterator[tuple[int, int]]:
    """The first and the last column of each run of bits, counted from `origin`."""
    while row:
        lowest = row & -row
        carried = row + lowest
        yield lowest.bit_length() - 1 - origin, (carried & -carried).bit_length() - 2 - origin
        row &= carried


def columns_of(rows: Sequence[str]) -> list[str]:
    text, width = "".join(rows), len(rows[0]) if rows else 0
    return [text[x::width] for x in range(width)]


def transposed(rows: Sequence[int], width: int) -> tuple[int, ...]:
    columns = columns_of([f"{row:0{width}b}" for row in reversed(rows)])
    return tuple([int(column, 2) for column in reversed(columns)])


@lru_cache(8)
def _levels(heights: tuple[str, ...], turned: bool) -> list[bytes]:
    return [row.encode().translate(_DIGITS) for row in (columns_of(heights) if turned else heights)]


def _screen(board: Board, turned: bool) -> Screen:
    rows, levels = columns_of(board.rows) if turned else board.rows, _levels(board.heights, turned)
    walls = [int(row.translate(_STOPS)[::-1], 2) for row in rows]
    screen = Screen(turned, len(rows[0]), walls, [0] * len(rows), [0] * len(rows), levels)
    for (a, b), kind in board.between.items():
        if a < b and kind in OPAQUE and board.holds(b):
            x, y = screen.turn(a)
            (screen.along if y == screen.turn(b)[1] else screen.facing)[y] |= 1 << x
    return screen


def screen_of(board: Board, turned: bool = False) -> Screen:
    known: dict[bool, Screen] = board.workings.screens
    return known.get(turned) or known.setdefault(turned, _screen(board, turned))
