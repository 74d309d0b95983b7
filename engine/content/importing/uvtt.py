"""Universal VTT maps: .dd2vtt, .uvtt and .df2vtt."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import ceil, dist, floor, isnan, nan
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.base.messages import Message, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import some
from engine.content.importing import doorways, lamps
from engine.content.importing.pieces import Ground, ImportOptions, Piece, check_size
from engine.content.importing.pillars import with_pillars
from engine.content.importing.rock import with_rock
from engine.content.importing.tracing import (
    HAIRLINE,
    Drawing,
    Edge,
    Point,
    Segment,
    between,
    clipped,
    crossed,
    cuts,
    meet,
)
from engine.content.kinds import UVTT
from engine.grid.board import DOOR, FLOOR, OPEN_DOOR, WALL, WINDOW, Board
from engine.grid.cells import Cell, edge_name

DRAWING_BYTES = 16 * 2**20
SEGMENTS = 100_000
LENGTH = 300_000
PORTALS = 2000
TOO_INTRICATE = msg(
    "the map is too intricate: the limits are {segments} wall segments, {length} cells of wall and {doors} doors. "
    "Export a part of it.",
    segments=SEGMENTS,
    length=LENGTH,
    doors=PORTALS,
)
DOORWAY = (0.5, 1.0)
"""A gap of such a width between two walls is meant for walking through, though the grid may miss it."""

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Size = tuple[int, int]


class Spot(Struct, frozen=True, gc=False):
    """A coordinate that the file lacks is NaN, which JSON itself can't say."""

    x: Coordinate = nan
    y: Coordinate = nan

    @property
    def whole(self) -> bool:
        return not isnan(self.x + self.y)


class Resolution(Struct):
    map_origin: Spot | None = None
    map_size: Spot | None = None


class Portal(Struct):
    bounds: list[Spot] | None = None
    closed: bool | None = None


class Light(Struct):
    position: Spot | None = None
    range: Any = None


class Map(Struct):
    resolution: Resolution | None = None
    line_of_sight: list[list[Spot]] | None = None
    objects_line_of_sight: list[list[Spot]] | None = None
    portals: list[Portal] | None = None
    lights: list[Light] | None = None
    environment: Any = None


