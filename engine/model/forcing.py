"""E5: where a push, a pull, a slide or a step takes a figure."""

from typing import NamedTuple

from engine.base import limits
from engine.grid.cells import UNIT, Cell, whole_cells
from engine.grid.paths import Gait, Routes, search, step_length
from engine.model.actions import Cause
from engine.model.figure import Figure
from engine.model.space import blocked_by, overlapping
from engine.model.state import Fight


class Course(NamedTuple):
    path: tuple[Cell, ...] = ()
    """The cells entered, in order."""
    left: int = 0
    """The cells left over when something stopped it."""
    into: str = ""
    """The figure that stopped it, if it was one."""


def burst_centre(cause: Cause) -> Cell | None:
    return cause.aim if cause.area and cause.area.shape == "burst" else None


def _offset(at: Cell, size: int, source: Cell, width: int) -> Cell:
    """M9: from the nearest cell of the source to the nearest cell of the figure."""
    x, y = (max(0, at[i] - source[i] - width + 1) - max(0, source[i] - at[i] - size + 1) for i in (0, 1))
    return x, y


def _direction(offset: Cell) -> Cell:
    """The nearest of the eight. A part counts when it is more than tan 22.5°, or about 0.414, of the larger."""
    most = max(map(abs, offset))
    x, y = ((1 if part > 0 else -1) if (abs(part) + most) ** 2 > 2 * most**2 else 0 for part in offset)
    return x, y


def _stop(fight: Fight, figure: Figure, path: list[Cell], to: Cell, left: int) -> Course | None:
    """The whole course, if the next step can't be made."""
    if step_length(fight.board, path[-1] if path else figure.at, to, Gait(figure.size)) is None:
        return Course(tuple(path), left)
    if others := overlapping(fight, figure, to):
        return Course(tuple(path), left, min(others, key=lambda other: other.hidden).id)
    return None


def pushed(fight: Fight, figure: Figure, cause: Cause, cells: int) -> Course:
    """One that stands on the centre of a burst is pushed away from the user."""
    user, centre, at = fight.figures[cause.user], burst_centre(cause), figure.at
    away = _offset(at, figure.size, centre, 1) if centre else (0, 0)
    dx, dy = _direction(away if any(away) else _offset(at, figure.size, user.at, user.size))
    path: list[Cell] = []
    while (dx or dy) and len(path) < cells:
        at = at[0] + dx, at[1] + dy
        if stopped := _stop(fight, figure, path, at, cells - len(path)):
            return stopped
        path.append(at)
    return Course(tuple(path))


def pulled(fight: Fight, figure: Figure, cause: Cause, cells: int) -> Course:
    """It ends next to the user, or on the centre of a burst. It turns only where it would otherwise pass them by."""
    user, centre = fight.figures[cause.user], burst_centre(cause)
    source, width, near = (centre, 1, 0) if centre else (user.at, user.size, 1)

    def apart(at: Cell) -> int:
        return max(map(abs, _offset(at, figure.size, source, width)))

    path: list[Cell] = []
    at, (dx, dy) = figure.at, (0, 0)
    while len(path) < cells and apart(at) > near:
        if apart((at[0] - dx, at[1] - dy)) >= apart(at):
            dx, dy = _direction(_offset(at, figure.size, source, width))
        at = at[0] - dx, at[1] - dy
        if stopped := _stop(fight, figure, path, at, cells - len(path)):
            return Course(stopped.path) if stopped.into == user.id else stopped
        path.append(at)
    return Course(tuple(path))


def ways(fight: Fight, figure: Figure, cells: int, willing: bool) -> Routes:
    """Where a slide or a step can end, nearest first. Only one who is `willing` passes those who aren't its enemies."""
    others = [each for each in fight.figures.values() if each.active and each.id != figure.id]
    barring = [each for each in others if not willing or each.opposes(figure)]
    cells, diagonals = min(cells, limits.AREA), fight.rules.diagonals
    gait = Gait(figure.size, diagonals, carried=True)
    routes = search(fight.board, figure.at, gait, blocked_by(figure, barring), (cells + 1) * UNIT)
    taken = blocked_by(figure, others) | {figure.at}
    ends = {to: far for to, far in routes.lengths.items() if to not in taken and whole_cells(far, diagonals) <= cells}
    return Routes(ends, routes.previous)


def along(fight: Fight, figure: Figure, path: tuple[Cell, ...], willing: bool) -> Course:
    """As much of a chosen way as is really open. Nobody is hurt by what the chooser couldn't see."""
    at, free = figure.at, 0
    for number, cell in enumerate(path, 1):
        if step_length(fight.board, at, cell, Gait(figure.size)) is None:
            break
        others = overlapping(fight, figure, cell)
        if barring := [each for each in others if not willing or each.opposes(figure) or number == len(path)]:
            return Course(path[:free], into=barring[0].id)
        at, free = cell, free if others else number
    return Course(path[:free])
