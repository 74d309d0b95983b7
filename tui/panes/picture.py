"""A fight at a glance, for the start screen: its map with the figures on it, and who they are."""

from msgspec.structs import replace

from engine.base.messages import tr, worded
from engine.grid import Cell
from engine.model import SIDE
from engine.referee import View
from tui.drawing.canvas import Look
from tui.drawing.chips import chip
from tui.drawing.ground import BARE, Mark, tile
from tui.drawing.land import Land
from tui.drawing.overview import Overview, Window
from tui.drawing.pieces import Piece
from tui.drawing.scene import ZOOMS
from tui.panes.figures import piece_of
from tui.text.spans import Row, Span, flow, width_of, wrap

SIZES = ((2, 1), *ZOOMS[:6])


def _marks(view: View) -> dict[Cell, Mark]:
    """What is hidden stays a surprise."""
    return {
        (x, y): Mark(piece=piece_of(view, figure), part=(x - figure.at[0], y - figure.at[1]))
        for (x, y), figure in view.occupants.items()
        if not figure.hidden
    }


def _unsigned(piece: Piece) -> Piece:
    return replace(piece, acting=False, tokens=0)


def picture(view: View, width: int, height: int, filled: bool) -> list[Row]:
    """As large as fits, in the middle of the width."""
    board, marks = view.fight.board, _marks(view)
    land = Land(board, light=view.light)
    xs, ys = range(board.width), range(board.height)
    rows: list[Row] = []
    if sizes := [size for size in SIZES if size[0] * len(xs) <= width and size[1] * len(ys) <= height]:
        look = Look(*sizes[-1], filled)
        if sizes[-1] == SIZES[0]:  # a sign would take the place of a letter
            marks = {cell: replace(mark, piece=_unsigned(mark.piece)) for cell, mark in marks.items() if mark.piece}
        for y in ys:
            tiles = [tile(land.at((x, y)), marks.get((x, y), BARE), look) for x in xs]
            rows += [[span for each in tiles for span in each[line]] for line in range(look.height)]
    elif min(width, height) > 0:
        sides = {cell: mark.piece.side for cell, mark in marks.items() if mark.piece and not mark.piece.fallen}
        rows += Overview.within(board, width, height).rows(land, Window(xs, ys), sides, filled)
    return [[Span(" " * ((width - width_of(row)) // 2)), *row] for row in rows]


def cast(view: View, width: int, height: int) -> list[Row]:
    """Side by side, by name if there is room, or else by number."""
    shown = [figure for figure in view.fight.figures.values() if not figure.hidden]
    sides = {side: [each for each in shown if each.side == side] for side in ("heroes", "foes", "neutral")}
    chunks: list[Row] = []
    for side, figures in sides.items():
        chunks += [[Span(tr("against") + " ", "dim")]] * bool(chunks and figures and side == "foes")
        chunks += ([chip(view, each.id, spent=not each.active), Span(f" {worded(each.name)} ")] for each in figures)
    rows = flow(chunks, width, " ")
    if len(rows) <= height and all(width_of(row) <= width for row in rows):
        return rows
    counts = [tr("{side}: {number}", side=SIDE(side), number=len(each)) for side, each in sides.items() if each]
    return wrap([Span(" · ".join(counts), "dim")], width, 0)
