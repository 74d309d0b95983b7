"""Where a figure can step, and the cheapest way there (M4, M5, M9)."""

from collections.abc import Collection
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from engine.base import limits
from engine.grid.board import SOLID, WALKABLE, Board
from engine.grid.cells import DIAGONAL, UNIT, Cell, around, footprint
from engine.grid.sight import ways_round


class Gait(NamedTuple):
    """How a figure moves."""

    size: int = 1
    diagonals: str = "equal"
    crawling: bool = False
    carried: bool = False
    """E5: by an effect, which no ground slows."""

    def length(self, diagonal: bool, difficult: bool) -> int:
        """M2, G11: difficult ground and crawling each add one cell to a step."""
        return (DIAGONAL[self.diagonals] if diagonal else UNIT) + UNIT * (
            0 if self.carried else difficult + self.crawling
        )


class Routes(NamedTuple):
    """Every cell that a search reached, with the length of the way there and the cell before it."""

    lengths: dict[Cell, int]
    previous: dict[Cell, Cell]

    def path(self, goal: Cell) -> tuple[Cell, ...]:
        """The cells entered, in order."""
        cells = []
        while goal in self.previous:
            cells.append(goal)
            goal = self.previous[goal]
        return tuple(reversed(cells))


def fits(board: Board, at: Cell, size: int) -> bool:
    """M9: all of the figure is on ground it can stand on, and no wall runs through it."""
    if size == 1:
        return board.terrain(at) in WALKABLE
    (left, top), right, bottom = at, at[0] + size - 1, at[1] + size - 1
    if not (board.holds(at) and board.holds((right, bottom))):
        return False
    if not WALKABLE.issuperset("".join([row[left : right + 1] for row in board.rows[top : bottom + 1]])):
        return False
    between = board.between
    return not between or not any(
        (x < right and between.get(((x, y), (x + 1, y))) in SOLID)
        or (y < bottom and between.get(((x, y), (x, y + 1))) in SOLID)
        for x, y in footprint(at, size)
    )


@cache
def _stride(size: int, dx: int, dy: int) -> tuple[list[Cell], list[Cell]]:
    """Counted from a figure's corner: the cells that step off its old ground, and those of them not on its new.

    Only the second kind can meet a wall when the figure fits at both ends.
    """
    here, there = footprint((0, 0), size), footprint((dx, dy), size)
    leading = [a for a, b in zip(here, there, strict=True) if b not in here]
    return leading, [cell for cell in leading if cell not in there]


def _passes(board: Board, a: Cell, b: Cell) -> bool:
    if a[0] != b[0] and a[1] != b[1]:
        return ways_round(board, a, b, SOLID) == 2
    return board.between.get((a, b)) not in SOLID


def exits(board: Board, at: Cell, size: int) -> tuple[tuple[Cell, bool, bool], ...]:
    """The steps that the ground allows: where to, whether diagonal, whether onto difficult ground."""
    if (known := board.workings.exits.get((at, size))) is None:
        (left, top), found = at, []
        wedged = () if fits(board, at, size) else footprint((0, 0), size)
        for to in around(at):
            leading, exposed = _stride(size, to[0] - left, to[1] - top)
            if fits(board, to, size) and all(
                _passes(board, (left + x, top + y), (to[0] + x, to[1] + y)) for x, y in wedged or exposed
            ):
                difficult = any(board.difficult((to[0] + x, to[1] + y)) for x, y in leading)
                found.append((to, to[0] != at[0] and to[1] != at[1], difficult))
        known = board.workings.exits[at, size] = tuple(found)
    return known


def step_length(board: Board, at: Cell, to: Cell, gait: Gait) -> int | None:
    """The length of one step, or None if the ground forbids it."""
    steps = exits(board, at, gait.size)
    return next((gait.length(diagonal, hard) for cell, diagonal, hard in steps if cell == to), None)


def search(
    board: Board,
    start: Cell,
    gait: Gait,
    blocked: Collection[Cell] = (),
    limit: int | None = None,
    goal: Cell | None = None,
    until: Collection[Cell] = (),
) -> Routes:
    """M5: cheapest first, then fewest steps, then straightest. `blocked` holds top-left cells.

    With a goal this is A*, and stops there or at a limit of work. It also stops at the first cell of `until`.
    """
    lengths: dict[Cell, int] = {}
    previous: dict[Cell, Cell] = {}
    costs = [[gait.length(diagonal, hard) for hard in (False, True)] for diagonal in (False, True)]
    queue = [(0, 0, 0, 0, 0, start, start)]
    most = limits.CELLS_SEARCHED // gait.size if goal else board.width * board.height
    while queue and len(lengths) < most:
        _, _, bends, length, steps, cell, before = heappop(queue)
        if cell in lengths:
            continue
        lengths[cell] = length
        if cell != start:
            previous[cell] = before
        if cell == goal or cell in until:
            break
        for to, diagonal, hard in exits(board, cell, gait.size):
            further = length + costs[diagonal][hard]
            if to in lengths or to in blocked:
                continue
            dx, dy = (abs(goal[0] - to[0]), abs(goal[1] - to[1])) if goal else (0, 0)
            least = further + abs(dx - dy) * costs[0][0] + min(dx, dy) * costs[1][0]
            if limit is None or least <= limit:
                heappush(queue, (least, steps + 1 + max(dx, dy), bends + diagonal, further, steps + 1, to, cell))
    return Routes(lengths, previous)
