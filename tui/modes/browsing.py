"""The board at rest: look around, and Enter does the obvious thing with the cell under the cursor."""

from functools import partial

from engine.board.cells import Cell, cell_name
from engine.commands.flow import End, Next, Start
from engine.commands.movement import Move
from engine.commands.piloting import Approve
from engine.commands.syntax import write
from engine.narration import look
from engine.referee import Preview
from tui.drawing.ground import Mark
from tui.keys import Action
from tui.modes import bindings, menus
from tui.modes.aiming import Aiming
from tui.modes.base import Mode
from tui.modes.moving import Moving
from tui.spans import Row, Span, wrap


class Browsing(Mode):
    def _walk(self) -> Moving | None:
        """The move to the cursor, if the selected figure could be making one."""
        desk = self.desk
        can = desk.figure and desk.view.reach(Move, desk.selected) != {}
        return Moving(desk) if can and desk.cursor not in desk.view.occupants else None

    def intent(self) -> Move | None:
        return Move(self.desk.selected, self.desk.cursor) if self._walk() else None

    def _enter(self) -> Action:
        desk, view = self.desk, self.desk.view
        me, pointed, fight = desk.figure, view.occupants.get(desk.cursor), view.fight
        action = partial(Action, ("enter",), rank=0)
        if view.seat.gm and not desk.table.pilot.free and desk.table.pilot.ready:
            return action("approve", partial(desk.submit, Approve()))
        if fight.prompt and view.seat.gm:
            return action(f"answer for {fight.prompt.who}", desk.answer_for_player)
        if me and pointed and me.opposes(pointed) and pointed.present and bindings.can_attack(desk):
            return action(f"aim at {pointed.name}", partial(Aiming.begin, desk))
        if pointed and pointed is not me:
            return action(f"select {pointed.name}", partial(desk.select, pointed.name))
        if walk := self._walk():
            if isinstance(walk.seen(), Preview):
                return action("move here", walk.commit)
            if door := bindings.door(desk, desk.cursor):
                return action(f"{door.syntax.split()[0]} door", partial(desk.submit, door))
        if view.seat.gm:
            if fight.phase == "setup":
                return action("start the fight", partial(desk.submit, Start()))
            if fight.decided:
                return action("end the fight", partial(desk.submit, End()))
            if fight.phase == "pause":
                return action("next round", partial(desk.submit, Next()))
        if me and not pointed:
            return action("move", partial(desk.submit, Move(me.name, desk.cursor)), ready=False)
        return action("actions", partial(menus.figure_menu, desk), ready=desk.selected in view.mine, rank=2)

    def actions(self) -> list[Action]:
        home = Action(("escape",), "cursor home", partial(self.desk.select, self.desk.selected), rank=2)
        return [self._enter(), home, *bindings.everything(self.desk)]

    def point(self, cell: Cell, what: str) -> None:
        """One click on a figure selects it, or aims at it."""
        desk, figure = self.desk, self.desk.view.occupants.get(cell)
        if what == "menu":
            desk.put_cursor(cell)
            if figure:
                desk.select(figure.name)
            (menus.figure_menu if desk.selected in desk.view.mine else menus.palette)(desk)
        elif what == "press" and figure and figure is desk.figure:
            desk.touch(figure.name)
        elif what == "press" and figure:
            desk.put_cursor(cell)
            self.press("enter")
        else:
            super().point(cell, what)

    def marks(self) -> dict[Cell, Mark]:
        desk = self.desk
        return Moving(desk).marks() if desk.figure and desk.view.reach(Move, desk.selected) != {} else {}

    def title(self) -> list[Span]:
        here = self.desk.cursor
        return [Span(cell_name(here), "bold"), Span(f" {look.cell(self.desk.view, here)}", "dim")]

    def preview(self, width: int) -> list[Row]:
        if walk := self._walk():
            return walk.preview(width)[:-1]
        return wrap([Span(self._advice())], width)

    def _advice(self) -> str:
        desk, view = self.desk, self.desk.view
        fight, gm = view.fight, view.seat.gm
        if desk.eyes != desk.seat:
            return f"This is all that the seat of {desk.eyes.name} can see. V gives you your own eyes back."
        if gm and (proposal := desk.table.pilot.ready):
            move = f"{write(proposal.command)}{f', as it {proposal.reason}' * bool(proposal.reason)}"
            return (
                "The autopilot is playing. P has its controls."
                if desk.table.pilot.free
                else f"The autopilot proposes {move}. Enter approves."
            )
        if fight.phase == "setup":
            return "Press Enter to start the fight, or ? to learn a first turn." if gm else "Wait for the GM to start."
        if fight.phase == "ended":
            return "The fight is over and saved." + " g has the GM's commands, and q leaves." * gm
        if gm and fight.decided and not fight.prompt:
            return "Only one side still stands. Enter ends the fight."
        if not fight.prompt and desk.selected in view.mine and desk.selected in view.play.order.stepping_in(view.play):
            return f"{desk.selected} is delaying. G takes the turn now; it is lost when the next round starts."
        if fight.prompt or all(who not in view.mine or desk.left_to_player(who) for who in view.acting):
            return (
                f"Round {fight.round} is over. Enter starts the next."
                if gm and not fight.prompt and fight.phase == "pause"
                else f"Round {fight.round} is over. The GM starts the next."
                if fight.phase == "pause" and not fight.prompt
                else look.waiting(view)
            )
        if desk.selected not in view.acting:
            return f"It is not {desk.selected}'s turn. n goes to the figure that must act."
        return f"{desk.selected}'s turn: arrows and Enter move, a attacks, p passes."
