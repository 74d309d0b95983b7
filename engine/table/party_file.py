"""Keeping a party's file up to date with the one fight that has the right to."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import msgspec
from msgspec.structs import replace

from engine.base import disk, library
from engine.base.messages import Text, joined, msg
from engine.base.refusal import Refusal
from engine.content.party import reading, writing
from engine.content.party.reading import Party, Stamp
from engine.content.party.revising import Draft, Raw
from engine.content.party.writing import Document, Heroes
from engine.model.events import Event
from engine.model.state import GM, Book, Fight
from engine.saves.history import Entry, History, Line, Link
from engine.table import sittings

if TYPE_CHECKING:
    from engine.table.table import Table


def _crc(line: Line) -> int:
    return crc32(msgspec.json.encode(line))


def _until(history: History, lines: int) -> History:
    earlier = History(history.first, history.stored)
    for entry in history.entries[:lines]:
        earlier.add(Entry(entry.line, None, entry.fight))
    return earlier


def _top(history: History) -> Raw:
    return writing.pools(history.fight) | ({"own_sheets": True} if history.sheets else {})


def _essence(fight: Fight) -> dict[str, object]:
    """Equal for a hero whose table can't have changed."""
    return {each.id: (replace(each, at=(0, 0), marks={}), fight.rules) for each in writing.members(fight)}


def _labels(heroes: Heroes) -> set[str]:
    return {word for seat, table in heroes.items() for word in (seat, table["name"])}


class PartyKeeper:
    """It writes what has changed since `base`, after the save has it and before anyone sees it."""

    def __init__(self, table: "Table", link: Link, path: Path, held: Book, base: History) -> None:
        self.path, self._table, self._link, self._held = path, table, link, held
        self._heroes: Heroes = writing.hero_tables(base.fight, held)
        self._top, self._on_board = _top(base), set(self._heroes)
        self._written: dict[str, object] | None = None
        self._draft: Draft | None = None
        self._failing = False

    def stamp(self) -> Stamp:
        entries, path = self._table.history.entries, self._table.path
        return Stamp(self._link.fight, len(entries), _crc(entries[-1].line), _place(path) if path else "")

    def _write(self, undone: bool, unchanged: Heroes) -> None:
        history, document = self._table.history, Document(self.path, last=self._draft)
        if not _may_keep(self._link, str(document.raw.get("id")), document.kept):
            self._table.keeper = None
            raise Refusal(_moved_on(self.path))
        present = writing.hero_tables(history.fight, self._held, unchanged)
        newcomers = (
            self._on_board - present.keys() - {each.id for each in writing.members(self._began())} if undone else ()
        )
        heroes = {seat: table for seat, table in (self._heroes | present).items() if seat not in newcomers}
        if (heroes, _top(history)) != (self._heroes, self._top) or document.kept.fight != self._link.fight:
            document.change(self._top, _top(history))
            document.set_aside(self._taken(heroes))
            document.change_heroes(self._heroes, heroes, history.fight)
            document.set_aside(_labels(self._heroes) - _labels(heroes) if undone else (), back=True)
            document.stamp(self.stamp())
            document.write()
        self._draft = document.draft
        self._heroes, self._top, self._on_board = heroes, _top(history), set(present)

    def _taken(self, heroes: Heroes) -> set[str]:
        """The seats and names that the living have newly taken, and that the party lacked as the fight began."""
        new = _labels({seat: table for seat, table in heroes.items() if not table.get("dead")}) - _labels(self._heroes)
        return new and new - {word for each in writing.members(self._began()) for word in (each.id, each.name)}

    def _began(self) -> Fight:
        history = self._table.history
        return _until(history, _linked_at(history)).fight

    def catch_up(self, undone: bool = False) -> None:
        """The first step always writes, and so makes the file this fight's."""
        history, last = self._table.history, self._written
        if (essence := _essence(history.fight)) != last or _top(history) != self._top:
            self._write(
                undone, {seat: self._heroes[seat] for seat in last or () if last and last[seat] == essence.get(seat)}
            )
            self._written, self._failing = essence, False

    def follow(self, line: Line) -> None:
        """A fault is told once, and the writing is tried again at each step."""
        try:
            if line.kind != "note" or line.sheets is not None:
                self.catch_up(line.kind == "undo")
        except Refusal as refusal:
            told, self._failing = self._failing and self._table.keeper, True
            if not told:
                event = Event("party.unwritten", facts={"why": str(refusal)}, audience="gm")
                with suppress(Refusal):
                    self._table.commit(Line("note", GM, ""), [event])


def _place(path: Path) -> str:
    return os.path.realpath(path).encode(errors="replace").decode()


