"""The first and the last line of the board."""

from tui.drawing.footer import footer
from tui.panes.title import title
from tui.text.spans import Row
from tui.widgets.part import Part


class TitleBar(Part):
    GROUND = "on-bar"

    def draw(self, width: int, height: int) -> list[Row]:
        return [title(self.ui, width)]


class Keys(Part):
    GROUND = "on-bar"

    def draw(self, width: int, height: int) -> list[Row]:
        return footer(self.ui.mode.actions(), width, height)
