"""A widget that shows rows of spans."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui import ink
from tui.spans import Act, Row


class Touched(Message):
    """A click or the wheel asks for this. The screen runs it and repaints."""

    def __init__(self, act: Act) -> None:
        super().__init__()
        self.act = act


class Inked(Widget):
    ALLOW_SELECT = False

    def strip(self, row: Row) -> Strip:
        light = not self.app.current_theme.dark
        segments = [Segment(span.text, ink.style(span.role, light)) for span in row]
        return Strip(segments).adjust_cell_length(self.size.width, ink.style("", light))


class Lines(Inked):
    def __init__(
        self, draw: Callable[[int, int], list[Row]], id: str, wheel: Callable[[int], object] | None = None
    ) -> None:
        super().__init__(id=id)
        self._draw, self._wheel = draw, wheel
        self.rows: list[Row] = []

    def redraw(self) -> None:
        width, height = self.size
        if not width:
            return
        old, self.rows = self.rows, self._draw(width, height)[:height]
        for y in range(max(len(old), len(self.rows))):
            if _looks(old, y) != _looks(self.rows, y):
                self.refresh(Region(0, y, width, 1))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        return self.strip(self.rows[y] if y < len(self.rows) else [])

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


def _looks(rows: list[Row], y: int) -> list[tuple[str, str]]:
    return [span[:2] for span in rows[y]] if y < len(rows) else []
