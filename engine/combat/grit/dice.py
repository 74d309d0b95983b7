"""How a grit pool is read, and how armour changes that (R1, R2)."""

from engine.combat.grit.gear import GritKeys
from engine.kernel.play import Play
from engine.model.actions import Attack

HIT, EXPLODES = 4, 6


def piercing_face(play: Play, attack: Attack) -> int:
    """R2, before it is kept within the faces of a die."""
    return HIT + play.figure(attack.target).armour.protection - GritKeys.of(attack.weapon).ap


def face_needed(play: Play, attack: Attack) -> int:
    return max(2, min(6, piercing_face(play, attack)))
