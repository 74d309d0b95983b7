"""Things that happen in a fight, which `Play.moment` tells to every rule in use.

A rule takes part by acting on the play, or by changing a field that says it may. A moment is never saved.
"""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec import Struct

from engine.model.abilities import Zone
from engine.model.actions import Attack, Blow, Cause
from engine.model.extras import Extras
from engine.model.state import Pending

F = TypeVar("F", bound=Callable[..., None])


class Moment(Struct):
    who: str


def heeding(*kinds: type[Moment]) -> Callable[[F], F]:
    """Spare a system's `moment` all other kinds."""

    def mark(hook: F) -> F:
        hook.heeds = kinds  # type: ignore[attr-defined]
        return hook

    return mark


class Passed(Moment):
    """It has given up its turn without an action."""


class TurnEnding(Moment):
    """Its turn is over, and it still has the conditions that end with it. A rule may add `steps`, ahead of saves."""

    steps: tuple[Pending, ...] = ()


class Attacked(Moment):
    """An attack on it is declared. A rule may add `steps`, which come before the defence."""

    attack: Attack
    steps: tuple[Pending, ...] = ()


class Spending(Moment):
    """It adds these words to a roll. Each one's system takes the price, or refuses."""

    extras: Extras


class Hit(Moment):
    """Its attack is dealing damage, and a rule may add to `extra`. Odds rehearse this moment."""

    attack: Attack
    extra: int = 0


class Landed(Moment):
    """K4's `hit`: its attack has hit, for any damage or none. Steps that a rule queues now follow what the hit does."""

    attack: Attack


class Threatened(Moment):
    """K4's `blow`. Steps that a rule queues now run before it lands, and may `harm.soften` it."""

    blow: Blow


class BlowComing(Moment):
    """Harm is about to land on it. A rule may ask a question, and may replace the `blow`."""

    blow: Blow


class MinionStruck(Moment):
    """Q2: a blow has got past a minion's shield. A rule that deals with it, and tells of it, sets `taken`."""

    blow: Blow
    taken: bool = False


class Damaged(Moment):
    """K4's `hurt`: it has taken damage, whether or not that has taken hold (C8)."""

    blow: Blow


class Downed(Moment):
    """K4's `down`: it has stopped being active, by this blow if by any."""

    blow: Blow | None = None


class Entered(Moment):
    """K4's `enter`: it has come into a zone, by itself or moved by a `cause`."""

    zone: Zone
    cause: Cause | None = None


class Entering(Moment):
    """E9, in rehearsal: it has walked into a zone. A rule that would answer `Entered` sets `pause`."""

    zone: Zone
    pause: bool = False


class Gaining(Moment):
    """E6: an effect changes something of its own that is no resource. The system that keeps it does so, and tells."""

    name: str
    amount: int
    """Below 0 for a loss."""


class Hurt(Moment):
    """Harm has landed on it and taken hold at once."""

    blow: Blow


class Outcome(Moment):
    """A roll of its own has come to this. A rule may ask a question, except after a critical hit."""

    kind: Literal["failed save", "test", "reward", "critical hit"]
    detail: str = ""
    """The condition that a save was against, or how a test came out."""
    overturned: bool = False
    """A rule may set it: the save then succeeds, or the test is rolled again."""


class Restored(Moment):
    """The GM has given it back its fresh values."""
