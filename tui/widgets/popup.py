"""What a mode lays over the board."""

from collections.abc import Callable

from textual.geometry import Region, Size

from tui.text.spans import Span, width_of
from tui.widgets.part import Part

SLIVER = 8
"""Less of the board than this beside a popup is only stray characters."""


class Popup(Part):
    def wheel(self, rows: int) -> None:
        self.ui.mode.wheel(rows)

    def place(self, screen: Size, beside: Callable[[], Region]) -> None:
        """A menu takes the side column, so that the map stays in sight. Pages to read take the middle."""
        mode, (width, height) = self.ui.mode, screen
        if mode.beside_map and (side := beside()).width:
            rows, corner = mode.popup(side.width, side.height) or [], (side.x, side.y)
        else:
            rows = mode.popup(max(20, width if width < 90 else width - 6), max(6, height - 3)) or []
            if len(rows) == height - 3:  # or the log's last line would show below it
                rows = [*rows, [Span(" " * width_of(rows[0]))]]
            spare = max(0, width - width_of(rows[0])) if rows else 0
            left, right = (spare // 2, spare - spare // 2) if spare < 2 * SLIVER else (1, 1)
            rows = [[Span(" " * left), *row, Span(" " * right)] for row in rows]
            corner = (spare - left - right) // 2, max(1, (height - 1 - len(rows)) // 3)
        if not (rows or self.rows):
            return
        self.display = bool(rows)
        if rows:
            self.styles.width, self.styles.height, self.styles.offset = width_of(rows[0]), len(rows), corner
        self.show(rows)
