"""The exact odds of an attack, from the same plans that would roll it."""

from bisect import bisect_left
from contextlib import suppress
from typing import NamedTuple

from engine.base.messages import Text
from engine.dice.chances import TooMany
from engine.kernel.moments import Hit
from engine.kernel.play import Play, Rehearsed
from engine.model.actions import Attack, Blow
from engine.model.figure import Figure
from engine.model.susceptibility import felt
from engine.rules import harm


class Odds(NamedTuple):
    hit: float
    mean: float
    """Damage, misses included."""
    drop: float
    """That the target is out of the fight afterwards."""
    damage: tuple[float, ...]
    """The chance of each amount, from 0."""
    defence: str = ""
    """The defence assumed, where there is a choice."""
    helpless: Text = ""
    """Why the target can't defend, if it can't."""
    track: str = ""
    """One that it can harm."""


def least_to_drop(play: Play, target: Figure, track: str, most: int) -> int:
    if target.minion:
        return harm.gauges(play, target)[0].left

    def dropped(amount: int) -> bool:
        figure = play.combat.hurt(play, target, Blow(target.id, amount, track)) if amount else target
        return play.combat.status(play, figure) not in ("ok", "dying")

    return bisect_left(range(most + 1), True, key=dropped) if dropped(most) else most + 1


def odds(play: Play, attack: Attack, defence: str = "") -> Odds | None:
    """For an attack that is paid for and about to be rolled. None if there are too many dice to say."""
    if attack.usage:  # its damage is in its effects
        return None
    try:
        forecast = play.combat.forecast(play, attack, defence)
    except TooMany:
        return None
    extra = 0
    with suppress(Rehearsed):  # what a rule would roll for is left out
        extra = play.fork().moment(Hit(attack.who, attack)).extra
    blows = [(amount + extra, track, chance) for (amount, track), chance in forecast.blows.items() if amount > 0]
    if (target := forecast.target).weak or target.immune or target.shield:
        shields = {play.combat.tracks[0]: target.shield}
        met = [(felt(target, n, attack.weapon.type) - shields.get(track, 0), track, p) for n, track, p in blows]
        blows = [each for each in met if each[0] > 0]
    most = max((amount for amount, _, _ in blows), default=0)
    limits = {track: least_to_drop(play, forecast.target, track, most) for track in {each[1] for each in blows}}
    damage = [0.0] * (most + 1)
    for amount, _, chance in blows:
        damage[amount] += chance
    damage[0] = max(0.0, 1 - sum(damage))
    drop = sum(chance for amount, track, chance in blows if amount >= limits[track])
    if harm.status_of(play, forecast.target) not in ("ok", "dying"):
        drop = 1.0
    mean = sum(amount * chance for amount, chance in enumerate(damage))
    return Odds(forecast.hit, mean, drop, tuple(damage), forecast.defence, forecast.helpless, min(limits, default=""))
