"""Chances as labelled bars: a row for each outcome, or a table with a row for each target or choice."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from engine.base.messages import percent, tr, trs
from engine.model import Roll
from tui.drawing.layout import Form, Part
from tui.drawing.preview import total
from tui.text.spans import Act, Row, Span, beside, clickable, fit, flow, width_of, wrap

STEPS = " ▁▂▃▄▅▆"
MOST_STEPS = 8
SHORTEST_BAR, LONGEST_BAR = 4, 24
HANGING = 18
"""The least room in which a remark is wrapped beside a table's only column."""
NUMBER = 5
"""The room for a percentage after its bar."""


class Line(NamedTuple):
    rank: float
    label: str
    value: float | Row
    """A chance, or else words."""
    role: str = "key"
    extra: Row = []
    """Shown after the words if there is room."""


def bar(chance: float, width: int, role: str = "key") -> Row:
    """With its percentage, in `width` together. It is neither empty nor full unless the chance is."""
    length = width - NUMBER if width - NUMBER >= SHORTEST_BAR else 0
    filled = min(length - (chance < 1 - 1e-9), max(chance > 1e-9, round(chance * length))) if length else 0
    number = Span(percent(chance).rjust(NUMBER - (not length)), "bold")
    return [Span("━" * filled, role), Span("─" * (length - filled), "line"), number]


def histogram(damage: tuple[float, ...]) -> Row:
    """From the least damage up to where 99% of the blows lie, a step for each amount or run of amounts."""
    whole, tail, most = sum(damage[1:]), 0.0, len(damage) - 1
    while most > 1 and (tail := tail + damage[most]) < whole / 100:
        most -= 1
    least = next((amount for amount, share in enumerate(damage) if amount and share > 1e-9), most)
    if most <= least:
        return []
    run = -(-(most - least + 1) // MOST_STEPS)
    shares = [sum(damage[first : first + run]) for first in range(least, most + 1, run)]
    steps = "".join(STEPS[max(share > 1e-9, round(6 * share / max(shares)))] for share in shares)
    return [Span(f"  {least} ", "dim"), Span(steps, "foes"), Span(f" {most}", "dim")]


def _line(line: Line, column: int, width: int) -> list[Row]:
    column = max(cell_len(line.label) + 1, min(column, width - NUMBER - SHORTEST_BAR))
    label = fit([Span(line.label, "dim")], column)
    if not isinstance(line.value, list):
        return wrap([*label, *bar(line.value, min(width - column, LONGEST_BAR + NUMBER), line.role)], width)
    row = [*label, *line.value]
    return wrap(row + line.extra * (width_of(row + line.extra) <= width), width)


def lines(found: Sequence[Line]) -> list[Part]:
    """Their bars begin in one column."""
    column = max((cell_len(line.label) for line in found), default=0) + 2
    return [Part([Form(line.rank, partial(_line, line, column))], "right") for line in found]


class Record(NamedTuple):
    """A row of a table."""

    name: Row
    values: Sequence[float | str]
    """A chance is drawn as a bar."""
    remark: str = ""
    beneath: bool = False
    """Whether the remark gets a row of its own, where it doesn't fit after the values."""
    click: Act | None = None


def _cell(value: float | str, width: int) -> Row:
    return fit([Span(value, "bold")] if isinstance(value, str) else bar(value, width), width + 2)


def table(heads: Sequence[str], records: Sequence[Record], width: int) -> list[Row]:
    """Bars shrink to fit, and then the last columns go."""
    names = max(width_of(record.name) for record in records) + 2
    remarks = max(cell_len(record.remark) for record in records)
    bars = [any(not isinstance(record.values[at], str) for record in records) for at in range(len(heads))]
    widths = [
        max(cell_len(head), NUMBER + SHORTEST_BAR if barred else 4) for head, barred in zip(heads, bars, strict=True)
    ]
    while len(widths) > 1 and names + sum(widths) + 2 * len(widths) - 2 > width:
        widths.pop()
    spare = width - names - sum(widths) - 2 * len(widths)
    inline = remarks <= spare or (len(heads) == 1 and spare >= HANGING)
    growth = max(0, min(12, (spare - remarks * inline) // max(1, sum(bars[: len(widths)]))))
    widths = [each + growth * barred for each, barred in zip(widths, bars, strict=False)]
    rows = [
        [
            Span(" " * names),
            *(span for at, each in enumerate(widths) for span in fit([Span(heads[at], "dim")], each + 2)),
        ]
    ]
    for record in records:
        cells = [span for value, each in zip(record.values, widths, strict=False) for span in _cell(value, each)]
        own = [[*fit(record.name, names), *cells]]
        if inline:
            own = beside(own, wrap([Span(record.remark)], width - width_of(own[0]), 0), 0)
        if record.remark and record.beneath and not inline:
            own += wrap([Span("    "), Span(record.remark)], width, 4)
        rows += clickable(own, record.click)
    return [line for row in rows for line in wrap(_trimmed(row), width)]


def _trimmed(row: Row) -> Row:
    while row and not row[-1].text.strip():
        row = row[:-1]
    return row


def _first_of(heads: Sequence[str], records: Sequence[Record], shown: int, beneath: bool, width: int) -> list[Row]:
    """Those left out are named, or at least counted."""
    rows = table(heads, [record._replace(beneath=beneath) for record in records[:shown]], width)
    if not (rest := records[shown:]):
        return rows
    named = flow([[Span(tr("Also:"), "dim")], *(record.name for record in rest)], width)
    counted = [Span(trs("and {count} more", "and {count} more", len(rest)), "dim")]
    return [*rows, named[0] if len(named) == 1 else counted]


def growing_table(heads: Sequence[str], records: Sequence[Record]) -> Part:
    """As many rows as there is room for, and the rest in a line."""
    counts = range(1, min(len(records), 12) + 1)
    forms = [Form(min(3.9, shown - 1), partial(_first_of, heads, records, shown, False)) for shown in counts]
    return Part([*forms, Form(5.7, partial(_first_of, heads, records, len(records), True))], "right")


def alternative(label: str, roll: Roll | None, hit: float | None) -> Row:
    """As in `Step to D5 first: 7 dice, hits 71%`."""
    if hit is None:
        return [Span(label)]
    result = tr("{dice}, hits {hit:%}", dice=total(roll), hit=hit) if roll else tr("hits {hit:%}", hit=hit)
    return [Span(f"{label}: "), Span(result, "good")]
