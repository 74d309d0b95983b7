"""Reading a weapon that was written for another combat system."""

from engine.dice.expression import parse_dice
from engine.model.figure import Weapon

ORDINARY_DAMAGE = 3


def flat_damage(weapon: Weapon) -> int:
    if isinstance(weapon.damage, str):
        return parse_dice(weapon.damage).typical
    if weapon.damage is not None:
        return weapon.damage
    return int(tiers[0]) if (tiers := weapon.keys.get("tiers")) else ORDINARY_DAMAGE
