"""One seat's log, worded and wrapped only as far back as anyone scrolls."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from engine.base.language import spoken
from engine.base.messages import tr
from engine.model import GM, Seat
from engine.narration.sentences import narrate
from engine.referee import View
from engine.table import Chronicle, Passage, Place, Table, gist
from tui.drawing.chips import CHIP, chip
from tui.drawing.entries import entry_rows, shortened_entry
from tui.text.spans import Row, Span, clickable, cut

REMEMBERED, SHARED = 1500, 40
"""How many rows are kept beyond those scrolled back, and how many entries are kept for other seats."""
ROOMY = 14
"""A log with so many rows can spare a blank one between entries."""


def _worded(view: View, passage: Passage, width: int, opened: bool) -> list[Row]:
    short, badge = gist(passage), None
    if short.who in view.labels:
        badge = chip(view, short.who)
    elif short.who == GM or passage.style == "correction":
        badge = Span(cut(f" {tr('GM')}", CHIP), "chip-plain")
    elif short.who:  # it has no chip any more, so it is named
        badge, short = chip(view, short.who), short._replace(lead=narrate(passage.head).text.rstrip("."))
    sentences = [narrate(event) for event in passage.events] if opened else []
    return entry_rows(passage, short, badge, width, sentences)


class Logbook:
    def __init__(self, table: Table, seat: Seat, open_entry: Callable[[Place], object]) -> None:
        self._table, self._open_entry = table, open_entry
        self.chronicle = Chronicle(table, seat)
        self._rows: dict[tuple[object, ...], list[Row]] = {}
        self._shown: tuple[tuple[object, ...], list[Row]] = (), []
        self.back = 0
        """How many rows it is scrolled back from the end."""

    def scroll(self, rows: int) -> None:
        self.back = max(0, self.back - rows)

    def entry(self, passage: Passage, width: int, opened: bool = False) -> list[Row]:
        view = self._table.view(self.chronicle.seat)
        key = passage, width, opened, spoken(), chip(view, passage.who)
        if key not in self._rows:
            if sum(map(len, self._rows.values())) > REMEMBERED + self.back:
                self._rows.clear()
            # Most players know the same of an action, so the first to word it does so for the rest.
            known = passage.events, passage.head, passage.style, passage.undone
            shared = view.once("entries", dict[object, list[tuple[object, list[Row]]]])
            if len(shared) > SHARED:  # a view outlasts any amount of talk
                shared.clear()
            versions = shared.setdefault((passage.place, *key[1:]), [])
            if (rows := next((rows for theirs, rows in versions if theirs == known), None)) is None:
                versions.append((known, rows := _worded(view, passage, width, opened)))
            self._rows[key] = rows
        return self._rows[key]

    def _backwards(self, width: int, spaced: bool, room: int) -> Iterator[Row]:
        """Whose turn it is shows elsewhere, so entries that tell no more than that are left to the whole log."""
        gap: list[Row] = []
        for passage in self.chronicle.latest_first():
            if passage.style != "routine":
                rows = clickable(self.entry(passage, width), partial(self._open_entry, passage.place))
                room -= len(gap)
                yield from gap
                yield from reversed(shortened_entry(rows, room) if room > 0 else rows)
                room, gap = room - len(rows), [[]] * spaced

    def rows(self, width: int, height: int) -> list[Row]:
        now = width, height, self.back, len(self._table.history.entries), self.chronicle.seat, spoken()
        if now != self._shown[0]:
            found = list(
                islice(self._backwards(width, height >= ROOMY, 0 if self.back else height), self.back + height)
            )
            self.back = max(0, len(found) - height)
            self._shown = now, found[self.back :][::-1]
        return self._shown[1]
