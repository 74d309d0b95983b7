"""Commands for the autopilot and the odds."""

from collections.abc import Sequence
from typing import Literal, Self

from engine.base.messages import joined, msg, tr
from engine.base.refusal import Refusal
from engine.base.text import quoted
from engine.model.events import Event
from engine.model.figure import SIDES
from engine.model.seats import Seat
from engine.model.terms import SIDE
from engine.narration.abilities import remarks, traits_behind
from engine.narration.sentences import narrate, recipe
from engine.referee.view import View, staged
from engine.rules.commands.attack import Strike
from engine.rules.commands.flow import members
from engine.table.requests import Query, TableCommand
from engine.table.table import Table


class Auto(TableCommand, frozen=True, tag="auto"):
    """Put a figure, a squad or a side on autopilot, or take it off."""

    syntax = "auto target:NAME|SQUAD|heroes|foes|neutral [setting:on|off]"
    role = "gm"

    target: str
    setting: Literal["on", "off"] = "on"

    def run_at(self, table: Table, seat: Seat) -> None:
        play, on = staged(table.view()).fork(), self.setting == "on"
        names = members(play, self.target)
        side = {} if self.target in play.fight.figures or self.target not in SIDES else {f"side {self.target}": on}
        for each in [self.target] if side else names:
            play.tell(f"auto.{self.setting}", each, name=SIDE(each) if side else play.named(each))
        still_away = dict.fromkeys(() if on else sorted(table.covered.intersection(map(table.owner, names))), "away")
        table.note(self, seat, play.events, auto=side | dict.fromkeys(names, on), away=still_away)


class Pace(TableCommand, frozen=True, tag="pace"):
    """Watch the autopilot play by itself, or approve each of its moves."""

    syntax = "pace setting:watch|approve"
    role = "gm"

    setting: Literal["watch", "approve"]

    def run_at(self, table: Table, seat: Seat) -> None:
        table.note(self, seat, [Event(f"pace.{self.setting}", audience="gm")], pace=self.setting)


class Approve(TableCommand, frozen=True, tag="approve"):
    """Let the autopilot make its next move, or play one turn for those named. After an undo, it goes on again."""

    syntax = "approve [target:NAME|SQUAD|heroes|foes|neutral]"
    role = "gm"

    target: str = ""

    @classmethod
    def run_together(cls, commands: Sequence[Self], table: Table, seat: Seat) -> None:
        if named := [each.target for each in commands if each.target]:
            view = table.view()
            meant = (who for target in named for who in members(staged(view), target))
            names = [who for who in meant if who in named or not table.held(who)]
            if not set(names) & {*view.awaited, *view.acting}:
                raise Refusal("It is not their turn. Name a figure that must act or answer, its squad or its side.")
            table.pilot.lend(names)
            return
        if not (proposal := table.pilot.proposal()):
            raise Refusal("The autopilot has nothing to do. `auto NAME` or `auto foes` puts figures on it.")
        table.pilot.fly(proposal)


class Foresee(Query, frozen=True, tag="preview"):
    """Say what a command would cost and roll, and its odds, without giving it."""

    syntax = "preview line:TEXT"

    line: str
    speaker: str = ""

    def answer(self, view: View) -> list[str]:
        from engine.narration.outlook import outlook_sentences
        from engine.referee import seat_odds
        from engine.referee.outlook import has_effects, more_than_a_blow, outlook_of

        speaker = f"{quoted(view.fight.name_of(self.speaker))}: " if self.speaker else ""
        if not (command := view.parse(speaker + self.line)):
            raise Refusal("Give a command, as in `preview attack Thug`.")
        seen = view.preview(command)
        lines = [tr("Would be: {event}", event=narrate(event).text) for event in seen.events]
        lines = lines or [tr("It would be accepted.")]
        if seen.roll and seen.declared and seen.roll.purpose in ("save", "resist"):
            lines.append(tr("Roll for {who}: {recipe}.", who=view.fight.named(seen.roll.who), recipe=recipe(seen.roll)))
        elif seen.roll:
            lines.append(tr("Roll: {recipe}.", recipe=recipe(seen.roll)))
        lines += remarks(seen)
        lines += traits_behind(view, seen)
        found = seat_odds.of_preview(view, seen)
        if found and seen.attack and not has_effects(seen):
            odds = msg("Odds: {odds}.", odds=seat_odds.in_words(found))
            lines.append(str(joined(odds, seat_odds.assumptions(view, seen.attack.target, found))))
            if not view.knows(attacker := seen.attack.who):
                lines.append(tr("The odds take {who} to have ordinary stats and gear.", who=view.fight.named(attacker)))
        if seen.declared and more_than_a_blow(seen):
            told = outlook_sentences(view, outlook_of(view, seen))
            lines += [line for line in map(str, told) if not any(each.endswith(line) for each in lines)]
        for each in seat_odds.alternatives(view, command)[1:] if isinstance(command, Strike) else ():
            lines.append(tr("Or {way}: {odds}.", way=each.label, odds=seat_odds.in_words(each.odds)))
        return lines
