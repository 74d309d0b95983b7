"""How figures stand to one another on the map (M6 to M10, V3, V4, V7): the rules' way to `engine.grid`."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from engine.base.messages import Message, msg, msgs
from engine.grid import sightlines
from engine.grid.board import COVER, GOOD_COVER, GROUND, WALKABLE, Board
from engine.grid.bodies import Body, apart, corners_over, opposite, rise
from engine.grid.cells import UNIT, Cell, around, cell_name, distance, footprint
from engine.grid.field import holds
from engine.grid.paths import Gait, fits, search
from engine.grid.sight import cover_at, in_contact, near_cover, shelters, unwalled
from engine.grid.sightlines import Sightline
from engine.grid.vicinity import overlooking, vicinity
from engine.model.figure import Figure, Weapon
from engine.model.state import Fight

_ANY_COVER = re.compile(f"[{COVER}{GOOD_COVER}]")
_TRIED_SINGLY = 200
"""So many lines of sight cost about as much as a field of view."""


def spot(fight: Fight, at: Cell) -> Body:
    """What is meant by aiming at a cell: the lowest cell there of a figure that fills it, or else its ground."""
    board = fight.board
    for figure in fight.figures.values():
        if (figure.aloft or (figure.size > 1 and board.heights)) and not figure.hidden and at in figure.cells:
            return Body(at, 1, figure.height(board))
    return Body.on(board, at)


def gap(fight: Fight, a: Figure, b: Figure) -> int:
    """M9, V3: the distance between their nearest cells."""
    board = fight.board
    if a.size == b.size == 1:
        up = abs(a.height(board) - b.height(board)) if board.heights else abs(a.aloft - b.aloft)
        return distance(a.at, b.at, fight.rules.diagonals, up)
    return apart(a.body(board), b.body(board), fight.rules.diagonals)


def gap_to(fight: Fight, figure: Figure, at: Cell) -> int:
    """Likewise, to a cell that is aimed at."""
    return apart(figure.body(fight.board), spot(fight, at), fight.rules.diagonals)


def measured(fight: Fight, a: Cell, b: Cell) -> tuple[int, bool]:
    """The distance between two cells, each taken as if it were aimed at, and whether they are in sight."""
    first, last = spot(fight, a), spot(fight, b)
    return apart(first, last, fight.rules.diagonals), sightlines.any_line(fight.board, first, last)


def above(fight: Fight, a: Figure, b: Figure) -> int:
    """V5: how much higher the first stands."""
    return a.height(fight.board) - b.height(fight.board)


def clearance(fight: Fight, figure: Figure) -> int:
    """V7: how far it is above the ground."""
    return max(0, figure.aloft - fight.board.ground(figure.at, figure.size))


def sightline(fight: Fight, a: Figure, b: Figure) -> Sightline | None:
    """M7, M9, V4: the shortest open line from one to the other."""
    board = fight.board
    if a.size == b.size == 1 and not board.heights:
        return Sightline(a.at, b.at) if unwalled(board, a.at, b.at) else None
    return sightlines.shortest(board, a.body(board), b.body(board), fight.rules.diagonals)


def in_sight(fight: Fight, a: Figure, b: Figure) -> bool:
    if not fight.board.heights and ((seen := unwalled(fight.board, a.at, b.at)) or a.size == b.size == 1):
        return seen
    return sightline(fight, a, b) is not None


def sees_cell(fight: Fight, figure: Figure, at: Cell) -> bool:
    return sightlines.any_line(fight.board, figure.body(fight.board), spot(fight, at))


def cells_around(fight: Fight, figure: Figure, far: int) -> tuple[Cell, ...]:
    """Where a figure of size 1 would be so near to it, and in its sight."""
    return tuple(vicinity(fight.board, figure.body(fight.board), far, fight.rules.diagonals))


def facing(fight: Fight, figure: Figure, other: Figure, cells: Iterable[Cell]) -> Iterator[Cell]:
    """These top-left cells, in order. Past the first few, those are left out from which it can't see the other."""
    rest = iter(cells)
    yield from islice(rest, _TRIED_SINGLY * other.size**2)
    field = None
    for cell in rest:
        field = field or overlooking(fight.board, other.body(fight.board), figure.size, figure.aloft)
        if holds(field, cell):
            yield cell


