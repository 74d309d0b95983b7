"""Where a figure can step, and the cheapest way there (M4, M5, M9, V2, V6 to V8)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from engine.base import limits
from engine.base.caching import Memo
from engine.grid.board import SOLID, WALKABLE, Board
from engine.grid.cells import DIAGONAL, DIRECTIONS, UNIT, Cell, footprint
from engine.grid.footing import Footing, footing

CLIMB = 2
"""V2, V6: from this difference in height on, a step is a climb, a wall or a fall."""

# A way is weighed by one number, whose fields are its length, its steps and its diagonal steps.
_FIELD = 17
_STEP, _LENGTH, _PLACES = 1 << _FIELD, 2 * _FIELD, (1 << _FIELD) - 1
_WEIGHT = 80


class Gait(NamedTuple):
    """How a figure moves."""

    size: int = 1
    diagonals: str = "equal"
    crawling: bool = False
    carried: bool = False
    """E5: by an effect, which only a climb slows."""
    climbs: bool = False
    level: int = 0
    """V7: the height that it keeps, if it is aloft."""
    forced: bool = False
    """V6: against its will, so that it takes no stairs and makes no climb, and a fall ends its way."""
    most: int = 0
    """If any, the most cells that one step on uneven ground may cost: a climb can't be made in parts."""

    def length(self, diagonal: bool, difficult: bool) -> int:
        """M2, G11: difficult ground and crawling each add one cell to a step."""
        return (DIAGONAL[self.diagonals] if diagonal else UNIT) + UNIT * (
            0 if self.carried else difficult + self.crawling
        )

    def toil(self, rise: int) -> int:
        """V2: the cells that a change of height adds to a step."""
        if -CLIMB < rise < CLIMB:
            return rise > 0 and not self.carried
        return 0 if self.forced else abs(rise) * (1 if self.climbs else 2)


class Climb(Struct, frozen=True):
    """A step of a path that changes height, or takes stairs."""

    start: Cell
    to: Cell
    rise: int
    """Below 0 for a way down."""
    stairs: bool = False

    @property
    def steep(self) -> bool:
        return abs(self.rise) >= CLIMB and not self.stairs


class Routes(NamedTuple):
    """Every cell that a search reached, with the length of the way there and the cell before it."""

    lengths: dict[Cell, int]
    previous: dict[Cell, Cell]

    def path(self, goal: Cell) -> tuple[Cell, ...]:
        """The cells entered, in order."""
        cells = []
        while goal in self.previous:
            cells.append(goal)
            goal = self.previous[goal]
        return tuple(reversed(cells))


def fits(board: Board, at: Cell, size: int) -> bool:
    """M9: all of the figure is on ground it can stand on, and no wall runs through it."""
    if size == 1:
        return board.terrain(at) in WALKABLE
    (left, top), right, bottom = at, at[0] + size - 1, at[1] + size - 1
    if not (board.holds(at) and board.holds((right, bottom))):
        return False
    if not WALKABLE.issuperset("".join([row[left : right + 1] for row in board.rows[top : bottom + 1]])):
        return False
    between = board.between
    return not between or not any(
        (x < right and between.get(((x, y), (x + 1, y))) in SOLID)
        or (y < bottom and between.get(((x, y), (x, y + 1))) in SOLID)
        for x, y in footprint(at, size)
    )


@lru_cache(4096)
def _level_steps(gait: Gait, stride: int, ways: int, hard: int) -> tuple[tuple[int, int], ...]:
    return tuple(
        (dx * stride + dy, (gait.length(bool(dx * dy), bool(hard >> bit & 1)) << _LENGTH) + _STEP + abs(dx * dy))
        for bit, (dx, dy) in enumerate(DIRECTIONS)
        if ways >> bit & 1
    )


@lru_cache(256)
def _toils(gait: Gait) -> dict[int, int]:
    return {rise: gait.toil(rise) * UNIT << _LENGTH for rise in range(-9, 10)}


def _steps(ground: Footing, place: int, gait: Gait) -> Sequence[tuple[int, int]]:
    """Each step from a place: how far it shifts that, and its weight."""
    steps = _level_steps(gait, ground.stride, ground.ways[place], ground.hard[place])
    if not ground.uneven[place]:
        return steps
    heights, here, toils = ground.heights, ground.heights[place], _toils(gait)
    found = [(shift, weight + toils[heights[place + shift] - here]) for shift, weight in steps]
    if gait.most:
        found = [step for step in found if step[1] >> _LENGTH <= gait.most * UNIT]
    if gait.forced:
        return [step for step in found if max(_passed(ground, place, step[0])) - here < CLIMB]
    for to, hard in ground.stairs.get(place, ()):
        found.append((to - place, (gait.length(False, hard) << _LENGTH) + _STEP))
    return found


