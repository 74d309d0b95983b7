"""The one way in: a table takes commands from seats, saves what comes of them, and then shows it."""

import os
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from engine.base import library
from engine.base.disk import read_bytes
from engine.base.messages import Fact, Message, Text, joined
from engine.base.refusal import Refusal
from engine.content import encounter, kinds
from engine.content.folder import Folder
from engine.dice.source import Chance
from engine.kernel.command import Command, FigureCommand, SquadCommand
from engine.kernel.play import Play
from engine.kernel.syntax import write
from engine.model.events import Event
from engine.model.seats import GM_SEAT, Seat
from engine.model.state import GM, Fight
from engine.referee import secrecy
from engine.referee.resolving import Preview, resolve, stage
from engine.referee.view import View, staged
from engine.saves import save
from engine.saves.history import Brought, Entry, History, Line
from engine.saves.journal import Displaced, SaveFile
from engine.table import withholding
from engine.table.attendance import Attendance
from engine.table.clock import Clock
from engine.table.piloting import TablePilot
from engine.table.requests import Query, TableCommand
from engine.table.waits import Waits

if TYPE_CHECKING:
    from engine.autopilot.pilot import Proposal
    from engine.content.party.bringing import Offer
    from engine.table.party_file import PartyKeeper


class Outcome(NamedTuple):
    entries: list[Entry]
    """What the command added to the log."""
    reply: list[str]
    """What only the asker is told."""