def _linked_at(history: History) -> int:
    return max(number for number, entry in enumerate(history.entries, 1) if entry.line.party)


def _may_keep(link: Link, id: str, kept: Stamp) -> bool:
    return id == link.id and (kept.fight == link.fight or kept.moment == link.after)


def _moved_on(path: Path) -> Text:
    return msg(
        "The party in {file} has moved on, so this fight no longer changes it. "
        "`party keep FILE replace` would put these heroes in their place.",
        file=path.name,
    )


def is_current(history: History, save: Path | None, party: Party) -> bool:
    """Whether this save is the party's latest: no earlier fight, and no copy or backup of the latest."""
    link, kept = history.party, party.kept
    if not (link and _may_keep(link, party.id, kept)):
        return False
    if kept.fight != link.fight:
        return True
    same_past = 0 < kept.line <= len(history.entries) and _crc(history.entries[kept.line - 1].line) == kept.crc
    return same_past and save is not None and (kept.save == _place(save) or not os.path.exists(kept.save))


def identified(path: Path) -> Party:
    """A file written by hand gets its id when it is first played."""
    if not (party := reading.load(path)).id:
        document = Document(path)
        document.raw["id"] = id = writing.new_id()
        document.write()
        party = replace(party, id=id)
    return party


def link(table: "Table", path: Path, party: Party, command: str = "") -> None:
    """The file is left alone until the next step."""
    tie = Link(_place(path), party.id, writing.new_id(), party.kept.moment)
    events = [Event("party.kept", facts={"file": path.name}, audience="gm")] if command else []
    table.keeper, table.id = None, party.id
    table.commit(Line("note", GM, command, party=tie, sheets=party.own_sheets), events)
    table.keeper = PartyKeeper(table, tie, path.absolute(), party.named, table.history)
    _note_known(path)
    sittings.note(table)


def begin(table: "Table", path: Path, party: Party, follows: bool) -> None:
    """A new fight. One that `follows` takes over what was arranged at the party's last table."""
    last = sittings.last(party.id) if follows else None
    link(table, path, party)
    if last:
        save, history = last
        sittings.take_over(table, history)
        if history.fight.running and not history.fight.decided and is_current(history, save, party):
            unfinished = msg(
                "The party has not finished {title}. To go on with that, take no step here and open {path}",
                title=history.fight.title,
                path=str(save),
            )
            table.notice = joined(table.notice, unfinished)


def keep(table: "Table", path: Path, command: str) -> None:
    """Make the table's heroes a party, which takes the table's invites."""
    document = writing.drafted(path, table.fight, path.stem, table.id)
    document.change({"own_sheets": None if table.history.sheets else True}, _top(table.history))
    document.stamp(Stamp(writing.new_id()))
    document.write()
    link(table, path, reading.load(path), command)


def file_of(link: Link, save: Path | None) -> Path:
    """The party's file is looked for beside the save if it is no longer where it was."""
    file = Path(link.file)
    return save.with_name(file.name or "?") if save and not os.path.exists(file) else file


def resume(table: "Table", given: Path | None) -> None:
    """Take up a save's party again, and write what a kill kept from its file."""
    history = table.history
    if not (link := history.party):
        table.close()
        raise Refusal("That fight was begun without a party. Open it alone, and make one with `party keep FILE`.")
    path = given or file_of(link, table.path)
    try:
        party = reading.load(path)
        if not is_current(history, table.path, party):
            raise Refusal(_moved_on(path))
        base = _until(history, party.kept.line if party.kept.fight == link.fight else _linked_at(history))
        table.keeper = keeper = PartyKeeper(table, link, path.absolute(), party.named, base)
        sittings.note(table)
        if any(entry.line.kind != "note" for entry in history.entries[_linked_at(history) :]):
            keeper.catch_up()
    except Refusal as refusal:
        table.notice = joined(table.notice, msg("The party's file is not up to date. {why}", why=refusal.message))


def known() -> list[Path]:
    """The parties that were last made or played, latest first."""
    with suppress(OSError, ValueError):
        return [Path(line) for line in library.own_folder(library.PARTIES).read_text("utf-8").splitlines()]
    return []


def _note_known(path: Path) -> None:
    places = dict.fromkeys([_place(path), *map(str, known())])
    with suppress(Refusal):
        disk.write_new(library.own_folder(library.PARTIES), "\n".join([*places][:20]), overwrite=True)


def create(path: Path, fight: Fight, title: str) -> Party:
    writing.drafted(path, fight, title, writing.new_id()).write()
    _note_known(path)
    return reading.load(path)