def box_round(fight: Fight, figure: Figure, other: Figure, far: int) -> tuple[range, range]:
    """The columns and rows outside which the other can't be so near to it."""
    return figure.body(fight.board).box(far + other.size - 1)


def adjacent(fight: Fight, a: Figure, b: Figure) -> bool:
    """M6, V3."""
    (ax, ay), (bx, by), board = a.at, b.at, fight.board
    if not (-b.size <= bx - ax <= a.size and -b.size <= by - ay <= a.size):
        return False
    if a.size == b.size == 1:
        return -1 <= a.height(board) - b.height(board) <= 1 and in_contact(board, a.at, b.at)
    return sightlines.touch(board, a.body(board), b.body(board))


def beside_cell(fight: Fight, figure: Figure, at: Cell) -> bool:
    return sightlines.touch(fight.board, figure.body(fight.board), spot(fight, at))


def at_hand(board: Board, figure: Figure, at: Cell) -> bool:
    """V3: whether the ground of a cell is within 1 of the figure in height."""
    return rise(figure.body(board), Body.on(board, at)) <= 1


def flank(fight: Fight, a: Figure, b: Figure, target: Figure) -> bool:
    """Whether the two are next to the target, at opposite sides or corners."""
    near = adjacent(fight, b, target) and adjacent(fight, a, target)
    return near and opposite(a.body(fight.board), b.body(fight.board), target.body(fight.board))


def cover(fight: Fight, figure: Figure, against: Figure) -> int:
    """M8: 0 for none, 1 for partial cover, 2 for good."""
    if figure.size == 1 and not near_cover(fight.board, figure.at):
        return 0
    seen = None if adjacent(fight, figure, against) else sightline(fight, figure, against)
    return cover_at(fight.board, seen.start, seen.end, figure.body(fight.board)) if seen else 0


def beside_cover(fight: Fight, at: Cell, size: int, aloft: int = 0) -> bool:
    board = fight.board
    return any(
        board.terrain(near) in (COVER, GOOD_COVER)
        and in_contact(board, cell, near)
        and shelters(board, Body.on(board, at, size, aloft), near)
        for cell in footprint(at, size)
        for near in around(cell)
    )


def way_to_cover(fight: Fight, at: Cell, size: int) -> int | None:
    """How far the nearest cover is, as the crow flies. It looks in squares of growing size."""
    board, (x, y), far = fight.board, at, 4
    while True:
        left, top = max(0, x - far), max(0, y - far)
        rows = enumerate((row[left : x + size + far] for row in board.rows[top : y + size + far]), top)
        found = [(left + match.start(), b) for b, row in rows for match in _ANY_COVER.finditer(row)]
        nearest = min(
            (distance(own, cell, fight.rules.diagonals) for own in footprint(at, size) for cell in found), default=None
        )
        if (nearest is not None and nearest <= far) or far > max(board.width, board.height):
            return nearest
        far *= 3


def threats(fight: Fight, figure: Figure) -> list[Figure]:
    """The active enemies next to a figure. Hidden ones don't count (M10)."""
    x, side, size = figure.at[0], figure.side, figure.size
    return [
        other
        for other in fight.figures.values()
        if other.side != side and -other.size <= other.at[0] - x <= size
        if figure.opposes(other) and other.present and adjacent(fight, figure, other)
    ]


