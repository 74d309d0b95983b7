"""What is both near a body and in its sight, as for a lamp (L1) or an aura (K5). It is found a row at a time."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

from msgspec.structs import replace

from engine.base import limits
from engine.grid.board import Board
from engine.grid.bodies import Body, rise
from engine.grid.cells import Cell, distance
from engine.grid.field import Field, field_of_view, seen_from, union
from engine.grid.screens import bits, span

_LEVEL = re.compile(r"(.)\1*")


@lru_cache(4096)
def _aside(far: int, down: int, up: int, diagonals: str) -> int:
    """The most columns away that something so many rows down and cells up is still within `far`; -1 for none."""
    return bisect_right(range(limits.MAP_SIDE), far, key=lambda x: distance((0, 0), (x, down), diagonals, up)) - 1


def in_sight_of(board: Board, body: Body, far: int) -> Field:
    """From any of its cells, for at most so many columns and rows."""
    return union(board, (seen_from(board, cell, body, far) for cell in body.cells))


def within(board: Board, body: Body, cells: Sequence[int], far: int, diagonals: str) -> Field:
    """V3: those of the cells on which a figure of size 1 would be at most so far from the body."""
    (left, top), last, found = body.at, body.size - 1, [0] * board.height
    ups = {str(height): rise(body, Body(body.at, 1, height)) for height in range(10)}

    def near(y: int, height: str) -> int:
        aside = _aside(far, max(0, top - y, y - top - last), ups[height], diagonals)
        return span(max(0, left - aside), left + last + aside) if aside >= 0 else 0

    for y, row in enumerate(cells):
        if row and board.heights:
            for run in _LEVEL.finditer(board.heights[y], (row & -row).bit_length() - 1, row.bit_length()):
                found[y] |= row & near(y, run[1]) & span(run.start(), run.end() - 1)
        elif row:
            found[y] = row & near(y, "0")
    return tuple(found)


def vicinity(board: Board, body: Body, far: int, diagonals: str) -> Iterator[Cell]:
    """The cells in its sight and at most so far from it, but for its own, row by row."""
    known, key = board.workings.fields, (body, far, diagonals)
    if not (field := known.get(key)):
        field = known.keep(key, within(board, body, in_sight_of(board, body, far + body.size - 1), far, diagonals))
    top, own = body.at[1], span(body.at[0], body.at[0] + body.size - 1)
    return ((x, y) for y, row in enumerate(field) if row for x in bits(row & ~own if 0 <= y - top < body.size else row))


def overlooking(board: Board, body: Body, size: int, aloft: int) -> Field:
    """Every top-left cell from which a figure could see the body. For a large or a flying one, heights are left out."""
    if board.heights and (size > 1 or aloft):
        variants = board.workings.variants
        board = variants.get("flat") or variants.setdefault("flat", replace(board, heights=()))
    seen = union(board, (field_of_view(board, cell, body) for cell in body.cells))
    wide = [reduce(or_, (row >> dx for dx in range(size))) for row in seen]
    return tuple(reduce(or_, wide[y : y + size]) for y in range(board.height))
