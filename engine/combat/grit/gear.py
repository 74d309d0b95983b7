"""Weapons and armour: what they ask of their bearer, and how they break (R6 to R9)."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, msg
from engine.combat.gear import flat_damage
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool
from engine.model.events import Modifier, Roll
from engine.model.figure import Condition, Figure, Weapon, WeaponKeys
from engine.model.records import Amount, Number, Record
from engine.model.terms import CONDITION, GEAR, STAT, VALUE
from engine.rules import conditions
from engine.rules.commands.attack import AttackStep

DAMAGED_WEAPON, DAMAGED_ARMOUR = "damaged weapon", "damaged armour"
CONDITION.add((DAMAGED_WEAPON, DAMAGED_ARMOUR))
STAT.add(("pain threshold", "pain tolerance"))

TOO_WEAK = Phrase("grit.too_weak", "too weak for the {weapon}")
TOO_LITTLE = Phrase("grit.too_little", "too little {stat} for the {weapon}")
FOR_EACH_ONE = Phrase("grit.basis.breakage", "a die for each 1")


class Parry(Record, frozen=True, omit_defaults=False):
    """R4: dice added to each kind of defence."""

    dodge: Number = 0
    block: Number = 0


class GritKeys(WeaponKeys, frozen=True):
    ap: Number = 0
    bonus: dict[str, str] = {}
    accuracy: Amount | None = None
    min_strength: Amount = 0
    durability: Amount | None = None
    against: Parry = Parry()
    guard: Parry = Parry()
    stamina: Amount | None = None
    track: Literal["health", "stamina", "psyche"] = "health"
    min: dict[str, Amount] = {}

    def easy_range(self) -> int:
        return self.accuracy or 0


def shortfall(play: Play, figure: Figure, needed: int) -> int:
    return max(0, needed - play.stat(figure, "strength"))


def unfit(play: Play, figure: Figure, weapon: Weapon) -> Iterable[Modifier]:
    """R6."""
    own = GritKeys.of(weapon)
    strength = max(own.min_strength, own.min.get("strength", 0))
    for stat, needed in (own.min | {"strength": strength}).items():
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
    amount, track = flat_damage(weapon), GritKeys.of(weapon).track
    return amount if track == "health" else msg("{amount} {track}", amount=amount, track=VALUE(track))


def particulars(figure: Figure, weapon: Weapon) -> Iterable[Text]:
    """What a figure's sheet says of a weapon, after its dice."""
    own = GritKeys.of(weapon)
    yield msg("{damage} a hit", damage=damage_a_hit(weapon))
    yield GEAR(weapon.bulk)
    if own.ap:
        yield msg("ap {number}", number=own.ap)
    if own.accuracy:
        yield msg("accuracy {number}", number=own.accuracy)
    if own.durability:
        yield msg("durability {number}", number=own.durability)
    if own.stamina:
        yield msg("stamina {number}", number=own.stamina)
    yield from (msg("min {stat} {number}", stat=STAT(stat), number=n) for stat, n in own.min.items() if n)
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
        if self.ones + ones > (GritKeys.of(weapon).durability or 0):
            damaged = dict.fromkeys((*damaged_weapons(play.figure(who)), weapon.name))
            conditions.impose(play, who, Condition(DAMAGED_WEAPON, weapons=tuple(damaged)))
