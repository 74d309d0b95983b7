"""Measuring from one cell to another."""

from engine.base.messages import tr
from engine.grid import Cell, line
from engine.narration import look
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing.ground import Mark
from tui.drawing.shots import SPOT
from tui.input.keys import Action
from tui.text.spans import Row, Span


class Ruler(Mode):
    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        self._anchor = self._pressed = ui.cursor

    def point(self, cell: Cell, what: str) -> None:
        """A drag measures from where it began."""
        if what == "drag":
            self._anchor = self._pressed
            self.ui.put_cursor(cell)
        else:
            self._pressed = cell
            super().point(cell, what)

    def valid(self) -> bool:
        return self.ui.view.fight.board.holds(self._anchor)

    def _move_anchor(self) -> None:
        self._anchor = self.ui.cursor

    def actions(self) -> list[Action]:
        return [Action(("enter",), tr("measure from here"), self._move_anchor, rank=0), self.back()]

    def marks(self) -> dict[Cell, Mark]:
        return dict.fromkeys(line(self._anchor, self.ui.cursor), SPOT)

    def title(self) -> list[Span]:
        return [Span(tr("Ruler"), "bold")]

    def preview(self, width: int) -> list[Row]:
        return [
            [Span(str(look.ruler(self.ui.view, self._anchor, self.ui.cursor)))],
            [Span(tr("Move the cursor, click or drag."), "dim")],
        ]
