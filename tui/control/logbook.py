"""One seat's log, worded and wrapped only as far back as anyone scrolls."""

from collections.abc import Iterator
from itertools import islice

from engine.model import Seat
from engine.narration.sentences import Sentence, narrate
from engine.table import Entry, Table
from tui.text.spans import Row, Span, flow, wrap

REMEMBERED = 300


def sentence_row(sentence: Sentence) -> Row:
    dice = [span for face, hit in sentence.dice for span in (Span(" "), Span(str(face), "hit" if hit else "dim"))]
    ending = f"  {sentence.result}" * bool(sentence.result) + "." * bool(dice)
    result = [Span(ending, f"{sentence.tone} bold")] * bool(ending)
    return [Span(sentence.words + " " * bool(dice), sentence.tone), *dice, *result]


class Logbook:
    def __init__(self, table: Table, seat: Seat) -> None:
        self._table, self.reader = table, seat
        self._rows: dict[tuple[int, int, bool, Seat], list[Row]] = {}
        self.back = 0
        """How many rows it is scrolled back from the end."""

    def scroll(self, rows: int) -> None:
        self.back = max(0, self.back - rows)

    def _wrapped(self, entry: Entry, width: int) -> list[Row]:
        """Short sentences of one command share a row."""
        rows = [sentence_row(narrate(event)) for event in self._table.events_for(self.reader, entry)]
        if entry.undone:
            rows = [[Span(span.text, "undone") for span in row] for row in rows]
        return [line for row in flow(rows, width, " ") for line in wrap(row, width)]

    def _backwards(self, width: int) -> Iterator[Row]:
        entries = self._table.history.entries
        if len(self._rows) > REMEMBERED + self.back:
            self._rows.clear()
        for number in reversed(range(len(entries))):
            key = number, width, entries[number].undone, self.reader
            if key not in self._rows:
                self._rows[key] = self._wrapped(entries[number], width)
            yield from reversed(self._rows[key])

    def rows(self, width: int, height: int) -> list[Row]:
        found = list(islice(self._backwards(width), self.back + height))
        self.back = max(0, len(found) - height)
        return found[self.back :][::-1]
