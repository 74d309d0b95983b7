"""The tables that are being shared at this moment, so that `invites` speaks of those and not of their files.

A server posts a note for each table, and holds a lock beside it. The lock goes when the server does.
"""

import os
import secrets
from contextlib import suppress
from io import FileIO
from pathlib import Path

import msgspec
from msgspec import Struct

from engine.base import disk
from engine.model import seat_names
from engine.table import Table
from tui.control.state_folder import state_path, write_private


class TableInfo(Struct, frozen=True):
    """What `invites` needs to know of a table."""

    id: str
    title: str
    seats: list[str]
    files: list[bytes] = []
    """What it was opened from, and its save."""
    folder: bytes = b""
    address: str = ""
    names: dict[str, str] = {}
    """What each seat is called now."""

    @classmethod
    def of(cls, table: Table, address: str = "") -> "TableInfo":
        files = [full_name(path) for path in (table.source, table.path) if path]
        folder = full_name(table.source.parent) if table.source and table.source != table.folder else b""
        return cls(table.id, table.fight.title, seat_names(table.fight), files, folder, address, _names(table))

    def name_of(self, seat: str) -> str:
        return self.names.get(seat, seat)


def _names(table: Table) -> dict[str, str]:
    return {seat: table.fight.name_of(seat) for seat in seat_names(table.fight)}


def full_name(path: Path) -> bytes:
    return os.fsencode(os.path.realpath(path))


class PostedNote:
    def __init__(self, table: Table) -> None:
        self._table, self._path = table, state_path("running", f"{secrets.token_hex(8)}.json")
        self._posted: tuple[object, ...] = ()
        write_private(self._path.with_suffix(".lock"), b"")
        self._lock = FileIO(self._path.with_suffix(".lock"), "r+")
        disk.lock(self._lock)

    def update(self, address: str) -> None:
        table = self._table
        if (now := (address, table.path, table.fight.title, _names(table))) != self._posted:
            write_private(self._path, msgspec.json.encode(TableInfo.of(table, address)))
            self._posted = now

    def withdraw(self) -> None:
        self._lock.close()
        with suppress(OSError):
            self._path.unlink()
            self._path.with_suffix(".lock").unlink()


def _is_held(note: Path) -> bool:
    """A note that no server holds is cleared away. Where there are no locks, it stands until it is withdrawn."""
    lock = note.with_suffix(".lock")
    with suppress(OSError):
        with FileIO(lock, "a+") as file:
            if disk.lock(file) != "ours":
                return True
        lock.unlink()
        note.unlink()
    return False


def listings() -> list[TableInfo]:
    found = []
    for note in filter(_is_held, state_path("running").glob("*.json")):
        with suppress(OSError, msgspec.MsgspecError):
            found.append(msgspec.json.decode(note.read_bytes(), type=TableInfo))
    return sorted(found, key=lambda each: (each.files, each.address))
