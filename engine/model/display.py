"""What a rule system has to show, in shapes that a screen can draw without knowing the system."""

from typing import NamedTuple

from engine.base.messages import Text
from engine.grid.cells import Cell

BACK = "??"
"""A card seen from behind."""


class Gauge(NamedTuple):
    label: Text
    left: int
    full: int
    step: int = 0
    """A penalty comes with each so many lost."""
    free: int = 0
    """What may be lost before steps start to count."""


class CardRow(NamedTuple):
    label: Text
    cards: tuple[str, ...]
    slots: int = 0
    playable: tuple[str, ...] = ()


class Columns(NamedTuple):
    """A table of points, in quarters."""

    label: Text
    names: tuple[Text, ...]
    full: tuple[int, ...]
    left: tuple[int, ...]
    current: int | None


class Die(NamedTuple):
    face: int
    caption: Text


class Note(NamedTuple):
    label: Text
    text: Text


Panel = Gauge | CardRow | Columns | Die | Note


class Region(NamedTuple):
    """The cells of an aura (K5) or of a zone (E9)."""

    trait: str
    cells: tuple[Cell, ...]
    around: str = ""
    """The figure whose aura it is. A zone has none."""


class Count(NamedTuple):
    """The progress of a round."""

    stops: tuple[Text, ...] = ()
    current: int | None = None
    held: frozenset[int] = frozenset()
    """The stops still to come at which someone is known to act."""
    next: Text = ""


class Pool(NamedTuple):
    system: str
    """Whose commands spend and fill it."""
    tokens: int
    benefited: tuple[str, ...]
