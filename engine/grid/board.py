"""The ground: terrain in cells (M2), and walls, doors and windows on edges (M3)."""

import threading
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.base import limits
from engine.base.caching import Memo, cached_property
from engine.base.messages import Terms
from engine.grid.cells import Cell, edge_name, footprint, parse_cell, parse_edge

FLOOR, WALL, DIFFICULT, COVER, GOOD_COVER, DOOR, OPEN_DOOR, SECRET_DOOR = ".#~oO+/S"
WINDOW = "="
UNSEEN = "?"

Light = Literal["bright", "dim", "dark"]

TERRAIN = {
    FLOOR: "floor",
    WALL: "wall",
    DIFFICULT: "difficult ground",
    COVER: "partial cover",
    GOOD_COVER: "good cover",
    DOOR: "closed door",
    OPEN_DOOR: "open door",
    SECRET_DOOR: "secret door",
}
EDGES = {kind: TERRAIN[kind] for kind in (WALL, DOOR, OPEN_DOOR, SECRET_DOOR)} | {WINDOW: "window"}
GROUND = Terms("terrain", (*TERRAIN.values(), *EDGES.values(), "unseen ground", "off the map"))
DIRECTION = Terms("direction", ("north", "east", "south", "west"))

WALKABLE = frozenset((FLOOR, DIFFICULT, OPEN_DOOR))
OPAQUE = frozenset((WALL, DOOR, SECRET_DOOR))
SOLID = OPAQUE | {WINDOW}
"""What stops a step or a blade."""


class Workings(threading.local):
    """What has been worked out about one board. Each thread sees a set of its own, so none needs a lock."""

    def __init__(self) -> None:
        self.footings: Memo[tuple[int, int], Any] = Memo(24)
        self.floods: Memo[object, Any] = Memo(8)
        self.outlines: Memo[object, dict[Cell, None]] = Memo(64)
        self.screens: dict[bool, Any] = {}
        self.sightlines: Memo[object, Any] = Memo(2000)
        self.sightings: Memo[tuple[Cell, Cell], bool] = Memo(2000)
        self.near_cover: Memo[Cell, bool] = Memo(2000)
        self.fields: Memo[object, tuple[int, ...]] = Memo(3 * limits.FOG_EYES)
        self.glows: Memo[object, Any] = Memo(1000)
        """What each lamp lights."""
        self.variants: dict[str, Board] = {}
        """Boards derived from it, such as what players know of it."""


class Board(Struct, frozen=True, omit_defaults=True, dict=True):
    """Rows of equal length, a terrain letter a cell. Edges are keyed by name, as in `E2-F2`."""

    rows: tuple[str, ...]
    edges: dict[str, str] = {}
    rough: tuple[Cell, ...] = ()
    """E9: where a zone makes the ground difficult."""
    smoke: tuple[Cell, ...] = ()
    """E9: where a zone stops sight."""
    heights: tuple[str, ...] = ()
    """V1: a digit a cell, in rows like those of the terrain. A flat board has no rows."""
    stairs: tuple[tuple[Cell, Cell], ...] = ()
    """V8: the two ends of each flight."""
    locked: tuple[str, ...] = ()
    """V9: doors, by the name of their cell or edge."""
    light: Light = "bright"
    lamps: dict[str, int] = {}
    """L1: the radius of each, by the name of its cell."""

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def between(self) -> dict[tuple[Cell, Cell], str]:
        """What lies between two cells, for either order of the two."""
        pairs = {parse_edge(name): kind for name, kind in self.edges.items()}
        return pairs | {(b, a): kind for (a, b), kind in pairs.items()}

    @cached_property
    def flights(self) -> dict[Cell, tuple[Cell, ...]]:
        """V8: where the stairs on a cell lead. Under fog, those whose far end is unknown lead to their own cell."""
        ends: dict[Cell, tuple[Cell, ...]] = {}
        for a, b in self.stairs:
            ends[a], ends[b] = (*ends.get(a, ()), b), (*ends.get(b, ()), a)
        return ends

    @cached_property
    def lanterns(self) -> dict[Cell, int]:
        """The `lamps`, by cell."""
        return {parse_cell(name): radius for name, radius in self.lamps.items()}

    @cached_property
    def workings(self) -> Workings:
        return Workings()

    @cached_property
    def roughened(self) -> frozenset[Cell]:
        return frozenset(self.rough)

    @cached_property
    def murky(self) -> "Board":
        """The board for the eye, to which smoke is a wall."""
        return replace(self, rough=(), smoke=()).painted(dict.fromkeys(filter(self.holds, self.smoke), WALL))

    def difficult(self, cell: Cell) -> bool:
        return self.terrain(cell) == DIFFICULT or cell in self.roughened

    def overlaid(self, rough: Iterable[Cell], smoke: Iterable[Cell]) -> "Board":
        over = tuple(sorted(set(rough))), tuple(sorted(set(smoke)))
        return self if over == (self.rough, self.smoke) else replace(self, rough=over[0], smoke=over[1])

    def forget(self) -> None:
        """Drop all that was worked out, once the board is kept only for undo."""
        vars(self).clear()

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def terrain(self, cell: Cell) -> str:
        x, y = cell
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else WALL

    def ground(self, at: Cell, size: int = 1) -> int:
        """V1: the height of a cell, or of the highest cell under a figure of this size. Off the map it is 0."""
        if not self.heights:
            return 0
        if size > 1:
            return max(map(self.ground, footprint(at, size)))
        x, y = at
        return int(self.heights[y][x]) if 0 <= x < self.width and 0 <= y < self.height else 0

    def describe(self, cell: Cell) -> str:
        """One of the words of `GROUND`."""
        return TERRAIN.get(self.terrain(cell), "unseen ground") if self.holds(cell) else "off the map"

    def painted(self, cells: dict[Cell, str]) -> "Board":
        changed: dict[int, list[str]] = {}
        for (x, y), terrain in cells.items():
            if self.rows[y][x] != terrain:
                if y not in changed:
                    changed[y] = list(self.rows[y])
                changed[y][x] = terrain
        if not changed:
            return self
        rows = tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(self.rows))
        return replace(self, rows=rows)

    def raised(self, cells: dict[Cell, int]) -> "Board":
        """This board with these cells at these heights, from 0 to 9."""
        flat = ("0" * self.width,) * self.height
        rows = Board(self.heights or flat).painted({cell: str(height) for cell, height in cells.items()}).rows
        heights = () if rows == flat else rows
        return self if heights == self.heights else replace(self, heights=heights)

    def edged(self, edges: dict[tuple[Cell, Cell], str | None]) -> "Board":
        """This board with these edges changed; None clears one."""
        merged = self.edges | {edge_name(*pair): kind for pair, kind in edges.items()}
        kept = {name: kind for name, kind in merged.items() if kind}
        return self if kept == self.edges else replace(self, edges=kept)
