"""Commands that run no rule: undo, redo and retry, standing answers, talk and looking."""

from msgspec.structs import replace

from engine.base.messages import Fact, Phrase
from engine.base.refusal import Refusal
from engine.dice.expression import parse_dice, split_label
from engine.grid.cells import Cell, cell_name
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.model.events import Roll
from engine.model.prompts import QUESTIONS
from engine.model.seats import Seat
from engine.model.state import GM
from engine.model.terms import CHOICE
from engine.narration import look, manual
from engine.referee.view import View, staged
from engine.table.requests import Query, TableCommand
from engine.table.table import Table

IN_SECRET = Phrase("roll.in_secret", "in secret")


class Undo(TableCommand, frozen=True, tag="undo"):
    """Take back the last command."""

    syntax = "undo"

    def run_at(self, table: Table, seat: Seat) -> None:
        table.undo(seat)


class Redo(TableCommand, frozen=True, tag="redo"):
    """Bring back the last command undone, with the same outcome."""

    syntax = "redo"
    role = "gm"

    def run_at(self, table: Table, seat: Seat) -> None:
        table.redo(seat)


class Retry(TableCommand, frozen=True, tag="retry"):
    """Put everything back as it was before the fight began, to try it with fresh dice. `undo` takes that back."""

    syntax = "retry"
    role = "gm"

    def run_at(self, table: Table, seat: Seat) -> None:
        table.retry(seat)


class Always(TableCommand, frozen=True, tag="always"):
    """Give a standing answer to a kind of prompt; `ask` takes it back."""

    syntax = "always kind:KIND answer:STANDING"
    role = "figure"

    who: str
    kind: str
    answer: str

    @classmethod
    def subjects(cls, play: Play) -> tuple[str, ...]:
        return FigureCommand.subjects(play)

    def run_at(self, table: Table, seat: Seat) -> None:
        if self.kind not in QUESTIONS:
            raise Refusal("The kinds of prompt are: {kinds:,}.", kinds=QUESTIONS)
        question, play = QUESTIONS[self.kind], staged(table.view()).fork()
        question.check(self.answer)
        if question.gm_only and not seat.gm:
            raise Refusal("That question is the GM's.")
        who = GM if question.gm_only or self.who == GM else play.figure(self.who).id
        play.confide("always", who, kind=CHOICE(self.kind), answer=CHOICE(self.answer))
        table.note(self, seat, play.events, standing={who: {self.kind: self.answer}})


def _voiced(table: Table, seat: Seat, speaker: str) -> Fact:
    """The figure that a seat speaks or rolls for, unless that goes without saying or is a secret."""
    unsaid = speaker in ("", seat.name) or staged(table.view()).unseen(speaker)
    return "" if unsaid else table.fight.named(speaker)


class Say(TableCommand, frozen=True, tag="say"):
    """Say something to the table."""

    syntax = "say text:TEXT"
    personal = True

    text: str
    speaker: str = ""

    def run_at(self, table: Table, seat: Seat) -> None:
        table.note(self, seat, [table.event("say", seat, speaker=_voiced(table, seat, self.speaker), text=self.text)])


class RollDice(TableCommand, frozen=True, tag="roll"):
    """Roll dice for all to see: 2d6+3, 4d6kh3, 8d6>=5, (3d6!+1)*2, 1d20+5 to spot."""

    syntax = "roll formula:TEXT"
    personal = True

    formula: str
    speaker: str = ""

    def run_at(self, table: Table, seat: Seat) -> None:
        chance, (formula, label) = table.chance(), split_label(self.formula.partition("#")[0].strip())
        dice, total = parse_dice(formula).roll(
            lambda count, sides: chance.roll(f"\n{table.fight.name_of(seat.name)}", count, sides)
        )
        roll, seats = Roll(seat.name, "roll", formula=formula, dice=tuple(dice), total=total), self.listeners(seat)
        speaker, manner = _voiced(table, seat, self.speaker), IN_SECRET() if seats else ""
        event = table.event("roll.free", seat, manner=manner, speaker=speaker, label=label)
        event = replace(event, roll=roll, seats=seats, renamed=table.fight.named(seat.name).renamed)
        table.note(self, seat, [event], rolls=chance.drawn)

    def listeners(self, seat: Seat) -> tuple[str, ...]:
        return ()


class Look(Query, frozen=True, tag="look"):
    """Describe the board, a figure or a cell."""

    syntax = "look [at:NAME|CELL]"

    at: str | Cell = ""

    def answer(self, view: View) -> list[str]:
        if isinstance(self.at, tuple):
            return [f"{cell_name(self.at)}: {look.cell(view, self.at)}"]
        return look.figure(view, self.at) if self.at else look.board(view)


class Measure(Query, frozen=True, tag="measure"):
    """The ruler: how far apart two cells are, and whether one is in sight of the other."""

    syntax = "measure first:CELL last:CELL"

    first: Cell
    last: Cell

    def answer(self, view: View) -> list[str]:
        return [look.ruler(view, self.first, self.last)]


class Help(Query, frozen=True, tag="help"):
    """List the commands, or explain a command or a rule, as in `help attack` or `help P9`."""

    syntax = "help [topic:TEXT]"

    topic: str = ""

    def answer(self, view: View) -> list[str]:
        return manual.explain(self.topic.partition("#")[0].strip(), view)
