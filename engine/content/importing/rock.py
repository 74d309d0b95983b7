"""Telling the rock from the floor, on a map that marks only the walls between them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.content.importing.passages import passages
from engine.content.importing.tracing import Segment
from engine.grid.board import DOOR, FLOOR, OPEN_DOOR, WALL, Board
from engine.grid.cells import Cell, edge_name, parse_edge
from engine.grid.regions import beside, regions

ROOMY = 0.1
"""Walls that hold such a share of the map are a cave's, and not a boulder's."""


def with_rock(board: Board, walls: Sequence[Segment], lights: Iterable[Cell], outdoors: bool) -> tuple[Board, int]:
    """The board with its rock solid and its narrow passages open, and how many cells are rock."""
    areas = regions(board)
    if len(areas) < 2:
        return board, 0
    number = {cell: n for n, area in enumerate(areas) for cell in area}
    ways, whole = list(passages(walls, number, board.width, board.height)), dict(enumerate(areas))
    for way in ways:
        one, other = whole[number[way[0]]], whole[number[way[-1]]]
        both = one | other
        whole = {n: both if area is one or area is other else area for n, area in whole.items()}
    rock = set() if outdoors else _rock(board, list({id(area): area for area in whole.values()}.values()), lights)
    edges, dug = dict(board.edges), set[Cell]()
    for way in ways:
        own = whole[number[way[0]]]
        if way[0] not in rock and all(cell in own or cell in rock for cell in way):
            dug.update(way)
            for name in (edge_name(*sorted(step)) for step in pairwise(way) if step[0] != step[1]):
                if edges.get(name) == WALL:
                    del edges[name]
    rock -= dug
    edges = {name: kind for name, kind in edges.items() if rock.isdisjoint(parse_edge(name))}
    return Board(board.rows, edges).painted(dict.fromkeys(rock, WALL)), len(rock)


def _rock(board: Board, areas: list[set[Cell]], lights: Iterable[Cell]) -> set[Cell]:
    """Floor has a door, a window or a light, or is roomy and lies clear of the map's corners."""
    right, bottom, size = board.width - 1, board.height - 1, board.width * board.height
    corners = {(0, 0), (right, 0), (0, bottom), (right, bottom)}
    signs = {cell for (cell, _), kind in board.between.items() if kind != WALL} | set(lights)
    signs |= {cell for area in areas for cell in area if board.terrain(cell) in (DOOR, OPEN_DOOR)}
    floor = {cell for area in areas if area & signs for cell in area}

    def on_rim(area: set[Cell]) -> bool:
        return any(x in (0, right) or y in (0, bottom) for x, y in area)

    def touches(area: set[Cell], other: set[Cell]) -> bool:
        return any(to in other for cell in area for to in beside(cell))

    for area in sorted(areas, key=len, reverse=True):
        if len(area) >= ROOMY * size and not area & corners and not touches(area, floor):
            floor |= area
    if len(floor) < ROOMY * size / 2:
        return set()
    bare = [area for area in areas if not area & floor]
    outside = {cell for area in bare if on_rim(area) for cell in area}
    islands = [area for area in bare if outside and (len(area) < 4 or not touches(area, outside))]
    return {cell for cell in outside.union(*islands) if board.terrain(cell) == FLOOR}