def read(data: str | memoryview, options: ImportOptions) -> Piece:
    drawn, remarks = msgspec.json.decode(data, type=Map, strict=False), list[Message]()
    frame = drawn.resolution or Resolution()
    origin = _origin(frame.map_origin, remarks)
    lacking: list[Message] = []

    def shifted(line: list[Spot], place: Message) -> list[list[Point]]:
        """The stretches of a line between any points that lack a coordinate."""
        lacking.extend(
            msg("{place}, point {n} (no {axes:or})", place=place, n=n, axes=_missing(spot))
            for n, spot in enumerate(line, 1)
            if not spot.whole
        )
        runs = (run for whole, run in groupby(line, lambda spot: spot.whole) if whole)
        return [[(spot.x - origin.x, spot.y - origin.y) for spot in run] for run in runs]

    lines = [run for n, line in enumerate(drawn.line_of_sight or (), 1) for run in shifted(line, msg("wall {n}", n=n))]
    objects = [
        run
        for n, line in enumerate(drawn.objects_line_of_sight or (), 1)
        for run in shifted(line, msg("object {n}", n=n))
    ]
    if sum(map(len, lines + objects)) > 2 * SEGMENTS or len(drawn.portals or ()) > PORTALS:
        raise Refusal(TOO_INTRICATE)
    ajar = WINDOW if options.windows else OPEN_DOOR
    bounds = [
        (next(iter(shifted(each.bounds or [], msg("portal {n}", n=n))), []), ajar if each.closed is False else DOOR)
        for n, each in enumerate(drawn.portals or (), 1)
    ]
    portals = [((ends[0], ends[-1]), kind) for ends, kind in bounds if ends and ends[0] != ends[-1]]
    size = _size(frame.map_size, [*lines, *objects, *(ends for ends, _ in bounds)], remarks)
    lines += [line for line in objects if not _is_closed(line)]
    whole = [(a, b) for line in lines for a, b in pairwise(line) if a != b]
    walls = [part for each in whole if (part := clipped(each, *size))]
    outlines = [line for line in objects if _is_closed(line) and _on_map(line, size)]
    length = sum(dist(*each) for each in walls) + sum(dist(*pair) for line in outlines for pair in pairwise(line))
    if len(walls) > SEGMENTS or length > LENGTH:
        raise Refusal(TOO_INTRICATE)
    inside = [(part, kind) for each, kind in portals if (part := clipped(each, *size))]
    edges, hung, rim = _edges(walls, inside, size)
    board = Board((FLOOR * size[0],) * size[1], {edge_name(*edge): kind for edge, kind in sorted(edges.items())})
    lights = [
        ((spot.x - origin.x, spot.y - origin.y), each.range)
        for each in drawn.lights or ()
        if (spot := each.position) and spot.whole
    ]
    lit = [(floor(x), floor(y)) for (x, y), _ in lights]
    board, rock = with_rock(board.painted(rim), walls + [portal for portal, _ in inside], lit, options.outdoors)
    board, spared = _furnished(board, outlines)
    cut = (Counter(whole) - Counter(walls)).total()
    beyond = sum(map(_is_closed, objects)) - len(outlines)
    outside = [(_segments, cut), (_doors, len(portals) - len(inside)), (_objects, beyond)]
    clipping = [things(count) for things, count in outside if count]
    if lacking:
        remarks.append(msg("Dropped what joins a point with a missing coordinate: {points}.", points=some(lacking)))
    if walls or inside:
        remarks.append(msg("Took {walls} and {portals}.", walls=_segments(len(walls)), portals=_portals(hung.total())))
    if clipping:
        remarks.append(msg("Clipped what lies outside the crop: {things}.", things=clipping))
    remarks += _about_portals(hung, len(inside) - hung.total(), len(bounds) - len(portals))
    remarks += _about_objects(len(outlines), spared)
    if rock:
        remarks.append(msg("Guessed that what lies outside the walls is solid rock; --outdoors keeps it as floor."))
    if not (edges or outlines or rim):
        remarks.append(msg("The map has no walls, so the board is blank. Draw them in the editor."))
    board = lamps.lighted(board, lights, lamps.ambient(drawn.environment), options.light, remarks)
    return Piece(UVTT, [*remarks, msg("Dropped the picture.")], Ground(board))


def _segments(count: int) -> Message:
    return msgs("{count} wall segment", "{count} wall segments", count)


def _doors(count: int) -> Message:
    return msgs("{count} door", "{count} doors", count)


def _portals(count: int) -> Message:
    return msgs("{count} portal", "{count} portals", count)


def _objects(count: int) -> Message:
    return msgs("{count} object", "{count} objects", count)


def _about_portals(hung: Counter[str], unhung: int, widthless: int) -> Iterator[Message]:
    if hung[OPEN_DOOR]:
        yield msg(
            "Guessed an open door for {portals} not marked closed; --windows makes them windows.",
            portals=_portals(hung[OPEN_DOOR]),
        )
    if hung[WINDOW]:
        yield msg("Took {portals} not marked closed as windows.", portals=_portals(hung[WINDOW]))
    if unhung:
        yield msg("Dropped {doors} with no cell on one side.", doors=_doors(unhung))
    if widthless:
        yield msg("Dropped {doors} of no width.", doors=_doors(widthless))


def _about_objects(taken: int, spared: int) -> Iterator[Message]:
    if taken:
        yield msg("Took {objects} as solid wall, or as good cover if smaller than a cell.", objects=_objects(taken))
    if spared:
        yield msgs(
            "Dropped {count} small object that would have blocked a way.",
            "Dropped {count} small objects that would have blocked a way.",
            spared,
        )


def _missing(spot: Spot) -> list[str]:
    return [f"'{axis}'" for axis in "xy" if isnan(getattr(spot, axis))]


def _origin(stated: Spot | None, remarks: list[Message]) -> Spot:
    if stated and not stated.whole:
        remarks.append(
            msg("Guessed 0 for what is missing from map_origin, which has no {axes:or}.", axes=_missing(stated))
        )
    return Spot(*(0 if isnan(each) else each for each in (stated.x, stated.y))) if stated else Spot(0, 0)


