"""Reading an encounter or a save without sitting down to it. Nothing here locks or changes a file."""

from pathlib import Path

from engine.base.disk import read_bytes
from engine.content import encounter, kinds
from engine.model.state import Fight
from engine.saves import save
from engine.table.table import Table


def is_save(path: Path) -> bool:
    return save.is_save(path, read_bytes(path, 100, whole=False))


def peek(path: Path) -> Table:
    """A save's table, to read only."""
    with kinds.encounter_wanted(path, or_save=True):
        return Table.holding(save.read(path))


def fight_in(path: Path) -> Fight:
    """An encounter as it begins, or a save as it stands."""
    return peek(path).fight if is_save(path) else encounter.load(path)