def _passed(ground: Footing, place: int, shift: int) -> list[int]:
    """The heights of the cell stepped to, and of both ways round a corner (M5)."""
    (x, y), (to_x, to_y) = ground.cell(place), ground.cell(place + shift)
    return [ground.heights[ground.place(cell)] for cell in ((to_x, to_y), (x, to_y), (to_x, y))]


def step_length(board: Board, at: Cell, to: Cell, gait: Gait) -> int | None:
    """The length of one step, or None if the ground forbids it."""
    if not (board.holds(at) and board.holds(to)):
        return None
    ground = footing(board, gait.size, gait.level)
    start, end = ground.place(at), ground.place(to)
    weights = [weight for shift, weight in _steps(ground, start, gait) if start + shift == end]
    return min(weights) >> _LENGTH if weights else None


def climbs(board: Board, start: Cell, path: Sequence[Cell], gait: Gait) -> Iterator[Climb]:
    if board.heights or board.stairs:
        ground = footing(board, gait.size, gait.level)
        for a, b in pairwise(map(ground.place, (start, *path))):
            rise, stairs = ground.heights[b] - ground.heights[a], any(to == b for to, _ in ground.stairs.get(a, ()))
            if rise or stairs:
                yield Climb(ground.cell(a), ground.cell(b), rise, stairs)


class _Guess(dict[int, int]):
    """For A*: the least that the rest of the way from each place can weigh."""

    def __init__(self, ground: Footing, goal: Cell, gait: Gait) -> None:
        self._cell, self._goal, self._diagonal = ground.cell, goal, DIAGONAL[gait.diagonals]
        self._extra = gait.length(False, False) - UNIT
        self._stairs = [] if gait.forced else [*map(ground.cell, ground.stairs)]
        ends = (ground.cell(to) for flights in ground.stairs.values() for to, _ in flights)
        self._squares: dict[tuple[Cell, int], list[Cell]] = {}
        self._beyond = UNIT + min((self._straight(end, goal) for end in ends), default=0)

    def _straight(self, a: Cell, b: Cell) -> int:
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        return abs(dx - dy) * UNIT + min(dx, dy) * self._diagonal + max(dx, dy) * self._extra

    def _stairs_near(self, cell: Cell, side: int = 4) -> list[Cell]:
        """The stairs that may be the nearest to some cell of the square of this side that the cell is in."""
        if side > limits.MAP_SIDE or len(self._stairs) <= side:
            return self._stairs
        corner = cell[0] - cell[0] % side, cell[1] - cell[1] % side
        if (corner, side) not in self._squares:
            middle = corner[0] + side // 2, corner[1] + side // 2
            away = {each: self._straight(middle, each) for each in self._stairs_near(cell, 2 * side)}
            most = min(away.values()) + 2 * self._straight(corner, middle)
            self._squares[corner, side] = [each for each, far in away.items() if far <= most]
        return self._squares[corner, side]

    def __missing__(self, place: int) -> int:
        cell, goal = self._cell(place), self._goal
        length, steps = self._straight(cell, goal), max(abs(goal[0] - cell[0]), abs(goal[1] - cell[1]))
        if self._stairs and length > self._beyond:
            length = min(length, self._beyond + min([self._straight(cell, each) for each in self._stairs_near(cell)]))
        return self.setdefault(place, (length << _LENGTH) + (0 if self._stairs else steps * _STEP))


