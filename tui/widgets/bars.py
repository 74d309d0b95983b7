"""The first and the last line of the board."""

from collections.abc import Sequence
from functools import partial

from tui.drawing.footer import claimants, footer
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
    _offered: Sequence[Action] = ()
    buttons: Sequence[Action] = ()
    """Each stands for the action of the moment that reads the same, so they last until their words change."""

    def offer(self, actions: Sequence[Action]) -> None:
        self._offered = found = claimants(actions)
        self.buttons = self.ui.reuse(
            "buttons",
            [(each.keys, each.label, each.rank) for each in found],
            lambda: [each._replace(run=partial(self._run, each.keys, each.label)) for each in found],
        )

    def _run(self, keys: tuple[str, ...], label: str) -> None:
        if action := next((each for each in self._offered if (each.keys, each.label) == (keys, label)), None):
            action.run()

    def draw(self, width: int, height: int) -> list[Row]:
        return self.ui.reuse("footer", (self.buttons, width), partial(footer, self.buttons, width))
