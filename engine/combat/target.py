"""Target-number combat, for any other game (section N)."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Text, msg
from engine.base.patterns import lazy_pattern
from engine.combat.gear import flat_damage
from engine.combat.opportunity import Watchful
from engine.common.edge import EDGE_SPENT, with_edge
from engine.dice.chances import spread
from engine.dice.expression import parse_dice
from engine.dice.naturals import doubled, hit_chances, natural
from engine.kernel.play import Play
from engine.kernel.rolls import roll_total, stat_roll, tilted
from engine.kernel.systems import keys
from engine.model.abilities import Ability
from engine.model.actions import Attack, Forecast, Occasion, Trial, Verdict
from engine.model.contests import MISS, SAVED, SURE, Result, Score, by_margin
from engine.model.display import Gauge
from engine.model.events import Modifier, Roll
from engine.model.figure import DEFENDING, Figure, Status, Weapon, WeaponKeys
from engine.model.options import Option
from engine.model.terms import STAT, VALUE
from engine.rules import harm
from engine.rules.abilities.outcomes import conclude
from engine.rules.added_damage import added_damage, foreseen_damage
from engine.rules.commands.attack import AttackStep

DIFFICULTIES = {"easy": 10, "medium": 15, "hard": 20}
UNOPPOSED = 10
EDGE = Modifier(EDGE_SPENT(), 2)
NATURALS = Option("naturals", bool, False, "A natural 20 hits and doubles the dice, and a natural 1 misses (N2).")
OPPORTUNITY_ATTACKS = Option("opportunity_attacks", bool, False, "Walking away from an enemy offers it a blow (N3).")
_ONE_D20 = lazy_pattern(r"(?<![0-9])1?d20(?![0-9!kd])", re.I)
STAT.add(("health", "defence"))


class TargetKeys(WeaponKeys, frozen=True):
    roll: str | None = None

    def formulas(self) -> dict[str, str | None]:
        return {"roll": self.roll}


def attack_formula(weapon: Weapon) -> str:
    return TargetKeys.of(weapon).roll or f"1d20{weapon.skill:+}"


def damage_formula(weapon: Weapon) -> str:
    return weapon.damage if isinstance(weapon.damage, str) else str(flat_damage(weapon))


def with_edges(plan: Roll) -> Roll:
    """K2: the better or the worse of two d20. Other dice have no such thing, and take 2 more or less."""
    plan = tilted(plan)
    if bool(plan.edges) == bool(plan.banes):
        return plan
    formula, found = _ONE_D20.subn("2d20kh1" if plan.edges else "2d20kl1", plan.formula, count=1)
    if found:
        return replace(plan, formula=formula)
    net = Modifier((plan.edges or plan.banes)[0], 2 if plan.edges else -2)
    return replace(plan, modifiers=(*plan.modifiers, net), edges=(), banes=())


def attack_plan(play: Play, attack: Attack) -> Roll:
    modifiers = play.modifiers(Occasion(attack.who, "attack", attack), attack.mod, attack.mods) + (EDGE,) * with_edge(
        attack
    )
    if attack.base:
        return with_edges(replace(attack.base, modifiers=modifiers, formula="1d20"))
    return with_edges(Roll(attack.who, "attack", modifiers=modifiers, formula=attack_formula(attack.weapon)))


def needed(play: Play, attack: Attack) -> int:
    target = play.figure(attack.target)
    defence = play.stat(target, "defence") + play.bonus(target, "defence", attack)
    return defence + 2 * (DEFENDING in target.marks) + (attack.mode.defence if attack.mode else 0)


def _result(margin: int, face: int) -> Result:
    """N3: a natural 20 hits, whatever the margin."""
    return MISS if face == 1 else by_margin(max(0, margin) if face == 20 else margin)


class RollToHit(AttackStep, frozen=True, tag="target.roll"):
    def run(self, play: Play) -> None:
        attack = self.attack
        roll = play.show(roll_total(play, attack_plan(play, attack)))
        face = natural(roll.formula, roll.dice) if play.option(NATURALS) else 0
        if face in (1, 20):
            play.tell(f"natural.{face}", attack.who)
        attack = replace(attack, critical=True) if face == 20 else attack
        result = _result((roll.total or 0) - needed(play, attack), face)
        if conclude(play, attack, result):
            play.then(RollDamage(attack))
        elif not result.hit:
            play.tell("miss", attack.who, target=attack.target)


class RollDamage(AttackStep, frozen=True, tag="target.damage"):
    def run(self, play: Play) -> None:
        attack, formula = self.attack, damage_formula(self.attack.weapon)
        roll = roll_total(play, Roll(attack.who, "damage", formula=doubled(formula) if attack.critical else formula))
        if roll.dice:
            play.show(roll)
        harm.deal(play, attack, (roll.total or 0) + added_damage(play, attack), "health")


class Target(Watchful):
    name = "target"
    summary = "Roll against the target's defence, then roll damage: for any d20 game."
    reads = keys(stats="health defence", weapon="roll damage")
    options = (NATURALS, OPPORTUNITY_ATTACKS)
    stats = {"health": 10, "defence": 10}
    tracks = ("health",)
    versus = "number"

    def fresh_values(self, play: Play, figure: Figure) -> dict[str, int]:
        return {"health": play.stat(figure, "health")}

    def pain_threshold(self, play: Play, figure: Figure) -> int:
        return (play.stat(figure, "health") + 1) // 2

    def gauges(self, play: Play, figure: Figure) -> tuple[Gauge, ...]:
        return (Gauge(VALUE("health"), figure.values["health"], play.stat(figure, "health")),)

    def status(self, play: Play, figure: Figure) -> Status:
        return "ok" if figure.values["health"] > 0 else "down"

    def strike(self, play: Play, attack: Attack) -> None:
        play.then(RollToHit(attack))

    def forecast(self, play: Play, attack: Attack, defence: str) -> Forecast:
        plan, target = attack_plan(play, attack), play.figure(attack.target)
        needs = needed(play, attack) - plan.bonus
        if play.option(NATURALS):
            hit, critical = hit_chances(plan.formula, needs)
        else:
            hit = sum(chance for total, chance in spread(parse_dice(plan.formula)).items() if total >= needs)
            critical = 0
        formula, extra = damage_formula(attack.weapon), foreseen_damage(play, attack)
        blows: dict[tuple[int, str], float] = defaultdict(float)
        for share, dice in [(hit, formula), *([(critical, doubled(formula))] if critical else [])]:
            for amount, chance in spread(parse_dice(dice)).items():
                blows[amount + extra, "health"] += share * chance
        return Forecast(hit + critical, blows, target)

    def opening(self, play: Play, attack: Attack) -> Roll | None:
        return attack_plan(play, attack)

    def watches(self, play: Play) -> bool:
        """N3."""
        return bool(play.option(OPPORTUNITY_ATTACKS))

    def attack_chances(self, play: Play, attack: Attack, defence: str = "") -> dict[Result, float]:
        """An ability's formula is its d20 alone, so that the natural shows in the result."""
        plan, needs, naturals = attack_plan(play, attack), needed(play, attack), play.option(NATURALS)
        if naturals and not attack.base:
            return super().attack_chances(play, attack, defence)
        found: dict[Result, float] = defaultdict(float)
        for total, chance in spread(parse_dice(plan.formula)).items():
            found[_result(total + plan.bonus - needs, total * naturals)] += chance
        return dict(found)

    def trial_plan(self, play: Play, trial: Trial, plan: Roll) -> Roll:
        modifiers = play.modifiers(Occasion(trial.who, "test"), trial.mod, trial.mods) + (EDGE,) * with_edge(trial)
        return with_edges(replace(plan, formula="1d20", modifiers=modifiers))

    def throw(self, play: Play, plan: Roll, edge: bool = False) -> Roll:
        return roll_total(play, plan)

    def scores(self, play: Play, plan: Roll, edge: bool = False) -> dict[Score, float]:
        return {Score(total + plan.bonus): chance for total, chance in spread(parse_dice(plan.formula)).items()}

    def judge(self, ability: Ability, score: Score, number: int | None) -> Result:
        margin = score.value - (UNOPPOSED if number is None else number)
        if ability.save:
            return SURE if margin < 0 else SAVED
        return by_margin(margin)

    def test(self, play: Play, trial: Trial) -> tuple[Roll, Verdict]:
        """G12."""
        roll = roll_total(play, self.trial_plan(play, trial, stat_roll(play, trial.who, "test", *trial.stats)))
        if trial.goal is None:
            return roll, Verdict()
        goal = DIFFICULTIES[trial.goal] if isinstance(trial.goal, str) else trial.goal
        return roll, Verdict("success" if (roll.total or 0) >= goal else "failure")

    def remarks(self, play: Play, attack: Attack, plan: Roll) -> Iterable[Text]:
        target = play.figure(attack.target)
        if target.hero or not play.fight.veiled:
            yield msg("Hits on {needs} or more", needs=needed(play, attack))
        for each in play.bonuses(target, "defence", attack):
            yield msg("{amount:+} to the defence ({trait})", amount=each.value, trait=each.reason)
        if attack.mode and attack.mode.defence:
            yield msg("{amount:+} to the defence ({mode})", amount=attack.mode.defence, mode=attack.mode.name)
        if not attack.usage:
            yield msg("{damage} damage", damage=damage_formula(attack.weapon))
        if play.option(NATURALS):
            yield msg("A natural 20 hits and doubles the dice, and a natural 1 misses")

    def describe(self, play: Play, figure: Figure, weapon: Weapon) -> Text:
        return msg("{roll} to hit, {damage} damage", roll=attack_formula(weapon), damage=damage_formula(weapon))
