"""Editing the map. Each edit is a command like any other: saved, shown to all, and open to undo."""

from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Given, Phrase, Text, msgs
from engine.base.refusal import Refusal
from engine.base.text import some
from engine.grid import brushes
from engine.grid.board import (
    COVER,
    DIFFICULT,
    DIRECTION,
    DOOR,
    FLOOR,
    GOOD_COVER,
    GROUND,
    OPEN_DOOR,
    SECRET_DOOR,
    UNSEEN,
    WALL,
    WINDOW,
    Board,
)
from engine.grid.building import resized, tidied
from engine.grid.cells import Cell, cell_name, parse_cell
from engine.grid.paths import fits
from engine.grid.regions import PASSABLE
from engine.kernel.command import Edit
from engine.kernel.play import Play
from engine.rules import zones

DOORS = {"door": DOOR, "open": OPEN_DOOR, "secret": SECRET_DOOR}
GROUNDS = {"floor": FLOOR, "wall": WALL, "difficult": DIFFICULT, "cover": COVER, "good": GOOD_COVER, **DOORS}
BORDERS = {"wall": WALL, **DOORS, "window": WINDOW, "none": None}
COMPASS = brushes.COMPASS
HEIGHTS = range(10)
Shape = Literal["brush", "line", "rectangle", "fill"]

_SPAN = Phrase("place.span", "{first} to {last}")
_LINE = Phrase("place.line", "{through} (a line of {count} cell)", "{through} (a line of {count} cells)")
_FILL = Phrase("place.fill", "{through} (a fill of {count} cell)", "{through} (a fill of {count} cells)")


def _lay(play: Play, board: Board, kind: str, /, **facts: Given) -> None:
    for figure in play.fight.figures.values():
        if not fits(board, figure.at, figure.size):
            raise Refusal(
                "That would leave {who} at {at} no room. Move the figure first.", who=figure, at=cell_name(figure.at)
            )
    before = play.fight.board
    play.update(board=(tidy := tidied(board)))
    play.confide(kind, **facts)
    if kind != "edit.stairs_gone" and (lost := [a for a, b in before.stairs if b not in tidy.flights.get(a, ())]):
        play.confide("edit.stairs_gone", at=some([cell_name(cell) for cell in lost]))


def _span(first: Cell, last: Cell) -> Text:
    return cell_name(first) if first == last else _SPAN(first=cell_name(first), last=cell_name(last))


def _covered(board: Board, shape: Shape, given: tuple[Cell, ...]) -> tuple[list[Cell], Text]:
    """The cells of a shape, and words for where they are."""
    cells, named = list(given), some([cell_name(cell) for cell in dict.fromkeys(given)])
    if shape == "line":
        cells += [cell for a, b in pairwise(given) for cell in brushes.stroke(a, b)]
    elif shape == "rectangle":
        if len(cells) > 2:
            raise Refusal("A rectangle lies between two corners. Give two cells.")
        cells = brushes.rectangle(cells[0], cells[-1])
    elif shape == "fill":
        filled: set[Cell] = set()
        for start in given:
            filled.update(() if start in filled else brushes.patch(board, start))
        cells = list(filled)
    if len(set(cells)) == 1 or shape == "brush":
        return cells, named
    if shape == "rectangle":
        return cells, _span(cells[0], cells[-1])
    return cells, (_LINE if shape == "line" else _FILL)(through=named, count=len(set(cells)))


class Paint(Edit, frozen=True, tag="paint"):
    """Paint terrain: single cells, a line through them, a rectangle between two, or a fill from one."""

    syntax = f"paint ground:{'|'.join(GROUNDS)} shape:brush|line|rectangle|fill cells:CELL…"

    ground: str
    shape: Shape
    cells: tuple[Cell, ...]

    def run(self, play: Play) -> None:
        cells, place = _covered(play.fight.board, self.shape, self.cells)
        painted = play.fight.board.painted(dict.fromkeys(cells, GROUNDS[self.ground]))
        _lay(play, painted, "edit.paint", ground=GROUND(painted.describe(cells[0])), at=place)


class Height(Edit, frozen=True, tag="height"):
    """Set the ground's height, from 0 to 9, in the shapes that `paint` has (V1)."""

    syntax = "height height:N shape:brush|line|rectangle|fill cells:CELL…"

    height: int
    shape: Shape
    cells: tuple[Cell, ...]

    def run(self, play: Play) -> None:
        if self.height not in HEIGHTS:
            raise Refusal(
                msgs(
                    "A height is {low} to {count} cell.",
                    "A height is {low} to {count} cells.",
                    HEIGHTS[-1],
                    low=HEIGHTS[0],
                )
            )
        cells, place = _covered(play.fight.board, self.shape, self.cells)
        board = play.fight.board.raised(dict.fromkeys(cells, self.height))
        _lay(play, board, "edit.height", height=self.height, at=place)
        for figure in play.fight.figures.values():
            if 0 < figure.aloft <= board.ground(figure.at, figure.size):
                play.change(figure.id, aloft=0)