def out_of_reach(fight: Fight, attacker: Figure, target: Figure, weapon: Weapon) -> Message | None:
    """M7, D3: why this weapon can't strike the target, or None if it can."""
    if (melee := weapon.melee) and adjacent(fight, attacker, target):
        return None
    if not in_sight(fight, attacker, target):
        return msg("{who} can't see {target}", who=attacker, target=target)
    if (limit := weapon.limit) is not None and (away := gap(fight, attacker, target)) > limit:
        return msgs(
            "{target} is {count} cell away, and the {weapon} reaches {limit}",
            "{target} is {count} cells away, and the {weapon} reaches {limit}",
            away,
            target=target,
            weapon=weapon.name,
            limit=limit,
        )
    board = fight.board
    if melee and not sightlines.within_reach(
        board, attacker.body(board), target.body(board), weapon.reach, fight.rules.diagonals
    ):
        return msg("A window is in the way of the {weapon}", weapon=weapon.name)
    return None


def overlapping(fight: Fight, figure: Figure, at: Cell) -> list[Figure]:
    """The other active figures that it would stand on at this cell."""
    (x, y), size = at, figure.size
    return [
        other
        for other in fight.figures.values()
        if -other.size < other.at[0] - x < size
        and -other.size < other.at[1] - y < size
        and other.active
        and other.id != figure.id
    ]


def blocked_by(figure: Figure, others: Iterable[Figure]) -> set[Cell]:
    """The top-left cells at which the figure would overlap one of the others."""
    return corners_over(figure.size, [(other.at, other.size) for other in others])


def passes_by(board: Board, figure: Figure, at: Cell, other: Figure) -> bool:
    """V7: whether at this cell it would be wholly above or below the other, as one of them is aloft."""
    if not (figure.aloft or other.aloft):
        return False
    return rise(Body.on(board, at, figure.size, figure.aloft), other.body(board)) > 0


def barred_by(board: Board, figure: Figure, others: list[Figure]) -> set[Cell]:
    """The top-left cells at which one of the others would be in its way."""
    if not (figure.aloft or any(other.aloft for other in others)):
        return blocked_by(figure, others)
    return {at for other in others for at in blocked_by(figure, [other]) if not passes_by(board, figure, at, other)}


def stood_on(board: Board, figure: Figure, at: Cell) -> tuple[Cell, ...]:
    """The cells whose ground it would touch there: none, if it would be in the air."""
    return () if figure.aloft and figure.aloft > board.ground(at, figure.size) else footprint(at, figure.size)


def bad_ground(fight: Fight, figure: Figure, at: Cell) -> Message | None:
    """Why the ground at this cell won't take the figure, or None if it will."""
    board = fight.board
    if board.terrain(at) not in WALKABLE:
        return msg("{at} is {ground}", at=cell_name(at), ground=GROUND(board.describe(at)))
    if not fits(board, at, figure.size):
        return msg(
            "{who} fills {size}×{size} cells and doesn't fit at {at}", who=figure, size=figure.size, at=cell_name(at)
        )
    return None


def no_room(fight: Fight, figure: Figure, at: Cell) -> Message | None:
    """Why the figure can't be put on this cell, or None if it can."""
    if others := overlapping(fight, figure, at):
        return msg("{at} is taken by {who}", at=cell_name(at), who=others[0])
    return bad_ground(fight, figure, at)


def nearest_room(fight: Fight, figure: Figure, near: Cell) -> Cell | None:
    """The free cell nearest to `near`: one that can be walked to from there if possible."""
    board = fight.board
    taken = blocked_by(figure, (each for each in fight.figures.values() if each.active and each.id != figure.id))
    for reach in (4 * UNIT, 12 * UNIT, 40 * UNIT) if fits(board, near, 1) else ():
        for cell in search(board, near, Gait(diagonals="euclid", forced=True), limit=reach).lengths:
            if cell not in taken and not bad_ground(fight, figure, cell):
                return cell
    floor = [(x, y) for y, row in enumerate(board.rows) for x, kind in enumerate(row) if kind in WALKABLE]
    floor.sort(key=lambda cell: (cell[0] - near[0]) ** 2 + (cell[1] - near[1]) ** 2)
    return next((cell for cell in floor if cell not in taken and not bad_ground(fight, figure, cell)), None)
