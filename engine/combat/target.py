"""Target-number combat, for any other game (N1)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Text, msg
from engine.combat.gear import flat_damage
from engine.common.edge import EDGE_SPENT, with_edge
from engine.dice.chances import spread
from engine.dice.expression import parse_dice
from engine.kernel.play import Play
from engine.kernel.rolls import roll_total, stat_roll
from engine.kernel.systems import Combat, keys
from engine.model.actions import Attack, Forecast, Occasion, Trial, Verdict
from engine.model.display import Gauge
from engine.model.events import Modifier, Roll
from engine.model.figure import DEFENDING, Figure, Status, Weapon, WeaponKeys
from engine.model.terms import STAT, VALUE
from engine.rules import harm
from engine.rules.commands.attack import AttackStep

DIFFICULTIES = {"easy": 10, "medium": 15, "hard": 20}
EDGE = Modifier(EDGE_SPENT(), 2)
STAT.add(("health", "defence"))


class TargetKeys(WeaponKeys, frozen=True):
    roll: str | None = None

    def formulas(self) -> dict[str, str | None]:
        return {"roll": self.roll}


def attack_formula(weapon: Weapon) -> str:
    return TargetKeys.of(weapon).roll or f"1d20{weapon.skill:+}"


def damage_formula(weapon: Weapon) -> str:
    return weapon.damage if isinstance(weapon.damage, str) else str(flat_damage(weapon))


def attack_plan(play: Play, attack: Attack) -> Roll:
    modifiers = play.modifiers(Occasion(attack.who, "attack", attack), attack.mod, attack.mods) + (EDGE,) * with_edge(
        attack
    )
    return Roll(attack.who, "attack", modifiers=modifiers, formula=attack_formula(attack.weapon))


def needed(play: Play, figure: Figure) -> int:
    return play.stat(figure, "defence") + 2 * (DEFENDING in figure.marks)


class RollToHit(AttackStep, frozen=True, tag="target.roll"):
    def run(self, play: Play) -> None:
        attack = self.attack
        roll = play.show(roll_total(play, attack_plan(play, attack)))
        if (roll.total or 0) >= needed(play, play.figure(attack.target)):
            play.then(RollDamage(attack))
        else:
            play.tell("miss", attack.who, target=attack.target)


class RollDamage(AttackStep, frozen=True, tag="target.damage"):
    def run(self, play: Play) -> None:
        attack = self.attack
        roll = roll_total(play, Roll(attack.who, "damage", formula=damage_formula(attack.weapon)))
        if roll.dice:
            play.show(roll)
        harm.deal(play, attack, roll.total or 0, "health")


class Target(Combat):
    name = "target"
    summary = "Roll against the target's defence, then roll damage: for any d20 game."
    reads = keys(stats="health defence", weapon="roll damage")
    stats = {"health": 10, "defence": 10}
    tracks = ("health",)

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
        needs = needed(play, target) - plan.bonus
        hit = sum(chance for total, chance in spread(parse_dice(plan.formula)).items() if total >= needs)
        damage = spread(parse_dice(damage_formula(attack.weapon)))
        return Forecast(hit, {(amount, "health"): hit * chance for amount, chance in damage.items()}, target)

    def test(self, play: Play, trial: Trial) -> tuple[Roll, Verdict]:
        """G12."""
        modifiers = play.modifiers(Occasion(trial.who, "test"), trial.mod, trial.mods) + (EDGE,) * with_edge(trial)
        plan = replace(stat_roll(play, trial.who, "test", *trial.stats), formula="1d20", modifiers=modifiers)
        roll = roll_total(play, plan)
        if trial.goal is None:
            return roll, Verdict()
        goal = DIFFICULTIES[trial.goal] if isinstance(trial.goal, str) else trial.goal
        return roll, Verdict("success" if (roll.total or 0) >= goal else "failure")

    def remarks(self, play: Play, attack: Attack, plan: Roll) -> Iterable[Text]:
        target = play.figure(attack.target)
        if target.hero or not play.fight.veiled:
            yield msg("Hits on {needs} or more", needs=needed(play, target))
        yield msg("{damage} damage", damage=damage_formula(attack.weapon))

    def describe(self, play: Play, figure: Figure, weapon: Weapon) -> Text:
        return msg("{roll} to hit, {damage} damage", roll=attack_formula(weapon), damage=damage_formula(weapon))
