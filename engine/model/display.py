"""What a rule system has to show, in shapes that a screen can draw without knowing the system."""

from collections.abc import Sequence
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
    purpose: tuple[Text, ...] = ()
    """What its slots are for, in fewer and fewer words."""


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
    halves: int | None = None
    """For a part of a turn, such as its main action: how many halves of it are left."""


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
    """Words for what follows, where the stops don't show it."""
    who: tuple[tuple[str, ...], ...] = ()
    """The figures at each stop, as far as the seat knows."""
    unplaced: tuple[str, ...] = ()
    """Those who hold a place in the round that the seat can't see."""

    @classmethod
    def of(cls, now: "Sequence[Stop]", later: "Sequence[Stop]", unplaced: tuple[str, ...] = ()) -> "Count":
        """`now` has the stop that is being played, if there is one."""
        labels, who = (tuple(stop[0] for stop in (*now, *later)), tuple(stop[1] for stop in (*now, *later)))
        return cls(labels, 0 if now else None, frozenset(range(len(now), len(labels))), "", who, unplaced)


Stop = tuple[Text, tuple[str, ...]]
"""What it is called, which may be nothing, and who acts at it."""


class Pool(NamedTuple):
    system: str
    """Whose commands spend and fill it."""
    tokens: int
    benefited: tuple[str, ...]