class Stairs(Edit, frozen=True, tag="stairs"):
    """Join two cells by stairs (V8). With one cell, take away the stairs that end there."""

    syntax = "stairs first:CELL [last:CELL]"

    first: Cell
    last: Cell | None = None

    def run(self, play: Play) -> None:
        board, at = play.fight.board, cell_name(self.first)
        if not self.last:
            if self.first not in board.flights:
                raise Refusal("There are no stairs at {at} to take away. To add some, name both ends.", at=at)
            kept = tuple(ends for ends in board.stairs if self.first not in ends)
            return _lay(play, replace(board, stairs=kept), "edit.stairs_gone", at=at)
        for end in (self.first, self.last):
            if board.terrain(end) not in PASSABLE:
                ground = GROUND(board.describe(end))
                raise Refusal(
                    "Stairs can't end at {at}, which is {ground}. Choose floor.", at=cell_name(end), ground=ground
                )
        if self.first == self.last:
            raise Refusal("Stairs join two cells. Choose another for the far end.")
        if self.last in board.flights.get(self.first, ()):
            raise Refusal("Stairs join {at} and {to} already.", at=at, to=cell_name(self.last))
        if len(board.stairs) >= limits.STAIRS:
            raise Refusal(
                msgs(
                    "A map has at most {count} flight of stairs. Take some away.",
                    "A map has at most {count} flights of stairs. Take some away.",
                    limits.STAIRS,
                )
            )
        joined = replace(board, stairs=(*board.stairs, (self.first, self.last)))
        _lay(play, joined, "edit.stairs", at=at, to=cell_name(self.last))


class Room(Edit, frozen=True, tag="room"):
    """Draw a room between two corners: solid walls with floor inside, or thin walls round floor."""

    syntax = "room first:CELL last:CELL [thin]"

    first: Cell
    last: Cell
    thin: bool = False

    def run(self, play: Play) -> None:
        board, cells = play.fight.board, brushes.rectangle(self.first, self.last)
        inside, outer = set(cells), brushes.border(self.first, self.last)
        rim = [(a, b) for side in COMPASS for a, b in brushes.sides(board, outer, side) if b not in inside]
        if self.thin:
            board = board.painted(dict.fromkeys(cells, FLOOR)).edged(
                {pair: board.between.get(pair, WALL) for pair in rim}
            )
        else:
            board = board.painted(dict.fromkeys(cells, FLOOR) | dict.fromkeys(outer, WALL))
        _lay(play, board, "edit.room", at=_span(cells[0], cells[-1]))


class Border(Edit, frozen=True, tag="edge"):
    """Put a thin wall, a door or a window on one side of a cell, or of a run of cells."""

    syntax = f"edge what:{'|'.join(BORDERS)} side:{'|'.join(COMPASS)} first:CELL [last:CELL]"

    what: str
    side: str
    first: Cell
    last: Cell | None = None

    def run(self, play: Play) -> None:
        board, cells = play.fight.board, brushes.run_along(self.first, self.last or self.first, self.side)
        if not (pairs := brushes.sides(board, cells, self.side)):
            raise Refusal("That side is the rim of the map, which is a wall already. Choose another.")
        _lay(
            play,
            board.edged(dict.fromkeys(pairs, BORDERS[self.what])),
            "edit.edge",
            side=DIRECTION(self.side),
            at=_span(self.first, cells[-1]),
        )


class Resize(Edit, frozen=True, tag="resize"):
    """Give the map a new width and height. It grows or shrinks at the right and the bottom."""

    syntax = "resize width:N height:N"

    width: int
    height: int

    def run(self, play: Play) -> None:
        fight = play.fight
        if not 0 < min(self.width, self.height) <= max(self.width, self.height) <= limits.MAP_SIDE:
            raise Refusal(
                msgs("A map is 1 to {count} cell each way.", "A map is 1 to {count} cells each way.", limits.MAP_SIDE)
            )
        board = resized(fight.board, self.width, self.height, FLOOR)
        _lay(play, board, "edit.resize", size=f"{self.width}×{self.height}")
        play.update(
            memory=fight.memory and resized(fight.memory, self.width, self.height, UNSEEN),
            notes={name: note for name, note in fight.notes.items() if board.holds(parse_cell(name))},
        )
        zones.lay(play, fight.zones)


class Note(Edit, frozen=True, tag="note"):
    """Pin a note for the GM alone to a cell. With no text, take it away."""

    syntax = "note at:CELL [text:TEXT]"

    at: Cell
    text: str = ""

    def run(self, play: Play) -> None:
        notes = {**play.fight.notes, cell_name(self.at): self.text}
        play.update(notes={name: note for name, note in notes.items() if note})
        play.confide("edit.note", at=cell_name(self.at), text=self.text)


class Title(Edit, frozen=True, tag="title"):
    """Name the encounter."""

    syntax = "title text:TEXT"

    text: str

    def run(self, play: Play) -> None:
        play.update(title=self.text[: 2 * limits.NAME])
        play.tell("loaded", title=play.fight.title)
