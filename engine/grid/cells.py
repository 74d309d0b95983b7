"""Cells, their names (M1) and the measure of distance (M4)."""

import re
from collections.abc import Iterator
from math import dist

from engine.base.refusal import Refusal
from engine.base.text import excerpt, latin

Cell = tuple[int, int]
"""Column and row, from (0, 0) at the top left."""

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))

UNIT = 100_000
"""Lengths are whole numbers of this part of a cell, so that a move in parts adds up exactly."""
DIAGONAL = {"equal": UNIT, "alternate": UNIT * 3 // 2, "euclid": 141_421}
SLANT = {**DIAGONAL, "euclid": 173_205}
"""V3: a step in all three directions at once."""

_NAME = re.compile(r"([A-Z]{1,3})([0-9]{1,4})")


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def parse_cell(text: str) -> Cell:
    match = _NAME.fullmatch(latin(text.strip()))
    if not match or not int(match[2]):
        raise Refusal("{word} is not a cell. Write the column and the row, such as B3.", word=excerpt(text))
    x = 0
    for letter in match[1]:
        x = x * 26 + ord(letter) - ord("A") + 1
    return x - 1, int(match[2]) - 1


def edge_name(a: Cell, b: Cell) -> str:
    return f"{cell_name(min(a, b))}-{cell_name(max(a, b))}"


def parse_edge(text: str) -> tuple[Cell, Cell]:
    """M3: an edge is named by the two cells that share it."""
    first, dash, second = text.replace("–", "-").partition("-")
    if dash:
        a, b = parse_cell(first), parse_cell(second)
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1:
            return min(a, b), max(a, b)
    raise Refusal("{word} is not an edge. Name two cells that share a side, such as E2-F2.", word=excerpt(text))


def footprint(at: Cell, size: int) -> tuple[Cell, ...]:
    """M9: the cells that a figure fills."""
    if size == 1:
        return (at,)
    return tuple((at[0] + dx, at[1] + dy) for dy in range(size) for dx in range(size))


def around(cell: Cell) -> Iterator[Cell]:
    return ((cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS)


def touching(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1


def whole_cells(length: int, diagonals: str) -> int:
    """M4: `euclid` rounds to the nearest cell; `alternate` rounds down, which gives 1, 2, 1."""
    return (length + UNIT // 2 if diagonals == "euclid" else length) // UNIT


def distance(a: Cell, b: Cell, diagonals: str, up: int = 0) -> int:
    """M4: what the straightest walk from one cell to the other would cost on open floor. V3 adds a way `up`."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    if up:
        least, middle, most = sorted((dx, dy, up))
        length = (most - middle) * UNIT + (middle - least) * DIAGONAL[diagonals] + least * SLANT[diagonals]
        return whole_cells(length, diagonals)
    if diagonals == "equal":
        return dx if dx > dy else dy
    return whole_cells(abs(dx - dy) * UNIT + min(dx, dy) * DIAGONAL[diagonals], diagonals)


def crow_flies(a: Cell, b: Cell) -> float:
    """For telling apart cells that the rules' measure finds equally far."""
    return dist(a, b)
