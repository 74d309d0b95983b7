"""Every figure in sight, with its wounds, tokens and cards."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from engine.base.language import spoken
from engine.base.messages import msg, msgc, tr, trs, worded
from engine.model import LOOK, CardRow, Die, Figure, Gauge
from engine.narration import look
from engine.referee import View
from tui.control.controller import Controller
from tui.control.errands import Errand
from tui.drawing import panels
from tui.drawing.cards import small_card
from tui.drawing.chips import chip, shortened
from tui.drawing.die import small_die
from tui.text.spans import Row, Span, beside, clickable, cut, fit, width_of
from tui.text.values import Value

SHORT_LOOKS = {"badly hurt": msg("bad"), "hurt": msgc("in four letters", "hurt"), "unhurt": msg("ok")}
WITH_NUMBERS, STATES = 16, 8
"""The room for a bar with its numbers, and the room that is first kept for conditions."""
LEVELS = "▁▂▃▅▆▇█"
LOOK_LEVELS = {"unhurt": "█", "hurt": "▅"}


def tokens(view: View, who: str) -> int | None:
    shapes = view.panels(who) if who in view.fight.figures else []
    return next((shape.face for shape in shapes if isinstance(shape, Die)), None)


def _worst(view: View, figure: Figure) -> Gauge | None:
    return min(view.main_gauges(figure.id), key=lambda gauge: gauge.left / gauge.full, default=None)


def _health(view: View, figure: Figure, width: int) -> Row:
    """A bar, or a word for a figure whose numbers are not known."""
    if worst := _worst(view, figure):
        numbers = f" {worst.left}/{worst.full}".rjust(6) * (width > 12)
        return [*panels.bar(worst, width - len(numbers), panels.health_role(worst)), Span(numbers, "dim")]
    state = view.look(figure.id)
    word = str(LOOK(state))
    word = str(SHORT_LOOKS.get(state, word)) if cell_len(word) > width else word
    return [Span(cut(word, width), "dim" if state == "unhurt" else "harm")]


def _level(view: View, figure: Figure) -> Span:
    """Its health in one character."""
    if worst := _worst(view, figure):
        return Span(LEVELS[max(0, min(6, 6 * worst.left // worst.full))], panels.health_role(worst))
    level = LOOK_LEVELS.get(view.look(figure.id))
    return Span(level or "▂", "good" if level else "harm")


def _held(ui: Controller, figure: Figure, width: int, filled: bool = False) -> Row:
    """Its cards, with the sleeve after a plus, as fully as they fit. Without cards, what the order has to say."""
    rows = [shape for shape in ui.view.panels(figure.id) if isinstance(shape, CardRow)]
    if not rows:
        return [Span(brief, "dim")] if 0 < cell_len(brief := ui.view.brief(figure.id)) <= width else []
    for suit, gap in ((True, " "), (False, " "), (False, "")):
        spans: Row = []
        for row in rows:
            for number, card in enumerate(row.cards):
                before = "+" if row.slots and not number else gap * bool(spans)
                face = small_card(card, card in row.playable, suit, filled)
                spans += [Span(before, "dim"), face._replace(click=Errand("touch_card", (card, figure.id)))]
        if width_of(spans) <= width:
            return spans
    while spans and width_of(spans) > width - 2:
        del spans[-2:]
    return [*spans, Span(" ▸", "dim")]


def _head(ui: Controller, figure: Figure, selected: bool) -> Row:
    mark = "▶" if figure.id in ui.view.awaited else "›" if selected else " "
    return [Span(mark, "key"), chip(ui.view, figure.id, spent=not figure.active)]


def _name_role(figure: Figure, selected: bool) -> str:
    return "bold under" if selected else "" if figure.active else "dim"


def _states(ui: Controller, figure: Figure, width: int) -> Row:
    """As many as fit whole, and a count of the rest. Of one who is out of the fight, that is all to say."""
    words = look.states(figure) + [tr("auto")] * (figure.active and figure.id in ui.table.pilot.piloted)
    words *= figure.status == "ok" or figure.active
    for shown in range(len(words), -1, -1):
        text = ", ".join(words[:shown]) + f" +{len(words) - shown}" * bool(shown and words[shown:])
        if cell_len(text) < width:
            return [Span(" " + (text or "•" * bool(words) * (width > 1)), "notice")]
    return []


class Columns(Value, frozen=True):
    width: int
    space: str
    names: int
    health: int
    cards: int
    lined_up: bool
    spaced: bool


def _outline(view: View, figure: Figure) -> object:
    who = figure.id
    return figure, view.labels[who], view.panels(who), view.main_gauges(who), view.look(who), view.brief(who)


def _kept(ui: Controller, draw: Callable[..., Row], figure: Figure, *more: object, **manner: bool) -> Row:
    """A command changes few figures, so what is drawn of one is kept until it would differ."""
    view, who = ui.view, figure.id
    outline = view.once(("outline", who, spoken()), _outline, view, figure)
    basis = outline, who in view.awaited, who in ui.table.pilot.piloted, more
    return ui.reuse((draw, who, *manner.items()), basis, partial(draw, ui, figure, *more, **manner))


def _touchable(figure: Figure, row: Row) -> Row:
    return clickable([row], Errand("touch", (figure.id,)))[0]


def _line(ui: Controller, figure: Figure, held: Row, columns: Columns, selected: bool = False) -> Row:
    name, role, space = shortened(worded(figure.name), columns.names), _name_role(figure, selected), columns.space
    row = _head(ui, figure, selected)
    row += [Span(" "), Span(name, role), Span(" " * (columns.names - cell_len(name)) + space)]
    if figure.status != "ok" and not figure.active:
        row.append(Span(str(LOOK(figure.status)), "harm"))
    else:
        face = tokens(ui.view, figure.id)
        row += [*_health(ui.view, figure, columns.health), Span(space)]
        row += [small_die(face, filled=columns.spaced), Span(space)] if face is not None else []
        row += fit(held, columns.cards) if columns.lined_up else held
    return _touchable(figure, row + _states(ui, figure, columns.width - width_of(row)))


def _lined_up(ui: Controller, figures: list[Figure], width: int, spaced: bool) -> list[tuple[Row, Columns]]:
    """What each figure holds, and the columns that suit them all."""
    health = 4 if width < 40 else 7 if width < 54 else 10
    gap = 1 if width < 54 else 2
    room = width - 6 - health - 2 * gap - (3 + gap) * any(tokens(ui.view, each.id) is not None for each in figures)
    longest = max(cell_len(worded(each.name)) for each in figures)
    held = [_kept(ui, _held, each, room - min(longest, max(6, room // 3)), spaced) for each in figures]
    if any(not own and ui.view.brief(each.id) for each, own in zip(figures, held, strict=True)):
        held = [[]] * len(figures)  # for all or for none, since a gap would read as having none
    cards = max(map(width_of, held))
    names = min(longest, 22, room - cards)
    states = STATES * any(_kept(ui, _states, each, STATES)[0].text.strip() for each in figures)
    if room - names - cards - states >= WITH_NUMBERS - health:
        health, room = WITH_NUMBERS, room - WITH_NUMBERS + health
    columns = Columns(width, " " * gap, names, health, cards, room - names - cards > 6, spaced)
    return [(own, columns) for own in held]


def _cell(ui: Controller, figure: Figure, width: int, selected: bool) -> Row:
    """In a crowd, the name gives way to tokens and cards."""
    row, face = _head(ui, figure, selected), tokens(ui.view, figure.id)
    if figure.status != "ok" and not figure.active:
        word = f" {LOOK(figure.status)}"
        return [*row, Span(word if cell_len(word) <= width - 5 else " †", "harm")]
    if face is None and not any(isinstance(shape, CardRow) for shape in ui.view.panels(figure.id)):
        health = _health(ui.view, figure, 4) if width > 19 else [_level(ui.view, figure)]
        room = width - width_of(row + health) - 2
        name = Span(shortened(worded(figure.name), room), _name_role(figure, selected))
        return [*row, Span(" "), *fit([name], room + 1), *health]
    row += [_level(ui.view, figure), Span(" ")]
    row += [small_die(face, 1, filled=False), Span(" ")] if face is not None else []
    return row + _held(ui, figure, width - width_of(row))


def _half(ui: Controller, figure: Figure, width: int, selected: bool = False) -> Row:
    return _touchable(figure, fit(_cell(ui, figure, width, selected), width))


def _rows(ui: Controller, figures: list[Figure], width: int, paired: bool, spaced: bool) -> list[Row]:
    """Seats differ only in the selected figure's row."""
    draw: Callable[..., Row] = _half if paired else _line

    def for_all() -> list[tuple[Row, Figure, tuple[object, ...]]]:
        more = [(width // 2,)] * len(figures) if paired else _lined_up(ui, figures, width, spaced)
        return [(_kept(ui, draw, each, *own), each, own) for each, own in zip(figures, more, strict=True)]

    key = "roster", figures[0].id, len(figures), width, paired, spaced, ui.table.pilot.piloted
    return [
        _kept(ui, draw, figure, *more, selected=True) if figure.id == ui.selected else row
        for row, figure, more in ui.share(key, for_all)
    ]


def _paged(ui: Controller, figures: list[Figure], room: int) -> tuple[list[Figure], Row]:
    """Those around the selected figure, and a row that counts the rest."""
    at = next((number for number, each in enumerate(figures) if each.id == ui.selected), 0)
    start = max(0, min(at - room // 2, len(figures) - room))
    ends = (("↑", start, -room), ("↓", len(figures) - start - room, room))
    more = [
        Span(f" {arrow} " + trs("{count} more", "{count} more", left), "dim", partial(ui.cycle, step))
        for arrow, left, step in ends
        if left > 0
    ]
    return figures[start : start + room], more


def roster(ui: Controller, width: int, height: int) -> list[Row]:
    """A row each, or two to a row where they are too many."""
    figures, more = ui.listed, list[Row]()
    if not figures or height < 1:
        return []
    if len(figures) > 2 * height:
        figures, rest = _paged(ui, figures, 2 * (height - 1))
        more = [rest]
    paired, spaced = len(figures) > height or bool(more), 2 * len(figures) - 1 <= height
    rows = _rows(ui, figures, width, paired, spaced) if figures else []
    if paired:
        down = -(-len(rows) // 2)
        return beside(rows[:down], rows[down:], 0) + more
    return [line for row in rows for line in (row, [])][:-1] if spaced else rows
