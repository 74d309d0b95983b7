"""The first and the last line of the board."""

from collections.abc import Sequence

from tui.drawing.footer import footer
from tui.input.keys import Action
from tui.panes.title import title
from tui.text.spans import Row
from tui.widgets.part import Part


class TitleBar(Part):
    GROUND = "on-bar"

    def draw(self, width: int, height: int) -> list[Row]:
        return [title(self.ui, width)]


class Keys(Part):
    GROUND = "on-bar"
    actions: Sequence[Action] = ()

    def draw(self, width: int, height: int) -> list[Row]:
        return footer(self.actions, width)
