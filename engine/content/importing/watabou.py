"""Watabou's One Page Dungeon."""

from math import dist, floor
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.base.messages import Message, Text, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.content.importing.pieces import Ground, Piece, check_size
from engine.content.importing.pillars import with_pillars
from engine.content.kinds import WATABOU
from engine.grid.board import DIFFICULT, DOOR, FLOOR, SECRET_DOOR, WALL, Board
from engine.grid.cells import Cell, cell_name

ITEMS = 10_000
ENTRANCE, PORTCULLIS, GATE, STEEL, WAY_DOWN = 3, 4, 5, 7, 8
DOORS: dict[int, tuple[str, Text]] = {
    0: (FLOOR, ""),
    1: (DOOR, ""),
    2: (FLOOR, ""),
    ENTRANCE: (FLOOR, msg("Entrance stairs.")),
    PORTCULLIS: (DOOR, msg("A portcullis.")),
    GATE: (DOOR, ""),
    6: (SECRET_DOOR, ""),
    STEEL: (DOOR, msg("A steel door.")),
    WAY_DOWN: (FLOOR, msg("Stairs.")),
    9: (FLOOR, msg("Stairs.")),
}
"""By type: the terrain, and a note for what the terrain can't show, which becomes the GM's own text."""
KEYHOLES = 20
"""So many notes about one are followed up."""

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Point(Struct):
    x: Coordinate
    y: Coordinate


class Rect(Point):
    w: Annotated[float, Meta(ge=0, le=1e6)]
    h: Annotated[float, Meta(ge=0, le=1e6)]


class Door(Point):
    type: int | None = None


class Note(Struct):
    pos: Point
    text: str = ""


class Dungeon(Struct):
    rects: Annotated[list[Rect], Meta(max_length=ITEMS)]
    title: str | None = None
    story: str | None = None
    doors: Annotated[list[Door], Meta(max_length=ITEMS)] | None = None
    notes: Annotated[list[Note], Meta(max_length=ITEMS)] | None = None
    columns: Annotated[list[Point], Meta(max_length=ITEMS)] | None = None
    water: Annotated[list[Point], Meta(max_length=10 * ITEMS)] | None = None


def read(data: str | memoryview, locks: bool = False) -> Piece:
    dungeon = msgspec.json.decode(data, type=Dungeon, strict=False)
    if not (rects := dungeon.rects):
        raise Refusal("the dungeon has no rooms. Export it again.")
    left, top = floor(min(each.x for each in rects)) - 1, floor(min(each.y for each in rects)) - 1

    def cell(point: Point) -> Cell:
        return floor(point.x) - left, floor(point.y) - top

    board = _rooms([(*cell(each), round(each.w), round(each.h)) for each in rects])
    doors = [door for door in dungeon.doors or () if board.holds(cell(door))]
    water = [cell(each) for each in dungeon.water or () if board.terrain(cell(each)) == FLOOR]
    kinds = {cell(door): DOORS[door.type if door.type in DOORS else 1] for door in doors}
    board = board.painted(dict.fromkeys(water, DIFFICULT) | {at: kind for at, (kind, _) in kinds.items()})
    board, spared = with_pillars(board, map(cell, dungeon.columns or ()))
    ups, downs = ([cell(door) for door in doors if door.type == way] for way in (ENTRANCE, WAY_DOWN))
    entrance = next(iter(ups), None)
    barred = sorted({cell(door) for door in _barred(doors, dungeon.notes or []) if board.terrain(cell(door)) == DOOR})
    board = replace(board, locked=tuple(sorted(map(cell_name, barred)))) if locks else board
    pins = [(at, str(text)) for at, (_, text) in kinds.items()] + [(entrance or cell(rects[0]), dungeon.story or "")]
    pins += [(cell(note.pos), note.text) for note in dungeon.notes or ()]
    notes: dict[str, str] = {}
    for at, text in pins:
        if board.holds(at) and clean(text):
            notes[cell_name(at)] = clean(f"{notes.get(cell_name(at), '')} {text}")
    astray = sum(not board.holds(at) for at, _ in pins) + len(dungeon.doors or ()) - len(doors)
    unknown = sum(door.type not in DOORS for door in doors)
    remarks = [
        (_about_locks(len(barred), locks), barred),
        (msg("Took water as difficult ground."), water),
        (msg("Took columns as good cover, each in the cell that it stands in or at the top left of."), dungeon.columns),
        (
            msg("Took stairs as floor and portcullises as doors; a GM note marks each."),
            any(n for _, n in kinds.values()),
        ),
        (
            msgs(
                "Dropped {count} column that would have blocked a way.",
                "Dropped {count} columns that would have blocked a way.",
                spared,
            ),
            spared,
        ),
        (
            msgs(
                "Guessed a plain door for {count} door whose type is missing or unknown.",
                "Guessed a plain door for {count} doors whose type is missing or unknown.",
                unknown,
            ),
            unknown,
        ),
        (msg("Dropped {number} of the notes and doors: they lie off the map.", number=astray), astray),
    ]
    told = [remark for remark, applies in remarks if applies]
    return Piece(WATABOU, told, Ground(board, notes, entrance, ups=ups, downs=downs), title=dungeon.title or "")


def _barred(doors: list[Door], notes: list[Note]) -> list[Door]:
    """Portcullises, steel doors, and the gate nearest to each note that tells of a keyhole."""
    gates = [door for door in doors if door.type == GATE]
    told = [note.pos for note in notes if gates and "keyhole" in note.text][:KEYHOLES]
    keyed = [min(gates, key=lambda gate: dist((gate.x, gate.y), (at.x, at.y))) for at in told]
    return keyed + [door for door in doors if door.type in (PORTCULLIS, STEEL)]


def _about_locks(count: int, locked: bool) -> Message:
    if locked:
        return msgs("Locked {count} gate.", "Locked {count} gates.", count)
    return msgs(
        "Left {count} gate unlocked. To lock it, add --locks, or `locks` at a table.",
        "Left {count} gates unlocked. To lock them, add --locks, or `locks` at a table.",
        count,
    )


def _rooms(rects: list[tuple[int, int, int, int]]) -> Board:
    width, height = max(x + w for x, _, w, _ in rects) + 1, max(y + h for _, y, _, h in rects) + 1
    check_size(width, height)
    rows = [0] * height
    for x, y, w, h in rects:
        for row in range(y, y + h):
            rows[row] |= (2**w - 1) << x
    return Board(tuple("".join(FLOOR if row >> x & 1 else WALL for x in range(width)) for row in rows))
