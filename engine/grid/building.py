"""Changing a board as a whole, so that its heights, stairs, locks and lamps stay where they belong."""

from msgspec.structs import replace

from engine.grid.board import WALL, Board
from engine.grid.cells import Cell, parse_cell
from engine.grid.doors import closed_door, door_name, parse_door
from engine.grid.regions import PASSABLE


def tidied(board: Board) -> Board:
    """Without the stairs that have lost their floor, the locks that have lost their door, and lamps off the map."""
    stairs = tuple(ends for ends in board.stairs if all(board.terrain(end) in PASSABLE for end in ends))
    locked = tuple(name for name in board.locked if closed_door(board, parse_door(name)))
    lamps = {name: radius for name, radius in board.lamps.items() if board.holds(parse_cell(name))}
    if (stairs, locked, lamps) == (board.stairs, board.locked, board.lamps):
        return board
    return replace(board, stairs=stairs, locked=locked, lamps=lamps)


def _framed(rows: tuple[str, ...], width: int, height: int, filler: str) -> tuple[str, ...]:
    return (*(row[:width].ljust(width, filler) for row in rows[:height]), *[filler * width] * (height - len(rows)))


def resized(board: Board, width: int, height: int, filler: str) -> Board:
    """It grows or shrinks at the right and the bottom. What is added lies at height 0."""
    heights = _framed(board.heights, width, height, "0")
    heights = heights if "".join(heights).strip("0") else ()
    cut = replace(board, rows=_framed(board.rows, width, height, filler), heights=heights, rough=(), smoke=())
    return tidied(cut.edged({pair: None for pair in board.between if not all(map(cut.holds, pair))}))


def shifted(cell: Cell, by: Cell) -> Cell:
    return cell[0] + by[0], cell[1] + by[1]


def shifted_name(name: str, by: Cell) -> str:
    """Of a cell or an edge."""
    return door_name(tuple(shifted(cell, by) for cell in parse_door(name)))


def with_floor(board: Board, floor: Board, corner: Cell) -> Board:
    """The board with another laid on it. It grows to hold that, and is solid between the two."""
    left, top = corner
    whole = resized(board, max(board.width, left + floor.width), max(board.height, top + floor.height), WALL)
    cells = [(x, y) for y in range(floor.height) for x in range(floor.width)]
    whole = whole.painted({shifted(cell, corner): floor.terrain(cell) for cell in cells})
    return replace(
        whole.raised({shifted(cell, corner): floor.ground(cell) for cell in cells if floor.heights}),
        edges=whole.edges | {shifted_name(name, corner): kind for name, kind in floor.edges.items()},
        rough=board.rough,
        smoke=board.smoke,
        stairs=(*whole.stairs, *((shifted(a, corner), shifted(b, corner)) for a, b in floor.stairs)),
        locked=tuple(sorted((*whole.locked, *(shifted_name(name, corner) for name in floor.locked)))),
        lamps=whole.lamps | {shifted_name(name, corner): radius for name, radius in floor.lamps.items()},
    )
