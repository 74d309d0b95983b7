"""Under the map: what the next key would do."""

from collections.abc import Sequence

from tui.control.controller import Controller
from tui.drawing.footer import share_out
from tui.input.keys import Action
from tui.panes.preview import TALLEST, preview
from tui.text.spans import Row
from tui.widgets.part import Panel


class Preview(Panel):
    """It grows for rows that need the room, and shrinks only in another mode, so that the map holds still."""

    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        self._mode = ui.mode
        self.buttons: Sequence[Action] = ()

    @property
    def _least(self) -> int:
        return int(self.styles.min_height.value) if self.styles.min_height else 0

    def draw(self, width: int, height: int) -> list[Row]:
        ui = self.ui
        same = ui.mode is self._mode and ui.mode is not ui.resting
        self._mode, screen, least = ui.mode, self.home.outer_size, self._least
        spare = ui.reuse("spare keys", (self.buttons, screen), lambda: share_out(self.buttons, screen.width)[1])
        most = max(least, min(TALLEST, screen.height * 3 // 8))
        return preview(ui, width, max(least, len(self.rows) * same), spare, most)