def _size(stated: Spot | None, lines: list[list[Point]], remarks: list[Message]) -> Size:
    if stated and stated.whole:
        width, height = ceil(stated.x - 0.01), ceil(stated.y - 0.01)
    elif points := [point for line in lines for point in line]:
        width, height = (ceil(max(point[i] for point in points)) + 1 for i in (0, 1))
        remarks.append(msg("Guessed the map's size from its walls, as map_size is missing or incomplete."))
    else:
        raise Refusal("the map has neither a size nor walls. Export it again.")
    check_size(width, height)
    return width, height


def _is_closed(line: list[Point]) -> bool:
    return len(line) > 3 and dist(line[0], line[-1]) < 2 * HAIRLINE


def _on_map(line: list[Point], size: Size) -> bool:
    return all(min(p[i] for p in line) < size[i] and max(p[i] for p in line) > 0 for i in (0, 1))


def _edges(
    walls: list[Segment], portals: list[tuple[Segment, str]], size: Size
) -> tuple[dict[Edge, str], Counter[str], dict[Cell, str]]:
    """What lies on each edge, how many portals of each kind found a place, and the doors in the rim."""

    def holds(edge: Edge) -> bool:
        return min(edge[0]) >= 0 and edge[1][0] < size[0] and edge[1][1] < size[1]

    segments = walls + [portal for portal, _ in portals]
    drawing = Drawing(segments)
    ends = [end for end, count in Counter(end for each in segments for end in each).items() if count == 1]
    touches = {end: drawing.touched(end) for end in ends}
    patches = [(end, between(end, point, 1.01)) for end in ends for point in touches[end] if dist(end, point) > 1e-9]
    edges = {edge: WALL for each in walls for edge in crossed(each)}
    hung, narrow = Counter[str](), []
    for portal, kind in sorted(portals, key=lambda each: each[1] == DOOR):  # on a shared edge, a closed door wins
        free = [edge for edge in crossed(portal) if holds(edge) and edges.get(edge) != WALL]
        edges.update(dict.fromkeys(free, kind))
        hung[kind] += bool(free)
        narrow += [(portal, kind)] * (not free)
    edges = {edge: WALL for each in patches for edge in crossed(each)} | edges
    for gap in _gaps([end for end in ends if len(touches[end]) == 1], drawing):
        if not any(edge not in edges for edge in crossed(gap)):
            doorways.force(gap, None, edges, drawing, size)
    rim: dict[Cell, str] = {}
    for portal, kind in narrow:
        forced = doorways.force(portal, kind, edges, drawing, size)
        cells = [] if forced or kind == WINDOW else doorways.in_rim(portal, size)
        rim |= dict.fromkeys(cells, kind)
        hung[kind] += forced or bool(cells)
    return {edge: kind for edge, kind in edges.items() if holds(edge)}, hung, rim


def _gaps(loose: list[Point], drawing: Drawing) -> Iterator[Segment]:
    by_cell: dict[Cell, list[Point]] = defaultdict(list)
    for end in loose[:PORTALS]:
        x, y = floor(end[0]), floor(end[1])
        for other in [each for dx in (-1, 0, 1) for dy in (-1, 0, 1) for each in by_cell[x + dx, y + dy][:2]]:
            span = between(end, other, 0.05), between(end, other, 0.95)
            if DOORWAY[0] <= dist(end, other) < DOORWAY[1]:
                middle = between(end, other, 0.5)
                if not drawing.touched(middle) and not any(meet(span, wall) for wall in drawing.near(middle, 1)):
                    yield end, other
        by_cell[x, y].append(end)


def _furnished(board: Board, outlines: list[list[Point]]) -> tuple[Board, int]:
    doorsteps = {cell for (cell, _), kind in board.between.items() if kind in (DOOR, OPEN_DOOR)}
    solid, small = [0] * board.height, []
    for outline in outlines:
        rows: dict[int, int] = defaultdict(int)
        for segment in pairwise([*outline, outline[0]]):
            for y, x in cuts(segment, 1):
                rows[y] ^= (1 << min(board.width, max(0, x + 1))) - 1
        for y, bits in rows.items():
            if 0 <= y < board.height:
                solid[y] |= bits
        if not any(rows.values()):
            x, y = (floor(sum(point[i] for point in outline) / len(outline)) for i in (0, 1))
            small.append((x, y))
    filled = {(x, y) for y, bits in enumerate(solid) if bits for x in range(board.width) if bits >> x & 1}
    return with_pillars(board.painted(dict.fromkeys(filled - doorsteps, WALL)), small)
