"""Every figure in sight."""

from tui.widgets.part import Part


class Roster(Part):
    def wheel(self, rows: int) -> None:
        self.ui.cycle(rows // 2)
