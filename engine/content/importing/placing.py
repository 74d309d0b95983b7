"""Finding floor for everyone."""

from collections.abc import Sequence
from functools import cache
from math import isqrt

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, msg
from engine.base.refusal import Refusal
from engine.base.text import some
from engine.content.importing.pieces import Recruit
from engine.grid.board import FLOOR, WALKABLE, Board
from engine.grid.cells import UNIT, Cell, cell_name
from engine.grid.paths import Gait, search
from engine.grid.regions import regions
from engine.model.figure import Figure, Side
from engine.model.space import bad_ground, nearest_room, no_room
from engine.model.state import Fight

BLANK = (20, 12)
MARGIN = 2
_ACROSS = {"heroes": 0.25, "neutral": 0.5, "foes": 0.75}


def blank_board(recruits: Sequence[Recruit]) -> Board:
    """Open floor that holds every cell named, with room to move."""
    least = isqrt(4 * sum(figure.size**2 for figure, _ in recruits))
    width, height = (
        min(limits.MAP_SIDE, max(BLANK[i], least, *(each.at[i] + each.size + MARGIN for each, _ in recruits)))
        for i in (0, 1)
    )
    return Board((FLOOR * width,) * height)


def place(fight: Fight, recruits: Sequence[Recruit], entrance: Cell | None, report: list[Message]) -> Fight:
    """Those whose own cell is free stand first, so that nobody who is moved takes it."""
    board, everyone = fight.board, [*(Recruit(figure) for figure in fight.figures.values()), *recruits]
    placed = replace(fight, figures={})
    for figure, named in everyone:
        obstacle = bad_ground if figure.id in fight.figures else no_room
        if named and not obstacle(placed, figure, figure.at):
            placed.figures[figure.id] = figure

    @cache
    def arena() -> set[Cell]:
        """Where most stand already, or else the area of the entrance, or else the largest."""
        held = {each.at for each in placed.figures.values()}
        return max(regions(board), key=lambda area: (len(area & held), entrance in area, len(area)), default={(0, 0)})

    @cache
    def floor_near(cell: Cell) -> Cell:
        if board.terrain(cell) in WALKABLE:
            return cell
        floor = (each for each in sorted(arena(), key=lambda each: each[::-1]) if board.terrain(each) in WALKABLE)
        return min(floor, key=lambda each: (each[0] - cell[0]) ** 2 + (each[1] - cell[1]) ** 2, default=cell)

    @cache
    def camp(side: Side) -> Cell:
        ally = next((each.at for each in placed.figures.values() if each.side == side), None)
        return ally or (entrance if side == "heroes" else None) or floor_near(_camp(arena(), side))

    @cache
    def outwards(cell: Cell, reach: int) -> list[Cell]:
        return list(search(board, cell, Gait(diagonals="euclid"), limit=reach * UNIT).lengths)

    def room(figure: Figure, near: Cell) -> Cell | None:
        """As `nearest_room`, but a crowd shares one search."""
        held = {each.at for each in placed.figures.values() if each.active}
        cells = (cell for reach in (4, 16) for cell in outwards(near, reach) if cell not in held)
        free = (cell for cell in cells if not no_room(placed, figure, cell))
        return next(free, None) or nearest_room(placed, figure, near)

    moved, put = list[Message](), list[Message]()
    for figure, named in everyone:
        if figure.id not in placed.figures:
            at = room(figure, floor_near(figure.at) if named else camp(figure.side))
            if at is None:
                raise Refusal(
                    "The map has no free floor left for {who}. Use a larger map or fewer figures.", who=figure
                )
            placed.figures[figure.id] = replace(figure, at=at, unhurt=figure.unhurt and replace(figure.unhurt, at=at))
            if named:
                moved.append(msg("{who} from {old} to {new}", who=figure, old=cell_name(figure.at), new=cell_name(at)))
            else:
                put.append(msg("{who} to {new}", who=figure, new=cell_name(at)))
    if moved:
        report.append(msg("Moved to the nearest free floor: {moves}.", moves=some(moved, 20)))
    if put:
        report.append(msg("Guessed a place for those with none: {moves}.", moves=some(put, 20)))
    return replace(fight, figures={figure.id: placed.figures[figure.id] for figure, _ in everyone})


def way_in(board: Board) -> Cell | None:
    """Where heroes would start if this board were all."""
    return _camp(max(areas, key=len), "heroes") if (areas := list(regions(board))) else None


def _camp(arena: set[Cell], side: Side) -> Cell:
    """Heroes to the left and foes to the right."""
    area = sorted(arena)
    x, y = area[int(len(area) * _ACROSS[side])][0], sum(cell[1] for cell in area) / len(area)
    return min(area, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
