"""Which save a served file stands for, so that a restart finds the same fight and the same invites."""

import hashlib
import os
import shlex
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import filterfalse
from pathlib import Path

from msgspec.structs import replace

from engine import Refusal
from engine.base import library
from engine.base.disk import read_bytes
from engine.base.limits import ENCOUNTER_BYTES
from engine.base.messages import Text, joined, msg, tr
from engine.table import Table, fight_in, is_save, peek
from engine.tools.files import parties
from tui.control.state_folder import state_path, write_private
from tui.ssh.keyring import Keyring
from tui.ssh.running import TableInfo, full_name, listings


def _digest(path: Path, party: Path | None = None) -> str:
    """With a party, an encounter that has been edited counts as another."""
    more = os.fsencode(party.resolve()) + read_bytes(path, ENCOUNTER_BYTES, whole=False) if party else b""
    return hashlib.sha256(os.fsencode(path.resolve()) + more).hexdigest()[:16]


def _is_own_save(path: Path) -> bool:
    return is_save(path) and not library.is_shipped(path)


def remember(path: Path, table: Table, party: Path | None = None) -> None:
    """Now, and again whenever the fight has to be saved elsewhere."""
    name = _digest(path, party)

    def note(*_: str) -> None:
        if table.path and table.path.resolve() != path.resolve():
            write_private(state_path("served", name), os.fsencode(table.path.resolve()))

    note()
    table.alarms.append(note)


def _last_save(path: Path, party: Path | None = None) -> Path | None:
    """The save that an encounter was last shared as."""
    with suppress(OSError):
        return Path(os.fsdecode(state_path("served", _digest(path, party)).read_bytes()))
    return None


def _why_not_continued(path: Path, last: Path) -> Text:
    """Empty if the fight in `last` is still the one that `path` stands for."""
    if not last.exists():
        return msg("The last fight's save {path} is gone, so this is a new fight with new invites.", path=str(last))
    if path.suffix != library.SUFFIX and peek(last).fight_after(0) != fight_in(path):
        return msg(
            "{file} has been edited, so this is a new fight with new invites. For the last one: {line}",
            file=path.name,
            line=f"battleboard serve {shlex.quote(str(last))}",
        )
    return ""


def _copy_id(table: Table, path: Path) -> str:
    return f"{table.id}-{_digest(path)}"


def _with_own_invites(table: Table, path: Path) -> Table:
    """A copied save that was once given invites of its own keeps them, in its folder or alone."""
    if Keyring(_copy_id(table, path)).path.exists() and not parties.precedence(table)[0]:
        table.id = _copy_id(table, path)
    return table


def open_served(
    path: Path, seed: int | None = None, save_to: Path | None = None, anew: bool = False, party: Path | None = None
) -> Table:
    """The same arguments as last time continue the same fight, unless it is to begin `anew`."""
    last = None if anew else save_to if save_to else None if _is_own_save(path) else _last_save(path, party)
    if party and last and not save_to and not (last.exists() and parties.goes_on_in(last, party)):
        last = None
    reason = _why_not_continued(path, last) if last and not (save_to or party) else ""
    if last and last.exists() and not reason:
        table = Table.open(last, party=party).taken_up()
        table.source, table.folder = path, None if library.is_shipped(path) else path.parent
    else:
        table = Table.open(path, seed, save_to, keep=True, served=True, party=party).taken_up()
        table.notice = table.notice or reason
    remember(path, table, party)
    return _with_own_invites(table, path)


def _going_on(save: Path, party: Path) -> Table | None:
    """None if that fight is settled and the party has been edited since, as the edit would never come into play."""
    table = Table.open(save, party=party).taken_up()
    if parties.edited_since(table, party):
        if parties.is_settled(table.fight):
            table.close()
            return None
        edited = msg("{file} has been edited, but this fight keeps its heroes. --new takes the edit.", file=party.name)
        table.notice = joined(table.notice, edited)
    return table


