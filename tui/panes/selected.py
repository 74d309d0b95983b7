"""The selected figure: its name and turn, its die, its cards or points, its gauges, weapons and abilities."""

from functools import partial, reduce
from itertools import zip_longest

from rich.cells import cell_len

from engine.base.messages import joined, tr, worded
from engine.model import LOOK, CardRow, Columns, Die, Figure, Gauge, Note, Panel
from engine.narration import look
from tui.control.controller import Controller
from tui.drawing import arsenal, panels
from tui.drawing.cards import OnPlay, cards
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
    turn = _turn(ui, figure.id, max(18, width // 2))
    name = shortened(worded(figure.name), width - CHIP - 3 - cell_len(turn.text))
    return clickable([[chip(ui.view, figure.id), Span(f" {name}  ", "bold"), turn]], ui.show_sheet)[0]


def token_die(shapes: list[Panel], width: int, large: bool) -> list[Row]:
    for shape in shapes:
        if isinstance(shape, Die):
            caption = Span(tr("{penalty} dice", penalty=shape.caption), "harm bold")
            return [*die(shape.face, large, width > 50), [caption if shape.face else Span(tr("Tokens"), "dim")]]
    return []


def _caption(row: CardRow, room: int) -> Row:
    wordings = (*(f"{row.label}: {purpose}" for purpose in row.purpose), str(row.label))
    return [Span(next((text for text in wordings if cell_len(text) <= room), wordings[-1]), "dim")]


def hand(shapes: list[Panel], width: int, large: bool, play: OnPlay) -> list[Row]:
    """The sleeve stands at the right. Cards get narrower as they get more."""
    if not (rows := [shape for shape in shapes if isinstance(shape, CardRow)]):
        return []
    held, *aside = rows
    places = sum(max(1, len(row.cards), row.slots) for row in rows)
    size = max(2, min(6 if large else 4, (width + 1 - len(aside)) // places - 1))
    right = reduce(beside, (cards(row, size, large, play) for row in aside), list[Row]())
    room = width - max(map(width_of, right), default=-1) - 1
    left = cards(held, size, large, play, max(2, (room + 1) // (size + 1)))
    left = left or [*[[]] * (1 + large), [Span(tr("empty"), "dim")], *[[]] * (1 + large)]
    label = _caption(held, room)
    captions = [span for row in aside[:1] for span in _caption(row, width - width_of(label) - 2)]
    pairs = (*zip_longest(left, right, fillvalue=list[Span]()), (label, captions))
    return [[*one, Span(" " * (width - width_of(one + other))), *other] for one, other in pairs]


def allowance(shapes: list[Panel], width: int, large: bool) -> list[Row]:
    tables = [shape for shape in shapes if isinstance(shape, Columns)]
    parts = [shape for shape in shapes if isinstance(shape, Note) and shape.halves is not None]
    points = list[Row]([[]] * large) + panels.point_table(tables, width) if tables else []
    return points + (panels.turn_parts(parts, width, large) if parts else [])


def _repertoire(ui: Controller, figure: Figure, width: int, height: int) -> list[Row]:
    """Of a stranger, only the weapons that it is seen to carry."""
    if not ui.repertoire:
        return flow(([Span(shortened(worded(weapon.name), width), "dim")] for weapon in figure.weapons), width)[:height]
    use = ui.take_up if figure.id in ui.view.mine else None
    draw = partial(arsenal.listing, ui.repertoire, (width, height), use, ui.take_up)
    return ui.reuse(("repertoire", height), (ui.repertoire, width, use), draw)


def _condition(
    figure: Figure, tracks: tuple[Gauge, ...], state: str, shapes: list[Panel], width: int
) -> tuple[list[Row], list[Row], list[Row]]:
    wounds = [(gauge, panels.health_role(gauge)) for gauge in tracks]
    listed = {weapon.name for weapon in figure.weapons if weapon.ammo} - set(figure.resources)
    held = [(shape, "token") for shape in shapes if isinstance(shape, Gauge) and shape.label not in listed]
    gauges = panels.gauge_rows(wounds + held, width)
    words = joined(LOOK(state) if figure.status != "ok" or not wounds else "", *look.states(figure), by=",")
    states = wrap([Span(worded(words), "notice")], width) if words else []
    notes = panels.note_rows([each for each in shapes if isinstance(each, Note) and each.halves is None], width)
    return gauges, states, notes


def vitals(ui: Controller, figure: Figure, shapes: list[Panel], width: int, height: int, roomy: bool) -> list[Row]:
    """What there is no room for is on the figure's sheet."""
    wounds = ui.view.gauges(figure.id)
    basis = figure, wounds, ui.view.look(figure.id), shapes, width
    gauges, states, notes = ui.reuse("condition", basis, partial(_condition, *basis))
    known = gauges + states + notes
    least = len(_repertoire(ui, figure, width, 1 + (len(ui.repertoire) > 2)))
    if len(known) + least <= height:
        gap = list[Row]([[]] * (roomy and 0 < least < height - len(known)))
        room = height - len(known + gap)
        return known + gap + _repertoire(ui, figure, width, room if roomy else min(room, 3))
    numbered = _repertoire(ui, figure, width, 1)
    first = gauges[: len(wounds)] + states + gauges[len(wounds) :] + notes
    if len(first + numbered) <= height:
        return first + numbered
    first = first[: max(len(wounds), height - 1 - len(numbered))]
    return [*(first + numbered)[: height - 1], [Span(tr("More on the sheet") + " ▸", "dim", ui.show_sheet)]]
