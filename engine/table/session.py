"""A fight driven by lines of text: what `battleboard run` and other programs use."""

import os
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any

from engine.base import library
from engine.base.language import Language, speaking
from engine.base.messages import tr
from engine.base.refusal import Refusal
from engine.kernel import parser
from engine.model.seats import GM_SEAT, Seat
from engine.narration.sentences import narrate
from engine.referee import report, squad_commands
from engine.referee.resolving import rehearse
from engine.referee.view import staged
from engine.saves.history import Entry
from engine.table.requests import Query
from engine.table.table import Outcome, Table


class LineSeat:
    """Gives commands from one seat, and reports them as that seat or another sees them."""

    def __init__(
        self, table: Table, seat: Seat = GM_SEAT, viewer: Seat | None = None, language: Language | None = None
    ) -> None:
        self.table, self.seat, self.viewer, self.language = table, seat, viewer or seat, language

    def send(self, line: str) -> dict[str, Any] | None:
        with speaking(self.language, self.table.shipped):
            return self._reply(line)

    def _reply(self, line: str) -> dict[str, Any] | None:
        try:
            command = self._viewers_query(line) or self.table.view(self.seat).parse(line)
            if command is None:
                return None
            if isinstance(command, Query):
                command = self.table.view(self.viewer).parse(line) or command
            outcome = self.table.submit(command, self.viewer if isinstance(command, Query) else self.seat)
        except Refusal as refusal:
            return self.report(Outcome([], []), str(refusal) if self.viewer == self.seat else self._as_viewer(line))
        return self.report(outcome._replace(entries=outcome.entries + self._fly()))

    def _fly(self) -> list[Entry]:
        """With no screen to pace it, the autopilot moves at once, and its moves are part of the reply."""
        entries, told = self.table.history.entries, len(self.table.history.entries)
        with suppress(Refusal):
            if not self.seat.remote:
                self.table.pilot.fly_on()
        return entries[told:]

    def _viewers_query(self, line: str) -> Query | None:
        """A name that is plain to the viewer may be ambiguous to the GM, who knows of more figures."""
        with suppress(Refusal):
            if self.viewer != self.seat and isinstance(query := self.table.view(self.viewer).parse(line), Query):
                return query
        return None

    def _as_viewer(self, line: str) -> str:
        """The GM's refusal may hold a secret, so give the one that the viewer's own knowledge leads to."""
        view, command = self.table.view(self.viewer), None
        try:
            if command := squad_commands.parse(line, staged(view)):
                rehearse(view.fight, command)
        except Refusal as refusal:
            if command or parser.is_for_players(line, staged(view)):
                return str(refusal)
        return tr("The GM's command was refused.")

    def report(self, outcome: Outcome, error: str | None = None) -> dict[str, Any]:
        events = [event for entry in outcome.entries for event in self.table.events_for(self.viewer, entry)]
        events = [event for event in events if not event.kind.startswith("presence.")]  # a script asks with `who`
        with speaking(self.language, self.table.shipped):
            return {
                "ok": error is None,
                "error": error,
                "log": [narrate(event).text for event in events] + outcome.reply,
                "rolls": [report.roll(event) for event in events if event.roll],
                "state": report.state(self.table.view(self.viewer)),
            }


class Session:
    """An open encounter or save, played as the GM.

    `file` is a path or a sample's name. A save is continued in place; an encounter is saved only if `save`
    names a place. A file that won't open raises `Refusal`.
    """

    def __init__(
        self, file: str | os.PathLike[str], *, seed: int | None = None, save: str | os.PathLike[str] | None = None
    ) -> None:
        self._seat = LineSeat(Table.open(library.locate(os.fspath(file)), seed, Path(save) if save else None))

    def send(self, line: str) -> dict[str, Any] | None:
        """Carry out one command. The reply is that of `run --json`, or None for a blank line or a comment."""
        return self._seat.send(line)

    def close(self) -> None:
        self._seat.table.close()

    def __enter__(self) -> "Session":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
