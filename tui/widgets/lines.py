"""A widget that shows rows of spans."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import zip_longest
from typing import cast

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message

from tui.text.spans import Act, Row, Span, width_of
from tui.widgets.quick_screen import Box, QuickScreen

BLANK: Row = []


class MouseAction(Message):
    """A click or the wheel asks for this. The screen runs it and repaints."""

    def __init__(self, act: Act) -> None:
        super().__init__()
        self.act = act


class Painted(Box):
    """Its rows go to the terminal by the screen's pen, so it takes no colour, border or padding from the sheet."""

    PAINTS, ALLOW_SELECT = True, False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)

    @cached_property
    def home(self) -> QuickScreen:
        """Its screen, which Textual searches for each time."""
        return cast(QuickScreen, self.screen)

    def touch(self, regions: list[Region]) -> None:
        """Paint these parts again."""
        if regions and self.is_attached:
            self.home.touch(self, regions)

    def repaint(self) -> None:
        self.touch([self.outer_size.region])


class Lines(Painted):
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
        changes = ((y, _changed_columns(before, after)) for y, (before, after) in pairs if before != after)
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
                        self.post_message(MouseAction(span.click))
                    return

    def _turn(self, rows: int) -> None:
        if wheel := self._wheel:
            self.post_message(MouseAction(lambda: wheel(rows)))

    def on_mouse_scroll_up(self) -> None:
        self._turn(-2)

    def on_mouse_scroll_down(self) -> None:
        self._turn(2)


def _changed_columns(before: Row, after: Row) -> range:
    """From the first span that differs to the last."""
    first = _alike(before, after)
    if first == len(before) == len(after):
        return range(0)
    start, old, new = width_of(after[:first]), before[first:], after[first:]
    was, now = width_of(old), width_of(new)
    last = _alike(reversed(old), reversed(new)) if was == now else 0
    return range(start, start + max(was, now) - (width_of(new[-last:]) if last else 0))


def _alike(old: Iterable[Span], new: Iterable[Span]) -> int:
    """How many look the same before any differs."""
    count = 0
    for was, now in zip(old, new, strict=False):
        if was.text != now.text or was.role != now.role:
            break
        count += 1
    return count