def open_campaign(folder: Path, party: Path, seed: int | None = None, anew: bool = False) -> Table:
    """A party sits at one table: its latest fight, or else a new one. The folder's other encounters are for `load`."""
    paths = _servable(folder)
    saves = [path for path in paths if path.suffix == library.SUFFIX]
    save = None if anew else parties.latest_save(party, saves)
    if not (table := _going_on(save, party) if save else None):
        fights = {}
        for path in (path for path in paths if path not in saves):
            with suppress(Refusal):  # it may be a book that the others include
                fights[path] = fight_in(path)
        if not fights:
            raise Refusal("{folder} holds no encounter for the party to begin.", folder=str(folder))
        table = open_served(parties.next_encounter(party, fights), seed, anew=True, party=party)
    table.source = table.folder = folder
    write_private(_party_note(folder), os.fsencode(party.resolve()))
    return table


def _party_note(folder: Path) -> Path:
    """It names the party with which a folder was last served, if it was."""
    return state_path("campaigns", _digest(folder))


def _party_of(folder: Path) -> Path | None:
    with suppress(OSError):
        return Path(os.fsdecode(_party_note(folder).read_bytes())) if folder.is_dir() else None
    return None


def open_folder(folder: Path, seed: int | None, anew: bool, complain: Callable[[Text], object]) -> list[Table]:
    found = in_folder(folder, lambda each: open_served(each, seed, anew=anew), complain)
    _party_note(folder).unlink(missing_ok=True)
    if not any(each.history.party for each in found):
        for party in filter(parties.is_party, sorted(folder.glob("*.toml"))):
            line = f"battleboard serve {shlex.quote(str(folder))} --party {shlex.quote(str(party))}"
            complain(msg("Left out: {file} is a party. To play with it: {line}", file=party.name, line=line))
    return found


def _peek(path: Path, complain: Callable[[Text], object]) -> Table:
    """The table that serving this file would give, to read only."""
    last = path if _is_own_save(path) else _last_save(path)
    if last and (last is path or not _why_not_continued(path, last)):
        table = peek(last)
        table.source = last
        return _with_own_invites(table, path)
    with closing(open_served(path)) as table:
        if table.notice:
            complain(str(table.notice))
        return table


def _running(path: Path) -> list[TableInfo]:
    names = {full_name(each) for each in (path, _last_save(path)) if each}
    return [each for each in listings() if each.folder in names or names.intersection(each.files)]


def listed(name: str, complain: Callable[[Text], object]) -> list[TableInfo]:
    """The tables of a file or folder: those being shared now, whatever has become of the file, or else the next."""
    if parties.is_party(file := _party_of(Path(name)) or Path(name)):
        party = parties.identified(file)
        next_fight = TableInfo.of(Table(party.camp))
        return [each for each in listings() if each.id == party.id][:1] or [replace(next_fight, id=party.id)]
    if not (found := _running(Path(name))):
        found = _running(path := library.locate(name))
        if not found and path.is_dir():
            return [TableInfo.of(each) for each in in_folder(path, lambda each: _peek(each, complain), complain)]
        return found or [TableInfo.of(_peek(path, complain))]
    for path in _servable(Path(name)) if Path(name).is_dir() else ():
        if not _running(path):
            complain(msg("Left out: {file} is not being served. Restart the server to add it.", file=path.name))
    return found


def _servable(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if path.suffix in (".toml", library.SUFFIX) and path.is_file())
    return sorted(filterfalse(parties.is_party, paths), key=lambda path: (path.suffix != ".toml", path.name))


def in_folder(folder: Path, open_one: Callable[[Path], Table], complain: Callable[[Text], object]) -> list[Table]:
    """A table for each save and encounter. One bad file doesn't keep the others from being served."""
    tables: dict[str, Table] = {}
    paths: dict[Table, Path] = {}
    for path in _servable(folder):
        if not any(each.path and each.path.samefile(path) for each in tables.values()):
            try:
                table = open_one(path)
            except Refusal as refusal:
                complain(tr("Left out: {why}", why=str(refusal)))
                continue
            paths[table] = path
            if rival := tables.get(table.id):  # a copy or a party's earlier fight must not answer to the same invites
                other = tables.pop(table.id) if parties.precedence(table) > parties.precedence(rival) else table
                other.id = _copy_id(other, paths[other])
                tables[other.id] = other
            tables[table.id] = table
    if not tables:
        raise Refusal(
            "{folder} holds no encounter (.toml) or save ({suffix}) that can be served.",
            folder=str(folder),
            suffix=library.SUFFIX,
        )
    return list(tables.values())
