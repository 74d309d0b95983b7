"""Finding the way to an enemy, through doors, or into the unknown."""

from collections.abc import Sequence, Set
from random import Random

from msgspec.structs import replace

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
        opened = replace(board, rows=tuple(row.replace(DOOR, OPEN_DOOR) for row in board.rows), edges=edges)
        variants["doors open"] = opened
    return variants["doors open"]


def _wanted(board: Board, me: Figure, goals: list[Figure]) -> set[Cell]:
    """Top-left cells from which the figure would touch one of them; or with none in sight, unseen ground."""
    marks = [cell for goal in goals for cell in goal.cells]
    marks = marks or [
        (x, y) for y, row in enumerate(board.rows) if UNSEEN in row for x, kind in enumerate(row) if kind == UNSEEN
    ]
    touching: set[Cell] = set()
    for cell in marks:
        touching.update(
            near
            for near in around(cell)
            if near not in touching and board.terrain(near) != UNSEEN and in_contact(board, near, cell)
        )
    return {(x - dx, y - dy) for x, y in touching for dx in range(me.size) for dy in range(me.size)}


def way_in(
    fight: Fight, me: Figure, friends: Sequence[Figure] = (), shunned: Set[Cell] = frozenset()
) -> tuple[Cell, ...] | None:
    """The cheapest path to a wanted cell, as if every door were open; failing that, to the cell nearest an enemy.

    Heroes who have seen everything and find nobody search it again. Others wait for them, and get None.
    The way leads to `friends` if any are given, and round the `shunned` cells if it can.
    """
    board, enemies = _doors_open(fight.board), fight.enemies(me)
    goals = list(friends) or enemies
    if not goals and not me.hero:
        return None
    wanted, gait = _wanted(board, me, goals), Gait(me.size, fight.rules.diagonals)
    if me.at in wanted:
        return ()
    free = wanted - blocked_by(me, fight.present)
    routes = search(board, me.at, gait, blocked_by(me, enemies) | shunned, until=free or wanted)
    last = next(reversed(routes.lengths))
    if last not in wanted and shunned:
        return way_in(fight, me, friends)
    if last not in wanted and goals:
        last = min(routes.lengths, key=lambda cell: min(distance(cell, goal.at, "euclid") for goal in goals))
    elif last not in wanted:
        last = Random(f"{me.name} {fight.round // SEARCH_ROUNDS}").choice(sorted(routes.lengths))
    return routes.path(last)
