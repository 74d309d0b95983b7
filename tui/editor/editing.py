"""The editor: it leads keys and the mouse to the drawing tools, the figures and the rest of the encounter."""

from engine import Refusal
from engine.base.messages import tr
from engine.commands import Command, Place
from engine.grid import Board, Cell, cell_name, footprint
from engine.model import Figure, nearest_room
from engine.narration import look
from engine.referee import Preview
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import preview
from tui.drawing.ground import Mark
from tui.drawing.shots import SPOT
from tui.editor import actions, palette
from tui.editor.tools import PAINTERS, TOOLS, Toolbox
from tui.input.keys import Action
from tui.modes import bindings
from tui.text.spans import Row, Span, wrap

BORROWED = {"undo", "redo", "zoom", "motion", "ruler", "command", "help", "theme", "ascii", "eyes"}
BORROWED |= {"log back", "log forward", "whole log"}
FIXTURES = ("stairs", "lamp", "lock")
"""With these tools a click on a figure is meant for the cell under it."""
START, ARRIVAL = Mark("@", "good"), Mark("!", "harm")


class Editing(Mode):
    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        self.box = Toolbox()
        self._held: tuple[Figure, Cell] | None = None
        """The figure that the mouse is dragging, and the cell by which it was picked up."""
        fight = ui.view.fight
        if not fight.figures and ui.cursor == (0, 0):
            middle = fight.board.width // 2, fight.board.height // 2
            ui.put_cursor(nearest_room(fight, Figure("", "neutral", middle), middle) or middle)

    def valid(self) -> bool:
        return self.ui.view.seat.gm

    def intent(self) -> Command:
        if self._held:
            return Place(self._held[0].id, self._landing(*self._held))
        if not all(map(self.ui.view.fight.board.holds, self.box.stroke)):
            self.box.lift()
        return self.box.command(self.ui.view.fight.board, self.ui.cursor)

    def _landing(self, figure: Figure, grip: Cell) -> Cell:
        x, y = self.ui.cursor
        return max(0, figure.at[0] + x - grip[0]), max(0, figure.at[1] + y - grip[1])

    def _put_down(self) -> None:
        self.box.stroke = [self.ui.cursor]

    def _let_go(self) -> None:
        self.box.lift()
        self._held = None

    def _apply(self) -> None:
        command = self.intent()
        self._let_go()
        self.ui.submit(command)

    def _enter(self) -> None:
        self._apply() if self.box.stroke or self.box.at_once else self._put_down()

    def _done(self) -> None:
        """The cursor goes home, where Enter starts or carries on the fight."""
        ui = self.ui
        ui.leave(self)
        ui.select(ui.selected)
        if ui.selected not in ui.view.awaited:
            ui.go_to_next()

    def cursor_moved(self) -> None:
        self.box.move_to(self.ui.cursor)

    def press(self, key: str) -> None:
        self._held = None
        super().press(key)

    def point(self, cell: Cell, what: str) -> None:
        """A drag moves a figure or makes a whole shape. For a line, a rectangle or a room, so do two clicks."""
        ui, box = self.ui, self.box
        ui.put_cursor(cell)
        if what == "drag":
            self.cursor_moved()
        elif what == "menu" or (what == "release" and self._held and cell == self._held[1]):
            self._let_go()
            actions.cell_menu(ui)
        elif what == "release":
            if self._held or (box.stroke and (cell != box.stroke[0] or box.at_once or box.tool == "edge")):
                self._apply()
        elif box.stroke:
            self.cursor_moved()
            self._apply()
        elif box.tool not in FIXTURES and (figure := ui.view.occupants.get(cell)):
            self._held = figure, cell
        else:
            self._held = None
            self._put_down()

    def actions(self) -> list[Action]:
        ui, box, down = self.ui, self.box, bool(self.box.stroke)
        swatches = (*palette.tools(box), *palette.materials(box))
        once = tr("paint") if box.tool in PAINTERS else tr("apply")
        return [
            Action(("enter",), tr("finish") if down else once if box.at_once else tr("begin"), self._enter, rank=0),
            Action(
                (" ",),
                tr("brush up") if down else tr("brush down"),
                self._apply if down else self._put_down,
                ready=box.tool == "brush",
            ),
            Action(
                ("tab",),
                tr("side") if box.sided else tr("walls"),
                box.turn,
                ready=box.sided or box.tool == "room",
            ),
            *actions.figure_actions(ui),
            *actions.encounter_actions(ui),
            *(Action((each.key,), each.name, each.choose, rank=2) for each in swatches),
            *(action for action in bindings.general(ui) if action.name in BORROWED),
            Action(("escape",), tr("cancel") if down else tr("done"), self._let_go if down else self._done, rank=0),
        ]

    def board(self) -> Board:
        showing = self.box.stroke or self.box.tool == "edge"
        seen = self.ui.foresee(self.intent()) if showing else None
        return seen.after.board if isinstance(seen, Preview) else super().board()

    def marks(self) -> dict[Cell, Mark]:
        if self._held:
            return dict.fromkeys(footprint(self._landing(*self._held), self._held[0].size), SPOT)
        fight = self.ui.view.fight
        marks = dict.fromkeys(fight.starts, START) | {each.figure.at: ARRIVAL for each in fight.coming}
        return {cell: mark for cell, mark in marks.items() if fight.board.holds(cell)} | dict.fromkeys(
            self.box.stroke[:1], SPOT
        )

    def side(self, width: int, height: int) -> list[Row]:
        return palette.panel(self.box, self.ui.view.fight.board, actions.encounter_actions(self.ui), width)

    def title(self) -> list[Span]:
        here = self.ui.cursor
        return [Span(cell_name(here), "bold"), Span(f" {look.cell(self.ui.view, here)}", "dim")]

    def preview(self, width: int) -> list[Row]:
        box, fight = self.box, self.ui.view.fight
        begun = box.stroke and not (box.tool == "stairs" and box.stroke[0] == self.ui.cursor)
        if (begun or self._held) and isinstance(seen := self.ui.foresee(self.intent()), Refusal):
            return preview.refused(str(seen), width)
        if self._held:
            return wrap([Span(tr("Let go where {who} should stand.", who=self._held[0]))], width)
        tool = TOOLS[box.tool]
        rows = wrap([Span(f"{tool.heading}: ", "bold"), Span(str(tool.advice))], width)
        if box.on_heights:
            rows += wrap([Span(tr("It paints height {n}. Digits choose another, and H terrain.", n=box.height))], width)
        elif not fight.figures:
            rows += wrap(
                [Span(tr("Draw the map and add figures with a. Then Esc and Enter start the fight."), "good")], width
            )
        elif fight.phase == "setup":
            rows += wrap([Span(tr("When all is ready, Esc and then Enter start the fight."), "dim")], width)
        return rows
