"""The selected figure's penalty tokens, as a die."""

from collections.abc import Callable
from functools import partial
from typing import cast

from textual.timer import Timer

from tui.text.spans import Row
from tui.widgets.part import Panel
from tui.widgets.shared_app import SharedApp

FRAME = 0.07
"""Seconds."""


class TokenDie(Panel):
    _turning: Timer | None = None
    _resting: list[Row] = []
    _face: tuple[str, int] = ("", 0)

    def turn_to(self, rows: list[Row], face: int, tumble: Callable[[], list[list[Row]]]) -> None:
        """It turns only when the same figure's face changes. Anything else that changes it ends the turn."""
        before, self._face = self._face, (self.ui.selected, face)
        if rows is self._resting:
            return
        self._resting = rows
        turns = self.ui.motion and before[0] == self.ui.selected and before[1] != face
        turns = turns and cast(SharedApp, self.app).fluent()
        turns = turns and cast(SharedApp, self.app).fluent()
        self._show_frames([*(tumble() if turns else ()), rows])

    def _show_frames(self, frames: list[list[Row]]) -> None:
        if self._turning:
            self._turning.stop()
        self.show(frames[0])
        self._turning = self.set_timer(FRAME, partial(self._show_frames, frames[1:])) if frames[1:] else None
