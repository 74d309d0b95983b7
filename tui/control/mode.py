"""What the board asks of the mode that it is in."""

from functools import partial
from typing import TYPE_CHECKING

from engine.base.messages import tr
from engine.commands import Command
from engine.grid import Board, Cell, cell_name
from tui.drawing.ground import Mark
from tui.drawing.overview import Window
from tui.input.keys import ARROWS, Action, find
from tui.text.spans import Row, Span

if TYPE_CHECKING:
    from tui.control.controller import Controller

STRIDE = 5


class Mode:
    beside_map = False
    """Whether its popup takes the side column, and not the middle of the screen."""
    anchored = False
    """Whether the map keeps the selected figure in sight along with the cursor."""

    def __init__(self, ui: "Controller") -> None:
        self.ui = ui

    def actions(self) -> list[Action]:
        return [self.back()]

    def featured(self) -> list[Action]:
        """The actions for the footer. Those that have no claim to it may be left out."""
        return self.actions()

    def back(self, label: str = "") -> Action:
        return Action(("escape",), label or tr("back"), self.ui.leave, tr("Step back."), rank=0)

    def stairs(self) -> list[Action]:
        """On stairs, the cursor can go to their other end."""
        ends = self.ui.view.fight.board.flights.get(self.ui.cursor, ())
        about = tr("Bring the cursor to the other end of these stairs.")
        return [
            Action(
                (">", "<"), tr("look at {cell}", cell=cell_name(end)), partial(self.ui.put_cursor, end), about, rank=0
            )
            for end in ends[:1]
            if end != self.ui.cursor
        ]

    def valid(self) -> bool:
        """False once the fight has changed so that the mode makes no sense."""
        return True

    def intent(self) -> Command | None:
        """The command that Enter would give, if the mode shows a preview of one."""
        return None

    def title(self) -> list[Span]:
        return []

    def preview(self, width: int) -> list[Row]:
        return []

    def fitted(self, width: int, height: int) -> list[Row]:
        """The preview, in so many rows if the mode can choose what to leave out."""
        return self.preview(width)

    def crowded(self) -> bool:
        """Whether the preview needs the rows that are otherwise kept for keys."""
        return False

    def board(self) -> Board:
        """The ground to draw, which an edit being made can change."""
        return self.ui.view.fight.board

    def side(self, width: int, height: int) -> list[Row] | None:
        """Rows to show in place of the roster."""
        return None

    def dots(self, window: Window) -> dict[Cell, Mark]:
        """What lies under the `marks`, and may cover all of the map."""
        return {}

    def marks(self) -> dict[Cell, Mark]:
        return {}

    def signs(self) -> dict[str, str]:
        """A character to put before some figures on the map."""
        return {}

    def popup(self, width: int, height: int) -> list[Row] | None:
        """Rows to show over the board, in at most this much room."""
        return None

    def press(self, key: str) -> None:
        if action := find(self.actions(), key):
            action.run()
        elif step := ARROWS.get(key.removeprefix("shift+")):
            far = STRIDE if key.startswith("shift+") else 1
            self.ui.put_cursor((self.ui.cursor[0] + far * step[0], self.ui.cursor[1] + far * step[1]))
            self.cursor_moved()

    def cursor_moved(self) -> None: ...

    def paste(self, text: str) -> None: ...

    def wheel(self, rows: int) -> None: ...

    def point(self, cell: Cell, what: str) -> None:
        """A click moves the cursor, and a second on the same cell is Enter."""
        if what == "press" and cell == self.ui.cursor:
            self.press("enter")
        elif what == "press":
            self.ui.put_cursor(cell)
            self.cursor_moved()
        elif what == "menu":
            self.press("escape")
