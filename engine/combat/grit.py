"""Grit combat (section R)."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from engine.base import limits
from engine.base.text import counted
from engine.combat.gear import flat_damage
from engine.combat.opposed import Opposed
from engine.dice.chances import Chances
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool, stat_roll
from engine.kernel.steps import FigureStep, Step
from engine.kernel.systems import keys
from engine.model.actions import Attack, Blow, Effort, Occasion
from engine.model.display import Gauge, Note, Panel
from engine.model.events import Modifier, Roll
from engine.model.figure import Amount, Condition, Figure, Positive, Record, Status, Weapon
from engine.model.options import Option
from engine.model.space import gap
from engine.rules import conditions, harm
from engine.rules.commands.attack import AttackStep


class StaminaCosts(Record, frozen=True):
    action: Amount = 1
    heavy: Amount = 2
    defence: Amount = 1
    walk: Amount = 1


class Injury(Record, frozen=True):
    damage: Positive
    label: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
    dice: Amount = 0


STAMINA_COSTS = Option("stamina_costs", StaminaCosts, StaminaCosts(), "What each effort costs in stamina (R10).")
INJURIES = Option(
    "injuries",
    Annotated[tuple[Injury, ...], Meta(max_length=20)],
    (Injury(1, "light"), Injury(3, "serious", 1), Injury(6, "grave", 2), Injury(9, "crippling", 3)),
    "The injury that a blow gives, from each amount of damage on (R13).",
)
DEATH_TEST_BASE = Option("death_test_base", Amount, 5, "The hits needed to survive at 0 health (R18).")
ARMOUR_COSTS_DICE = Option(
    "armour_costs_dice", bool, False, "Each point of protection beyond a hit on 6 costs the attack a die (R2)."
)

MAD, DIED = "mad", "lasting:died"
DAMAGED_WEAPON, DAMAGED_ARMOUR = "damaged weapon", "damaged armour"
STRODE, BURDENED = "turn:strode", "round:burdened"
HIT, EXPLODES = 4, 6


def _piercing_face(play: Play, attack: Attack) -> int:
    """R2, before it is kept within the faces of a die."""
    return HIT + play.figure(attack.target).armour.protection - attack.weapon.ap


def face_needed(play: Play, attack: Attack) -> int:
    return max(2, min(6, _piercing_face(play, attack)))


def _tire(play: Play, who: str, amount: int) -> None:
    if amount := min(amount, play.figure(who).values["stamina"]):
        play.add(who, "stamina", -amount)
        play.confide("grit.tired", who, amount=amount)
        harm.refresh(play, who)


def _shortfall(play: Play, figure: Figure, needed: int) -> int:
    return max(0, needed - play.stat(figure, "strength"))


def _unfit(play: Play, figure: Figure, weapon: Weapon) -> Iterable[Modifier]:
    """R6."""
    strength = max(weapon.min_strength, weapon.min.get("strength", 0))
    for stat, needed in (weapon.min | {"strength": strength}).items():
        lack = "too weak" if stat == "strength" else f"too little {stat.replace('_', ' ')}"
        yield Modifier(f"{lack} for the {weapon.name}", min(0, play.stat(figure, stat) - needed))


def _damaged_weapons(figure: Figure) -> tuple[str, ...]:
    return tuple(name for each in figure.conditions if each.label == DAMAGED_WEAPON for name in each.weapons)


def _harm(weapon: Weapon) -> str:
    return f"{flat_damage(weapon)} {weapon.track}".removesuffix(" health")


def _overloaded(play: Play, figure: Figure) -> bool:
    """R12."""
    load = play.stat(figure, "load") + figure.armour.weight + sum(weapon.weight for weapon in figure.weapons)
    return "carry" in figure.stats and load > figure.stats["carry"]


def _death_test_needs(play: Play, figure: Figure) -> int:
    return int(play.option(DEATH_TEST_BASE)) - figure.values["health"]


class Breakage(AttackStep, frozen=True, tag="grit.breakage"):
    """R7."""

    ones: int

    def run(self, play: Play) -> None:
        who, weapon = self.attack.who, self.attack.weapon
        roll = roll_pool(play, Roll(who, "breakage", self.ones, "a die for each 1"), again=1, glitches=False)
        ones = roll.dice.count(1)
        play.show(replace(roll, needs=0, hits=ones))
        if self.ones + ones > (weapon.durability or 0):
            damaged = dict.fromkeys((*_damaged_weapons(play.figure(who)), weapon.name))
            conditions.impose(play, who, Condition(DAMAGED_WEAPON, weapons=tuple(damaged)))


class Recover(FigureStep, frozen=True, tag="grit.rest"):
    """R11, R12."""

    def run(self, play: Play) -> None:
        plan = stat_roll(play, self.who, "rest", "constitution")
        plan = replace(plan, modifiers=play.modifiers(Occasion(self.who, "rest")))
        roll = play.show(roll_pool(play, plan, HIT, EXPLODES, glitches=False))
        harm.heal(play, self.who, roll.hits or 0, "stamina")


class DeathTest(FigureStep, frozen=True, tag="grit.death"):
    """R18."""

    def run(self, play: Play) -> None:
        figure = play.figure(self.who)
        if figure.status != "critical":
            return
        roll = roll_pool(play, stat_roll(play, self.who, "death", "fortitude"), HIT, EXPLODES, glitches=False)
        play.show(roll)
        passed = (roll.hits or 0) >= (needs := _death_test_needs(play, figure))
        play.tell("grit.survives" if passed else "grit.succumbs", self.who, {"needs": needs})
        if passed:
            play.add(self.who, "health", 1)
        else:
            play.mark(self.who, DIED)
        harm.refresh(play, self.who)


class Grit(Opposed):
    name = "grit"
    summary = "Pools of d6s hit on 4 and explode; health, stamina and psyche wear down."
    reads = keys(
        stats="health stamina psyche constitution fortitude pain_threshold strength "
        "reaction dodge willpower perception load carry",
        weapon="skill damage heft ap bonus.strength accuracy min_strength min stamina track durability weight "
        "against.dodge against.block guard.dodge guard.block",
        armour="protection durability penalty min_strength weight",
    )
    lessons = (
        (
            "Grit",
            "Every action and defence costs stamina, and b rests. A tick on a bar marks a step: each one lost "
            "costs a die on every roll.",
        ),
    )
    options = (STAMINA_COSTS, INJURIES, DEATH_TEST_BASE, ARMOUR_COSTS_DICE)
    grants = frozenset({"rest"})
    stats = {"health": 20, "stamina": 20, "psyche": 12}
    derived = ("constitution", "fortitude")
    tracks = ("health", "stamina", "psyche")
    signed_values = ("health",)

    def derived_stat(self, play: Play, figure: Figure, stat: str) -> int | None:
        if stat == "constitution":
            return play.stat(figure, "body")
        return 3 * play.stat(figure, "constitution") if stat == "fortitude" else None

    def fresh_values(self, play: Play, figure: Figure) -> dict[str, int]:
        return {track: play.stat(figure, track) for track in self.tracks}

    def pain_threshold(self, play: Play, figure: Figure) -> int:
        return (play.stat(figure, "health") + 3) // 4

    def gauges(self, play: Play, figure: Figure) -> tuple[Gauge, ...]:
        """R14."""
        threshold = play.stat(figure, "pain_threshold")
        steps = zip(self.tracks, (threshold, 2 * threshold, max(1, play.stat(figure, "willpower"))), strict=True)
        return tuple(Gauge(track, figure.values[track], play.stat(figure, track), step) for track, step in steps)

    def _steps_lost(self, play: Play, figure: Figure) -> dict[str, int]:
        return {gauge.label: max(0, gauge.full - gauge.left) // gauge.step for gauge in self.gauges(play, figure)}

    def _injury_dice(self, play: Play, figure: Figure) -> int:
        if not figure.conditions:
            return 0
        dice = {injury.label: injury.dice for injury in play.option(INJURIES)}
        return sum(dice.get(condition.label, 0) for condition in figure.conditions)

    def wounds(self, play: Play, figure: Figure) -> Iterable[Modifier]:
        yield from (Modifier(f"{track} lost", -steps) for track, steps in self._steps_lost(play, figure).items())
        yield Modifier("injuries", -self._injury_dice(play, figure))

    def status(self, play: Play, figure: Figure) -> Status:
        """R15 to R17."""
        threshold, steps = play.stat(figure, "pain_threshold"), self._steps_lost(play, figure)
        if DIED in figure.marks or figure.values["health"] < -threshold:
            return "dead"
        if figure.values["health"] < 0:
            return "critical"
        pain = steps["health"] + steps["stamina"] + self._injury_dice(play, figure)
        if figure.values["stamina"] <= 0 or pain > threshold:
            return "down"
        return "mad" if figure.has(MAD) else "ok"

    def hurt(self, play: Play, figure: Figure, blow: Blow) -> Figure:
        figure = super().hurt(play, figure, blow)
        if blow.track != "health":
            return self.corrected(play, figure, blow.track)
        excess = blow.amount - play.stat(figure, "constitution")
        worst = sorted((each for each in play.option(INJURIES) if each.damage <= excess), key=lambda each: each.damage)
        return replace(figure, conditions=(*figure.conditions, *(Condition(each.label) for each in worst[-1:])))

    def healed(self, play: Play, figure: Figure, amount: int, track: str) -> Figure:
        """R14."""
        return super().healed(play, figure, max(0, amount - 2 * self._steps_lost(play, figure)[track]), track)

    def adds_up(self, play: Play, label: str) -> bool:
        """R13."""
        return any(injury.label == label for injury in play.option(INJURIES))

    def corrected(self, play: Play, figure: Figure, key: str) -> Figure:
        if key == "psyche" and figure.values[key] <= 0 and not figure.has(MAD):
            return conditions.bearing(figure, Condition(MAD))
        return (
            replace(figure, marks={k: n for k, n in figure.marks.items() if k != DIED}) if key == "health" else figure
        )

    def restored(self, play: Play, figure: Figure) -> Figure:
        """R16: madness stays until it is cured."""
        injuries = {injury.label for injury in play.option(INJURIES)}
        kept = tuple(condition for condition in figure.conditions if condition.label not in injuries)
        return self.corrected(play, replace(figure, conditions=kept), "health")

    def attack_base(self, play: Play, attack: Attack) -> Roll:
        """R2."""
        figure, weapon = play.figure(attack.who), attack.weapon
        bonus = {stat: int(play.stat(figure, stat) * Fraction(factor)) for stat, factor in weapon.bonus.items()}
        basis = " + ".join([f"{weapon.name} {weapon.skill}", *(f"{dice} for {stat}" for stat, dice in bonus.items())])
        return Roll(attack.who, "attack", weapon.skill + sum(bonus.values()), basis)

    def dodge_stats(self, attack: Attack) -> tuple[str, ...]:
        return "reaction", "dodge"

    def reading(self, play: Play, edge: bool = False, attack: Attack | None = None) -> tuple[int, bool]:
        """R1."""
        return face_needed(play, attack) if attack else HIT, True

    def blows(self, play: Play, attack: Attack, net: Chances) -> dict[tuple[int, str], float]:
        weapon = attack.weapon
        return {(hits * flat_damage(weapon), weapon.track): chance for hits, chance in enumerate(net) if hits}

    def tired(self, play: Play, figure: Figure) -> bool:
        """Only if a rest could win something back against R14."""
        dice = play.stat(figure, "constitution") + sum(each.value for each in self.wounds(play, figure))
        gauge = self.gauges(play, figure)[1]
        nearly = gauge.left <= 3 or gauge.step - 2 <= gauge.full - gauge.left
        return nearly and 0.6 * dice > 2 * self._steps_lost(play, figure)["stamina"]

    def attack_rolled(self, play: Play, attack: Attack, roll: Roll) -> None:
        if attack.weapon.durability is not None and 1 in roll.dice:
            play.then(Breakage(attack, roll.dice.count(1)))

    def land(self, play: Play, attack: Attack, roll: Roll, net: int) -> None:
        """R3, R8."""
        durability = play.figure(attack.target).armour.durability
        if durability is not None and roll.dice.count(6) > durability:
            conditions.impose(play, attack.target, Condition(DAMAGED_ARMOUR))
        harm.deal(play, attack, net * flat_damage(attack.weapon), attack.weapon.track)

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        """R2, R4 to R6, R9, R12."""
        yield from super().modifiers(play, occasion)
        figure, attack = play.figure(occasion.who), occasion.attack
        if occasion.purpose == "rest" and _overloaded(play, figure):
            yield Modifier("overloaded", -1)
        if not attack:
            return
        yield Modifier("armour", -figure.armour.penalty)
        used = attack.blocker(figure) if occasion.defence == "block" else None if occasion.defence else attack.weapon
        if used:
            yield from _unfit(play, figure, used)
        if not occasion.defence and play.option(ARMOUR_COSTS_DICE):
            yield Modifier("target's armour", min(0, 6 - _piercing_face(play, attack)))
        if occasion.defence:
            yield Modifier("too weak for the armour", -_shortfall(play, figure, figure.armour.min_strength))
            dice = getattr(attack.weapon.against, occasion.defence)
            yield Modifier(f"against the {attack.weapon.name}", dice, about=attack.who)
            for held in (used,) if used and attack.response.weapon else figure.weapons[:1]:
                yield Modifier(f"the {held.name}'s guard", getattr(held.guard, occasion.defence))
        elif not attack.weapon.melee and attack.weapon.accuracy is not None:
            stretch = max(1, attack.weapon.accuracy + play.stat(figure, "perception"))
            yield Modifier("range", -(max(0, gap(play.fight, figure, play.figure(attack.target)) - 1) // stretch))

    def action_ends(self, play: Play, who: str, effort: Effort) -> None:
        """R10."""
        costs = play.option(STAMINA_COSTS)
        weapon = effort.weapon if effort.verb == "attack" else None
        if weapon and weapon.stamina is not None:
            _tire(play, who, weapon.stamina)
        elif effort.verb != "rest":
            _tire(play, who, costs.heavy if weapon and weapon.bulk == "heavy" else costs.action)

    def defence_ends(self, play: Play, attack: Attack, defence: str) -> None:
        """R9, R10."""
        figure = play.figure(attack.target)
        strain = _shortfall(play, figure, figure.armour.min_strength) > 0
        _tire(play, figure.id, play.option(STAMINA_COSTS).defence + strain)

    def walked(self, play: Play, who: str, cells: int) -> None:
        """R10."""
        figure = play.figure(who)
        before = figure.marks.get(STRODE, 0)
        play.mark(who, STRODE, before + cells)
        if before <= play.stat(figure, "walk") // 2 < before + cells:
            _tire(play, who, play.option(STAMINA_COSTS).walk)

    def turn_begins(self, play: Play, who: str) -> None:
        """R12."""
        figure = play.figure(who)
        if _overloaded(play, figure) and BURDENED not in figure.marks:
            play.mark(who, BURDENED)
            _tire(play, who, 1)

    def round_begins(self, play: Play) -> None:
        play.then(*(DeathTest(each.id) for each in play.fight.figures.values() if each.status == "critical"))

    def rest(self, play: Play, who: str) -> tuple[Effort, Step]:
        return Effort("rest", "complex"), Recover(who)

    def remarks(self, play: Play, attack: Attack, plan: Roll) -> Iterable[str]:
        unknown = play.fight.veiled and not play.figure(attack.target).hero
        needs = f"{face_needed(play, attack)}+{' before armour' * unknown}"
        yield f"Hits on {needs}, {_harm(attack.weapon)} damage each"
        if attack.weapon.stamina is not None:
            yield f"Costs {attack.weapon.stamina} stamina"

    def figure_values(self, play: Play, who: str, known: bool = True) -> dict[str, Any]:
        damaged = _damaged_weapons(play.figure(who))
        return {"damaged_weapons": list(damaged)} if damaged else {}

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        figure, dice = play.figure(who), {injury.label: injury.dice for injury in play.option(INJURIES)}
        labels = [condition.label for condition in figure.conditions]
        if injuries := [f"{label} −{dice[label]}" if dice[label] else label for label in labels if label in dice]:
            yield Note("Injuries", ", ".join(injuries))
        gear = [each for each in figure.conditions if each.label in (DAMAGED_WEAPON, DAMAGED_ARMOUR)]
        if damaged := [name for each in gear for name in each.weapons or each.label.split()[1:]]:
            yield Note("Damaged", ", ".join(damaged))
        if known and figure.status == "critical":
            pool = counted(play.stat(figure, "fortitude"), "die")
            yield Note("Death test", f"{_death_test_needs(play, figure)} hits on {pool}")
        if known and _overloaded(play, figure):
            yield Note("Load", "over what it can carry")

    def describe(self, play: Play, figure: Figure, weapon: Weapon) -> str:
        dice = self.attack_base(play, Attack(figure.id, figure.name, weapon)).base
        words = [counted(dice, "die"), f"{_harm(weapon)} a hit", weapon.bulk]
        extras = {"ap": weapon.ap, "accuracy": weapon.accuracy, "durability": weapon.durability}
        extras |= {"stamina": weapon.stamina, **{f"min {stat}": needed for stat, needed in weapon.min.items()}}
        words += [f"{key} {number}" for key, number in extras.items() if number]
        return ", ".join(words + ["damaged"] * (weapon.name in _damaged_weapons(figure)))
