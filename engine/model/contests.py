"""What a contest can come to, under any combat system (A5 to A7)."""

from typing import NamedTuple

from engine.model.events import Roll
from engine.model.records import Record

BEST_TIER = 3


class Score(NamedTuple):
    """As much of a roll as a contest reads."""

    value: int
    """Its hits, or its total."""
    tier: int = 0

    @classmethod
    def of(cls, roll: Roll) -> "Score":
        return cls(roll.hits or roll.total or 0, roll.tier or 0)


class Result(Record, frozen=True):
    hit: bool
    hits: int = 0
    tier: int = 0
    """Which of an ability's `tiers` happens, from 1. With 0, none does."""


SURE, MISS, SAVED = Result(True, 1, 1), Result(False), Result(False, 0, BEST_TIER)


def by_net_hits(net: int) -> Result:
    """In a pool system."""
    return Result(True, net, 1 + (net >= 2) + (net >= 4)) if net > 0 else MISS


def by_margin(margin: int) -> Result:
    """For a total that beats its number by so much."""
    return Result(True, 1, 1 + (margin >= 5) + (margin >= 10)) if margin >= 0 else MISS
