"""Who is here, away or dropped, and the log's word of it. Those lines are notes, so undo passes over them."""

from contextlib import suppress
from typing import Literal

from engine.base.messages import Message, msg, msgc
from engine.base.refusal import Refusal
from engine.model.seats import WATCH, Seat
from engine.table.attendance import Attendance
from engine.table.table import Table

State = Literal["here", "away", "covered", "dropped"]
STATES: dict[State, Message] = {
    "here": msgc("at the table", "here"),
    "away": msg("away"),
    "covered": msg("on autopilot"),
    "dropped": msgc("connection", "dropped"),
}


def people(table: Attendance) -> dict[str, State]:
    """Each seat that is taken, or was until its connection broke."""
    found: dict[str, State] = dict.fromkeys(table.seated, "here")
    for seat in sorted(table.dropped | table.away):
        found[seat] = "covered" if seat in table.covered else "away" if seat in table.away else "dropped"
    return found


def _log(table: Table, seat: Seat, kind: str) -> None:
    if seat.name != WATCH and table.waits.on("presence"):
        with suppress(Refusal):  # a full disk keeps nobody out
            table.note(None, seat, [table.event(kind, seat)])


def arrive(table: Table, seat: Seat) -> None:
    """A seat's second screen is no news, unless the seat was away."""
    news = not table.attends(seat.name)
    table.sit(seat)
    if news:
        _log(table, seat, "presence.here")


def depart(table: Table, seat: Seat, dropped: bool) -> None:
    last = table.seated[seat.name] == 1
    if last and dropped and seat.name != WATCH:
        table.dropped.add(seat.name)
    table.rise(seat)
    if last:
        _log(table, seat, "presence.dropped" if dropped else "presence.left")
