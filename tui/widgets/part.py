"""What the widgets of the board have in common."""

from textual.geometry import Region, Size
from textual.message import Message

from tui.control.controller import Controller
from tui.text.spans import Row, width_of
from tui.widgets.lines import Lines


class Part(Lines):
    """One part of the board. It gets a message only when what it shows has changed, and repaints only that."""

    class Changed(Message, bubble=False): ...

    def __init__(self, ui: Controller) -> None:
        super().__init__(self.draw, type(self).__name__.lower(), self.wheel)
        self.ui = ui
        self._stale: list[Region] = []

    def draw(self, width: int, height: int) -> list[Row]:
        """A part that is handed its rows keeps them."""
        return self.rows

    def wheel(self, rows: int) -> None: ...

    def follow(self) -> None:
        """Catch up with the controller."""
        if self.outer_size.width:
            self.show(self.draw(*self.outer_size))

    def show(self, rows: list[Row]) -> None:
        if rows is self.rows:
            return
        before = self.rows
        if regions := self.take(rows):
            self._stale += regions
            self.post_message(self.Changed())
        if len(before) == len(rows) and [*map(width_of, before)] == [*map(width_of, rows)]:
            return
        if self._shape(before) != self._shape(rows):
            self.refresh(layout=True)

    def on_part_changed(self) -> None:
        stale, self._stale = self._stale, []
        self.touch(stale)

    def repaint(self) -> None:
        self._stale.clear()
        super().repaint()

    def redraw(self) -> None:
        self.follow()

    def _shape(self, rows: list[Row]) -> Size:
        """The room that it asks for, where the style sheet leaves that to it."""
        wide, high = (bool(side and side.is_auto) for side in (self.styles.width, self.styles.height))
        return Size(max(map(width_of, rows), default=0) if wide else 0, len(rows) if high else 0)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self._shape(self.rows).width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows)


class Panel(Part):
    GROUND = "on-panel"
