"""Which parts of a map can be walked between, once every door is open."""

from engine.grid.board import DOOR, SECRET_DOOR, WALKABLE, WALL, WINDOW, Board
from engine.grid.cells import Cell
from engine.grid.sight import ways_round

PASSABLE = WALKABLE | {DOOR, SECRET_DOOR}
_FIXED = frozenset((WALL, WINDOW))


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)


def ways_on(board: Board, cell: Cell) -> list[Cell]:
    """The cells one straight step away."""
    return [to for to in beside(cell) if board.terrain(to) in PASSABLE and board.between.get((cell, to)) not in _FIXED]


def region(board: Board, start: Cell) -> set[Cell]:
    found, queue = {start}, [start]
    while queue:
        x, y = cell = queue.pop()
        onward = ways_on(board, cell)
        if len(onward) < 4:
            corners = ((x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1))
            onward += [
                to for to in corners if board.terrain(to) in PASSABLE and ways_round(board, cell, to, _FIXED) == 2
            ]
        for to in (*onward, *board.flights.get(cell, ())):
            if to not in found:
                found.add(to)
                queue.append(to)
    return found


def regions(board: Board) -> list[set[Cell]]:
    found: list[set[Cell]] = []
    seen: set[Cell] = set()
    for y, row in enumerate(board.rows):
        for x, kind in enumerate(row):
            if kind in WALKABLE and (x, y) not in seen:
                found.append(region(board, (x, y)))
                seen |= found[-1]
    return found
