"""Things that happen in a fight, which `Play.moment` tells to every rule in use.

A rule takes part by acting on the play, or by changing a field that says it may. A moment is never saved.
"""

from typing import Literal

from msgspec import Struct

from engine.model.actions import Attack, Blow
from engine.model.extras import Extras
from engine.model.state import Pending


class Moment(Struct):
    who: str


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


class BlowComing(Moment):
    """Harm is about to land on it. A rule may ask a question, and may replace the `blow`."""

    blow: Blow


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
