"""Several maps as the floors of one board, side by side, with their stairs joined."""

from collections.abc import Sequence
from itertools import islice, pairwise

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, Text, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import some
from engine.content.importing.pieces import Ground
from engine.content.importing.placing import way_in
from engine.grid.board import FLOOR, Board
from engine.grid.building import shifted, shifted_name, with_floor
from engine.grid.cells import Cell, cell_name

GAP = 1
"""Cells of wall between two floors."""
_DARKEST_FIRST = ("dark", "dim", "bright")
_HOW_TO_JOIN = msg(
    "Add stairs with S in the editor, with a command such as `stairs {first} {last}`, "
    'or under [map] in the file, as stairs = ["{first}-{last}"].'
)


def side_by_side(floors: Sequence[tuple[Text, Ground]], report: list[Message]) -> Ground:
    """The first keeps its cells, and the heroes start on it. Each floor has a name, for the report."""
    whole, grounds = floors[0][1], [ground for _, ground in floors]
    board, notes, corners = whole.board, dict(whole.notes), _corners(grounds)
    for number, ((name, ground), corner) in enumerate(zip(floors, corners, strict=True), 1):
        if number > 1:
            board = with_floor(board, ground.board, corner)
            notes |= {shifted_name(cell, corner): text for cell, text in ground.notes.items()}
        last = shifted(corner, (ground.board.width - 1, ground.board.height - 1))
        line = msg("Floor {number} is {name}, from {first} to {last}.", number=number, name=name)
        report.append(line.filled(first=cell_name(corner), last=cell_name(last)))
    lights = {ground.board.light for ground in grounds}
    if len(lights) > 1:
        report.append(msg("The floors differ in light, and a board has one level, so all have the darkest."))
    stairs = _joined(grounds, corners, report)
    board = replace(board, stairs=(*board.stairs, *stairs), light=min(lights, key=_DARKEST_FIRST.index))
    if len(board.lamps) > limits.LAMPS or len(board.stairs) > limits.STAIRS:
        board = replace(
            board, lamps=dict(islice(board.lamps.items(), limits.LAMPS)), stairs=board.stairs[: limits.STAIRS]
        )
        line = msg("Dropped the lamps past the limit of {lamps}, and the stairs past that of {stairs}.")
        report.append(line.filled(lamps=limits.LAMPS, stairs=limits.STAIRS))
    return whole._replace(board=board, notes=notes, entrance=whole.entrance or way_in(whole.board))


def _corners(grounds: list[Ground]) -> list[Cell]:
    """Left to right, with a new row where the board would be too wide."""
    corners, x, top, bottom = list[Cell](), 0, 0, 0
    for board in (ground.board for ground in grounds):
        if x + board.width > limits.MAP_SIDE:
            x, top = 0, bottom + GAP
        corners.append((x, top))
        x, bottom = x + board.width + GAP, max(bottom, top + board.height)
    if bottom > limits.MAP_SIDE:
        raise Refusal(
            msgs(
                "Side by side, these maps don't fit on a board of {count} cell each way. Crop them, or leave one out.",
                "Side by side, these maps don't fit on a board of {count} cells each way. Crop them, or leave one out.",
                limits.MAP_SIDE,
            )
        )
    return corners


def _joined(grounds: list[Ground], corners: list[Cell], report: list[Message]) -> list[tuple[Cell, Cell]]:
    """Each floor's stairs down meet the next one's stairs up, or failing that the reverse."""
    ups = [[shifted(cell, corner) for cell in each.ups] for each, corner in zip(grounds, corners, strict=True)]
    downs = [[shifted(cell, corner) for cell in each.downs] for each, corner in zip(grounds, corners, strict=True)]
    stairs, apart = list[tuple[Cell, Cell]](), list[int]()
    for one, other in pairwise(range(len(grounds))):
        here, there = (downs[one], ups[other]) if downs[one] and ups[other] else (ups[one], downs[other])
        flights = [(here.pop(0), there.pop(0)) for _ in range(min(len(here), len(there)))]
        stairs += flights
        if flights:
            line = msg("Joined floors {one} and {other} by their stairs: {flights}.", one=one + 1, other=other + 1)
            report.append(line.filled(flights=some([f"{cell_name(a)}-{cell_name(b)}" for a, b in flights])))
        else:
            apart.append(one)
            report.append(msg("Found no stairs to join floors {one} and {other}.", one=one + 1, other=other + 1))
    if apart:
        first, last = (cell_name(shifted(_some_floor(grounds[n].board), corners[n])) for n in (apart[0], apart[0] + 1))
        report.append(_HOW_TO_JOIN.filled(first=first, last=last))
    return stairs


def _some_floor(board: Board) -> Cell:
    return next(((row.index(FLOOR), y) for y, row in enumerate(board.rows) if FLOOR in row), (0, 0))
