"""Finding the way to an enemy, through doors, or into the unknown."""

from random import Random

from engine.grid.board import DOOR, OPEN_DOOR, UNSEEN, Board
from engine.grid.cells import Cell, around, distance
from engine.grid.paths import Gait, search
from engine.grid.sight import in_contact
from engine.model.figure import Figure
from engine.model.space import blocked_by
from engine.model.state import Fight

SEARCH_ROUNDS = 4
"""For so long a search keeps to one goal."""


def _doors_open(board: Board) -> Board:
    variants = board.workings.variants
    if "doors open" not in variants:
        edges = {name: OPEN_DOOR if kind == DOOR else kind for name, kind in board.edges.items()}
        opened = Board(tuple(row.replace(DOOR, OPEN_DOOR) for row in board.rows), edges, board.rough, board.smoke)
        variants["doors open"] = opened
    return variants["doors open"]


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


def way_in(fight: Fight, me: Figure) -> tuple[Cell, ...] | None:
    """The cheapest path to a wanted cell, as if every door were open; failing that, to the cell nearest an enemy.

    Heroes who have seen everything and find nobody search it again. Others wait for them, and get None.
    """
    board, enemies = _doors_open(fight.board), fight.enemies(me)
    if not enemies and not me.hero:
        return None
    wanted, gait = _wanted(fight, board, me), Gait(me.size, fight.rules.diagonals)
    if me.at in wanted:
        return ()
    free = wanted - blocked_by(me, fight.present)
    routes = search(board, me.at, gait, blocked_by(me, enemies), until=free or wanted)
    last = next(reversed(routes.lengths))
    if last not in wanted and enemies:
        last = min(routes.lengths, key=lambda cell: min(distance(cell, enemy.at, "euclid") for enemy in enemies))
    elif last not in wanted:
        last = Random(f"{me.name} {fight.round // SEARCH_ROUNDS}").choice(sorted(routes.lengths))
    return routes.path(last)
