"""Damage that a mode or a trait adds to the blow of an attack (A10)."""

from contextlib import suppress

from engine.base.messages import Phrase
from engine.kernel.moments import Moment
from engine.kernel.play import Play, Rehearsed
from engine.model.actions import Attack
from engine.model.events import Modifier
from engine.model.space import gap, gap_to

FALLOFF = Phrase("damage.falloff", "falloff")


class AddingDamage(Moment):
    """Its attack has hit, and a rule may append to `parts`, each under its own name. Odds rehearse this moment."""

    attack: Attack
    parts: list[Modifier]


def _of_weapon(play: Play, attack: Attack) -> list[Modifier]:
    """A9, A14."""
    weapon, parts = attack.weapon, [Modifier(attack.mode.name, attack.mode.damage)] if attack.mode else []
    if weapon.falloff:
        fight, target = play.fight, play.figure(attack.target)
        if attack.aim and weapon.area and weapon.area.shape == "burst":
            steps = gap_to(fight, target, attack.aim)
        else:
            away = gap(fight, play.figure(attack.who), target)
            steps = sum(away > band for band in weapon.range)
        parts.append(Modifier(FALLOFF(), -weapon.falloff * steps))
    return parts


def added_damage(play: Play, attack: Attack) -> int:
    """Ask once a blow, in a step: after the blow is compared with armour, and before it is resisted."""
    parts = _of_weapon(play, attack)
    play.moment(AddingDamage(attack.who, attack, parts))
    total = 0
    for part in parts:
        if part.value:
            play.confide("damage.added", attack.who, amount=part.value, source=part.reason)
            total += part.value
    return total


def foreseen_damage(play: Play, attack: Attack) -> int:
    """The same for a forecast. What a rule would roll for is left out."""
    parts = _of_weapon(play, attack)
    with suppress(Rehearsed):
        play.fork().moment(AddingDamage(attack.who, attack, parts))
    return sum(part.value for part in parts)
