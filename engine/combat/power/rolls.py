"""The power roll: 2d10, tilted by edges and banes, gives a tier (W1, W2)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Phrase, Text
from engine.kernel.play import Play
from engine.kernel.rolls import roll_total, tilted
from engine.model.abilities import Ability
from engine.model.contests import Result
from engine.model.events import Modifier, Roll

CHARACTERISTICS = ("might", "agility", "reason", "intuition", "presence")
DICE, CRITICAL = "2d10", 19
TIER_FROM = (12, 17)

NET_EDGE = Phrase("power.net_edge", "net edge")
NET_BANE = Phrase("power.net_bane", "net bane")


def net_edges(roll: Roll) -> int:
    """W2."""
    return min(2, len(roll.edges)) - min(2, len(roll.banes))


def tier_of(plan: Roll, natural: int) -> int:
    """W1, W2."""
    if natural >= CRITICAL:
        return 3
    return max(1, min(3, 1 + sum(natural + plan.bonus >= low for low in TIER_FROM) + int(net_edges(plan) / 2)))


def with_edges(plan: Roll, modifiers: tuple[Modifier, ...], edges: Iterable[Text], banes: Iterable[Text]) -> Roll:
    plan = tilted(replace(plan, formula=DICE, modifiers=modifiers, edges=tuple(edges), banes=tuple(banes)))
    if abs(net := net_edges(plan)) == 1:
        return replace(plan, modifiers=(*plan.modifiers, Modifier(NET_EDGE() if net > 0 else NET_BANE(), 2 * net)))
    return plan


def power_roll(play: Play, plan: Roll) -> Roll:
    roll = roll_total(play, plan)
    return replace(roll, tier=tier_of(plan, sum(roll.dice)))


def reread(plan: Roll, dice: tuple[int, ...]) -> Roll:
    """A5: the same dice, for another target."""
    return replace(plan, dice=dice, total=sum(dice) + plan.bonus, tier=tier_of(plan, sum(dice)))


def by_tier(ability: Ability | None, tier: int) -> Result:
    """A7. A weapon has tiers of its own."""
    return Result(not ability or bool(ability.tiers) or tier > 1, tier, tier)
