"""A widget that shows rows of spans."""

from collections.abc import Callable
from itertools import repeat, zip_longest
from operator import attrgetter
from typing import cast

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from tui.text import styles
from tui.text.spans import Act, Row
from tui.widgets.quick_screen import Box, QuickScreen, Styling

BLANK: Row = []
_looks = attrgetter("text", "role")


class Touched(Message):
    """A click or the wheel asks for this. The screen runs it and repaints."""

    def __init__(self, act: Act) -> None:
        super().__init__()
        self.act = act


class Inked(Box):
    """Keeps its own finished lines, which is several times cheaper than Textual's cache of styled ones.

    So it takes no border or padding from the style sheet.
    """

    PAINTS, ALLOW_SELECT = True, False
    GROUND = ""
    """The role that lies under all its text, such as a panel's."""

    def __init__(self, id: str) -> None:
        self._strips: dict[int, Strip] = {}
        super().__init__(id=id)

    def row(self, y: int) -> Row:
        raise NotImplementedError

    def touch(self, regions: list[Region]) -> None:
        """Repaint these parts. Only the first line of each is drawn anew."""
        for region in regions:
            self._strips.pop(region.y, None)
        if regions and self.is_attached:
            cast(QuickScreen, self.screen).touch(self, regions)

    def repaint(self) -> None:
        self._strips.clear()
        self.touch([self.outer_size.region])

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            styler = cast(Styling, self.app).styler()
            style_of = (lambda role: styler(f"{self.GROUND} {role}")) if self.GROUND else styler
            strip = Strip(_segments(self.row(y), style_of)).adjust_cell_length(self.outer_size.width, style_of(""))
            for each in self.app.get_line_filters():
                strip = strip.apply_filter(each, TRANSPARENT)
            self._strips[y] = strip
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]


def _segments(row: Row, style_of: Callable[[str], Style]) -> list[Segment]:
    """Each change of style costs some twenty bytes, so plain blanks join what is before them."""
    segments: list[Segment] = []
    for text, role, _ in row:
        style, last = style_of(role), segments[-1].style if segments else None
        if last and (last is style or (text.isspace() and styles.blank_alike(last, style))):
            segments[-1] = Segment(segments[-1].text + text, last)
        elif text:
            segments.append(Segment(text, style))
    return segments


class Lines(Inked):
    def __init__(
        self, draw: Callable[[int, int], list[Row]], id: str, wheel: Callable[[int], object] | None = None
    ) -> None:
        super().__init__(id)
        self._draw, self._wheel = draw, wheel
        self.rows: list[Row] = []

    def redraw(self) -> None:
        width, height = self.outer_size
        if width:
            self.touch(self.take(self._draw(width, height)[:height]))

    def take(self, rows: list[Row]) -> list[Region]:
        """Keep these rows, and say where they differ from the last."""
        old, self.rows = self.rows, rows
        if old is rows:
            return []
        pairs = enumerate(zip_longest(old, rows, fillvalue=BLANK))
        changes = ((y, _changed_columns(before, after)) for y, (before, after) in pairs if before is not after)
        return [Region(columns.start, y, len(columns), 1) for y, columns in changes if columns]

    def on_resize(self) -> None:
        self.redraw()
        self.repaint()

    def row(self, y: int) -> Row:
        return self.rows[y] if y < len(self.rows) else BLANK

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if (place := event.get_content_offset(self)) and place.y < len(self.rows):
            x = place.x
            for span in self.rows[place.y]:
                if (x := x - cell_len(span.text)) < 0:
                    if span.click:
                        self.post_message(Touched(span.click))
                    return

    def _turn(self, rows: int) -> None:
        if wheel := self._wheel:
            self.post_message(Touched(lambda: wheel(rows)))

    def on_mouse_scroll_up(self) -> None:
        self._turn(-2)

    def on_mouse_scroll_down(self) -> None:
        self._turn(2)


def _cells(row: Row) -> list[tuple[str, str]]:
    """Each column's character and role."""
    cells: list[tuple[str, str]] = []
    for text, role, _ in row:
        columns = text if cell_len(text) == len(text) else [char for char in text for _ in range(cell_len(char))]
        cells += zip(columns, repeat(role))
    return cells


def _changed_columns(before: Row, after: Row) -> range:
    if list(map(_looks, before)) == list(map(_looks, after)):
        return range(0)
    pairs = enumerate(zip_longest(_cells(before), _cells(after), fillvalue=(" ", "")))
    changed = [x for x, (old, new) in pairs if old != new]
    return range(changed[0], changed[-1] + 1) if changed else range(0)
