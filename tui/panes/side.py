"""The side of the board: the roster, and the selected figure's panels."""

from functools import partial

from rich.cells import cell_len

from engine.base.messages import joined, msg, trs
from engine.model import LOOK, CardRow, Die, Figure
from engine.narration import look
from engine.referee import View
from tui.control.controller import Controller
from tui.drawing import panels
from tui.panes.figures import label
from tui.text.spans import Row, Span, beside, clickable, cut, fit, rule, width_of, wrap

FEWEST_ROSTER_ROWS = 4
SHORT_LOOKS = {"badly hurt": msg("bad"), "unhurt": msg("ok")}


def _health(view: View, figure: Figure, width: int) -> Row:
    gauges = view.main_gauges(figure.id)
    if gauges and figure.status == "ok":
        worst = min(gauges, key=lambda gauge: gauge.left / gauge.full)
        numbers = f" {worst.left}/{worst.full}".ljust(6) * (width > 12)
        return [*panels.bar(worst, width - len(numbers), figure.side), Span(numbers, "dim")]
    state = view.look(figure.id)
    word = str(LOOK(state))
    word = str(SHORT_LOOKS.get(state, word)) if cell_len(word) > width else word
    return [Span(cut(word, width), "dim" if state == "unhurt" else "harm")]


def _name(ui: Controller, figure: Figure, width: int) -> Row:
    role = figure.side if figure.present else "dim"
    return [
        Span("▶" if figure.id in ui.view.awaited else " ", "key"),
        Span(f"{label(ui.view, figure)}{'*' if figure.id in ui.table.pilot.piloted else ' '}", role),
        Span(cut(figure.name, width), f"{role} chosen" if figure.id == ui.selected else role),
    ]


def _line(ui: Controller, figure: Figure, width: int, name_width: int) -> Row:
    view = ui.view
    row = _name(ui, figure, name_width)
    for panel in view.panels(figure.id):
        if isinstance(panel, Die):
            row.append(Span(f" {panels.small_die(panel.face)[-1]} {panel.face}", "token" if panel.face else "line"))
    row += [Span(" "), *_health(view, figure, 6 if width < 44 else 13), Span(" ")]
    states, brief = " ".join(map(str, look.states(figure))), str(view.brief(figure.id))
    room = width - width_of(row) - cell_len(brief) - 1
    states = states if not states or cell_len(states) <= room else cut(states.split()[0], max(1, room)).rstrip()
    return fit([*row, Span(states + " " * bool(states), "notice"), Span(brief)], width)


def _block(ui: Controller, figure: Figure, width: int) -> list[Row]:
    """Three rows, with a die and cards of full size."""
    view, shapes = ui.view, ui.view.panels(figure.id)
    play = partial(ui.play_card, who=figure.id) if figure.id in view.mine else None
    states = " ".join(map(str, look.states(figure))) or (
        "" if any(isinstance(p, CardRow) for p in shapes) else str(view.brief(figure.id))
    )
    rows = [_name(ui, figure, 12), [Span(" "), *_health(view, figure, 15)], [Span(" " + cut(states, 15), "notice")]]
    for shape in shapes:
        if isinstance(shape, Die):
            rows = beside(rows, panels.die(shape.face, framed=False))
    for shape in shapes:
        if isinstance(shape, CardRow) and shape.cards:
            spare = 8 * any(isinstance(each, CardRow) and each.slots > 0 and bool(each.cards) for each in shapes)
            room = width - width_of(rows[1]) - 1 - (0 if shape.slots else spare)
            rows = beside(rows, panels.cards(shape._replace(slots=0), room, play))
    return [fit(row, width) for row in rows]


def _pairs(ui: Controller, figures: list[Figure], width: int) -> list[Row]:
    """Two columns of names and wounds."""
    half, rows = width // 2, -(-len(figures) // 2)
    cells = [
        clickable([[*_name(ui, each, half - 9), Span(" "), *_health(ui.view, each, 4)]], partial(ui.touch, each.id))[0]
        for each in figures
    ]
    return beside(cells[:rows], cells[rows:], 0)


def _roster(ui: Controller, width: int, height: int) -> list[Row]:
    figures = list(ui.view.fight.figures.values())
    drawn = any(isinstance(shape, Die | CardRow) for each in figures[:1] for shape in ui.view.panels(each.id))
    if drawn and width >= 44 and 3 * len(figures) <= height:
        return [row for each in figures for row in clickable(_block(ui, each, width), partial(ui.touch, each.id))]
    if height < len(figures) <= 2 * height:
        return _pairs(ui, figures, width)
    name_width = min(max((cell_len(each.name) for each in figures), default=0), 8 if width < 44 and drawn else 13)
    more: list[Row] = []
    if len(figures) > height:
        at = next((number for number, each in enumerate(figures) if each.id == ui.selected), 0)
        start = max(0, min(at - (height - 1) // 2, len(figures) - height + 1))
        below = len(figures) - start - height + 1
        above = [Span(" ↑ " + trs("{count} more", "{count} more", start), "dim", partial(ui.cycle, -height // 2))] * (
            start > 0
        )
        more = [
            above
            + [Span(" ↓ " + trs("{count} more", "{count} more", below), "dim", partial(ui.cycle, height // 2))]
            * (below > 0)
        ]
        figures = figures[start : start + height - 1]
    lines = (clickable([_line(ui, each, width, name_width)], partial(ui.touch, each.id))[0] for each in figures)
    return [*lines, *more]


def _detail(ui: Controller, figure: Figure, width: int, short: bool) -> tuple[list[Row], list[list[Row]]]:
    """What must show, and the pieces that show if there is room."""
    view, who = ui.view, figure.id
    states = joined(LOOK(view.look(who)), *look.states(figure), by=",")
    title = [Span(figure.name, f"{figure.side} bold"), Span(f" {states}", "dim")]
    head = clickable([rule(width, *title)], ui.show_sheet)
    shapes = panels.figure_panels(view.panels(who), width, ui.play_card if who in view.mine else None, short)
    gauges = [panels.gauge_row(gauge, width, figure.side) for gauge in view.gauges(who)]
    gear = [wrap([Span(str(look.weapon(view, figure, weapon)), "dim")], width) for weapon in figure.weapons]
    if any(isinstance(shape, Die | CardRow) for shape in view.panels(who)):
        return head + shapes, [*([row] for row in gauges), *gear]
    return head + gauges + shapes, gear


def side(ui: Controller, width: int, height: int) -> list[Row]:
    figure, count = ui.figure, len(ui.view.fight.figures)
    detail, extras = _detail(ui, figure, width, short=False) if figure else ([], [])
    if figure and count + len(detail) > height:
        detail, extras = _detail(ui, figure, width, short=True)
    room = max(min(count, FEWEST_ROSTER_ROWS), height - len(detail))
    rows = _roster(ui, width, room if room >= 3 * count else min(room, max(count, room - 2))) + detail
    for extra in extras:
        if len(rows) + len(extra) > height:
            break
        rows += extra
    return rows
