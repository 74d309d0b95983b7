"""Commands for the autopilot and the odds."""

from typing import TYPE_CHECKING, Literal

from engine import choices
from engine.commands.attack import Strike
from engine.commands.base import Query, TableCommand
from engine.commands.flow import members
from engine.events import Event
from engine.narration.sentences import narrate, recipe
from engine.refusal import Refusal
from engine.seats import Seat
from engine.text import quoted
from engine.view import View

if TYPE_CHECKING:
    from engine.table import Table


class Auto(TableCommand, frozen=True, tag="auto"):
    """Put a figure or a side on autopilot, or take it off."""

    syntax = "auto target:NAME|heroes|foes|neutral [setting:on|off]"
    role = "gm"

    target: str
    setting: Literal["on", "off"] = "on"

    def run_at(self, table: "Table", seat: Seat) -> None:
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

    def run_at(self, table: "Table", seat: Seat) -> None:
        table.note(self, seat, [Event(f"pace.{self.setting}", audience="gm")], pace=self.setting)


class Approve(TableCommand, frozen=True, tag="approve"):
    """Let the autopilot make its next move. After an undo, this sets it going again."""

    syntax = "approve"
    role = "gm"

    def run_at(self, table: "Table", seat: Seat) -> None:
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
        found = choices.of_preview(view, seen)
        if found and seen.attack:
            lines.append(
                f"Odds: {choices.in_words(found)}. {choices.assumptions(view, seen.attack.target, found)}".strip()
            )
        if isinstance(command, Strike):
            lines += [
                f"Or {each.label}: {choices.in_words(each.odds)}." for each in choices.alternatives(view, command)[1:]
            ]
        return lines
