"""Finding the way to an enemy, through doors, or into the unknown."""

from collections.abc import Sequence, Set
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.grid import rough
from engine.grid.board import DOOR, OPEN_DOOR, UNSEEN, Board
from engine.grid.bodies import Body, apart, corners_over
from engine.grid.cells import UNIT, Cell, around, distance
from engine.grid.doors import parse_door
from engine.grid.paths import Gait, Routes, fits, search
from engine.grid.sight import in_contact
from engine.model.figure import Figure
from engine.model.space import barred_by, blocked_by
from engine.model.state import Fight

SEARCH_ROUNDS = 4
"""For so long a search keeps to one goal."""
NO_WAY = 1000
"""In cells, what it counts for that a way doesn't arrive."""


class Way(Struct, frozen=True):
    path: tuple[Cell, ...] = ()
    cells: float = 0
    arrives: bool = True


def _doors_open(board: Board) -> Board:
    """But for those that are known to be locked."""
    variants = board.workings.variants
    if "doors open" not in variants:
        edges = {
            name: OPEN_DOOR if kind == DOOR and name not in board.locked else kind for name, kind in board.edges.items()
        }
        cells = [door[0] for door in map(parse_door, board.locked) if len(door) == 1]
        shut = {cell: board.terrain(cell) for cell in cells}
        opened = replace(board, rows=tuple(row.replace(DOOR, OPEN_DOOR) for row in board.rows), edges=edges)
        variants["doors open"] = opened.painted(shut)
    return variants["doors open"]


def _wanted(board: Board, me: Figure, goals: Sequence[Figure]) -> set[Cell]:
    """Top-left cells from which the figure would touch one of them; or with none in sight, unseen ground or stairs."""
    marks = [cell for goal in goals for cell in goal.cells] or rough.fringe(board, UNSEEN)
    touching = set() if goals else {a for a, b in board.stairs if a == b}
    for cell in marks:
        touching.update(
            near
            for near in around(cell)
            if near not in touching and board.terrain(near) != UNSEEN and in_contact(board, near, cell)
        )
    return corners_over(me.size, ((cell, 1) for cell in touching))


def _level_with(board: Board, me: Figure, goals: Sequence[Figure], wanted: set[Cell]) -> set[Cell]:
    """V3: those at a height from which it would reach one of them, unless there is none such."""
    if not (board.heights or me.aloft or any(goal.aloft for goal in goals)):
        return wanted
    bodies = [goal.body(board) for goal in goals]
    places = {at: Body.on(board, at, me.size, me.aloft) for at in wanted if fits(board, at, me.size)}
    level = {at for at, body in places.items() if any(apart(body, goal, "equal") <= 1 for goal in bodies)}
    return wanted if me.aloft or not level else level


def _lead(board: Board, me: Figure, goals: Sequence[Figure], routes: Routes) -> Cell | None:
    """Where a way may yet be found to those who are seen across the dark, up a height or past a lock."""
    if not (board.heights or board.stairs or board.locked or board.light == "dark"):
        return None

    def promise(cell: Cell) -> float:
        beyond = 0 if cell in board.flights else min(distance(cell, goal.at, "euclid") for goal in goals)
        return routes.lengths[cell] / UNIT + 2 * beyond

    frontier = _wanted(board, me, ()) - {me.at}
    return min(filter(frontier.__contains__, routes.lengths), key=promise, default=None)


def best_way(
    fight: Fight, me: Figure, goals: Sequence[Figure], strides: Sequence[int], shunned: Set[Cell] = frozenset()
) -> Way:
    """The cheapest path to a wanted cell, as if every door were open; failing that, to the cell nearest a goal.

    It keeps to the first of the `strides` for its dearest climb, and goes round the `shunned` cells, if it can.
    """
    board = _doors_open(fight.board)
    wanted = _level_with(board, me, goals, _wanted(board, me, goals))
    if me.at in wanted:
        return Way()
    gait = Gait(me.size, fight.rules.diagonals, climbs=me.climbs, level=me.aloft, most=strides[0])
    free = wanted - blocked_by(me, fight.present)
    routes = search(board, me.at, gait, barred_by(board, me, fight.enemies(me)) | shunned, until=free or wanted)
    last = next(reversed(routes.lengths))
    if not (arrives := last in wanted):
        if shunned or strides[1:]:
            return best_way(fight, me, goals, strides if shunned else strides[1:])
        if goals and (lead := _lead(board, me, goals, routes)):
            last = lead
        elif goals:
            last = rough.closest(routes.lengths, (goal.at for goal in goals), "euclid")
        else:
            last = Random(f"{me.name} {fight.round // SEARCH_ROUNDS}").choice(sorted(routes.lengths))
    return Way(routes.path(last), routes.lengths[last] / UNIT, arrives)


def way_in(
    fight: Fight, me: Figure, strides: Sequence[int], friends: Sequence[Figure], shunned: Set[Cell]
) -> tuple[Cell, ...] | None:
    """To the `friends` if any are given, or else to an enemy, or else into the unknown.

    Heroes who have seen everything and find nobody search it again. Others wait for them, and get None.
    """
    goals = friends or fight.enemies(me)
    return best_way(fight, me, goals, strides, shunned).path if goals or me.hero else None
