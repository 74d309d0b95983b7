"""The cells and the figures that an area takes in. `engine.grid.shapes` holds the geometry."""

from engine.base.caching import cached_property
from engine.grid import shapes
from engine.grid.bodies import Body
from engine.grid.cells import Cell
from engine.model.abilities import Area
from engine.model.figure import Figure
from engine.model.space import spot
from engine.model.state import Fight


class Spread:
    """One area, as it is aimed."""

    def __init__(self, fight: Fight, user: Figure, area: Area, aim: Cell) -> None:
        self._fight, self._user, self._area, self._aim = fight, user.body(fight.board), area, spot(fight, aim)
        self._outline = shapes.outline(fight.board, self._user, area, aim, fight.rules.diagonals)
        self._level = not (fight.board.heights or user.aloft or self._aim.low)

    def _reaches(self, body: Body) -> bool:
        board, measure = self._fight.board, self._fight.rules.diagonals
        return shapes.takes_in(board, self._user, self._area, self._aim, self._outline, body, measure)

    def holds(self, figure: Figure) -> bool:
        if self._outline.keys().isdisjoint(figure.cells):
            return False
        return (self._level and not figure.aloft) or self._reaches(figure.body(self._fight.board))

    @property
    def figures(self) -> list[Figure]:
        return [figure for figure in self._fight.figures.values() if figure.status != "dead" and self.holds(figure)]

    @cached_property
    def cells(self) -> list[Cell]:
        """Where it reaches the ground."""
        return [cell for cell in self._outline if self._level or self._reaches(Body.on(self._fight.board, cell))]


def covered(fight: Fight, user: Figure, area: Area, aim: Cell) -> list[Cell]:
    return Spread(fight, user, area, aim).cells


def caught(fight: Fight, cells: list[Cell]) -> list[Figure]:
    """Those on or over these cells, at whatever height."""
    inside = set(cells)
    return [
        figure for figure in fight.figures.values() if figure.status != "dead" and not inside.isdisjoint(figure.cells)
    ]
