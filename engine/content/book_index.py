"""The index of a book in the bestiary, by which its blocks are listed without being read."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from engine.base import disk, limits
from engine.base.refusal import Refusal
from engine.base.text import clean

INDEX = "index.json"


class Card(msgspec.Struct, frozen=True):
    name: str
    file: str
    level: str = ""
    role: str = ""
    combat: str = ""


def cards(folder: Path) -> list[Card]:
    """None if the index does not read; and none for a file that is gone or lies elsewhere."""
    try:
        listed = msgspec.json.decode(disk.read_bytes(folder / INDEX, limits.ENCOUNTER_BYTES), type=list[Card])
        present = {path.name for path in folder.iterdir()}
    except (Refusal, OSError, ValueError, RecursionError, msgspec.DecodeError):
        return []
    return [
        Card(clean(each.name), each.file, clean(each.level), clean(each.role), clean(each.combat))
        for each in listed
        if each.file in present
    ]


def write_cards(folder: Path, listed: Iterable[Card]) -> None:
    disk.write_new(folder / INDEX, msgspec.json.format(msgspec.json.encode(list(listed))), overwrite=True)
