"""E5, V6: where a push, a pull, a slide or a step takes a figure."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.base import limits
from engine.grid import shoves
from engine.grid.board import SOLID, UNSEEN, Board
from engine.grid.bodies import Body, rise
from engine.grid.cells import UNIT, Cell, footprint, whole_cells
from engine.grid.paths import CLIMB, Gait, Routes, fits, search, step_length
from engine.model.actions import Cause
from engine.model.figure import Figure
from engine.model.space import barred_by, blocked_by, clearance, overlapping, passes_by, spot
from engine.model.state import Fight


class Course(NamedTuple):
    path: tuple[Cell, ...] = ()
    """The cells entered, in order."""
    left: int = 0
    """The cells left over when something stopped it."""
    into: str = ""
    """The figure that stopped it, if it was one."""
    fall: int = 0
    """V6: the drop that ended it."""
    blind: bool = False
    """Whether it goes on into ground that is unseen, in a player's fight. Nothing can be said of the rest."""


def burst_centre(cause: Cause) -> Cell | None:
    return cause.aim if cause.area and cause.area.shape == "burst" else None


def _gait(fight: Fight, figure: Figure, willing: bool) -> Gait:
    return Gait(figure.size, fight.rules.diagonals, False, True, figure.climbs, figure.aloft, not willing)


def _drop(fight: Fight, figure: Figure, at: Cell, to: Cell) -> int:
    drop = 0 if figure.aloft else fight.board.ground(at, figure.size) - fight.board.ground(to, figure.size)
    return drop if drop >= CLIMB else 0


def _unseen(board: Board, to: Cell, size: int) -> bool:
    """Whether nothing that is known of these cells is solid, and something isn't known."""
    kinds = {board.terrain(cell) for cell in footprint(to, size)}
    return UNSEEN in kinds and kinds.isdisjoint(SOLID - {UNSEEN})


def _followed(fight: Fight, figure: Figure, way: Iterable[Cell], cells: int, willing: bool = False) -> Course:
    """As far as the way is open. What it passes over or under, it doesn't stay at."""
    board, gait, at = fight.board, _gait(fight, figure, willing), figure.at
    path: list[Cell] = []
    free = 0
    for to in islice(way, cells):
        if step_length(board, at, to, gait) is None:
            if fight.veiled and not board.between.get((at, to)) and _unseen(board, to, figure.size):
                return Course(tuple(path[:free]), blind=True)
            return Course(tuple(path[:free]), cells - len(path))
        others, drop = overlapping(fight, figure, to), 0 if willing else _drop(fight, figure, at, to)
        met = [each for each in others if drop or not passes_by(board, figure, to, each)]
        if barring := [each for each in met if not willing or each.opposes(figure) or len(path) + 1 == cells]:
            return Course(tuple(path[:free]), cells - len(path), min(barring, key=lambda other: other.hidden).id)
        path.append(at := to)
        if drop:
            return Course(tuple(path), fall=drop)
        if not others and fits(board, to, figure.size):
            free = len(path)
    return Course(tuple(path[:free]))


def pushed(fight: Fight, figure: Figure, cause: Cause, cells: int) -> Course:
    """One that stands on the centre of a burst is pushed away from the user."""
    user, centre = fight.figures[cause.user].body(fight.board), burst_centre(cause)
    way = shoves.away_from(figure.body(fight.board), *([Body(centre), user] if centre else [user]))
    return _followed(fight, figure, way, cells)


def pulled(fight: Fight, figure: Figure, cause: Cause, cells: int) -> Course:
    """It ends next to the user, or on the centre of a burst."""
    user, centre = fight.figures[cause.user], burst_centre(cause)
    source, near = (Body(centre), 0) if centre else (user.body(fight.board), 1)
    course = _followed(fight, figure, shoves.toward(figure.body(fight.board), source, near), cells)
    return Course(course.path) if course.into == user.id else course


def pull_rise(fight: Fight, figure: Figure, cause: Cause, cells: int) -> int:
    """V6: how far up, or below 0 down, a vertical pull takes it: toward the level of the user or the burst's centre."""
    board, centre = fight.board, burst_centre(cause)
    body, source = figure.body(board), spot(fight, centre) if centre else fight.figures[cause.user].body(board)
    return max(-cells, min(cells, source.low - body.low)) if rise(body, source) else 0


def lifted(fight: Fight, figure: Figure, cells: int) -> Figure:
    """As it would be in the air, so much higher. Less than 1 leaves it as it is."""
    return replace(figure, aloft=min(figure.height(fight.board) + cells, limits.NUMBER)) if cells > 0 else figure


def fall_along(fight: Fight, figure: Figure, path: tuple[Cell, ...]) -> int:
    """V6: the fall that would hurt it, if it were forced this way: over a drop, or out of the air."""
    course = along(fight, figure, path, False)
    if not figure.aloft or figure.can_fly:
        return course.fall
    drop = clearance(fight, replace(figure, at=course.path[-1]) if course.path else figure)
    return drop if drop >= CLIMB else 0


def brinks(fight: Fight, figure: Figure, cells: int) -> list[Course]:
    """The pushes of this length, from any side, that would end in a fall."""
    courses = (_followed(fight, figure, way, cells) for way in shoves.all_ways(figure.body(fight.board)))
    return [course for course in courses if course.fall]


def ways(fight: Fight, figure: Figure, cells: int, willing: bool) -> Routes:
    """Where a slide or a step can end, nearest first. Only one who is `willing` passes those who aren't its enemies."""
    others = [each for each in fight.figures.values() if each.active and each.id != figure.id]
    board, cells, diagonals = fight.board, min(cells, limits.AREA), fight.rules.diagonals
    barred = barred_by(board, figure, [each for each in others if not willing or each.opposes(figure)])
    routes = search(board, figure.at, _gait(fight, figure, willing), barred, (cells + 1) * UNIT)
    taken = blocked_by(figure, others) | {figure.at}
    ends = {to: far for to, far in routes.lengths.items() if to not in taken and whole_cells(far, diagonals) <= cells}
    return Routes({to: far for to, far in ends.items() if fits(board, to, figure.size)}, routes.previous)


def along(fight: Fight, figure: Figure, path: tuple[Cell, ...], willing: bool) -> Course:
    """As much of a chosen way as is really open. Nobody is hurt by what the chooser couldn't see."""
    return _followed(fight, figure, path, len(path), willing)._replace(left=0)
