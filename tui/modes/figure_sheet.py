"""A figure's sheet."""

from itertools import groupby

from rich.cells import cell_len

from engine.base.messages import joined, tr, worded
from engine.grid import cell_name
from engine.model import LOOK, SIDE, CardRow, Columns, Die, Gauge, Note, Panel
from engine.narration import look
from engine.referee import View
from tui.control.controller import Controller
from tui.drawing import pages, panels
from tui.drawing.cards import small_card
from tui.drawing.chips import chip
from tui.drawing.die import small_die
from tui.modes.popups import Reader
from tui.text.spans import Row, Span, flow, wrap

WIDEST, BARS, LABELS = 84, 56, 12


def _held(shape: Panel) -> list[Row]:
    """A label, and then what it stands for."""
    match shape:
        case Die():
            penalty = tr("{penalty} dice", penalty=shape.caption) if shape.face else ""
            return [[Span(tr("Tokens") + " ", "dim"), small_die(shape.face), Span(f" {penalty}", "harm")]]
        case CardRow():
            cards = [span for card in shape.cards for span in (Span(" "), small_card(card, card in shape.playable))]
            return [[Span(str(shape.label), "dim"), *(cards or [Span(" " + tr("empty"))])]]
        case Note():
            return [[Span(f"{worded(shape.label)} ", "dim"), Span(worded(shape.text))]]
    return []


def _state(view: View, who: str, width: int) -> list[Row]:
    figure, shapes = view.fight.figures[who], view.panels(who)
    facts = joined(SIDE(figure.side), cell_name(figure.at), LOOK(view.look(who)), *look.states(figure), by=",")
    gauges = [(gauge, panels.health_role(gauge)) for gauge in view.gauges(who)]
    gauges += [(shape, "token") for shape in shapes if isinstance(shape, Gauge)]
    tables = [shape for shape in shapes if isinstance(shape, Columns)]
    blocks = [
        wrap([chip(view, who), Span(f" {worded(figure.name)}  ", "bold"), Span(str(facts), "dim")], width, 5),
        panels.gauge_rows(gauges, min(width, BARS)),
        panels.point_table(tables, width) if tables else [],
        [
            line
            for row in flow((row for each in shapes for row in _held(each)), width, "   ")
            for line in wrap(row, width)
        ],
    ]
    return [row for block in blocks if block for row in ([], *block)]


def sheet(view: View, who: str, width: int) -> list[Row]:
    rows = [[Span(" "), *row] for row in _state(view, who, width - 1)]
    for topic, found in groupby(look.particulars(view, who), lambda each: each.topic):
        entries = list(found)
        numbers = pages.amounts([amount for each in entries for amount in each.amounts], width)
        texts = [(worded(each.name), each.text) for each in entries if not each.amounts]
        column = max([LABELS, *(size for name, _ in texts if (size := cell_len(str(name)) + 1) <= width // 4)])
        blocks = [pages.named([text], width, "bold", column) for text in texts]
        gap = list[Row]([[]] * any(len(block) > 2 for block in blocks))
        rows += pages.section(topic, numbers + [row for block in blocks for row in gap + block][len(gap) :], width)
    return [*rows, []]


def show_sheet(ui: Controller) -> None:
    view, who = ui.view, ui.selected
    heading = ui.name_of(who)
    if ui.figure:
        ui.enter(Reader(ui, heading, {heading: lambda width, typed: sheet(view, who, min(width, WIDEST))}))
