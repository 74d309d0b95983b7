"""Finding the way to an enemy, through doors, or into the unknown."""

from engine import walking
from engine.board.cells import Cell, around, distance
from engine.board.grid import DOOR, OPEN_DOOR, UNSEEN, Board
from engine.board.paths import Gait, search
from engine.board.sight import in_contact
from engine.figure import Figure
from engine.state import Fight


def _doors_open(board: Board) -> Board:
    if "doors open" not in board.variants:
        edges = {name: OPEN_DOOR if kind == DOOR else kind for name, kind in board.edges.items()}
        opened = Board(tuple(row.replace(DOOR, OPEN_DOOR) for row in board.rows), edges)
        board.variants["doors open"] = Board(board.rows, board.edges) if opened == board else opened
    return board.variants["doors open"]


def _wanted(fight: Fight, board: Board, me: Figure) -> set[Cell]:
    """Top-left cells from which the figure would touch an enemy; or with none in sight, unseen ground."""
    marks = [cell for enemy in fight.enemies(me) for cell in enemy.cells]
    marks = marks or [
        (x, y) for y, row in enumerate(board.rows) if UNSEEN in row for x, kind in enumerate(row) if kind == UNSEEN
    ]
    touching = {
        near
        for cell in marks
        for near in around(cell)
        if board.terrain(near) != UNSEEN and in_contact(board, near, cell)
    }
    return {(x - dx, y - dy) for x, y in touching for dx in range(me.size) for dy in range(me.size)}


def way_in(fight: Fight, me: Figure) -> tuple[Cell, ...]:
    """The cheapest path to a wanted cell, as if every door were open. Failing that, to the cell nearest one."""
    board = _doors_open(fight.board)
    wanted, gait = _wanted(fight, board, me), Gait(me.size, fight.rules.diagonals)
    if not wanted or me.at in wanted:
        return ()
    free = wanted - walking.blocked_by(me, fight.present)
    routes = search(board, me.at, gait, walking.blocked_by(me, fight.enemies(me)), until=free or wanted)
    last = next(reversed(routes.lengths))
    if last not in wanted and (enemies := fight.enemies(me)):
        last = min(routes.lengths, key=lambda cell: min(distance(cell, enemy.at, "euclid") for enemy in enemies))
    return routes.path(last) if last in wanted or enemies else ()
