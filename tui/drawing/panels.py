"""A panel's margins, and the plainer shapes of `engine.model.display`: gauges, points and the parts of a turn."""

from rich.cells import cell_len

from engine.model import Columns, Gauge, Note
from tui.drawing.cards import card_text as card_text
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
    names = min(width // 2, max((cell_len(str(gauge.label)) for gauge, _ in gauges), default=0))
    numbers = max((len(f"{gauge.left}/{gauge.full}") for gauge, _ in gauges), default=0)
    return [
        [
            Span(cut(shortened(str(gauge.label), names), names + 1), "dim"),
            *bar(gauge, width - names - numbers - 2, role, steps=True),
            Span(f"{gauge.left}/{gauge.full}".rjust(numbers + 1)),
        ]
        for gauge, role in gauges
    ]


def _head(name: str, brief: bool) -> str:
    number = "".join(filter(str.isdigit, name))
    return name if not brief else name[:2] + number if number else name[:3]


def _points(full: int, left: int, room: int) -> str:
    """A circle for each point, which empties by quarters."""
    circles = [QUARTERS[max(0, min(4, left - first))] for first in range(0, full, 4)] or ["·"]
    return next((text for text in (" ".join(circles), "".join(circles)) if len(text) <= room), f"{left / 4:g}")


def point_table(tables: list[Columns], width: int) -> list[Row]:
    """A column for each column of the round, and a row for each kind of point. The current column is filled."""
    rows: list[Row] = [[], *([Span(str(table.label), "dim")] for table in tables)]
    names, current = list(map(str, tables[0].names)), tables[0].current
    spare = width - max(map(width_of, rows))
    first = max(0, min((current or 0) - 1, len(names) - spare // 4))
    shown = range(first, min(len(names), first + spare // 4))
    room = min(11, spare // max(1, len(shown)) - 1)
    brief = max(map(cell_len, names)) > room
    for at in shown:
        head, body = ("chip-now", "on-raised key") if at == current else ("chip-spent", "")
        cells = [[Span(_points(each.full[at], each.left[at], room).center(room), body)] for each in tables]
        rows = beside(rows, [[Span(_head(names[at], brief).center(room), head)], *cells])
    return rows


def turn_parts(notes: list[Note], width: int) -> list[Row]:
    """Such as the main action: a filled tile while any of it is left."""
    names = max(cell_len(str(note.label)) for note in notes)
    rows: list[Row] = []
    for note in notes:
        left = note.halves or 0
        tile = Span(
            f" {'○◑●'[max(0, min(2, left))]} {cut(str(note.label), names)} ", "face" if left > 0 else "chip-spent"
        )
        rows += flow([[tile], [Span(str(note.text), "good" if left > 0 else "dim")]], width, " ")
    return rows


def note_rows(notes: list[Note], width: int) -> list[Row]:
    chunks = ([Span(f"{note.label} ", "dim"), Span(str(note.text))] for note in notes)
    return [line for row in flow(chunks, width) for line in wrap(row, width)]
