"""How menus and pages look: a panel between two bars, and a list of lines with their notes."""

from collections.abc import Sequence

from rich.cells import cell_len

from tui.drawing.chips import shortened
from tui.drawing.pages import section
from tui.text.spans import Act, Row, Span, beside, clickable, fit, wrap
from tui.text.values import Value

EDGES = 4
"""The columns that a frame takes."""
WIDEST_LABEL = 34


def grounded(ground: str, row: Row, width: int) -> Row:
    """The map's roles bring their own paper."""
    return [span if "/" in span.role else span._replace(role=f"{ground} {span.role}") for span in fit(row, width)]


def framed(title: str, rows: list[Row], width: int, foot: Row) -> list[Row]:
    edge = Span(" " * (EDGES // 2))
    return [
        grounded("header", [edge, Span(shortened(title, width - EDGES))], width),
        *(grounded("on-panel", [edge, *row], width) for row in rows),
        grounded("on-raised", [edge, *foot], width),
    ]


class Line(Value, frozen=True):
    key: str
    label: str
    note: str
    ready: bool
    click: Act
    chip: Span | None = None
    """It stands where a key would."""
    heading: str = ""
    """Of the group that it begins."""

    @property
    def lead(self) -> Span:
        return self.chip or Span(self.key, "key" if self.ready else "dim")


class Listing:
    """Lines in columns, none of them cut. Unless `every_note` must show, notes do only if all have room."""

    def __init__(self, lines: Sequence[Line], width: int, height: int, every_note: bool) -> None:
        self._lines, self._width, self._height = lines, width, height
        self._keys = max((cell_len(lead) + 1 for line in lines if (lead := line.lead.text)), default=0)
        self._labels = min(WIDEST_LABEL, max((cell_len(line.label) for line in lines), default=0))
        self._every_note = every_note or all(map(self._fits, lines))
        if not self._every_note and len(lines) < height:
            self._every_note = sum(len(self._entry(line, False, True)) for line in lines) <= height

    def _fits(self, line: Line) -> bool:
        return self._keys + max(self._labels, cell_len(line.label)) + 2 + cell_len(line.note) <= self._width

    def _entry(self, line: Line, chosen: bool, noted: bool) -> list[Row]:
        role, room = "chip-now" if chosen else "" if line.ready else "dim", self._width - self._keys
        note, left = [Span(line.note, "dim")], room - self._labels - 2
        if noted and line.note and cell_len(line.label) <= self._labels and (left >= 24 or self._fits(line)):
            rows = beside([fit([Span(line.label, role)], self._labels, role)], wrap(note, left, 0), 2)
        else:
            rows = [fit(row, room, role) for row in wrap([Span(line.label, role)], room)]
            rows += [[Span(" "), *row] for row in wrap(note, room - 1, 0)] if noted and line.note else []
        keyed = beside([fit([line.lead], self._keys)], rows, 0)
        rows = clickable(keyed, line.click)
        return section(line.heading, rows, self._width)[self._height < 2 * len(self._lines) :] if line.heading else rows

    def rows(self, at: int) -> tuple[list[Row], bool, bool]:
        """Those around the chosen line, and whether there are more before them and after."""
        lines, room = self._lines, self._height
        if not lines:
            return [], False, False
        rows, first, last = self._entry(lines[at], True, self._every_note), at, at
        while True:
            before = first > 0 and (last == len(lines) - 1 or at - first < last - at)
            if not before and last == len(lines) - 1:
                break
            entry = self._entry(lines[first - 1 if before else last + 1], False, self._every_note)
            if len(rows) + len(entry) > room:
                rows += [[]] * (room - len(rows))
                break
            rows, first, last = (entry + rows, first - 1, last) if before else (rows + entry, first, last + 1)
        return rows, first > 0, last < len(lines) - 1
