"""Weapons and armour: what they ask of their bearer, and how they break (R6 to R9)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, msg
from engine.combat.gear import flat_damage
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool
from engine.model.events import Modifier, Roll
from engine.model.figure import Condition, Figure, Weapon
from engine.model.terms import CONDITION, GEAR, STAT, VALUE
from engine.rules import conditions
from engine.rules.commands.attack import AttackStep

DAMAGED_WEAPON, DAMAGED_ARMOUR = "damaged weapon", "damaged armour"
CONDITION.add((DAMAGED_WEAPON, DAMAGED_ARMOUR))
STAT.add(("pain threshold", "pain tolerance"))

TOO_WEAK = Phrase("grit.too_weak", "too weak for the {weapon}")
TOO_LITTLE = Phrase("grit.too_little", "too little {stat} for the {weapon}")
FOR_EACH_ONE = Phrase("grit.basis.breakage", "a die for each 1")


def shortfall(play: Play, figure: Figure, needed: int) -> int:
    return max(0, needed - play.stat(figure, "strength"))


def unfit(play: Play, figure: Figure, weapon: Weapon) -> Iterable[Modifier]:
    """R6."""
    strength = max(weapon.min_strength, weapon.min.get("strength", 0))
    for stat, needed in (weapon.min | {"strength": strength}).items():
        if (lack := needed - play.stat(figure, stat)) <= 0:
            continue
        if stat == "strength":
            yield Modifier(TOO_WEAK(weapon=weapon.name), -lack)
        else:
            yield Modifier(TOO_LITTLE(stat=STAT(stat.replace("_", " ")), weapon=weapon.name), -lack)


def damaged_weapons(figure: Figure) -> tuple[str, ...]:
    return tuple(name for each in figure.conditions if each.label == DAMAGED_WEAPON for name in each.weapons)


def damaged_gear(figure: Figure) -> Iterable[Text]:
    for each in figure.conditions:
        if each.label == DAMAGED_WEAPON:
            yield from each.weapons or (msg("weapon"),)
        elif each.label == DAMAGED_ARMOUR:
            yield msg("armour")


def damage_a_hit(weapon: Weapon) -> Text | int:
    """With its track, unless that is health."""
    amount = flat_damage(weapon)
    return amount if weapon.track == "health" else msg("{amount} {track}", amount=amount, track=VALUE(weapon.track))


def particulars(figure: Figure, weapon: Weapon) -> Iterable[Text]:
    """What a figure's sheet says of a weapon, after its dice."""
    yield msg("{damage} a hit", damage=damage_a_hit(weapon))
    yield GEAR(weapon.bulk)
    if weapon.ap:
        yield msg("ap {number}", number=weapon.ap)
    if weapon.accuracy:
        yield msg("accuracy {number}", number=weapon.accuracy)
    if weapon.durability:
        yield msg("durability {number}", number=weapon.durability)
    if weapon.stamina:
        yield msg("stamina {number}", number=weapon.stamina)
    yield from (msg("min {stat} {number}", stat=STAT(stat), number=n) for stat, n in weapon.min.items() if n)
    if weapon.name in damaged_weapons(figure):
        yield msg("damaged")


class Breakage(AttackStep, frozen=True, tag="grit.breakage"):
    """R7."""

    ones: int

    def run(self, play: Play) -> None:
        who, weapon = self.attack.who, self.attack.weapon
        roll = roll_pool(play, Roll(who, "breakage", self.ones, FOR_EACH_ONE()), again=1, glitches=False)
        ones = roll.dice.count(1)
        play.show(replace(roll, needs=0, hits=ones))
        if self.ones + ones > (weapon.durability or 0):
            damaged = dict.fromkeys((*damaged_weapons(play.figure(who)), weapon.name))
            conditions.impose(play, who, Condition(DAMAGED_WEAPON, weapons=tuple(damaged)))
