"""Commands for the autopilot and the odds."""

from typing import Literal

from engine.base.refusal import Refusal
from engine.base.text import quoted
from engine.model.events import Event
from engine.model.seats import Seat
from engine.narration.sentences import narrate, recipe
from engine.referee import seat_odds
from engine.referee.view import View
from engine.rules.commands.attack import Strike
from engine.rules.commands.flow import members
from engine.table.requests import Query, TableCommand
from engine.table.table import Table


class Auto(TableCommand, frozen=True, tag="auto"):
    """Put a figure or a side on autopilot, or take it off."""

    syntax = "auto target:NAME|heroes|foes|neutral [setting:on|off]"
    role = "gm"

    target: str
    setting: Literal["on", "off"] = "on"

    def run_at(self, table: Table, seat: Seat) -> None:
        play, on = table.view().play.fork(), self.setting == "on"
        names = members(play, self.target)
        play.tell(f"auto.{self.setting}", self.target, name=self.target)
        side = {} if self.target in play.fight.figures else {f"side {self.target}": on}
        table.note(self, seat, play.events, auto=side | dict.fromkeys(names, on))


class Pace(TableCommand, frozen=True, tag="pace"):
    """Watch the autopilot play by itself, or approve each of its moves."""

    syntax = "pace setting:watch|approve"
    role = "gm"

    setting: Literal["watch", "approve"]

    def run_at(self, table: Table, seat: Seat) -> None:
        table.note(self, seat, [Event(f"pace.{self.setting}", audience="gm")], pace=self.setting)


class Approve(TableCommand, frozen=True, tag="approve"):
    """Let the autopilot make its next move. After an undo, this sets it going again."""

    syntax = "approve"
    role = "gm"

    def run_at(self, table: Table, seat: Seat) -> None:
        if not (proposal := table.pilot.proposal()):
            raise Refusal("The autopilot has nothing to do. `auto NAME` or `auto foes` puts figures on it.")
        table.pilot.fly(proposal)


class Foresee(Query, frozen=True, tag="preview"):
    """Say what a command would cost and roll, and its odds, without giving it."""

    syntax = "preview line:TEXT"

    line: str
    speaker: str = ""

    def answer(self, view: View) -> list[str]:
        if not (command := view.parse(f"{quoted(self.speaker)}: {self.line}" if self.speaker else self.line)):
            raise Refusal("Give a command, as in `preview attack Thug`.")
        seen = view.preview(command)
        lines = [f"Would be: {narrate(event).text}" for event in seen.events] or ["It would be accepted."]
        lines += [f"Roll: {recipe(seen.roll)}.", *seen.remarks] if seen.roll else []
        found = seat_odds.of_preview(view, seen)
        if found and seen.attack:
            lines.append(
                f"Odds: {seat_odds.in_words(found)}. {seat_odds.assumptions(view, seen.attack.target, found)}".strip()
            )
        if isinstance(command, Strike):
            lines += [
                f"Or {each.label}: {seat_odds.in_words(each.odds)}."
                for each in seat_odds.alternatives(view, command)[1:]
            ]
        return lines
