"""What has happened."""

from tui.drawing.panels import indented, margin
from tui.text.spans import Row, clickable
from tui.widgets.part import Panel


class Log(Panel):
    def draw(self, width: int, height: int) -> list[Row]:
        rows = self.ui.log.rows(width - 2 * margin(width), height)
        return self.ui.reuse("log", (rows, width), lambda: clickable(indented(rows, width), self.ui.show_log))

    def wheel(self, rows: int) -> None:
        self.ui.log.scroll(rows)
