"""How figures stand to one another on the map (M6 to M10)."""

import re
from typing import NamedTuple

from engine.base.messages import Message, msg, msgs
from engine.grid.board import COVER, GOOD_COVER, GROUND, SOLID, WALKABLE
from engine.grid.cells import UNIT, Cell, around, cell_name, distance, footprint
from engine.grid.paths import Gait, fits, search
from engine.grid.sight import clear, cover_at, in_contact, near_cover, sees
from engine.model.figure import Figure, Weapon
from engine.model.state import Fight

_ANY_COVER = re.compile(f"[{COVER}{GOOD_COVER}]")


class Sightline(NamedTuple):
    start: Cell
    end: Cell


def _pairs(fight: Fight, a: Figure, b: Figure) -> list[Sightline]:
    measure = fight.rules.diagonals
    return sorted(
        (Sightline(start, end) for start in a.cells for end in b.cells),
        key=lambda ends: distance(ends.start, ends.end, measure),
    )


def gap(fight: Fight, a: Figure, b: Figure) -> int:
    """M9: the distance between their nearest cells."""
    if a.size == b.size == 1:
        return distance(a.at, b.at, fight.rules.diagonals)
    x, y = a.at[0] - b.at[0], a.at[1] - b.at[1]
    dx, dy = max(0, x - b.size + 1, 1 - x - a.size), max(0, y - b.size + 1, 1 - y - a.size)
    return distance((0, 0), (dx, dy), fight.rules.diagonals)


def sightline(fight: Fight, a: Figure, b: Figure) -> Sightline | None:
    """M7, M9: the shortest open line from one to the other."""
    if a.size == b.size == 1:
        return Sightline(a.at, b.at) if sees(fight.board, a.at, b.at) else None
    return next((each for each in _pairs(fight, a, b) if sees(fight.board, each.start, each.end)), None)


def in_sight(fight: Fight, a: Figure, b: Figure) -> bool:
    return sees(fight.board, a.at, b.at) or (a.size + b.size > 2 and sightline(fight, a, b) is not None)


def adjacent(fight: Fight, a: Figure, b: Figure) -> bool:
    """M6."""
    (ax, ay), (bx, by) = a.at, b.at
    if not (-b.size <= bx - ax <= a.size and -b.size <= by - ay <= a.size):
        return False
    return any(in_contact(fight.board, mine, theirs) for mine in a.cells for theirs in b.cells)


def cover(fight: Fight, figure: Figure, against: Figure) -> int:
    """M8: 0 for none, 1 for partial cover, 2 for good."""
    if figure.size == 1 and not near_cover(fight.board, figure.at):
        return 0
    seen = None if adjacent(fight, figure, against) else sightline(fight, figure, against)
    return cover_at(fight.board, seen.start, seen.end) if seen else 0


def beside_cover(fight: Fight, at: Cell, size: int) -> bool:
    board = fight.board
    return any(
        board.terrain(near) in (COVER, GOOD_COVER) and in_contact(board, cell, near)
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
    x = figure.at[0]
    near = [other for other in fight.figures.values() if -other.size <= other.at[0] - x <= figure.size]
    return [other for other in near if figure.opposes(other) and other.present and adjacent(fight, figure, other)]


def out_of_reach(fight: Fight, attacker: Figure, target: Figure, weapon: Weapon) -> Message | None:
    """M7, D3: why this weapon can't strike the target, or None if it can."""
    if (melee := weapon.melee) and adjacent(fight, attacker, target):
        return None
    if not in_sight(fight, attacker, target):
        return msg("{who} can't see {target}", who=attacker, target=target)
    away, limit = gap(fight, attacker, target), weapon.limit
    if limit is not None and away > limit:
        return msgs(
            "{target} is {count} cell away, and the {weapon} reaches {limit}",
            "{target} is {count} cells away, and the {weapon} reaches {limit}",
            away,
            target=target,
            weapon=weapon.name,
            limit=limit,
        )
    if melee and not any(
        distance(*each, fight.rules.diagonals) <= weapon.reach and clear(fight.board, each.start, each.end, SOLID)
        for each in _pairs(fight, attacker, target)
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


def blocked_by(figure: Figure, others: list[Figure]) -> set[Cell]:
    """The top-left cells at which the figure would overlap one of the others."""
    return {
        (other.at[0] + dx, other.at[1] + dy)
        for other in others
        for dx in range(1 - figure.size, other.size)
        for dy in range(1 - figure.size, other.size)
    }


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
    for reach in (4 * UNIT, 40 * UNIT) if fits(board, near, 1) else ():
        for cell in search(board, near, Gait(diagonals="euclid"), limit=reach).lengths:
            if not no_room(fight, figure, cell):
                return cell
    floor = [(x, y) for y, row in enumerate(board.rows) for x, kind in enumerate(row) if kind in WALKABLE]
    floor.sort(key=lambda cell: (cell[0] - near[0]) ** 2 + (cell[1] - near[1]) ** 2)
    return next((cell for cell in floor if not no_room(fight, figure, cell)), None)
