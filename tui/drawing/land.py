"""What there is at each cell of a map, as far as its picture depends on that."""

from engine.grid import (
    DIFFICULT,
    DOOR,
    FLOOR,
    OPEN_DOOR,
    SECRET_DOOR,
    UNSEEN,
    WALL,
    Board,
    Cell,
    Field,
    Glow,
    cell_name,
    door_name,
    holds,
)
from tui.text.values import Value

HEADINGS = "↖↑↗←•→↙↓↘"
SOLID = (WALL, SECRET_DOOR)
DOORS = (DOOR, OPEN_DOOR)
BLIND = (*SOLID, UNSEEN)
"""What shows no height."""
LEVEL = (0, 0, 0)


def heading(start: Cell, end: Cell) -> str:
    across, down = ((to > at) - (to < at) for at, to in zip(start, end, strict=True))
    return HEADINGS[3 * down + across + 4]


class Ground(Value, frozen=True):
    """A cell and its surroundings. A cell draws its west and south edges."""

    terrain: str
    odd: bool = False
    remembered: bool = False
    """Under fog, it is out of sight now."""
    smoke: bool = False
    walled_south: bool = False
    """For a door, whether its wall runs north and south."""
    west: str = ""
    south: str = ""
    post: bool = False
    """Whether others' edges meet at its south-west corner."""
    height: int = 0
    drops: tuple[int, ...] = LEVEL
    """To the east, south and west: 1 for a step down and 2 for a climb. To the south, a rise is below 0."""
    numbered: bool = False
    """Whether it is at an edge of raised ground, or in its first corner."""
    light: str = ""
    """Nothing where the whole map is bright."""
    lamp: bool = False
    stairs: str = ""
    """The heading and the name of the cell that they lead to."""
    locks: tuple[str, ...] = ()
    """Which of its doors are locked: terrain, west or south."""


class Land:
    def __init__(self, board: Board, lit: Field | None = None, light: Glow | None = None) -> None:
        self.board, self.lit, self.light = board, lit, light
        self._smoke = frozenset(board.smoke)
        self.plain = not (light or board.heights or board.lamps or board.stairs or board.locked)

    def at(self, cell: Cell) -> Ground:
        board = self.board
        (x, y), terrain, between = cell, board.terrain(cell), board.between
        if board.rough and terrain == FLOOR and board.difficult(cell):
            terrain = DIFFICULT
        west, south, corner = (x - 1, y), (x, y + 1), (x - 1, y + 1)
        edges = between.get((cell, west), ""), between.get((cell, south), "")
        post = (west, corner) in between and (south, corner) in between
        remembered, walled = bool(self.lit and not holds(self.lit, cell)), board.terrain(south) in SOLID
        if terrain in DOORS:
            walled = self._framed((x, y - 1), south) > self._framed(west, (x + 1, y))
        ground = Ground(terrain, (x + y) % 2 == 1, remembered, cell in self._smoke, walled, *edges, post)
        return ground if self.plain or terrain == UNSEEN else self._furnished(ground, cell)

    def _framed(self, *sides: Cell) -> int:
        return sum(self.board.terrain(side) in (*SOLID, *DOORS) for side in sides)

    def tone(self, cell: Cell) -> tuple[int, str]:
        """Its height, and its light if it is in sight."""
        shows = not self.lit or holds(self.lit, cell)
        return self.board.ground(cell), self.light.level(cell) if self.light and shows else ""

    def _furnished(self, ground: Ground, cell: Cell) -> Ground:
        board, (x, y) = self.board, cell
        if board.locked:
            doors = {"terrain": (cell,), "west": (cell, (x - 1, y)), "south": (cell, (x, y + 1))}
            locks = (side for side, door in doors.items() if getattr(ground, side) and door_name(door) in board.locked)
            ground = ground._replace(locks=tuple(locks))
        if ground.terrain in SOLID:
            return ground
        (height, light), ends = self.tone(cell), board.flights.get(cell)
        north, east, south, west = (self._drop(height, to) for to in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)))
        cornered = board.terrain((x, y - 1)) in BLIND and board.terrain((x - 1, y)) in BLIND
        return ground._replace(
            height=height,
            drops=(max(0, east), south, max(0, west)),
            numbered=height > 0 and (cornered or max(north, east, south, west) > 0),
            light=light,
            lamp=cell_name(cell) in board.lamps,
            stairs="" if not ends else "?" if ends[0] == cell else heading(cell, ends[0]) + cell_name(ends[0]),
        )

    def _drop(self, height: int, to: Cell) -> int:
        return 0 if self.board.terrain(to) in BLIND else max(-2, min(2, height - self.board.ground(to)))
