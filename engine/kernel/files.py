"""What a command may ask of the GM's files. `engine.content.folder` answers."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from engine.model.figure import Armour, Figure, Weapon
from engine.model.state import Book, Fight


class Block(NamedTuple):
    """A figure of an imported book. It is read only when it is wanted, as an encounter of its own."""

    level: str
    role: str
    combat: str
    load: Callable[[], Fight]


class Bestiary(NamedTuple):
    figures: dict[str, Figure]
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    books: dict[str, Book] = {}
    """The book that each figure comes with, by the figure's name."""
    blocks: dict[str, Block] = {}


class Files(Protocol):
    def place(self, name: str) -> Path: ...
    def find(self, *names: str) -> Path | None: ...
    def files(self) -> list[str]: ...
    def encounters(self) -> list[str]: ...
    @property
    def root(self) -> Path | None: ...
    def encounter(self, name: str) -> Fight: ...
    def bestiary(self, combat: str) -> Bestiary: ...
