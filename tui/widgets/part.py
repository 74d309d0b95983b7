"""What the widgets of the board have in common."""

from textual.css.scalar import Scalar
from textual.geometry import Region, Size
from textual.message import Message

from tui.control.controller import Controller
from tui.text.spans import Row, width_of
from tui.widgets.lines import Lines


def _is_auto(side: Scalar | None) -> bool:
    """Whether the style sheet leaves it to the part."""
    return bool(side and side.is_auto)


def _widest(rows: list[Row]) -> int:
    return max(map(width_of, rows), default=0)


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
        taller = len(before) != len(rows) and _is_auto(self.styles.height)
        if taller or (regions and _is_auto(self.styles.width) and _widest(before) != _widest(rows)):
            self.refresh(layout=True)

    async def _dispatch_message(self, message: Message) -> None:
        """Textual's search for a handler would take longer than the painting."""
        if isinstance(message, self.Changed):
            stale, self._stale = self._stale, []
            self.touch(stale)
        else:
            await super()._dispatch_message(message)

    def repaint(self) -> None:
        self._stale.clear()
        super().repaint()

    def redraw(self) -> None:
        self.follow()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return _widest(self.rows)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows)


class Panel(Part):
    GROUND = "on-panel"
