"""Commands for a table with more than one person at it."""

from msgspec.structs import replace

from engine.base.messages import tr
from engine.base.refusal import Refusal
from engine.commands.talk import RollDice
from engine.grid.cells import Cell, cell_name
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.model.seats import WATCH, Seat
from engine.model.state import GM
from engine.referee.view import staged
from engine.table.presence import STATES, people
from engine.table.requests import TableCommand
from engine.table.table import Table


class Whisper(TableCommand, frozen=True, tag="whisper"):
    """Say something to one seat alone."""

    syntax = "whisper to:SEAT text:TEXT"
    personal = True

    to: str
    text: str

    def run_at(self, table: Table, seat: Seat) -> None:
        event = table.event("whisper", seat, to=table.fight.named(self.to), text=self.text)
        table.note(self, seat, [replace(event, seats=(seat.name, self.to))])


class SecretRoll(RollDice, frozen=True, tag="secret"):
    """Roll dice that only you and the GM see."""

    syntax = "secret formula:TEXT"

    def listeners(self, seat: Seat) -> tuple[str, ...]:
        return seat.name, GM


class Point(TableCommand, frozen=True, tag="point"):
    """Point at a cell, for all to see."""

    syntax = "point at:CELL"
    personal = True

    at: Cell

    def run_at(self, table: Table, seat: Seat) -> None:
        table.note(self, seat, [table.event("point", seat, at=cell_name(self.at))])


class Hand(TableCommand, frozen=True, tag="hand"):
    """Hand a figure to a seat."""

    syntax = "hand target:NAME to:SEAT"
    role = "gm"

    target: str
    to: str

    def run_at(self, table: Table, seat: Seat) -> None:
        if self.to == WATCH:
            raise Refusal("Spectators hold no figures. Name a hero's seat, or GM.")
        play = staged(table.view()).fork()
        play.owners = {self.target: self.to}
        play.tell("handed", play.figure(self.target).id, to=play.named(self.to))
        table.note(self, seat, play.events, owners={self.target: self.to})


class Away(TableCommand, frozen=True, tag="away"):
    """Leave your figures to the GM for a while, or come back. A seat that the GM names goes on autopilot."""

    syntax = "away [player:SEAT]"
    personal = True

    player: str = ""

    def run_at(self, table: Table, seat: Seat) -> None:
        whose = Seat(self.player or seat.name)
        if whose.name != seat.name and not seat.gm:
            raise Refusal("Only the GM can do that.")
        if whose.name == WATCH:
            raise Refusal("Spectators hold no figures, and may come and go.")
        state = "back" if whose.name in table.away else "away" if whose.name == seat.name else "covered"
        event = table.event("away.covered" if state == "covered" else state, whose)
        table.note(self, seat, [event], away={whose.name: state})


class Who(TableCommand, frozen=True, tag="who"):
    """Say who is here, who is away and whose connection has dropped."""

    syntax = "who"

    def reply(self, table: Table) -> list[str]:
        found = people(table).items()
        lines = [
            tr("{setting}: {value}", setting=table.fight.named(seat), value=STATES[state]) for seat, state in found
        ]
        return lines or [tr("The table is not shared.")]

    def run_at(self, table: Table, seat: Seat) -> None:
        """It only replies."""


class FallBack(Command, frozen=True, tag="fall back"):
    """Give the open prompt a sensible answer, for someone who isn't there."""

    syntax = "fall back"
    mid_prompt = True

    def run(self, play: Play) -> None:
        if not play.fight.prompt:
            raise Refusal("Nothing is being asked.")
        play.unattended |= {play.fight.prompt.who}
        play.update(prompt=None)
