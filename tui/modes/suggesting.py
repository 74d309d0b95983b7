"""The autopilot's suggestion for a figure that the GM plays: on the map, in the preview, and to take or change."""

from functools import partial
from typing import TYPE_CHECKING

from engine.base.messages import joined, msg, tr
from engine.base.text import quoted
from engine.commands import Approve, Journey, Strike, write_spoken
from engine.grid import Cell
from engine.narration.sentences import reasoned
from tui.control.mode import Mode
from tui.drawing.ground import Mark
from tui.drawing.shots import line_marks
from tui.input.keys import Action
from tui.modes.command_line import CommandLine
from tui.modes.moving import Moving, path_marks
from tui.text.spans import Row, Span, clickable, wrap

if TYPE_CHECKING:
    from engine.referee import Odds
    from engine.table import Foreseen


def chances(odds: "Odds") -> str:
    return tr("Hits {hit}, downs {drop}.", hit=f"{odds.hit:.0%}", drop=f"{odds.drop:.0%}")


class Suggestion(Mode):
    """It lies over the board at rest, and is never entered."""

    @property
    def _moves(self) -> "list[Foreseen]":
        return self.ui.table.pilot.suggested(self.ui.advised) or []

    def _change(self) -> None:
        ui = self.ui
        moves = [each for each in ui.table.pilot.suggest(ui.advised) if each.proposal.who == ui.selected]
        command = moves[0].proposal.command if moves else None
        if isinstance(command, Strike):
            from tui.modes.aiming import Aiming

            ui.enter(aiming := Aiming(ui, command.target, command.weapon))
            for field in ("mode", "haste", "extras"):
                aiming.amend(field, getattr(command, field))
        elif isinstance(command, Journey):
            ui.put_cursor(command.to)
            ui.enter(Moving(ui, type(command), getattr(command, "haste", False)))
        else:
            ui.enter(CommandLine(ui, write_spoken(command, ui.view.fight) if command else ""))

    def actions(self) -> list[Action]:
        ui, me = self.ui, self.ui.view.fight.figures[self.ui.advised]
        take = partial(ui.submit, Approve(me.id))
        if ui.view.fight.prompt:
            return [Action(("k",), tr("as suggested"), take, tr("Give the autopilot's answer."), name="suggested")]
        return [
            Action(("k",), tr("as suggested"), take, tr("Let the autopilot play this turn."), name="suggested"),
            Action(
                ("J",),
                tr("squad as suggested") if me.squad else tr("side as suggested"),
                partial(ui.submit, Approve(me.squad or me.side)),
                tr("Let the autopilot play them all, until someone else's turn comes."),
                name="all as suggested",
            ),
            Action(("I",), tr("change it"), self._change, tr("Open the suggested move, to change it."), name="change"),
        ]

    def marks(self) -> dict[Cell, Mark]:
        marks: dict[Cell, Mark] = {}
        for move in reversed(self._moves):
            if attack := move.seen.attack:
                marks |= line_marks(move.view.line_of_fire(attack.who, attack.target))
            marks |= path_marks(move.seen)
        return marks

    def signs(self) -> dict[str, str]:
        return {target: "×" for move in self._moves for target in move.seen.targets}

    def preview(self, width: int) -> list[Row]:
        ui = self.ui
        if not (own := [move for move in self._moves if move.proposal.who == ui.advised]):
            return []
        first, *rest = (write_spoken(move.proposal.command, ui.view.fight) for move in own)
        lines = [first, *(line.removeprefix(f"{quoted(ui.name_of(ui.advised))}: ") for line in rest)]
        who, why, odds = ui.view.fight.named(ui.advised), own[0].proposal.reason, own[-1].odds
        said = joined(
            msg("Suggested: {moves:,}.", moves=lines),
            chances(odds) if odds else None,
            msg("({reason}.)", reason=reasoned(who, why)) if why else None,
        )
        return clickable(wrap([Span(" k ", "chip-good"), Span(f" {said}")], width), self.actions()[0].run)
