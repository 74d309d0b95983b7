"""Grit's answers to what the core asks of a combat system."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, joined, msg, msgs
from engine.combat.gear import flat_damage
from engine.combat.grit import gear
from engine.combat.grit.dice import EXPLODES, HIT, face_needed, piercing_face
from engine.combat.grit.gear import GritKeys
from engine.combat.grit.injuries import (
    DEATH_TEST_BASE,
    DIED,
    INJURIES,
    MAD,
    DeathTest,
    death_test_needs,
    injuries_borne,
    injury_dice,
)
from engine.combat.grit.stamina import STAMINA_COSTS, TO_THE_END, Recover, overloaded, tire
from engine.combat.opposed import Opposed
from engine.combat.phrases import POOL
from engine.dice.chances import Chances
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.kernel.systems import keys
from engine.model.actions import Attack, Blow, Effort, Occasion
from engine.model.display import Gauge, Note, Panel
from engine.model.events import Modifier, Roll
from engine.model.figure import Condition, Figure, Status, Weapon
from engine.model.options import Option
from engine.model.space import gap, out_of_reach
from engine.model.terms import STAT, VALUE
from engine.rules import conditions, harm
from engine.rules.added_damage import added_damage, foreseen_damage

ARMOUR_COSTS_DICE = Option(
    "armour_costs_dice", bool, False, "Each point of protection beyond a hit on 6 costs the attack a die (R2)."
)
STRODE, BURDENED = "turn:strode", "round:burdened"
STAT.add(("health", "stamina", "psyche", "constitution", "fortitude", "load", "carry"))

LOST = Phrase("grit.lost", "{track} lost")
INJURED = Phrase("grit.injuries", "injuries")
OVERLOADED = Phrase("grit.overloaded", "overloaded")
OWN_ARMOUR = Phrase("grit.armour", "armour")
TARGET_ARMOUR = Phrase("grit.target_armour", "target's armour")
ARMOUR_TOO_HEAVY = Phrase("grit.armour_too_heavy", "too weak for the armour")
AGAINST = Phrase("grit.against", "against the {weapon}")
GUARD = Phrase("grit.guard", "the {weapon}'s guard")
RANGE = Phrase("grit.range", "range")
SKILL = Phrase("grit.basis.skill", "{weapon} {skill}")
WITH_BONUS = Phrase("grit.basis.with_bonus", "{basis} + {dice} for {stat}")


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
    plain_pool = (HIT, EXPLODES)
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
        steps = self._steps(play, figure)
        return tuple(Gauge(VALUE(track), figure.values[track], play.stat(figure, track), step) for track, step in steps)

    def _steps(self, play: Play, figure: Figure) -> Iterable[tuple[str, int]]:
        """Each track, with the loss that costs a die (R14)."""
        threshold = play.stat(figure, "pain_threshold")
        return zip(self.tracks, (threshold, 2 * threshold, max(1, play.stat(figure, "willpower"))), strict=True)

    def _steps_lost(self, play: Play, figure: Figure) -> dict[str, int]:
        steps = self._steps(play, figure)
        return {track: max(0, play.stat(figure, track) - figure.values[track]) // step for track, step in steps}

    def wounds(self, play: Play, figure: Figure) -> Iterable[Modifier]:
        for track, steps in self._steps_lost(play, figure).items():
            if steps:
                yield Modifier(LOST(track=VALUE(track)), -steps)
        yield Modifier(INJURED(), -injury_dice(play, figure))

    def status(self, play: Play, figure: Figure) -> Status:
        """R15 to R17."""
        threshold, steps = play.stat(figure, "pain_threshold"), self._steps_lost(play, figure)
        if DIED in figure.marks or figure.values["health"] < -threshold:
            return "dead"
        if figure.values["health"] < 0:
            return "critical"
        pain = steps["health"] + steps["stamina"] + injury_dice(play, figure)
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
        bonus = {
            stat: int(play.stat(figure, stat) * Fraction(factor)) for stat, factor in GritKeys.of(weapon).bonus.items()
        }
        basis = SKILL(weapon=weapon.name, skill=weapon.skill)
        for stat, dice in bonus.items():
            basis = WITH_BONUS(basis=basis, dice=dice, stat=STAT(stat))
        return Roll(attack.who, "attack", weapon.skill + sum(bonus.values()), basis)

    def dodge_stats(self, attack: Attack) -> tuple[str, ...]:
        return "reaction", "dodge"

    def reading(self, play: Play, edge: bool = False, attack: Attack | None = None) -> tuple[int, bool]:
        """R1."""
        return face_needed(play, attack) if attack else HIT, True

    def blows(self, play: Play, attack: Attack, net: Chances) -> dict[tuple[int, str], float]:
        damage, track = flat_damage(attack.weapon), GritKeys.of(attack.weapon).track
        extra = foreseen_damage(play, attack)
        return {(hits * damage + extra, track): chance for hits, chance in enumerate(net) if hits}

    def tired(self, play: Play, figure: Figure) -> bool:
        """Only if a rest could win something back against R14."""
        fight = play.fight
        if fight.round >= TO_THE_END and any(
            not out_of_reach(fight, figure, enemy, each) for enemy in fight.enemies(figure) for each in figure.weapons
        ):
            return False
        dice = play.stat(figure, "constitution") + sum(each.value for each in self.wounds(play, figure))
        gauge = self.gauges(play, figure)[1]
        nearly = gauge.left <= 3 or gauge.step - 2 <= gauge.full - gauge.left
        return nearly and 0.6 * dice > 2 * self._steps_lost(play, figure)["stamina"]

    def attack_rolled(self, play: Play, attack: Attack, roll: Roll) -> None:
        if GritKeys.of(attack.weapon).durability is not None and 1 in roll.dice and not play.blind(attack):
            play.then(gear.Breakage(attack, roll.dice.count(1)))

    def land(self, play: Play, attack: Attack, roll: Roll, net: int) -> None:
        """R3, R8."""
        durability = play.figure(attack.target).armour.durability
        if durability is not None and roll.dice.count(6) > durability:
            conditions.impose(play, attack.target, Condition(gear.DAMAGED_ARMOUR))
        damage = net * flat_damage(attack.weapon) + added_damage(play, attack)
        harm.deal(play, attack, damage, GritKeys.of(attack.weapon).track)

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        """R2, R4 to R6, R9, R12."""
        yield from super().modifiers(play, occasion)
        figure, attack = play.figure(occasion.who), occasion.attack
        if occasion.purpose == "rest" and overloaded(play, figure):
            yield Modifier(OVERLOADED(), -1)
        if not attack:
            return
        yield Modifier(OWN_ARMOUR(), -figure.armour.penalty)
        used = attack.blocker(figure) if occasion.defence == "block" else None if occasion.defence else attack.weapon
        if used:
            yield from gear.unfit(play, figure, used)
        if not occasion.defence and play.option(ARMOUR_COSTS_DICE):
            yield Modifier(TARGET_ARMOUR(), min(0, 6 - piercing_face(play, attack)))
        if occasion.defence:
            yield Modifier(ARMOUR_TOO_HEAVY(), -gear.shortfall(play, figure, figure.armour.min_strength))
            dice = getattr(GritKeys.of(attack.weapon).against, occasion.defence)
            yield Modifier(AGAINST(weapon=attack.weapon.name), dice, about=attack.who)
            for held in (used,) if used and attack.response.weapon else figure.weapons[:1]:
                yield Modifier(GUARD(weapon=held.name), getattr(GritKeys.of(held).guard, occasion.defence))
        elif not attack.weapon.melee and (accuracy := GritKeys.of(attack.weapon).accuracy) is not None:
            stretch = max(1, accuracy + play.stat(figure, "perception"))
            yield Modifier(RANGE(), -(max(0, gap(play.fight, figure, play.figure(attack.target)) - 1) // stretch))

    def action_ends(self, play: Play, who: str, effort: Effort) -> None:
        """R10."""
        costs = play.option(STAMINA_COSTS)
        weapon = effort.weapon if effort.verb == "attack" else None
        if weapon and (stamina := GritKeys.of(weapon).stamina) is not None:
            tire(play, who, stamina)
        elif effort.verb != "rest":
            tire(play, who, costs.heavy if weapon and weapon.bulk == "heavy" else costs.action)

    def defence_ends(self, play: Play, attack: Attack, defence: str) -> None:
        """R9, R10."""
        figure = play.figure(attack.target)
        strain = gear.shortfall(play, figure, figure.armour.min_strength) > 0
        tire(play, figure.id, play.option(STAMINA_COSTS).defence + strain)

    def walked(self, play: Play, who: str, cells: int) -> None:
        """R10."""
        figure = play.figure(who)
        before = figure.marks.get(STRODE, 0)
        play.mark(who, STRODE, before + cells)
        if before <= play.pace(figure) // 2 < before + cells:
            tire(play, who, play.option(STAMINA_COSTS).walk)

    def turn_begins(self, play: Play, who: str) -> None:
        """R12."""
        figure = play.figure(who)
        if overloaded(play, figure) and BURDENED not in figure.marks:
            play.mark(who, BURDENED)
            tire(play, who, 1)

    def round_begins(self, play: Play) -> None:
        play.then(*(DeathTest(each.id) for each in play.fight.figures.values() if each.status == "critical"))

    def rest(self, play: Play, who: str) -> tuple[Effort, Step]:
        return Effort("rest", "complex"), Recover(who)

    def remarks(self, play: Play, attack: Attack, plan: Roll) -> Iterable[Text]:
        face, damage = face_needed(play, attack), gear.damage_a_hit(attack.weapon)
        unknown = play.fight.veiled and not play.figure(attack.target).hero
        if attack.usage:
            yield msg("Hits on {face}+ before armour", face=face) if unknown else msg("Hits on {face}+", face=face)
        elif unknown:
            yield msg("Hits on {face}+ before armour, {damage} damage each", face=face, damage=damage)
        else:
            yield msg("Hits on {face}+, {damage} damage each", face=face, damage=damage)
        if (stamina := GritKeys.of(attack.weapon).stamina) is not None:
            yield msg("Costs {amount} stamina", amount=stamina)

    def figure_values(self, play: Play, who: str, known: bool = True) -> dict[str, Any]:
        damaged = gear.damaged_weapons(play.figure(who))
        return {"damaged_weapons": list(damaged)} if damaged else {}

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        figure = play.figure(who)
        if injuries := joined(*injuries_borne(play, figure), by=","):
            yield Note(msg("Injuries"), injuries)
        if damaged := joined(*gear.damaged_gear(figure), by=","):
            yield Note(msg("Damaged"), damaged)
        if known and figure.status == "critical":
            dice, needs = play.stat(figure, "fortitude"), death_test_needs(play, figure)
            test = msgs("{needs} hits on {count} die", "{needs} hits on {count} dice", dice, needs=needs)
            yield Note(msg("Death test"), test)
        if known and overloaded(play, figure):
            yield Note(msg("Load"), msg("over what it can carry"))

    def describe(self, play: Play, figure: Figure, weapon: Weapon) -> Text:
        dice = self.attack_base(play, Attack(figure.id, figure.id, weapon)).base
        return joined(POOL(count=dice), *gear.particulars(figure, weapon), by=",")
