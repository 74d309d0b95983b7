"""The editor: it leads keys and the mouse to the drawing tools, the figures and the rest of the encounter."""

from typing import TYPE_CHECKING

from engine.board.cells import Cell, cell_name, footprint
from engine.board.grid import Board
from engine.board.space import nearest_room
from engine.commands.base import Command
from engine.commands.overrides import Place
from engine.figure import Figure
from engine.narration import look
from engine.referee import Preview
from engine.refusal import Refusal
from tui.drawing import preview
from tui.drawing.ground import Mark
from tui.keys import Action
from tui.modes import bindings, furnishing, palette
from tui.modes.base import Mode
from tui.modes.tools import TOOLS, Toolbox
from tui.spans import Row, Span, wrap

if TYPE_CHECKING:
    from tui.desk import Desk

BORROWED = {"undo", "redo", "zoom", "ruler", "command", "help", "theme", "ASCII", "player's eyes"}
BORROWED |= {"log back", "log forward", "whole log"}
SPOT = Mark("•", "key", "path")


class Editing(Mode):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.box = Toolbox()
        self._held: tuple[Figure, Cell] | None = None
        """The figure that the mouse is dragging, and the cell by which it was picked up."""
        fight = desk.view.fight
        if not fight.figures and desk.cursor == (0, 0):
            middle = fight.board.width // 2, fight.board.height // 2
            desk.put_cursor(nearest_room(fight, Figure("", "neutral", middle), middle) or middle)

    def valid(self) -> bool:
        return self.desk.view.seat.gm

    def intent(self) -> Command:
        if self._held:
            return Place(self._held[0].name, self._landing(*self._held))
        if not all(map(self.desk.view.fight.board.holds, self.box.stroke)):
            self.box.lift()
        return self.box.command(self.desk.cursor)

    def _landing(self, figure: Figure, grip: Cell) -> Cell:
        x, y = self.desk.cursor
        return max(0, figure.at[0] + x - grip[0]), max(0, figure.at[1] + y - grip[1])

    def _put_down(self) -> None:
        self.box.stroke = [self.desk.cursor]

    def _let_go(self) -> None:
        self.box.lift()
        self._held = None

    def _apply(self) -> None:
        command = self.intent()
        self._let_go()
        self.desk.submit(command)

    def _enter(self) -> None:
        self._apply() if self.box.stroke or self.box.at_once else self._put_down()

    def _done(self) -> None:
        """The cursor goes home, where Enter starts or carries on the fight."""
        desk = self.desk
        desk.leave(self)
        desk.select(desk.selected)
        if desk.selected not in desk.view.awaited:
            desk.go_to_next()

    def cursor_moved(self) -> None:
        self.box.move_to(self.desk.cursor)

    def press(self, key: str) -> None:
        self._held = None
        super().press(key)

    def point(self, cell: Cell, what: str) -> None:
        """A drag moves a figure or makes a whole shape. For a line, a rectangle or a room, so do two clicks."""
        desk, box = self.desk, self.box
        desk.put_cursor(cell)
        if what == "drag":
            self.cursor_moved()
        elif what == "menu" or (what == "release" and self._held and cell == self._held[1]):
            self._let_go()
            furnishing.cell_menu(desk)
        elif what == "release":
            if self._held or (box.stroke and (cell != box.stroke[0] or box.at_once or box.tool == "edge")):
                self._apply()
        elif box.stroke:
            self.cursor_moved()
            self._apply()
        elif figure := desk.view.occupants.get(cell):
            self._held = figure, cell
        else:
            self._held = None
            self._put_down()

    def actions(self) -> list[Action]:
        desk, box, down = self.desk, self.box, bool(self.box.stroke)
        swatches = (*palette.tools(box), *palette.materials(box))
        return [
            Action(("enter",), "finish" if down else "paint" if box.at_once else "begin", self._enter, rank=0),
            Action(
                (" ",),
                "brush up" if down else "brush down",
                self._apply if down else self._put_down,
                ready=box.tool == "brush",
            ),
            Action(("tab",), "side" if box.tool == "edge" else "walls", box.turn, ready=box.tool in ("edge", "room")),
            *furnishing.figure_actions(desk),
            *furnishing.encounter_actions(desk),
            *(Action((each.key,), each.name, each.choose, rank=2) for each in swatches),
            *(action for action in bindings.general(desk) if action.label in BORROWED),
            Action(("escape",), "cancel" if down else "done", self._let_go if down else self._done, rank=0),
        ]

    def board(self) -> Board:
        showing = self.box.stroke or self.box.tool == "edge"
        seen = self.desk.foresee(self.intent()) if showing else None
        return seen.after.board if isinstance(seen, Preview) else super().board()

    def marks(self) -> dict[Cell, Mark]:
        if self._held:
            return dict.fromkeys(footprint(self._landing(*self._held), self._held[0].size), SPOT)
        return dict.fromkeys(self.box.stroke[:1], SPOT)

    def side(self, width: int, height: int) -> list[Row]:
        return palette.panel(self.box, self.desk.view.fight.board, furnishing.encounter_actions(self.desk), width)

    def title(self) -> list[Span]:
        here = self.desk.cursor
        return [Span(cell_name(here), "bold"), Span(f" {look.cell(self.desk.view, here)}", "dim")]

    def preview(self, width: int) -> list[Row]:
        box, fight = self.box, self.desk.view.fight
        if (box.stroke or self._held) and isinstance(seen := self.desk.foresee(self.intent()), Refusal):
            return preview.refused(str(seen), width)
        if self._held:
            return wrap([Span(f"Let go where {self._held[0].name} should stand.")], width)
        rows = wrap([Span(f"{box.tool.title()}: ", "bold"), Span(TOOLS[box.tool].advice)], width)
        if not fight.figures:
            rows += wrap(
                [Span("Draw the map and add figures with a. Then Esc and Enter start the fight.", "good")], width
            )
        elif fight.phase == "setup":
            rows += wrap([Span("When all is ready, Esc and then Enter start the fight.", "dim")], width)
        return rows