def search(
    board: Board,
    start: Cell,
    gait: Gait,
    blocked: Collection[Cell] = (),
    limit: int | None = None,
    goal: Cell | None = None,
    until: Collection[Cell] = (),
) -> Routes:
    """M5: cheapest first, then fewest steps, then straightest. `blocked` holds top-left cells.

    With a goal this is A*, and stops there or at a limit of work. It also stops at the first cell of `until`.
    """
    if not board.holds(start):
        return Routes({start: 0}, {})
    ground = footing(board, gait.size, gait.level)
    stride, ways, hard, uneven, heights = ground.stride, ground.ways, ground.hard, ground.uneven, ground.heights
    heaviest = (1 << _WEIGHT if limit is None else limit + 1 << _LENGTH) - 1
    best = [heaviest] * len(ways)
    for cell in filter(board.holds, blocked):
        best[ground.place(cell)] = -1
    first, guess = ground.place(start), _Guess(ground, goal, gait) if goal else None
    best[first] = 0
    lengths: dict[Cell, int] = {}
    previous: dict[Cell, Cell] = {}
    before: dict[int, Cell] = {}
    known: dict[int, Sequence[tuple[int, int]]] = {}
    queue, most, falls = [first], limits.CELLS_SEARCHED // gait.size if goal else len(ways), gait.forced
    while queue and len(lengths) < most:
        place = heappop(queue) & _PLACES
        if (weight := best[place]) < 0:
            continue
        best[place], cell = -1, divmod(place, stride)
        lengths[cell] = weight >> _LENGTH
        if place != first:
            previous[cell] = before[place]
        if cell == goal or cell in until:
            break
        if falls and place != first and heights[ground.place(before[place])] - heights[place] >= CLIMB:
            continue
        if uneven[place]:
            steps = _steps(ground, place, gait)
        elif not (steps := known.get(kind := hard[place] << 8 | ways[place], ())):
            steps = known[kind] = _steps(ground, place, gait)
        for shift, more in steps:
            if (so_far := best[to := place + shift]) < 0 or (further := weight + more) > so_far:
                continue
            if further == so_far:
                before[to] = cell if cell < before[to] else before[to]
            elif guess is None:
                best[to], before[to] = further, cell
                heappush(queue, further << _FIELD | to)
            elif (least := further + guess[to]) <= heaviest:
                best[to], before[to] = further, cell
                heappush(queue, (least << _WEIGHT | further) << _FIELD | to)
    return Routes(lengths, previous)


class Flood:
    """The `lengths` of a search for one who walks, in the same order, but worked out only as far as is asked."""

    def __init__(self, board: Board, start: Cell, gait: Gait, blocked: Collection[Cell], limit: int) -> None:
        self._board, self._gait, self._ground = board, gait, footing(board, gait.size, gait.level)
        self._too_far = limit + 1 << _LENGTH
        self._best = [self._too_far] * (len(self._ground.ways) + 1)
        """The weight of the way to each place. The last stands for one that there is no way to."""
        for cell in filter(board.holds, blocked):
            self._best[self._ground.place(cell)] = -1
        self._queue = [self._ground.place(start)] if board.holds(start) else []
        for place in self._queue:
            self._best[place] = 0
        self._reached: list[int] = []
        self._level_steps: dict[int, Sequence[tuple[int, int]]] = {}

    def _spread(self, goal: int) -> None:
        """Until no better way to this place can be found."""
        ground, best, queue, known = self._ground, self._best, self._queue, self._level_steps
        while queue and queue[0] >> _FIELD < best[goal]:
            first = heappop(queue)
            if (weight := first >> _FIELD) > best[place := first & _PLACES]:
                continue
            self._reached.append(place)
            if ground.uneven[place]:
                steps = _steps(ground, place, self._gait)
            elif not (steps := known.get(kind := ground.hard[place] << 8 | ground.ways[place], ())):
                steps = known[kind] = _steps(ground, place, self._gait)
            for shift, more in steps:
                if best[to := place + shift] > weight and (further := weight + more) < best[to]:
                    best[to] = further
                    heappush(queue, further << _FIELD | to)

    def _lengths(self, places: Iterable[int]) -> dict[Cell, int]:
        best, stride = self._best, self._ground.stride
        return {divmod(place, stride): best[place] >> _LENGTH for place in places}

    def length(self, cell: Cell) -> int | None:
        """Of the way to one cell of the map, if there is any."""
        self._spread(place := self._ground.place(cell))
        return self._best[place] >> _LENGTH if 0 <= self._best[place] < self._too_far else None

    def everywhere(self) -> dict[Cell, int]:
        self._spread(-1)
        return self._lengths(self._reached)

    def within(self, xs: range, ys: range) -> dict[Cell, int]:
        """For these columns and rows alone."""
        best, room, stride = self._best, self._ground.room, self._ground.stride
        top, bottom = max(0, ys.start), min(self._board.height, ys.stop)
        columns = range(max(0, xs.start) * stride, min(self._board.width, xs.stop) * stride, stride)
        places = [place for column in columns for place in range(column + top, column + bottom)]
        for place in places:
            if self._queue and room[place]:
                self._spread(place)
        too_far = self._too_far
        return self._lengths(sorted([place for place in places if 0 <= best[place] < too_far], key=best.__getitem__))


def flood_from(board: Board, start: Cell, gait: Gait) -> Flood:
    """With nobody in the way, so that all who are bound for one cell can share it."""
    known: Memo[object, Flood] = board.workings.floods
    return known.get((start, gait)) or known.keep((start, gait), Flood(board, start, gait, (), 1 << _LENGTH))
