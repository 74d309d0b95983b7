"""Figures on the map."""

from collections.abc import Collection

from engine.grid import Cell, parse_cell
from engine.model import Figure
from engine.referee import View
from tui.control.controller import Controller
from tui.drawing.ground import BARE, Mark


def label(view: View, figure: Figure) -> str:
    """Foes are in capitals, so that colour isn't all that tells the sides apart."""
    text = view.labels[figure.id]
    return text.upper()[:2] if figure.side == "foes" else text


def figure_marks(view: View, selected: str, signs: dict[str, str], awaited: Collection[str]) -> dict[Cell, Mark]:
    """`signs` puts a character before some figures, such as a target or an enemy in contact."""
    marks = {}
    for cell, figure in view.occupants.items():
        name = figure.id
        sign = "†" if not figure.active else "?" if figure.hidden else "▸" if name in awaited else " "
        role = f"{figure.side} bold" if figure.present else "dim"
        text = signs.get(name, sign) + label(view, figure) if cell == figure.at else "▒▒▒"
        marks[cell] = Mark(text, role, "fire" if name in signs else "path" if name == selected else "")
    return marks


def board_marks(ui: Controller) -> dict[Cell, Mark]:
    """All that lies over the ground: the mode's marks, then the figures, then the cursor."""
    view, signs = ui.view, ui.mode.signs()
    key = "figure marks", ui.selected, *signs.items()
    marks = {parse_cell(name): Mark("¶", "token") for name in view.fight.notes}
    marks |= ui.mode.marks() | ui.remember(key, lambda: figure_marks(view, ui.selected, signs, view.awaited))
    if ui.pointed:
        marks[ui.pointed] = Mark(f"!{marks.get(ui.pointed, BARE).text[1:] or '!!'}", "key chosen")
    marks[ui.cursor] = marks.get(ui.cursor, BARE)._replace(cursor=True)
    return marks