class Table(Attendance):
    def __init__(self, fight: Fight, seed: int | str | None = None) -> None:
        super().__init__(History(fight))
        self.id = os.urandom(8).hex()
        self.notice: Text = ""
        """Something to tell whoever opened the save."""
        self.alarms: list[Callable[[str], object]] = []
        """Each is told when the fight has had to be saved anew, which may have changed `path`."""
        self._seed = os.urandom(16).hex() if seed is None else str(seed)
        self._save: SaveFile | None = None
        self.source: Path | None = None
        """The file that it was opened from."""
        self.folder: Path | None = None
        """Where the file that it was opened from lies, unless that is a sample."""
        self.pilot = TablePilot(self, self.carry_out)
        self.waits = Waits(self, self.pilot, self._stage, self.submit)
        self.clock = Clock(self, self.pilot, self.waits, self.carry_out)
        self.keeper: PartyKeeper | None = None
        """It keeps a party's file up to date."""
        self.offers_read: dict[Brought, Offer | None] = {}
        self._views: dict[Seat, View] = {}
        self._decoded: tuple[Entry, tuple[Event, ...]] | None = None
        """Every seat asks for the latest entry's events."""

    @classmethod
    def open(
        cls,
        path: Path,
        seed: int | None = None,
        save_to: Path | None = None,
        keep: bool = False,
        served: bool = False,
        party: Path | None = None,
    ) -> "Table":
        """Begin an encounter or continue a save. `keep` saves in the user's folder if nowhere else is named.

        An encounter that is `served` includes nothing from outside its folder.
        """
        with kinds.encounter_wanted(path, or_save=True):
            table = cls._open(path, seed, save_to, keep, served, party)
        if (party or table.history.party) and not table.keeper:
            from engine.table import party_file

            party_file.resume(table, party)
        table.source = path
        if not library.is_shipped(path):
            table.folder = path.parent
        return table

    @classmethod
    def _open(
        cls, path: Path, seed: int | None, save_to: Path | None, keep: bool, served: bool, party: Path | None
    ) -> "Table":
        if not save.is_save(path, read_bytes(path, 100, whole=False)):
            fight = encounter.load(path, path.parent if served else None)
            if party:
                from engine.content.party import reading
                from engine.table import party_file

                fight = reading.joined(heroes := party_file.identified(party), fight)
            table = cls(fight, seed)
            if save_to or keep:
                table.save_as(save_to or library.fresh_save_path(table.fight.title))
            if party:
                party_file.begin(table, party, heroes, follows=keep)
            return table
        if (save_to is None or save_to.resolve() == path.resolve()) and not library.is_shipped(path):
            file, contents = SaveFile.resume(path)
            return cls.holding(contents, file)
        contents = save.read(path)
        if not (save_to or keep):
            return cls.holding(contents)
        copy = save_to or library.fresh_save_path(contents.history.fight.title)
        return cls.holding(contents, SaveFile.holding(copy, contents.header, contents.history.lines))

    @classmethod
    def holding(cls, contents: save.Contents, file: SaveFile | None = None) -> "Table":
        table = cls(contents.history.first, contents.header.seed)
        table.history, table.id, table._save = contents.history, contents.header.id, file
        table.id = contents.history.party.id if contents.history.party else table.id
        table.history.away.pop(GM, None)  # whoever opens it is there
        table.notice = joined(contents.notice, file.notice if file else "")
        return table

    def taken_up(self) -> "Table":
        """For a screen or a server, which must be refused before it starts if the rules can't show the save."""
        try:
            self.view()
        except Refusal:
            self.close()
            raise
        return self

    def save_as(self, path: Path) -> None:
        """For a table at which nothing has happened yet."""
        self._save = SaveFile.holding(path, save.header_of(self.id, self._seed, self.history.first))
        self.notice = self._save.notice

    def _rescue(self, lost: SaveFile, fate: Message) -> SaveFile:
        """Write the whole fight to a new file, and tell the GM where."""
        self._save = file = lost.rescued(self.history.lines, self.history.fight.title)
        event = Event("save.rescued", facts={"fate": fate, "file": str(file.path)}, audience="gm")
        line = Line("note", GM, "").with_events([event])
        with suppress(Refusal):
            file.append(line)
            self.history.add(Entry(line))
        self.notice = Message(f"event.{event.kind}", event.facts)
        for alarm in self.alarms:
            with suppress(Refusal, OSError):
                alarm(str(self.notice))
        return file

    def close(self) -> None:
        """A save that was lost since the last command is written anew first."""
        if not self._save or self._save.closed:
            return
        try:
            self._save.check()
        except Displaced as displaced:
            self._rescue(self._save, displaced.fate)
        finally:
            self._save.close()

    @property
    def path(self) -> Path | None:
        return self._save.path if self._save else None

    @property
    def offers(self) -> "dict[str, Offer]":
        """The characters that wait for the GM, by the seat that brought each."""
        if not (waiting := self.history.offers):
            return {}
        from engine.content.party.bringing import read_again

        known = self.offers_read
        self.offers_read = known = {
            each: known[each] if each in known else read_again(each.sheet, each.remarks) for each in waiting.values()
        }
        return {seat: offer for seat, each in waiting.items() if (offer := known[each])}

    def sit(self, seat: Seat) -> None:
        """Whoever sits down is back."""
        super().sit(seat)
        if seat.name in self.away:
            with suppress(Refusal):  # a full disk keeps nobody out
                self.note(None, seat, [], away={seat.name: "back"})

    # Views

    def view(self, seat: Seat = GM_SEAT) -> View:
        if seat not in self._views:
            standing, owners = self.history.standing, self.history.owners
            mine = self.figures_of(seat)
            alike = next(filter(None, (other.beside(seat, mine) for other in self._views.values())), None)
            view = self._views[seat] = alike or View.of(self.fight, seat, mine, standing, owners)
            if seat.gm:
                staged(view).files = self.folder_for(seat)
        return self._views[seat]

    def folder_for(self, seat: Seat) -> Folder:
        """The files that the GM may name from this seat."""
        return Folder(self.folder or (library.own_folder() if seat.remote else Path()), seat.remote)

    def events_for(self, seat: Seat, entry: Entry) -> list[Event]:
        mine = () if seat.gm else self.view(seat).mine
        if not self._decoded or self._decoded[0] is not entry:
            self._decoded = entry, entry.events
        return [known for event in self._decoded[1] if (known := secrecy.known_event(event, seat, mine))]

    # Commands

    def send(self, line: str, seat: Seat = GM_SEAT) -> Outcome | None:
        """Carry out a typed line. None if it holds no command."""
        command = self.view(seat).parse(line)
        return None if command is None else self.submit(command, seat)

    def submit(self, command: Command, seat: Seat = GM_SEAT, aimed: Preview | None = None) -> Outcome:
        """Carry out a command, or raise `Refusal` and change nothing. `aimed` is the preview that was read."""
        view, logged = self.view(seat), len(self.history.entries)
        view.authorise(command)
        if aimed and (what := view.preview(command).spoilt_since(aimed)):
            raise Refusal("{changed} Look again, and confirm if you still want to.", changed=what)
        if isinstance(command, Query):
            return Outcome([], command.answer(view))
        parts: tuple[Command, ...] = command.commands if isinstance(command, SquadCommand) else (command,)
        if settings := [each for each in parts if isinstance(each, TableCommand)]:
            settings[0].run_together(settings, self, seat)
        else:
            play = self._stage()
            play.files = staged(view).files
            if not seat.gm:
                if not aimed:
                    view.preview(command)
                play.known = view.fight
            self._step(play, command, seat)
            self.pilot.minded -= {each.who for each in parts if isinstance(each, FigureCommand) and not each.mid_prompt}
        return Outcome(self.history.entries[logged:], [line for each in settings for line in each.reply(self)])

    def chance(self) -> Chance:
        return Chance(self._seed, self.history.rolls)

    def carry_out(self, proposal: "Proposal") -> None:
        """One move of the autopilot's."""
        play = self._stage()
        proposal.prepare(play)
        if proposal.reason:
            play.tell("auto", proposal.who, reason=proposal.reason)
        self._step(play, proposal.command, GM_SEAT)

    def _stage(self) -> Play:
        play = stage(self.fight, self.chance(), self.history.standing)
        play.owners, play.partied = self.history.owners, bool(self.history.party)
        if self.seated:
            play.held = frozenset(filter(self.held, self.fight.figures))
            play.unattended = frozenset(filter(self.unattended, (*self.fight.figures, GM)))
        return play

    def step(self, command: Command, seat: Seat, **settings: Any) -> None:
        """A change that one of the table's own commands has found the seat entitled to."""
        self._step(self._stage(), command, seat, **settings)

    def _step(self, play: Play, command: Command, seat: Seat, **settings: Any) -> None:
        play.seat = seat.name
        self.waits.prepare(play)
        with nullcontext() if seat.gm else withholding.refusing_blindly(play, self.view(seat).fight):
            resolve(play, command)
        self.waits.settle(play)
        drawn = play.chance.drawn if play.chance else {}
        final = withholding.is_final(play, self.fight)
        line = Line("step", seat.name, write(command, self.fight), rolls=drawn, final=final, **settings)
        line = withholding.with_seats_settled(line, self.history, play, command)
        line = withholding.with_summoned_handed(line, play, self.owner)
        if self._save:
            line = self.history.with_state(line, play.fight)
        before = self.fight
        self.commit(line, play.events, play.fight)
        for old, new in ((before.board, play.fight.board), (before.memory, play.fight.memory)):
            if old and old is not new:
                old.forget()

    def event(self, kind: str, seat: Seat, **facts: Fact) -> Event:
        """Something that a seat did, rather than a figure."""
        return Event(kind, facts={"seat": self.fight.named(seat.name), **facts})

    def note(self, command: Command | None, seat: Seat, events: Iterable[Event], **settings: Any) -> None:
        """Log something that undo passes over. `settings` are fields of `Line`."""
        self.commit(Line("note", seat.name, write(command, self.fight) if command else "", **settings), events)

    def may_undo(self, seat: Seat) -> bool:
        done = self.history.done
        return bool(done) and (seat.gm or (done[-1].line.seat == seat.name and not done[-1].line.final))

    def undo(self, seat: Seat) -> None:
        done = self.history.done
        if not seat.gm and not self.may_undo(seat):
            raise Refusal("You can undo only your own last command, if it rolled and revealed nothing. Ask the GM.")
        if not done:
            raise Refusal("There is nothing to undo.")
        self._turn_back("undo", seat, done[-1])

    def redo(self, seat: Seat) -> None:
        if not self.history.undone:
            raise Refusal("There is nothing to redo.")
        self._turn_back("redo", seat, self.history.undone[-1])

    def began_at(self) -> int | None:
        """How many steps came before the `start` of this fight, if it has had one."""
        for depth in reversed(range(len(self.history.done))):
            kinds = {event.kind for event in self.history.done[depth].events}
            if kinds & {"start", "loaded", "retry"}:
                return depth if "start" in kinds else None
        return None

    def retry(self, seat: Seat) -> None:
        """One more step, which leads to an earlier state."""
        if (depth := self.began_at()) is None:
            raise Refusal("This fight has not begun, so there is nothing to try again. `start` begins it.")
        line, fight = Line("step", seat.name, "retry", final=True), self.fight_after(depth)
        self.commit(self.history.with_state(line, fight) if self._save else line, [Event("retry")], fight)

    def _turn_back(self, kind: Literal["undo", "redo"], seat: Seat, step: Entry) -> None:
        done = len(self.history.done)
        other = self.fight_after(done + (1 if kind == "redo" else -1))  # refused here, if unreadable
        event = withholding.turned_back(
            kind, self.fight.named(seat.name), step, self.fight if kind == "redo" else other
        )
        self.commit(Line(kind, seat.name, kind), [event])

    def commit(self, line: Line, events: Iterable[Event], fight: Fight | None = None) -> None:
        if self._save:
            line = line.with_events(events)
            try:
                self._save.append(line)
            except Displaced as displaced:
                self._rescue(self._save, displaced.fate).append(line)
        self.history.add(Entry(line, None if self._save else tuple(events), fight))
        if line.kind != "note" or line.owners or line.standing or line.waits:
            self._views.clear()
        self.pilot.follow(line.kind)
        self.waits.follow(line.kind)
        if self.keeper:
            self.keeper.follow(line)
        self.announce()
