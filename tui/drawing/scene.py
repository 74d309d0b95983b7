"""What the map shows, and where in its room each part goes."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.grid import Board, Cell, Field, Glow
from tui.drawing.ground import Mark
from tui.drawing.overview import Overview, Window
from tui.text.values import Value

ZOOMS = ((3, 1), (3, 2), (4, 2), (5, 2), (6, 3), (8, 4), (10, 5), (12, 6))
"""The characters across and down that a cell can take."""
MOSTLY = 0.6
"""A map of which this much shows gives up no cells for an overview."""


class Scene(Value, frozen=True):
    board: Board = Board(("#",))
    lit: Field | None = None
    cursor: Cell = (0, 0)
    marks: Callable[[Window], dict[Cell, Mark]] = lambda window: {}
    sides: Mapping[Cell, str] = {}
    """Where the figures that are up stand, for the overview."""
    describe: Callable[[Cell], str] = lambda cell: ""
    named: bool = False
    """Whether the cursor's cell is named elsewhere on the screen."""
    anchor: Cell | None = None
    """What should show along with the cursor, such as the figure that aims."""
    light: Glow | None = None
    eye: Cell | None = None
    """What the view follows in place of the cursor, while a figure walks between floors."""


class Plan(NamedTuple):
    across: int
    down: int
    columns: int
    rows: int
    """How many cells show."""
    left: int
    top: int
    """Where the first of them begins. The coordinates lie just before."""
    overview: Overview | None = None

    @property
    def right(self) -> int:
        return self.left + self.columns * self.across

    @property
    def bottom(self) -> int:
        return self.top + self.rows * self.down

    def cropped(self, height: int) -> "Plan":
        """In less height, with as little as possible moved."""
        top = max(1, min(self.top, height - self.rows * self.down))
        return self._replace(top=top, rows=max(1, min(self.rows, (height - top) // self.down)))


def gutter(board: Board) -> int:
    return len(str(board.height)) + 1


def scrolled(start: int, span: int, cursor: int, anchor: int | None) -> int:
    """Along one axis, the first cell to show. It stays until the cursor comes to the edge, or the anchor is lost."""
    margin = span > 4
    if anchor is not None and (slack := span - 1 - abs(cursor - anchor)) >= 0:
        low, margin = min(cursor, anchor), margin and slack > 1
        kept = start <= anchor < start + span and start + margin <= cursor < start + span - margin
        return start if kept else low - slack // 2
    if start + margin <= cursor < start + span - margin:
        return start
    return cursor - span // 2


def fitting_zoom(board: Board, width: int, height: int) -> int:
    """The largest at which all of the map shows, or else the smallest."""
    room = width - gutter(board)
    fits = (
        n for n, (across, down) in enumerate(ZOOMS) if across * board.width <= room and down * board.height < height
    )
    return max(fits, default=0)


def plan(board: Board, width: int, height: int, zoom: int) -> Plan:
    """Centred, with a row below for the cell's name and an overview to the right, as far as they are called for."""
    (across, down), edge, overview = ZOOMS[zoom], gutter(board), None
    room = width - edge
    columns, rows = max(1, min(board.width, room // across)), max(1, min(board.height, (height - 1) // down))
    if (share := columns * rows / (board.width * board.height)) < 1 and room >= 30 and height >= 5:
        small = Overview.within(board, min(28, max(9, room // 5)), height - 2)
        if share < MOSTLY or columns * across + small.width < room:
            overview, room = small, room - small.width - 1
            columns = max(1, min(columns, room // across))
    left, top = edge + max(0, room - columns * across) // 2, 1 + max(0, height - 2 - rows * down) // 2
    return Plan(across, down, columns, rows, left, top, overview)
