"""A panel's margins, and the plainer shapes of `engine.model.display`: gauges, points and the parts of a turn."""

from functools import reduce

from rich.cells import cell_len

from engine.base.messages import decimal, worded
from engine.model import Columns, Gauge, Note
from tui.drawing.chips import shortened
from tui.text.spans import Row, Span, beside, cut, flow, width_of, wrap

QUARTERS = "○◔◑◕●"


def margin(width: int) -> int:
    """On either side of a panel so wide."""
    return 1 if width < 56 else 2


def indented(rows: list[Row], width: int) -> list[Row]:
    return [[Span(" " * margin(width)), *row] for row in rows]


def health_role(gauge: Gauge) -> str:
    return "harm" if 3 * gauge.left <= gauge.full else "good"


def bar(gauge: Gauge, width: int, role: str, steps: bool = False) -> Row:
    """What is left, from the left. With `steps`, a notch stands wherever a further loss costs a die."""
    ticks = range(gauge.full - gauge.free - gauge.step, 0, -gauge.step) if steps and gauge.step else range(0)
    filled = max(0, min(width, -(-gauge.left * width // max(1, gauge.full))))
    if gauge.left < gauge.full and width > 1:
        filled = min(filled, width - 1)
    notches = {round(tick * width / gauge.full) for tick in ticks} if len(ticks) <= width // 3 else set()
    line = "".join(("╺" if x in notches else "━") if x < filled else "─" for x in range(width))
    return [Span(line[:filled], role), Span(line[filled:], "line")]


def gauge_rows(gauges: list[tuple[Gauge, str]], width: int) -> list[Row]:
    """Each with its role, lined up."""
    names = min(width // 2, max((cell_len(worded(gauge.label)) for gauge, _ in gauges), default=0))
    numbers = max((len(f"{gauge.left}/{gauge.full}") for gauge, _ in gauges), default=0)
    return [
        [
            Span(cut(shortened(worded(gauge.label), names), names + 1), "dim"),
            *bar(gauge, width - names - numbers - 2, role, steps=True),
            Span(f"{gauge.left}/{gauge.full}".rjust(numbers + 1)),
        ]
        for gauge, role in gauges
    ]


def _points(table: Columns, at: int, room: int) -> str:
    """A circle for each point, which empties by quarters."""
    full, left = table.full[at], table.left[at]
    circles = [QUARTERS[max(0, min(4, left - first))] for first in range(0, full, 4)] or ["·"]
    return next((text for text in (" ".join(circles), "".join(circles)) if len(text) < room), decimal(left / 4))


def _point_rows(tables: list[Columns], width: int) -> list[Row]:
    """For a narrow panel: a row for each column that is being played or has points left."""
    names, current = list(map(str, tables[0].names)), tables[0].current
    first = max(map(cell_len, names)) + 2
    room = (width - first - 1) // len(tables)
    rows = [[Span(" " * (first + 1)), *(Span(cut(str(table.label), room), "dim") for table in tables)]]
    for at, name in enumerate(names):
        if at == current or any(table.left[at] for table in tables):
            head, body = ("chip-now", "key") if at == current else ("dim", "")
            points = (Span(_points(table, at, room).ljust(room), body) for table in tables)
            rows.append([Span(cut(f" {name}", first), head), Span(" "), *points])
    return rows


def point_table(tables: list[Columns], width: int) -> list[Row]:
    """A column for each column of the round, and a row for each kind of point. The current column is filled."""
    rows: list[Row] = [[], *([Span(str(table.label), "dim")] for table in tables)]
    names, current = list(map(str, tables[0].names)), tables[0].current
    room = min(11, (width - max(map(width_of, rows))) // len(names) - 1)
    if max(map(cell_len, names)) > room:
        return _point_rows(tables, width)
    for at, name in enumerate(names):
        head, body = ("chip-now", "on-raised key") if at == current else ("chip-spent", "")
        cells = [[Span(_points(table, at, room).center(room), body)] for table in tables]
        rows = beside(rows, [[Span(name.center(room), head)], *cells])
    return rows


def _tile(note: Note, large: bool) -> list[Row]:
    left = max(0, min(2, note.halves or 0))
    text, (face, edge) = f" {'○◑●'[left]} {note.label} ", ("face", "ivory") if left else ("chip-spent", "raised")
    rims = [[Span(rim * cell_len(text), edge)] for rim in "▄▀"] if large else []
    return [*rims[:1], [Span(text, face)], *rims[1:], [Span(f" {note.text}", "good" if left else "dim")]]


def turn_parts(notes: list[Note], width: int, large: bool) -> list[Row]:
    """Such as the main action: a tile like a card, which goes dark when it is used."""
    tiles = [_tile(note, large) for note in notes]
    if max(map(width_of, rows := reduce(beside, tiles))) <= width:
        return rows
    return [row for note in notes for row in flow(_tile(note, large=False), width, "")]


def note_rows(notes: list[Note], width: int) -> list[Row]:
    chunks = ([Span(f"{worded(note.label)}: ", "dim"), Span(worded(note.text))] for note in notes)
    return [line for row in flow(chunks, width) for line in wrap(row, width)]
