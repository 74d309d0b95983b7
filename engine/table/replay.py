"""Stepping through a save, backward and forward, without touching it."""

from pathlib import Path

from engine.base.refusal import Refusal
from engine.kernel.command import Command
from engine.model.seats import GM_SEAT, Seat
from engine.referee.resolving import Preview
from engine.saves import save
from engine.table.requests import Query
from engine.table.table import Outcome, Table


class Replay(Table):
    """A table whose history is the steps that stand in a save, up to `position`."""

    def __init__(self, source: Path | Table) -> None:
        """Of a save from its beginning, or of a table from the start of its last fight."""
        table = source if isinstance(source, Table) else Table.holding(save.read(source))
        super().__init__(table.history.first)
        self.history.stored = table.history.stored
        self._steps = list(table.history.done)
        self.of_open_table = table is source
        if self.of_open_table:
            heroes = {figure.id for figure in table.fight.figures.values() if figure.hero}
            self.history.owners = {who: seat for who, seat in table.history.owners.items() if who in heroes}
            self.go_to(table.began_at() or 0)
        else:
            self.notice = table.notice
            self.go_to(0)

    @property
    def position(self) -> int:
        return len(self.history.done)

    @property
    def length(self) -> int:
        return len(self._steps)

    def go_to(self, position: int) -> None:
        history, before = self.history, self.history.done
        history.done = self._steps[: max(0, position)]
        try:
            self.fight_after(len(history.done))
        except Refusal:
            history.done = before
            raise
        history.entries = history.done
        self._views.clear()
        self.announce()

    def round_start(self, direction: int) -> int:
        """The nearest position before or after this one at which a round has just begun, or an end."""
        places = range(self.position + direction, 0 if direction < 0 else self.length, direction)
        begun = (at for at in places if any(event.kind == "round" for event in self._steps[at - 1].events))
        return next(begun, 0 if direction < 0 else self.length)

    def submit(self, command: Command, seat: Seat = GM_SEAT, aimed: Preview | None = None) -> Outcome:
        if not isinstance(command, Query):
            raise Refusal("A replay changes nothing. To play on, open the save with `battleboard play`.")
        return super().submit(command, seat)
