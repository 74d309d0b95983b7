"""The selected figure: its name and turn, its die, its cards or points, its gauges, weapons and abilities."""

from functools import partial

from rich.cells import cell_len

from engine.base.messages import joined, tr
from engine.model import LOOK, CardRow, Columns, Die, Figure, Gauge, Note, Panel
from engine.narration import look
from tui.control.controller import Controller
from tui.drawing import panels
from tui.drawing.cards import Play, cards
from tui.drawing.chips import CHIP, chip, shortened
from tui.drawing.die import die
from tui.panes.count import is_ours, whose_turn
from tui.text.spans import Row, Span, beside, clickable, flow, width_of, wrap


def _turn(ui: Controller, who: str, room: int) -> Span:
    fight = ui.view.fight
    if fight.phase != "round" and not fight.prompt:
        return Span("")
    if who not in ui.view.awaited:
        return Span(whose_turn(ui, room), "dim", ui.go_to_next)
    if fight.prompt:
        return Span(tr("must answer"), "key")
    return Span(tr("your turn") if is_ours(ui, who) else tr("to act"), "key")


def nameplate(ui: Controller, figure: Figure, width: int) -> Row:
    turn = _turn(ui, figure.id, max(6, width - 26))
    name = shortened(figure.name, width - CHIP - 3 - cell_len(turn.text))
    return clickable([[chip(ui.view, figure.id), Span(f" {name}  ", "bold"), turn]], ui.show_sheet)[0]


def token_die(shapes: list[Panel], width: int, large: bool) -> list[Row]:
    for shape in shapes:
        if isinstance(shape, Die):
            caption = Span(tr("{penalty} dice", penalty=shape.caption), "harm bold")
            return [*die(shape.face, large, width > 50), [caption if shape.face else Span(tr("0 tokens"), "dim")]]
    return []


def _captioned(row: CardRow, drawn: list[Row], room: int, large: bool) -> list[Row]:
    label = Span(str(row.label), "dim")
    purpose = [Span(f": {row.purpose}", "dim")] if row.purpose else []
    drawn = drawn or [*[[]] * (1 + large), [Span(tr("empty"), "dim")], *[[]] * (1 + large)]
    return [*drawn, [label, *purpose] if width_of([label, *purpose]) <= room else [label]]


def hand(shapes: list[Panel], width: int, large: bool, play: Play) -> list[Row]:
    """The sleeve stands at the right. Cards get narrower as they get more."""
    rows = [shape for shape in shapes if isinstance(shape, CardRow)]
    if not rows:
        return []
    places = [max(1, len(row.cards), row.slots) for row in rows]
    size = max(2, min(6 if large else 4, (width - 1) // sum(places) - 1))
    right: list[Row] = []
    for row in rows[1:]:
        right = beside(right, cards(row, size, large, play), 2)
    room = width - max(6, *map(width_of, right), 0) - 1
    left = _captioned(rows[0], cards(rows[0], size, large, play, max(2, (room + 1) // (size + 1))), room, large)
    for row in rows[1:2]:
        right = _captioned(row, right, width - width_of(left[-1]) - 2, large)
    gaps = [width - max(map(width_of, right[:-1]), default=0)] * (len(right) - 1)
    gaps.append(min([*gaps, width - width_of(right[-1])]) if right else 0)
    right = right or [[]] * len(left)
    return [
        [*one, Span(" " * (x - width_of(one))), *other]
        for one, x, other in zip(left, gaps * len(left), right, strict=False)
    ]


def allowance(shapes: list[Panel], width: int) -> list[Row]:
    tables = [shape for shape in shapes if isinstance(shape, Columns)]
    parts = [shape for shape in shapes if isinstance(shape, Note) and shape.halves is not None]
    return (panels.point_table(tables, width) if tables else []) + (panels.turn_parts(parts, width) if parts else [])


def _repertoire(ui: Controller, figure: Figure, width: int, detailed: bool) -> list[Row]:
    """By number. In detail, each has a row that says what it does or has left."""
    chunks: list[Row] = []
    entries = ui.view.repertoire(figure.id)
    on_turn = figure.id in ui.view.acting
    for entry in entries:
        press, barred = partial(ui.mode.press, str(entry.number)), on_turn and entry.why_not
        row = [
            Span(f"{entry.number} ", "dim" if barred else "key"),
            Span(shortened(entry.name, width - 3), "dim" if barred else ""),
        ]
        if detailed and (notes := joined(*entry.left, entry.cost if on_turn else "", by="·")):
            row.append(Span(f"  {notes}", "dim"))
        chunks += clickable([row], press if entry.number < 10 else None)
    if not entries:
        chunks = [[Span(shortened(weapon.name, width), "dim")] for weapon in figure.weapons]
    return [line for row in (chunks if detailed else flow(chunks, width)) for line in wrap(row, width)]


def vitals(ui: Controller, figure: Figure, shapes: list[Panel], width: int, height: int, roomy: bool) -> list[Row]:
    """What there is no room for is on the figure's sheet."""
    view = ui.view
    wounds = [(gauge, panels.health_role(gauge)) for gauge in view.gauges(figure.id)]
    gauges = panels.gauge_rows(wounds + [(shape, "token") for shape in shapes if isinstance(shape, Gauge)], width)
    state = view.look(figure.id)
    words = joined(LOOK(state) if figure.status != "ok" or not wounds else "", *look.states(figure), by=",")
    states = wrap([Span(str(words), "notice")], width) if words else []
    notes = panels.note_rows([each for each in shapes if isinstance(each, Note) and each.halves is None], width)
    known = gauges + states + notes
    for detailed, gap in ((True, 1), (False, 1), (False, 0))[0 if roomy else 2 :]:
        numbered = _repertoire(ui, figure, width, detailed)
        if len(rows := known + [[]] * (gap * bool(numbered)) + numbered) <= height:
            return rows
    first = (gauges[: len(wounds)] + states + gauges[len(wounds) :] + notes)[
        : max(len(wounds), height - 1 - len(numbered))
    ]
    return [*(first + numbered)[: height - 1], [Span(tr("More on the sheet") + " ▸", "dim", ui.show_sheet)]]
