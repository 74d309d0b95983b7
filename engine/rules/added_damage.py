"""Damage that a mode or a trait adds to the blow of an attack (A10)."""

from contextlib import suppress

from engine.kernel.moments import Moment
from engine.kernel.play import Play, Rehearsed
from engine.model.actions import Attack
from engine.model.events import Modifier


class AddingDamage(Moment):
    """Its attack has hit, and a rule may append to `parts`, each under its own name. Odds rehearse this moment."""

    attack: Attack
    parts: list[Modifier]


def added_damage(play: Play, attack: Attack) -> int:
    """Ask once a blow, in a step: after the blow is compared with armour, and before it is resisted."""
    parts = [Modifier(attack.mode.name, attack.mode.damage)] if attack.mode else []
    play.moment(AddingDamage(attack.who, attack, parts))
    for part in parts:
        if part.value:
            play.confide("damage.added", attack.who, amount=part.value, source=part.reason)
    return sum(part.value for part in parts)


def foreseen_damage(play: Play, attack: Attack) -> int:
    """The same for a forecast. What a rule would roll for is left out."""
    parts = [Modifier(attack.mode.name, attack.mode.damage)] if attack.mode else []
    with suppress(Rehearsed):
        play.fork().moment(AddingDamage(attack.who, attack, parts))
    return sum(part.value for part in parts)
