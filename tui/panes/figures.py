"""All that lies on the map: zones, a mode's marks, the figures and the cursor."""

from functools import partial
from itertools import pairwise

from engine.base.language import spoken
from engine.grid import Cell, cell_name, footprint, line, parse_cell
from engine.model import Die, Figure
from engine.narration import look
from engine.referee import View
from tui.control.controller import Controller
from tui.drawing.ground import BARE, Mark
from tui.drawing.land import heading
from tui.drawing.overview import Window
from tui.drawing.pieces import Piece
from tui.drawing.scene import Scene
from tui.panes.motion import STILL, Frame

LOOKS = {"unhurt": 1, "hurt": 0.65}
"""How full a stranger's bar is drawn."""
BADLY = 0.25


def piece_of(view: View, figure: Figure) -> Piece:
    who = figure.id
    shares = [max(0, gauge.left) / gauge.full for gauge in view.main_gauges(who) if gauge.full]
    health = min(shares) if shares else LOOKS.get(view.look(who), BADLY)
    tokens = next((panel.face for panel in view.panels(who) if isinstance(panel, Die)), 0)
    fallen, acting = not figure.active, who in view.awaited
    aloft = view.clearance(who)
    return Piece(view.labels[who], figure.side, figure.size, health, tokens, fallen, figure.hidden, acting, aloft=aloft)


def _fixtures(view: View) -> dict[Cell, Mark]:
    regions = (("aura", view.auras), ("zone", view.zones))
    marks = {cell: Mark(region=kind) for kind, found in regions for region in found for cell in region.cells}
    notes = map(parse_cell, view.fight.notes)
    return marks | {cell: marks.get(cell, BARE)._replace(text="¶", role="token") for cell in notes}


def _showing(view: View, window: Window | None) -> list[Figure]:
    """The active come last, to be drawn above the fallen."""
    shown = {figure.id: figure for cell, figure in view.occupants.items() if not window or window.holds(cell)}
    return sorted(shown.values(), key=lambda figure: (figure.active, not figure.hidden))


def _free_beside(view: View, x: int, y: int) -> Cell | None:
    cells = filter(view.fight.board.holds, ((x, y - 1), (x, y + 1)))
    return next((cell for cell in cells if cell not in view.occupants), None)


def _anchor(ui: Controller) -> Cell | None:
    """Where the figure stands whose deed is being aimed."""
    return ui.figure.at if ui.figure and ui.mode.anchored else None


def _signpost(ui: Controller, window: Window) -> dict[Cell, Mark]:
    """If that is too far from the cursor to show, its label lies at the edge, on the way there."""
    if not (anchor := _anchor(ui)) or window.holds(anchor) or not window.holds(ui.cursor):
        return {}
    edge, beyond = next(step for step in pairwise(line(ui.cursor, anchor)) if not window.holds(step[1]))
    arrow, label = heading(edge, beyond), ui.view.labels[ui.selected]
    return {edge: Mark(label + arrow if beyond[0] > edge[0] else arrow + label, "key", "waiting")}


def board_marks(ui: Controller, window: Window | None = None, frame: Frame = STILL) -> dict[Cell, Mark]:
    """Figures outside the window are left out."""
    view, signs = ui.view, ui.mode.signs()
    fixtures = ui.remember("fixtures", partial(_fixtures, view))
    if frame is STILL:
        board = view.fight.board
        marks = fixtures | ui.mode.dots(window or Window(range(board.width), range(board.height))) | ui.mode.marks()
    else:
        marks = fixtures | dict.fromkeys(frame.shots, Mark("●", "key"))
    marks |= _signpost(ui, window) if window else {}
    for cell, fixture in fixtures.items():
        if marks[cell] is not fixture:
            marks[cell] = marks[cell]._replace(region=fixture.region)
    awaited, language = view.awaited, spoken()
    for figure in ui.remember(("showing", window), partial(_showing, view, window)):
        who = figure.id
        piece = view.once(("piece", who, who in awaited, language), piece_of, view, figure)
        if who == ui.selected or who in signs or who in frame.struck:
            piece = piece._replace(selected=who == ui.selected, sign=signs.get(who, ""), struck=who in frame.struck)
        left, top = frame.places.get(who, figure.at)
        for x, y in footprint((left, top), figure.size):
            under = marks.get((x, y), BARE)
            marks[x, y] = Mark(tint=under.tint, region=under.region, piece=piece, part=(x - left, y - top))
        if piece.aloft and figure.size == 1 and (beside := _free_beside(view, left, top)):
            marks[beside] = marks.get(beside, BARE)._replace(aloft=piece.aloft)
    if ui.pointed:
        under = marks.get(ui.pointed, BARE)
        pointed = under.piece and under.piece._replace(sign="!")
        marks[ui.pointed] = under._replace(text="!!!", role="key", tint="aimed", piece=pointed)
    for end in view.fight.board.flights.get(ui.cursor, ()):
        marks[end] = marks.get(end, BARE)._replace(beckoning=True)
    marks[ui.cursor] = marks.get(ui.cursor, BARE)._replace(cursor=True)
    return marks


def scene(ui: Controller, frame: Frame = STILL) -> Scene:
    view = ui.view
    sides = ui.remember("sides", lambda: {each.at: each.side for each in view.fight.figures.values() if each.active})
    marks = partial(board_marks, ui, frame=frame)
    named = any(span.text == cell_name(ui.cursor) for span in ui.mode.title())
    eye = frame.places.get(ui.selected) if view.fight.board.stairs else None
    describe = partial(look.cell, view)
    return Scene(ui.mode.board(), view.lit, ui.cursor, marks, sides, describe, named, _anchor(ui), view.light, eye)
