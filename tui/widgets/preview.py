"""Under the map: what the next key would do."""

from tui.control.controller import Controller
from tui.panes.preview import preview
from tui.text.spans import Row
from tui.widgets.part import Panel


class Preview(Panel):
    """It grows for rows that need the room, and shrinks only in another mode, so that the map holds still."""

    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        self._mode, self._tallest = ui.mode, 0

    def draw(self, width: int, height: int) -> list[Row]:
        return preview(self.ui, width)

    def wanted_height(self) -> int:
        least = int(self.styles.min_height.value) if self.styles.min_height else 0
        return max(least, self._tallest, len(self.rows))

    def show(self, rows: list[Row]) -> None:
        before = self.wanted_height()
        self._tallest = before if self.ui.mode is self._mode and self._mode is not self.ui.resting else 0
        self._mode = self.ui.mode
        if self.wanted_height() != before:
            self.post_message(self.Changed([], reshaped=True))
        super().show(rows)
