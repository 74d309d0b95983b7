"""The board at rest: look around, and Enter does the obvious thing with the cell under the cursor."""

from functools import partial

from engine.base.messages import joined, msg, tr
from engine.commands import Approve, End, Move, Next, Open, Start, write_spoken
from engine.grid import Cell, cell_name
from engine.narration import look
from engine.narration.sentences import reasoned
from tui.control.mode import Mode
from tui.drawing.ground import Mark
from tui.drawing.overview import Window
from tui.input.keys import Action
from tui.modes import arsenal, bindings, doors, figure_keys, menus, presence
from tui.modes.moving import Moving
from tui.text.spans import Row, Span, wrap


class Browsing(Mode):
    def _walk(self) -> Moving | None:
        """The move to the cursor, if the selected figure could be making one."""
        ui = self.ui
        can = ui.figure and ui.view.can_go(Move, ui.selected)
        return Moving(ui) if can and ui.cursor not in ui.view.occupants else None

    def intent(self) -> Move | None:
        return Move(self.ui.selected, self.ui.cursor) if self._walk() else None

    def _offer(self) -> Mode | None:
        """The move that `k` would make: one that was lined up, or the autopilot's suggestion."""
        ui = self.ui
        if ui.lined and not ui.seat.gm:
            return ui.lined_up(ui.selected) if ui.selected in ui.lined else None
        return ui.suggestion()

    def _enter(self) -> Action:
        ui, view = self.ui, self.ui.view
        me, pointed, fight = ui.figure, view.occupants.get(ui.cursor), view.fight
        action = partial(Action, ("enter",), rank=0)
        if view.seat.gm and not ui.table.pilot.free and ui.table.pilot.ready:
            return action(tr("approve"), partial(ui.submit, Approve()))
        if fight.prompt and view.seat.gm:
            return action(tr("answer for {who}", who=ui.name_of(fight.prompt.who)), ui.answer_for_player)
        if me and pointed and me.opposes(pointed) and pointed.present and figure_keys.can_attack(ui):
            return action(tr("aim at {who}", who=pointed), partial(arsenal.aim, ui))
        if pointed and pointed is not me:
            return action(tr("select {who}", who=pointed), partial(ui.select, pointed.id))
        if walk := self._walk():
            if walk.possible:
                return action(tr("move here"), walk.commit)
            if door := doors.door(ui, ui.cursor):
                return action(tr("open door") if isinstance(door, Open) else tr("close door"), partial(ui.submit, door))
        if view.seat.gm:
            if fight.phase == "setup":
                return action(tr("start the fight"), partial(ui.submit, Start()))
            if fight.decided:
                return action(tr("end the fight"), partial(ui.submit, End()))
            if fight.phase == "pause":
                return action(tr("next round"), partial(ui.submit, Next()))
        if me and not pointed:
            return action(tr("move"), partial(ui.submit, Move(me.id, ui.cursor)), ready=False)
        waiting = fight.running and (ui.selected not in view.awaited or ui.left_to_player(ui.selected))
        if waiting or ui.selected not in view.mine:
            return action(tr("actions"), lambda: None, ready=False)
        return action(tr("actions"), partial(menus.figure_menu, ui), rank=2)

    def featured(self) -> list[Action]:
        return self.actions(featured=True)

    def actions(self, featured: bool = False) -> list[Action]:
        home = Action(("escape",), tr("cursor home"), partial(self.ui.select, self.ui.selected), rank=2)
        offered = offer.actions() if (offer := self._offer()) else []
        return [
            self._enter(),
            *offered,
            *presence.lining_up(self.ui),
            home,
            *self.stairs(),
            *bindings.everything(self.ui, featured),
        ]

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

    def dots(self, window: Window) -> dict[Cell, Mark]:
        return Moving(self.ui).dots(window) if self.ui.figure else {}

    def marks(self) -> dict[Cell, Mark]:
        ui = self.ui
        marks = Moving(ui).marks() if ui.figure and ui.view.can_go(Move, ui.selected) else {}
        return marks | offer.marks() if (offer := self._offer()) and not self._walk() else marks

    def signs(self) -> dict[str, str]:
        return offer.signs() if (offer := self._offer()) else {}

    def title(self) -> list[Span]:
        here = self.ui.cursor
        about = self.ui.remember(("cell", here), partial(look.cell, self.ui.view, here))
        return [Span(cell_name(here), "bold"), Span(f" {about}", "dim")]

    def preview(self, width: int) -> list[Row]:
        if walk := self._walk():
            return walk.preview(width)[:-1]
        offered = offer.preview(width) if (offer := self._offer()) else []
        aside = wrap([Span(said, "notice")], width) if (said := self._aside()) else []
        return [*wrap([Span(self._advice())], width), *offered, *aside]

    def _aside(self) -> str:
        view = self.ui.view
        if view.busy:
            return tr("Someone else is still being asked. One command of yours is kept, and follows their answer.")
        if view.seat.gm and view.fight.phase != "round" and (offer := next(iter(self.ui.table.offers.values()), None)):
            return str(joined(msg("The character {name} waits for you under X.", name=offer.hero), look.arrivals(view)))
        return str(look.arrivals(view)) if view.fight.coming else ""

    def _advice(self) -> str:
        ui, view = self.ui, self.ui.view
        fight, gm, who = view.fight, view.seat.gm, ui.name_of(ui.selected)
        if ui.eyes != ui.seat:
            seat = ui.name_of(ui.eyes.name)
            return tr("This is all that the seat of {who} can see. V gives you your own eyes back.", who=seat)
        if gm and (proposal := ui.table.pilot.ready):
            if ui.table.pilot.free:
                return tr("The autopilot is playing. P has its controls.")
            move, why = write_spoken(proposal.command, fight), proposal.reason
            if why:
                why = reasoned(fight.named(proposal.who), why)
                return tr("The autopilot proposes {move}, as {reason}. Enter approves.", move=move, reason=why)
            return tr("The autopilot proposes {move}. Enter approves.", move=move)
        if fight.phase == "setup":
            return (
                tr("Press Enter to start the fight, or ? to learn a first turn.")
                if gm
                else tr("Wait for the GM to start.")
            )
        if fight.phase == "ended":
            return str(
                joined(
                    msg("The fight is over and saved."),
                    msg("F has its summary."),
                    msg("g has the GM's commands, and q leaves.") if gm else None,
                )
            )
        if gm and fight.decided and not fight.prompt:
            return tr("Only one side still stands. Enter ends the fight.")
        if not fight.prompt and ui.selected in view.stepping_in:
            return tr("{who} is delaying. G takes the turn now; it is lost when the next round starts.", who=who)
        if fight.prompt or all(each not in view.mine or ui.left_to_player(each) for each in view.acting):
            if fight.prompt or fight.phase != "pause":
                return str(look.waiting(view))
            if gm:
                return tr("Round {round} is over. Enter starts the next.", round=fight.round)
            return tr("Round {round} is over. The GM starts the next.", round=fight.round)
        if ui.selected not in view.acting:
            return tr("It is not {who}'s turn. n goes to the figure that must act.", who=who)
        if ui.figure and ui.figure.squad:
            return tr(
                "{who}'s turn: a attacks, p passes, and W commands all of {squad}.", who=who, squad=ui.figure.squad
            )
        if ui.figure and ui.figure.abilities:
            return tr("{who}'s turn: arrows and Enter move, a number uses an ability, p passes.", who=who)
        return tr("{who}'s turn: arrows and Enter move, a attacks, p passes.", who=who)
