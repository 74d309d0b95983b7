"""Everything that has happened at a table, and the undo and redo stacks over it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Raw
from msgspec.structs import replace

from engine.model.events import Event
from engine.model.records import Record
from engine.model.state import Fight
from engine.saves import codec
from engine.saves.migrations import VERSION
from engine.saves.structure import readable, sound

WHOLE_EVERY = 100
"""A step this deep holds the whole state, which bounds the patches to apply on opening."""
KEPT_STATES = 200
"""States further back than this are rebuilt from the saved lines if undo ever gets there."""

_NOTHING = Raw(b"null")


class Link(Record, frozen=True):
    """What ties a fight to a party's file."""

    file: str
    id: str
    """The party's, to which the invites belong."""
    fight: str
    """What the file calls this fight."""
    after: str
    """The moment of an earlier fight at which the party was taken up."""


class Brought(Record, frozen=True):
    """A character that waits for the GM. It is kept as text, and checked again whenever it is read."""

    sheet: str
    remarks: tuple[str, ...] = ()


Absence = Literal["away", "covered", "back"]
"""The autopilot plays for a seat that is `covered`."""


class Line(Record, frozen=True):
    """One line of a save. The bulky fields stay undecoded until someone wants them."""

    kind: Literal["step", "note", "undo", "redo"]
    seat: str
    command: str
    events: Raw = _NOTHING
    patch: Raw = _NOTHING
    state: Raw = _NOTHING
    rolls: dict[str, int] = {}
    """The new counts of those who rolled."""
    standing: dict[str, dict[str, str]] = {}
    owners: dict[str, str] = {}
    """Figures handed to seats."""
    auto: dict[str, bool] = {}
    """Figures, and sides as `side foes`, put on autopilot or taken off it."""
    pace: str = ""
    waits: dict[str, int] = {}
    """What `brisk` has turned on or off, and the clocks in seconds."""
    party: Link | None = None
    sheets: bool | None = None
    """Whether players have the GM's leave to keep their own."""
    away: dict[str, Absence] = {}
    offers: dict[str, Brought | None] = {}
    """By seat. None for one that the GM has accepted or refused."""
    final: bool = False
    """It rolled or revealed something, so a player may not undo it."""
    version: int = 1
    """The format that it was written in."""

    def with_events(self, events: Iterable[Event]) -> "Line":
        """Ready to be written."""
        return replace(self, events=codec.encode(tuple(events)), version=VERSION)


class Entry:
    """A line, with its events and the state after it while those are in memory."""

    __slots__ = ("_events", "fight", "line", "rebuilt", "undone")

    def __init__(self, line: Line, events: tuple[Event, ...] | None = None, fight: Fight | None = None) -> None:
        self.line, self._events, self.fight, self.undone = line, events, fight, False
        self.rebuilt = False
        """Whether its state comes from the save, and not from this program's rules."""

    @property
    def events(self) -> tuple[Event, ...]:
        return codec.decode_events(self.line.events, self.line.version) if self._events is None else self._events

    @property
    def whole(self) -> bool:
        return self.line.state is not _NOTHING

    def forget_state(self) -> None:
        """Only if the line is one that was saved, as the state can then be rebuilt."""
        if self.line.events is not _NOTHING:
            self.fight = None


class History:
    def __init__(self, first: Fight, stored: tuple[Raw, int] | None = None) -> None:
        self.first, self.stored = first, stored
        """The first state, and if it came from a save, its JSON and format there."""
        self.entries: list[Entry] = []
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        self.rolls: dict[str, int] = {}
        self.standing: dict[str, dict[str, str]] = {}
        self.owners: dict[str, str] = {}
        self.auto: dict[str, bool] = {}
        self.pace = "watch"
        self.waits: dict[str, int] = {}
        self.party: Link | None = None
        self.sheets = False
        self.away: dict[str, Absence] = {}
        self.offers: dict[str, Brought] = {}
        self._accepted: dict[Entry, dict[str, Brought]] = {}

    def add(self, entry: Entry) -> None:
        line = entry.line
        if line.kind == "step":
            self.done.append(entry)
            while self.undone:
                self.undone.pop().forget_state()
            if len(self.done) > KEPT_STATES:
                self.done[-KEPT_STATES - 1].forget_state()
        elif line.kind != "note":
            source, target = (self.done, self.undone) if line.kind == "undo" else (self.undone, self.done)
            target.append(source.pop())
            target[-1].undone = line.kind == "undo"
            if accepted := self._accepted.get(target[-1]):
                others = {seat: each for seat, each in self.offers.items() if each is not accepted.get(seat)}
                self.offers = accepted | others if line.kind == "undo" else others
        self.entries.append(entry)
        self.rolls.update(line.rolls)
        self.owners.update(line.owners)
        self.auto.update(line.auto)
        self.waits.update(line.waits)
        self.pace = line.pace or self.pace
        self.party = line.party or self.party
        self.sheets = self.sheets if line.sheets is None else line.sheets
        for who, answers in line.standing.items():
            self.standing[who] = self.standing.get(who, {}) | answers
        if line.away:
            self.away = {seat: state for seat, state in (self.away | line.away).items() if state != "back"}
        if line.offers:
            self._accepted[entry] = {seat: each for seat, each in self.offers.items() if seat in line.offers}
            self.offers = {seat: each for seat, each in (self.offers | line.offers).items() if each}

    @property
    def lines(self) -> list[Line]:
        return [entry.line for entry in self.entries]

    @property
    def fight(self) -> Fight:
        if not self.done:
            return self.first
        return self.done[-1].fight or self.fight_after(len(self.done))

    def with_state(self, line: Line, fight: Fight) -> Line:
        """The next step, holding what leads to this state. A patch never builds on a state of another format."""
        version = self.done[-1].line.version if self.done else self.stored[1] if self.stored else VERSION
        if version < VERSION or (len(self.done) + 1) % WHOLE_EVERY == 0:
            return replace(line, state=codec.encode(fight))
        return replace(line, patch=codec.encode(list(codec.changes(self.fight, fight))))

    def _steps(self, depth: int) -> list[Entry]:
        return self.done if depth <= len(self.done) else [*self.done, *reversed(self.undone)]

    def is_rebuilt(self, depth: int) -> bool:
        """Whether the state that `fight_after` has given comes from the save."""
        return self._steps(depth)[depth - 1].rebuilt if depth else self.stored is not None

    def fight_after(self, depth: int) -> Fight:
        """The state after so many steps, counting on into those undone. It runs no rule and rolls no die.

        A state that has to be rebuilt from saved lines is refused if its structure is unsound.
        """
        steps = self._steps(depth)
        if known := steps[depth - 1].fight if depth else self.first:
            return known
        start = depth
        while start and not steps[start - 1].whole:
            start -= 1
        if start:
            state, version = steps[start - 1].line.state, steps[start - 1].line.version
        else:
            state, version = self.stored or (codec.encode(self.first), VERSION)
        with readable():
            fight = sound(codec.decode_fight(state, version, [entry.line.patch for entry in steps[start:depth]]))
        steps[depth - 1].fight, steps[depth - 1].rebuilt = fight, True
        return fight
