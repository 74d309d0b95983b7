"""The scrolling map, with its coordinates."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region

from engine.grid import Board, Cell, Field, column_name, holds
from tui.drawing.ground import BARE, REMEMBERED, Mark, large_cell, small_cell
from tui.text.spans import Row, Span
from tui.widgets.lines import Inked, Touched

GUTTER = 4


class Map(Inked):
    """Repaints only the cells whose marks change, and scrolls in jumps."""

    def __init__(self, point: Callable[[Cell, str], object]) -> None:
        """`point` is told a cell and what the mouse did there: press, drag, release or menu."""
        super().__init__("map")
        self._point = point
        self._board = Board(("#",))
        self._lit: Field | None = None
        self._marks: dict[Cell, Mark] = {}
        self._cursor: Cell = (0, 0)
        self._held: Cell | None = None
        self.origin: Cell = (0, 0)
        self.zoom: bool | None = None
        """Whether cells are large; None to choose by the room there is."""

    @property
    def large(self) -> bool:
        fits = (
            4 * self._board.width <= self.outer_size.width - GUTTER and 2 * self._board.height < self.outer_size.height
        )
        return fits if self.zoom is None else self.zoom

    @property
    def _cell_size(self) -> tuple[int, int]:
        return (4, 2) if self.large else (3, 1)

    @property
    def _span(self) -> tuple[int, int]:
        """How many cells show across and down."""
        across, down = self._cell_size
        return max(1, (self.outer_size.width - GUTTER) // across), max(1, (self.outer_size.height - 1) // down)

    def show(self, board: Board, lit: Field | None, marks: dict[Cell, Mark], cursor: Cell) -> None:
        old, self._marks = self._marks, marks
        moved, self._cursor = cursor != self._cursor, cursor
        if (board is not self._board and board != self._board) or lit != self._lit:
            self._board, self._lit, moved = board, lit, True
            self.repaint()
        if moved and self._follow():
            return
        (across, down), (columns, rows), (left, top) = self._cell_size, self._span, self.origin
        changed = {(x - left, y - top) for (x, y), _ in old.items() ^ marks.items()}
        shown = ((x, y) for x, y in changed if 0 <= x < columns and 0 <= y < rows)
        self.touch([Region(GUTTER + x * across, (y + 1) * down, across, 1) for x, y in shown])

    def _follow(self) -> bool:
        """Centre the cursor if it has come to the edge of what shows."""
        wanted = [
            start if start + (span > 4) <= at < start + span - (span > 4) else at - span // 2
            for at, start, span in zip(self._cursor, self.origin, self._span, strict=True)
        ]
        return self._scroll(wanted[0], wanted[1])

    def _scroll(self, x: int, y: int) -> bool:
        (columns, rows), before = self._span, self.origin
        self.origin = max(0, min(x, self._board.width - columns)), max(0, min(y, self._board.height - rows))
        if self.origin != before:
            self.repaint()
        return self.origin != before

    def toggle_zoom(self) -> None:
        self.zoom = not self.large
        self.on_resize()

    def on_resize(self) -> None:
        self._follow()
        self.repaint()

    def row(self, y: int) -> Row:
        (across, down), (columns, rows), (left, top), board = self._cell_size, self._span, self.origin, self._board
        xs = range(left, min(board.width, left + columns))
        if y == 0:
            more = (
                "←" * (left > 0) + "→" * (xs.stop < board.width) + "↑" * (top > 0) + "↓" * (top + rows < board.height)
            )
            names = "".join(column_name(x).center(3).rjust(across) for x in xs)
            return [Span(more.ljust(GUTTER), "key"), Span(names, "dim")]
        row, part = divmod(y - 1, down)
        if row >= rows or (row := row + top) >= board.height:
            return []
        spans: Row = [Span(f"{row + 1:>3} " if part == down - 1 else " " * GUTTER, "dim")]
        for x in xs:
            mark = self._marks.get((x, row), BARE if not self._lit or holds(self._lit, (x, row)) else REMEMBERED)
            for span in large_cell(board, (x, row), mark, not part) if down == 2 else small_cell(board, (x, row), mark):
                if span.role == spans[-1].role:
                    span = Span(spans.pop().text + span.text, span.role)
                spans.append(span)
        return spans

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        across, down = self._cell_size
        cell = self.origin[0] + (event.x - GUTTER) // across, self.origin[1] + (event.y - 1) // down
        return cell if event.x >= GUTTER and event.y >= 1 and self._board.holds(cell) else None

    def _report(self, cell: Cell, what: str) -> None:
        self.post_message(Touched(lambda: self._point(cell, what)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self._cell_at(event):
            self._held = cell if event.button == 1 else None
            self._report(cell, "press" if event.button == 1 else "menu")
        elif event.y == 0 or event.x < GUTTER:
            self._page(event)

    def _page(self, event: events.MouseEvent) -> None:
        """A click on the coordinates brings that column or row to the middle."""
        (across, down), (columns, rows), (x, y) = self._cell_size, self._span, self.origin
        if event.y == 0:
            self._scroll(x + (event.x - GUTTER) // across - columns // 2, y)
        else:
            self._scroll(x, y + (event.y - 1) // down - rows // 2)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and event.button == 1 and (cell := self._cell_at(event)) and cell != self._held:
            self._held = cell
            self._report(cell, "drag")

    def on_mouse_up(self) -> None:
        if self._held:
            self._report(self._held, "release")
        self._held = None

    def _wheel(self, event: events.MouseEvent, cells: int) -> None:
        sideways = event.shift or event.ctrl
        self._scroll(self.origin[0] + cells * sideways, self.origin[1] + cells * (not sideways))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -3)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 3)
