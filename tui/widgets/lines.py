"""A widget that shows rows of spans."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import cast

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message

from tui.text.spans import Act, Row, width_of
from tui.widgets.quick_screen import Box, QuickScreen

BLANK: Row = []
_looks = attrgetter("text", "role")


class Touched(Message):
    """A click or the wheel asks for this. The screen runs it and repaints."""

    def __init__(self, act: Act) -> None:
        super().__init__()
        self.act = act


class Inked(Box):
    """Its rows go to the terminal by the screen's pen, so it takes no colour, border or padding from the sheet."""

    PAINTS, ALLOW_SELECT = True, False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)

    def touch(self, regions: list[Region]) -> None:
        """Paint these parts again."""
        if regions and self.is_attached:
            cast(QuickScreen, self.screen).touch(self, regions)

    def repaint(self) -> None:
        self.touch([self.outer_size.region])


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
                        self.post_message(Touched(span.click))
                    return

    def _turn(self, rows: int) -> None:
        if wheel := self._wheel:
            self.post_message(Touched(lambda: wheel(rows)))

    def on_mouse_scroll_up(self) -> None:
        self._turn(-2)

    def on_mouse_scroll_down(self) -> None:
        self._turn(2)


def _changed_columns(before: Row, after: Row) -> range:
    """From the first span that differs to the last."""
    old, new = list(map(_looks, before)), list(map(_looks, after))
    if old == new:
        return range(0)
    widths = width_of(before), width_of(after)
    first, last = _alike(old, new), _alike(old[::-1], new[::-1]) if widths[0] == widths[1] else 0
    return range(width_of(after[:first]), max(widths) - width_of(after[len(after) - last :]))


def _alike(old: Sequence[object], new: Sequence[object]) -> int:
    return next((at for at, (was, now) in enumerate(zip_longest(old, new)) if was != now), 0)
