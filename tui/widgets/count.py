"""Whose turn it is, and who is next."""

from tui.panes.count import count, deciders
from tui.text.spans import Row
from tui.widgets.part import Part


class Count(Part):
    def draw(self, width: int, height: int) -> list[Row]:
        ui = self.ui
        key = "count", width, deciders(ui)
        return ui.remember(key, lambda: [count(ui, width)])
