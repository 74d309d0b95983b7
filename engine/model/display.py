"""What a rule system has to show, in shapes that a screen can draw without knowing the system."""

from typing import NamedTuple

BACK = "??"
"""A card seen from behind."""


class Gauge(NamedTuple):
    label: str
    left: int
    full: int
    step: int = 0
    """A penalty comes with each so many lost."""
    free: int = 0
    """What may be lost before steps start to count."""


class CardRow(NamedTuple):
    label: str
    cards: tuple[str, ...]
    slots: int = 0
    playable: tuple[str, ...] = ()


class Columns(NamedTuple):
    """A table of points, in quarters."""

    label: str
    names: tuple[str, ...]
    full: tuple[int, ...]
    left: tuple[int, ...]
    current: int | None


class Die(NamedTuple):
    face: int
    caption: str


class Note(NamedTuple):
    label: str
    text: str


Panel = Gauge | CardRow | Columns | Die | Note


class Count(NamedTuple):
    """The progress of a round."""

    stops: tuple[str, ...] = ()
    current: int | None = None
    held: frozenset[int] = frozenset()
    """The stops still to come at which someone is known to act."""
    next: str = ""


class Pool(NamedTuple):
    system: str
    """Whose commands spend and fill it."""
    tokens: int
    benefited: tuple[str, ...]
