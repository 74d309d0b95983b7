"""Whose turn it is, and who is next."""

from tui.panes.count import count
from tui.text.spans import Row
from tui.widgets.part import Part


class Count(Part):
    def draw(self, width: int, height: int) -> list[Row]:
        return [count(self.ui, width)]
