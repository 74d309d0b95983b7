"""The two shapes of roll that rules make: a pool of d6s, and a total."""

from functools import lru_cache

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Phrase, Text
from engine.dice.expression import exploding, parse_dice
from engine.kernel.play import Play
from engine.kernel.real_dice import Thrower
from engine.model.events import Roll
from engine.model.terms import STAT

SUM = Phrase("basis.added", "{parts:+}")
PART = Phrase("basis.valued", "{name} {value}")


def stat_roll(play: Play, who: str, purpose: str, *stats: str) -> Roll:
    """The plan for a roll of some stats added together."""
    figure = play.figure(who)
    values = tuple([play.stat(figure, stat) for stat in stats])
    return Roll(who, purpose, sum(values), basis_of(stats, values))


@lru_cache(1024)
def basis_of(stats: tuple[str, ...], values: tuple[int, ...]) -> Text:
    """Stats that are added together, in words."""
    parts = [PART(name=STAT(stat), value=value) for stat, value in zip(stats, values, strict=True)]
    return SUM(parts=parts) if parts else ""


def roll_pool(play: Play, plan: Roll, needs: int = 5, again: int = 0, glitches: bool = True) -> Roll:
    """D1, R1: count the dice that show `needs` or more. Each that shows `again` adds a die."""
    if play.foresight:
        return play.foresight.pool(plan, needs, again)
    thrower, count = Thrower(play, plan), min(plan.pool, limits.DICE)
    dice = exploding(thrower.throw, count, 6, again) if again or not count else thrower.throw(count, 6)
    hits = sum(map(dice.count, range(needs, 7)))
    roll = replace(plan, dice=tuple(dice), needs=needs, hits=hits, entered=thrower.entered)
    if glitches and dice and 2 * dice.count(1) >= len(dice):
        return replace(roll, glitch="glitch" if hits else "critical glitch")
    return roll


def tilted(plan: Roll) -> Roll:
    """K2: the plan with its modifiers that are edges and banes taken out, and listed as such."""
    if not (tilts := [each for each in plan.modifiers if each.tilts]):
        return plan
    return replace(
        plan,
        modifiers=tuple(each for each in plan.modifiers if not each.tilts),
        edges=(*plan.edges, *(each.reason for each in tilts if each.value > 0)),
        banes=(
            *plan.banes,
            *(each.reason for each in tilts if each.value < 0 for _ in range(max(1, -each.value // 2))),
        ),
    )


def roll_total(play: Play, plan: Roll) -> Roll:
    if play.foresight:
        return play.foresight.total(plan)
    thrower = Thrower(play, plan)
    dice, total = parse_dice(plan.formula).roll(thrower.throw)
    return replace(plan, dice=tuple(dice), total=total + plan.bonus, entered=thrower.entered)
