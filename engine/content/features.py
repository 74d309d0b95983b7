"""What a map may have beyond its terrain: heights, stairs, locks and light (V1, V8, V9, L1)."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from engine.base import limits
from engine.base.refusal import Refusal, at
from engine.base.text import excerpt
from engine.content import shapes
from engine.content.shapes import key_of
from engine.grid.board import GROUND, Board, Light
from engine.grid.cells import Cell, cell_name, parse_cell
from engine.grid.doors import closed_door, door_name, parse_door
from engine.grid.paths import fits
from engine.grid.regions import PASSABLE

KEYS = ("heights", "stairs", "locked", "light", "lamps")
_RADIUS = Annotated[int, Meta(ge=1, le=limits.LAMP_RADIUS)]


def with_features(board: Board, given: dict[str, Any]) -> Board:
    """`given` is the table [map]."""

    def value(key: str, shape: Any, default: Any) -> Any:
        return shapes.value(given.get(key, default), shape, key_of("[map]", key))

    stairs, locked = value("stairs", tuple[str, ...], []), value("locked", tuple[str, ...], [])
    light, lamps = value("light", Light, "bright"), value("lamps", dict[str, Any], {})
    with at(key_of("[map]", "heights")):
        board = replace(board, heights=_heights(board, given.get("heights", ""), given["grid"]), light=light)
    with at(key_of("[map]", "stairs")):
        board = replace(board, stairs=_stairs(board, stairs))
    with at(key_of("[map]", "locked")):
        board = replace(board, locked=tuple(sorted({_lock(board, text) for text in locked})))
    with at(key_of("[map]", "lamps")):
        return replace(board, lamps=_lamps(board, lamps))


def checked_starts(board: Board, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    starts = tuple(dict.fromkeys(_on_map(board, cell) for cell in cells))
    if len(starts) > limits.FIGURES:
        raise Refusal("The limit for starting cells is {most}. Remove some.", most=limits.FIGURES)
    for cell in starts:
        if not fits(board, cell, 1):
            raise Refusal(
                "Nobody can start at {at}, which is {ground}. Choose floor.",
                at=cell_name(cell),
                ground=GROUND(board.describe(cell)),
            )
    return starts


def _corner(board: Board) -> str:
    return cell_name((board.width - 1, board.height - 1))


def _on_map(board: Board, cell: Cell) -> Cell:
    if not board.holds(cell):
        raise Refusal(
            "{at} is off the map, which runs from A1 to {corner}. Name a cell that is on it.",
            at=cell_name(cell),
            corner=_corner(board),
        )
    return cell


def _lines(text: str) -> tuple[list[str], int]:
    """Without the blank ones at the end; and how many at the start are blank."""
    lines = [line.rstrip() for line in text.replace("\xa0", " ").rstrip().split("\n")]
    return lines, next((y for y, line in enumerate(lines) if line), 0)


def _heights(board: Board, text: Any, grid: str) -> tuple[str, ...]:
    """What is missing is 0. A blank line at the start is a row, unless the grid has one too or no room for it."""
    if not isinstance(text, str):
        raise Refusal('it must be a row of digits for each row of the grid, between """ and """.')
    rows, blank = _lines(text)
    del rows[: min(blank, max(_lines(grid)[1], len(rows) - board.height))]
    for y, row in enumerate(rows):
        for x, char in enumerate(row):
            if char != " " and not board.holds((x, y)):
                raise Refusal(
                    "there is a height for {at}, but the grid ends at {corner}. "
                    "Give the heights no more rows and columns than the grid.",
                    at=cell_name((x, y)),
                    corner=_corner(board),
                )
            if char not in " 0123456789":
                raise Refusal(
                    "{mark} at {at} is no height. Write a digit from 0 to 9.", mark=repr(char), at=cell_name((x, y))
                )
    rows += [""] * (board.height - len(rows))
    filled = tuple(row.replace(" ", "0").ljust(board.width, "0") for row in rows)
    return filled if "".join(filled).strip("0") else ()


def _stairs(board: Board, listed: tuple[str, ...]) -> tuple[tuple[Cell, Cell], ...]:
    flights: dict[frozenset[Cell], tuple[Cell, Cell]] = {}
    for text in listed:
        names = text.replace("–", "-").split("-")
        if len(names) != 2:
            raise Refusal("{word} is no flight of stairs. Name its two ends, such as A1-H2.", word=excerpt(text))
        a, b = (_on_map(board, parse_cell(name)) for name in names)
        if a == b:
            raise Refusal("the stairs at {at} lead to their own cell. Name another for one end.", at=cell_name(a))
        for end in (a, b):
            if board.terrain(end) not in PASSABLE:
                raise Refusal(
                    "the stairs {stairs} end at {at}, which is {ground}. Move that end to floor.",
                    stairs=excerpt(text),
                    at=cell_name(end),
                    ground=GROUND(board.describe(end)),
                )
        flights.setdefault(frozenset((a, b)), (a, b))
    if len(flights) > limits.STAIRS:
        raise Refusal("a map has at most {most} flights of stairs. Remove some.", most=limits.STAIRS)
    return tuple(flights.values())


def _lock(board: Board, text: str) -> str:
    door = tuple(_on_map(board, cell) for cell in parse_door(text))
    if not closed_door(board, door):
        raise Refusal(
            "there is no closed door at {at} to lock. Put one there, or name the door's own cell or edge, "
            "such as C2 or C2-D2.",
            at=door_name(door),
        )
    return door_name(door)


def _lamps(board: Board, given: dict[str, Any]) -> dict[str, int]:
    if len(given) > limits.LAMPS:
        raise Refusal("a map has at most {most} lamps. Remove some.", most=limits.LAMPS)
    lamps: dict[str, int] = {}
    for text, radius in given.items():
        if (name := cell_name(_on_map(board, parse_cell(text)))) in lamps:
            raise Refusal("there are two lamps at {at}. Keep one.", at=name)
        lamps[name] = shapes.value(radius, _RADIUS, name)
    return lamps
