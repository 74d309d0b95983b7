"""The board at rest: look around, and Enter does the obvious thing with the cell under the cursor."""

from functools import partial

from engine.commands import Approve, End, Move, Next, Start, write
from engine.grid import Cell, cell_name
from engine.narration import look
from engine.referee import Preview
from tui.control.mode import Mode
from tui.drawing.ground import Mark
from tui.input.keys import Action
from tui.modes import bindings, menus
from tui.modes.aiming import Aiming
from tui.modes.moving import Moving
from tui.text.spans import Row, Span, wrap


class Browsing(Mode):
    def _walk(self) -> Moving | None:
        """The move to the cursor, if the selected figure could be making one."""
        ui = self.ui
        can = ui.figure and ui.view.reach(Move, ui.selected) != {}
        return Moving(ui) if can and ui.cursor not in ui.view.occupants else None

    def intent(self) -> Move | None:
        return Move(self.ui.selected, self.ui.cursor) if self._walk() else None

    def _enter(self) -> Action:
        ui, view = self.ui, self.ui.view
        me, pointed, fight = ui.figure, view.occupants.get(ui.cursor), view.fight
        action = partial(Action, ("enter",), rank=0)
        if view.seat.gm and not ui.table.pilot.free and ui.table.pilot.ready:
            return action("approve", partial(ui.submit, Approve()))
        if fight.prompt and view.seat.gm:
            return action(f"answer for {fight.prompt.who}", ui.answer_for_player)
        if me and pointed and me.opposes(pointed) and pointed.present and bindings.can_attack(ui):
            return action(f"aim at {pointed.name}", partial(Aiming.begin, ui))
        if pointed and pointed is not me:
            return action(f"select {pointed.name}", partial(ui.select, pointed.name))
        if walk := self._walk():
            if isinstance(walk.seen(), Preview):
                return action("move here", walk.commit)
            if door := bindings.door(ui, ui.cursor):
                return action(f"{door.syntax.split()[0]} door", partial(ui.submit, door))
        if view.seat.gm:
            if fight.phase == "setup":
                return action("start the fight", partial(ui.submit, Start()))
            if fight.decided:
                return action("end the fight", partial(ui.submit, End()))
            if fight.phase == "pause":
                return action("next round", partial(ui.submit, Next()))
        if me and not pointed:
            return action("move", partial(ui.submit, Move(me.id, ui.cursor)), ready=False)
        return action("actions", partial(menus.figure_menu, ui), ready=ui.selected in view.mine, rank=2)

    def actions(self) -> list[Action]:
        home = Action(("escape",), "cursor home", partial(self.ui.select, self.ui.selected), rank=2)
        return [self._enter(), home, *bindings.everything(self.ui)]

    def point(self, cell: Cell, what: str) -> None:
        """One click on a figure selects it, or aims at it."""
        ui, figure = self.ui, self.ui.view.occupants.get(cell)
        if what == "menu":
            ui.put_cursor(cell)
            if figure:
                ui.select(figure.id)
            (menus.figure_menu if ui.selected in ui.view.mine else menus.palette)(ui)
        elif what == "press" and figure and figure is ui.figure:
            ui.touch(figure.id)
        elif what == "press" and figure:
            ui.put_cursor(cell)
            self.press("enter")
        else:
            super().point(cell, what)

    def marks(self) -> dict[Cell, Mark]:
        ui = self.ui
        return Moving(ui).marks() if ui.figure and ui.view.reach(Move, ui.selected) != {} else {}

    def title(self) -> list[Span]:
        here = self.ui.cursor
        return [Span(cell_name(here), "bold"), Span(f" {look.cell(self.ui.view, here)}", "dim")]

    def preview(self, width: int) -> list[Row]:
        if walk := self._walk():
            return walk.preview(width)[:-1]
        return wrap([Span(self._advice())], width)

    def _advice(self) -> str:
        ui, view = self.ui, self.ui.view
        fight, gm = view.fight, view.seat.gm
        if ui.eyes != ui.seat:
            return f"This is all that the seat of {ui.eyes.name} can see. V gives you your own eyes back."
        if gm and (proposal := ui.table.pilot.ready):
            move = (
                f"{write(proposal.command, self.ui.view.fight)}{f', as it {proposal.reason}' * bool(proposal.reason)}"
            )
            return (
                "The autopilot is playing. P has its controls."
                if ui.table.pilot.free
                else f"The autopilot proposes {move}. Enter approves."
            )
        if fight.phase == "setup":
            return "Press Enter to start the fight, or ? to learn a first turn." if gm else "Wait for the GM to start."
        if fight.phase == "ended":
            return "The fight is over and saved." + " g has the GM's commands, and q leaves." * gm
        if gm and fight.decided and not fight.prompt:
            return "Only one side still stands. Enter ends the fight."
        if not fight.prompt and ui.selected in view.mine and ui.selected in view.play.order.stepping_in(view.play):
            return f"{ui.selected} is delaying. G takes the turn now; it is lost when the next round starts."
        if fight.prompt or all(who not in view.mine or ui.left_to_player(who) for who in view.acting):
            return (
                f"Round {fight.round} is over. Enter starts the next."
                if gm and not fight.prompt and fight.phase == "pause"
                else f"Round {fight.round} is over. The GM starts the next."
                if fight.phase == "pause" and not fight.prompt
                else look.waiting(view)
            )
        if ui.selected not in view.acting:
            return f"It is not {ui.selected}'s turn. n goes to the figure that must act."
        return f"{ui.selected}'s turn: arrows and Enter move, a attacks, p passes."
