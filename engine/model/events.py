"""What happened, as data. `engine.narration` turns it into sentences. Events are stored in saves."""

from typing import Literal

from engine.base.messages import Fact, Mention, Text
from engine.model.records import Record

Audience = Literal["all", "veiled", "gm", "others"]


class Modifier(Record, frozen=True):
    reason: Text
    value: int
    about: str = ""
    """Another figure that the reason gives away. A logged roll keeps it only if that figure was out of sight."""
    tilts: bool = False
    """K2: it is an edge, or a bane for each -2. A system that has none of its own takes its value."""


class Roll(Record, frozen=True):
    """G3: a roll with all that went into it. Without `dice` yet, it is the plan that a preview shows.

    A pool of d6s has `hits`. A roll of a `formula` has a `total`, and may have a `tier`.
    """

    who: str
    purpose: str
    base: int = 0
    basis: Text = ""
    """The stats behind `base`, in words."""
    modifiers: tuple[Modifier, ...] = ()
    formula: str = ""
    edges: tuple[Text, ...] = ()
    banes: tuple[Text, ...] = ()
    dice: tuple[int, ...] = ()
    needs: int = 0
    """The lowest face that is a hit."""
    hits: int | None = None
    total: int | None = None
    tier: int | None = None
    glitch: Literal["", "glitch", "critical glitch"] = ""
    entered: bool = False

    @property
    def bonus(self) -> int:
        total = self.base
        for modifier in self.modifiers:
            total += modifier.value
        return total

    @property
    def pool(self) -> int:
        return bonus if (bonus := self.bonus) > 0 else 0


class Event(Record, frozen=True):
    kind: str
    who: str = ""
    facts: dict[str, Fact] = {}
    secrets: dict[str, Fact] = {}
    """Facts for the GM, and for the players if `who` is a hero."""
    roll: Roll | None = None
    audience: Audience = "all"
    """`veiled`: players learn of it, but not its secrets or the stats behind its roll.

    `others`: it stands in for what is kept from players, so neither the GM nor the `privy` get it.
    """
    seats: tuple[str, ...] = ()
    """If any, the only seats that get it."""
    privy: tuple[str, ...] = ()
    """Seats that get what the GM gets."""
    renamed: str = ""
    """What `who` was called at the time, where that was not its id."""

    @property
    def mention(self) -> Mention:
        return Mention(self.who, self.renamed)
