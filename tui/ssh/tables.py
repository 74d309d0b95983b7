"""Which save a served file stands for, so that a restart finds the same fight and the same invites."""

import hashlib
import os
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from engine import Refusal
from engine.files import encounter, library, save
from engine.files.reading import read_bytes
from engine.table import Table
from tui.ssh.keyring import state_path, write_private


def _digest(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]


def _is_own_save(path: Path) -> bool:
    return save.is_save(path, read_bytes(path, 100, whole=False)) and not library.is_shipped(path)


def remember(path: Path, table: Table) -> None:
    if table.path and table.path.resolve() != path.resolve():
        write_private(state_path("served", _digest(path)), os.fsencode(table.path.resolve()))


def _last_save(path: Path) -> Path | None:
    """The save that an encounter was last shared as, unless the encounter has changed since."""
    with suppress(OSError):
        last = Path(os.fsdecode(state_path("served", _digest(path)).read_bytes()))
        if last.exists() and (path.suffix == save.SUFFIX or save.read(last).history.first == encounter.load(path)):
            return last
    return None


def open_served(path: Path, seed: int | None = None, save_to: Path | None = None, anew: bool = False) -> Table:
    """The same arguments as last time continue the same fight, unless it is to begin `anew`."""
    last = None if anew else save_to if save_to else None if _is_own_save(path) else _last_save(path)
    if last and last.exists():
        table = Table.open(last)
        table.folder = None if library.is_shipped(path) else path.parent
    else:
        table = Table.open(path, seed, save_to, keep=True)
    remember(path, table)
    return table


def peek(path: Path) -> Table:
    """The table that serving this file gives, to read only. It may be being served at this moment."""
    if not (last := path if _is_own_save(path) else _last_save(path)):
        with closing(open_served(path)) as table:
            return table
    return Table.holding(save.read(last))


def in_folder(folder: Path, open_one: Callable[[Path], Table], complain: Callable[[str], object]) -> list[Table]:
    """A table for each save and encounter. One bad file doesn't keep the others from being served."""
    tables: dict[str, Table] = {}
    for path in sorted(folder.iterdir(), key=lambda path: (path.suffix != ".toml", path.name)):
        servable = path.suffix in (".toml", save.SUFFIX) and path.is_file()
        if servable and not any(each.path and each.path.samefile(path) for each in tables.values()):
            try:
                table = open_one(path)
            except Refusal as refusal:
                complain(f"Left out: {refusal}")
                continue
            if table.id in tables:  # a copied save must not answer to the original's invites
                table.id += f"-{_digest(path)}"
            tables[table.id] = table
    if not tables:
        raise Refusal(f"{folder} holds no encounter (.toml) or save ({save.SUFFIX}) that can be served.")
    return list(tables.values())
