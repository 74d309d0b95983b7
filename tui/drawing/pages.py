"""How a page to read is set: headings, labelled columns and key caps."""

from collections.abc import Sequence

from rich.cells import cell_len

from engine.base.messages import Text, worded
from tui.text.spans import Row, Span, beside, fit, flow, quote_commands, width_of, wrap


def section(title: Text, rows: list[Row], width: int) -> list[Row]:
    """With a blank row before it. An empty one is left out."""
    return [[], fit([Span(f" {title}", "chip-plain")], width, "chip-plain"), *rows] if rows else []


def _facts(text: str, width: int) -> list[Row]:
    """A list of facts breaks between them where it can."""
    return [
        line
        for row in flow(([Span(fact)] for fact in text.split(" · ")), width, " · ")
        for line in wrap(row, width, 2 * (" · " in text))
    ]


def labelled(entries: Sequence[tuple[Row, Text]], width: int, least: int = 0) -> list[Row]:
    """Two columns. A label that would take more than two fifths of the width stands above its text."""
    sizes = [size for label, _ in entries if (size := width_of(label)) <= 2 * width // 5]
    column, rows = max([least, *sizes]), list[Row]()
    for label, text in entries:
        lines = _facts(quote_commands(str(text)), width - column - 2)
        if width_of(label) > column:
            rows += wrap(label, width) + (beside([fit([], column)], lines, 2) if text else [])
        else:
            rows += beside([fit(label, column)], lines, 2)
    return rows


def named(entries: Sequence[tuple[Text, Text]], width: int, role: str = "key", least: int = 0) -> list[Row]:
    return labelled([([Span(f" {name}", role)], text) for name, text in entries], width, least)


def amounts(entries: Sequence[tuple[Text, int]], width: int) -> list[Row]:
    """Names and their numbers, in as many columns as fit."""
    names = max((cell_len(worded(name)) for name, _ in entries), default=0)
    digits = max((len(str(number)) for _, number in entries), default=0)
    cells = (
        [Span(f" {number:>{digits}} ", "bold"), *fit([Span(worded(name).replace("_", " "), "dim")], names)]
        for name, number in entries
    )
    return [line for row in flow(cells, width, " ") for line in wrap(row, width)]


def in_columns(blocks: Sequence[list[Row]], column: int, count: int) -> list[Row]:
    """Blocks of rows, down one column and then the next."""
    deep, rows = -(-len(blocks) // count), list[Row]()
    for first in range(0, len(blocks), deep or 1):
        rows = beside(rows, [fit(row, column) for block in blocks[first : first + deep] for row in block], 2)
    return rows
