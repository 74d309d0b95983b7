"""One seat's log as passages, worked out from the end and only as far back as anyone reads."""

from collections.abc import Iterator

from engine.base.caching import Memo
from engine.base.patterns import lazy_pattern
from engine.kernel.command import Correction
from engine.kernel.parser import verbs
from engine.model.seats import Seat
from engine.narration.passages import Passage, passages_of
from engine.narration.reckoning import Reckoning, reckon
from engine.saves.history import Entry
from engine.table.table import Table

_VERB = lazy_pattern(r'(?:(?:"(?:[^"]|"")*"|[^\s":]+): )?(\w*)')


def _verb(entry: Entry) -> str:
    found = _VERB.match(entry.line.command)
    return found[1] if found and entry.line.kind == "step" else ""


def _stands_aside(entry: Entry) -> bool:
    """Whether it can come between a prompt and its answer."""
    kind = verbs().get(_verb(entry))
    return entry.line.kind != "step" or bool(kind and kind.mid_prompt)


class Chronicle:
    def __init__(self, table: Table, seat: Seat) -> None:
        self._table, self.seat = table, seat
        self._sorted: Memo[tuple[object, ...], list[Passage]] = Memo(2000)

    def latest_first(self) -> Iterator[Passage]:
        entries = self._table.history.entries
        answers: list[int] = []
        between: list[int] = []
        for number in reversed(range(len(entries))):
            if _verb(entries[number]) == "answer":
                answers.insert(0, number)
            elif answers and _stands_aside(entries[number]):
                between.append(number)
            else:
                yield from self._action(number, answers, between)
                answers, between = [], []
        if answers:
            yield from self._action(answers[0], answers[1:], between)

    def _action(self, first: int, answers: list[int], between: list[int]) -> list[Passage]:
        """A command with its answers. An answer that was taken back, and not the command, stands alone."""
        entries = self._table.history.entries
        if entries[first].undone:
            undo = min((n for n in between if entries[n].line.kind == "undo"), default=len(entries))
            joined = [number for number in answers if number < undo]
        else:
            joined = [number for number in answers if not entries[number].undone]
        groups = [(first, *joined), *((number,) for number in (*answers, *between) if number not in joined)]
        found = (passage for group in groups for passage in self._passages(group))
        return sorted(found, key=lambda passage: passage.place, reverse=True)

    def _passages(self, numbers: tuple[int, ...]) -> list[Passage]:
        table, seat, entries = self._table, self.seat, self._table.history.entries
        first = entries[numbers[0]]
        key = numbers, first.undone, seat, () if seat.gm else tuple(table.view(seat).mine)
        if key not in self._sorted:
            told = [((n, at), event) for n in numbers for at, event in enumerate(table.events_for(seat, entries[n]))]
            kind = verbs().get(_verb(first)) if seat.gm else None
            self._sorted.keep(key, passages_of(told, first.undone, bool(kind and issubclass(kind, Correction))))
        return self._sorted[key]

    def reckoning(self) -> Reckoning:
        return reckon(self.latest_first(), self._table.view(self.seat).fight)
