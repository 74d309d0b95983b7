"""The power roll's answers to what the core asks of a combat system."""

from collections import defaultdict
from collections.abc import Iterable

from engine.base.messages import Text, joined, msg
from engine.base.refusal import Refusal
from engine.combat.opportunity import Watchful
from engine.combat.power.attacks import PowerRoll, attack_plan, characteristic
from engine.combat.power.gear import PowerKeys, tiers
from engine.combat.power.rolls import (
    CHARACTERISTICS,
    CRITICAL,
    DICE,
    by_tier,
    net_edges,
    power_roll,
    tier_of,
    with_edges,
)
from engine.common.edge import EDGE_SPENT, with_edge
from engine.dice.chances import spread
from engine.dice.expression import parse_dice
from engine.kernel.play import Play
from engine.kernel.rolls import stat_roll
from engine.kernel.steps import FigureStep, Step
from engine.kernel.systems import keys
from engine.model.abilities import Ability
from engine.model.actions import Attack, Effort, Forecast, Occasion, Trial, Verdict
from engine.model.contests import Result, Score
from engine.model.display import Gauge, Note, Panel
from engine.model.events import Roll
from engine.model.figure import Figure, Status, Weapon
from engine.model.space import threats
from engine.model.terms import CONDITION, STAT, VALUE
from engine.rules import harm
from engine.rules.added_damage import foreseen_damage

OUTCOMES = {
    "easy": ("success with a consequence", "success", "success with a reward"),
    "medium": ("failure", "success with a consequence", "success"),
    "hard": ("failure with a consequence", "failure", "success"),
}
REWARD = OUTCOMES["easy"][-1]
STAT.add((*CHARACTERISTICS, "stamina", "recoveries"))
VALUE.add(("recoveries",))


class CatchBreath(FigureStep, frozen=True, tag="power.rest"):
    def run(self, play: Play) -> None:
        play.add(self.who, "recoveries", -1)
        harm.heal(play, self.who, play.stat(play.figure(self.who), "stamina") // 3, "stamina")


class Power(Watchful):
    name = "power"
    summary = "2d10 and a characteristic give one of three tiers; edges and banes tilt it."
    reads = keys(
        stats="might agility reason intuition presence stamina recoveries",
        weapon="stat tiers effect.condition effect.resist effect.potency",
    )
    lessons = (
        (
            "Power rolls",
            "An attack always lands, in one of three tiers. Flank for an edge. Walking away from an enemy offers "
            "it a free blow; f shifts one cell safely, and b spends a recovery.",
        ),
    )
    grants = frozenset({"rest", "potency", "collisions"})
    stats = {**dict.fromkeys(CHARACTERISTICS, 0), "stamina": 20, "recoveries": 8}
    tracks = ("stamina",)
    signed_values = ("stamina",)
    versus = "nothing"

    def fresh_values(self, play: Play, figure: Figure) -> dict[str, int]:
        return {key: play.stat(figure, key) for key in ("stamina", "recoveries")}

    def pain_threshold(self, play: Play, figure: Figure) -> int:
        return (play.stat(figure, "stamina") + 2) // 3

    def gauges(self, play: Play, figure: Figure) -> tuple[Gauge, ...]:
        return (Gauge(VALUE("stamina"), figure.values["stamina"], play.stat(figure, "stamina")),)

    def status(self, play: Play, figure: Figure) -> Status:
        """W6."""
        if (left := figure.values["stamina"]) > 0:
            return "ok"
        return "dying" if figure.hero and left > -(play.stat(figure, "stamina") // 2) else "dead"

    def surge(self, play: Play, figure: Figure) -> int:
        """H4."""
        return max(0, *(play.stat(figure, stat) for stat in CHARACTERISTICS))

    def hinderers(self, play: Play, shooter: Figure) -> Iterable[Figure]:
        return [] if "W3 adjacency" in play.replaced else threats(play.fight, shooter)

    def strike(self, play: Play, attack: Attack) -> None:
        play.then(PowerRoll(attack))

    def forecast(self, play: Play, attack: Attack, defence: str) -> Forecast:
        plan, damage, extra = attack_plan(play, attack), tiers(attack.weapon), foreseen_damage(play, attack)
        blows: dict[tuple[int, str], float] = defaultdict(float)
        for natural, chance in spread(parse_dice(DICE)).items():
            blows[damage[tier_of(plan, natural) - 1] + extra, "stamina"] += chance
        return Forecast(1.0, blows, play.figure(attack.target))

    def tired(self, play: Play, figure: Figure) -> bool:
        return 3 * figure.values["stamina"] <= 2 * play.stat(figure, "stamina") and play.order.has_manoeuvre(
            play, figure.id
        )

    def attack_chances(self, play: Play, attack: Attack, defence: str = "") -> dict[Result, float]:
        found: dict[Result, float] = defaultdict(float)
        for score, chance in self.scores(play, attack_plan(play, attack)).items():
            found[by_tier(attack.usage.ability if attack.usage else None, score.tier)] += chance
        return dict(found)

    def throw(self, play: Play, plan: Roll, edge: bool = False) -> Roll:
        return power_roll(play, plan)

    def scores(self, play: Play, plan: Roll, edge: bool = False) -> dict[Score, float]:
        naturals = spread(parse_dice(DICE)).items()
        return {Score(natural + plan.bonus, tier_of(plan, natural)): chance for natural, chance in naturals}

    def judge(self, ability: Ability, score: Score, number: int | None) -> Result:
        if not ability.save:
            return by_tier(ability, score.tier)
        hit = bool(ability.tiers) or score.value < (number or 0)
        return Result(hit, int(hit), score.tier)

    def trial_plan(self, play: Play, trial: Trial, plan: Roll) -> Roll:
        modifiers = play.modifiers(Occasion(trial.who, "test"), trial.mod, trial.mods)
        banes = [CONDITION("weakened")] * play.figure(trial.who).has("weakened")
        return with_edges(plan, modifiers, [EDGE_SPENT()] * with_edge(trial), banes)

    def test(self, play: Play, trial: Trial) -> tuple[Roll, Verdict]:
        """W4."""
        roll = power_roll(play, self.trial_plan(play, trial, stat_roll(play, trial.who, "test", *trial.stats)))
        if sum(roll.dice) >= CRITICAL:
            outcome = REWARD
        elif isinstance(trial.goal, int):
            outcome = "success" if (roll.total or 0) >= trial.goal else "failure"
        else:
            outcome = OUTCOMES[trial.goal or "medium"][(roll.tier or 1) - 1]
        return roll, Verdict(outcome, outcome == REWARD)

    def rest(self, play: Play, who: str) -> tuple[Effort, Step]:
        """W6."""
        figure = play.figure(who)
        if figure.status == "dying":
            raise Refusal("{who} is dying and can't rest. It takes healing from elsewhere.", who=figure)
        if figure.values["recoveries"] < 1:
            raise Refusal("{who} has no recoveries left.", who=figure)
        return Effort("rest", "complex", manoeuvre=True), CatchBreath(who)

    def speed_limit(self, play: Play, figure: Figure) -> int | None:
        """W3, W7."""
        limits = [0] * figure.has("restrained") + [2] * figure.has("slowed")
        shifted = super().speed_limit(play, figure)
        return min(limits if shifted is None else [*limits, shifted], default=None)

    def opening(self, play: Play, attack: Attack) -> Roll | None:
        """W7."""
        plan = attack_plan(play, attack)
        return None if plan.banes else plan

    def remarks(self, play: Play, attack: Attack, plan: Roll) -> Iterable[Text]:
        effect, damages = PowerKeys.of(attack.weapon).effect, tiers(attack.weapon)
        spans: tuple[Text, ...] = msg("to 11"), "12–16", "17+"
        for tier, totals in enumerate(() if attack.usage else spans):
            dealt = msg("Tier {tier} ({totals}): {damage}", tier=tier + 1, totals=totals, damage=damages[tier])
            if effect:
                label, stat, potency = CONDITION(effect.condition), STAT(effect.resist), effect.potency[tier]
                dealt = msg(
                    "{dealt}, {label} if {stat} < {potency}",
                    dealt=dealt,
                    label=label,
                    stat=stat,
                    potency=potency + ("potency" in attack.extras),
                )
            yield dealt
        if abs(net := net_edges(plan)) == 2:
            yield msg("Two edges: a tier up") if net > 0 else msg("Two banes: a tier down")

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        figure = play.figure(who)
        if known and (most := play.stat(figure, "recoveries")):
            left = figure.values["recoveries"]
            few = left >= 0 and max(left, most) <= 12
            held = "●" * left + "○" * (most - left) if few else msg("{left} of {most}", left=left, most=most)
            yield Note(msg("Recoveries"), msg("{held} +{gain} each", held=held, gain=play.stat(figure, "stamina") // 3))
        if saves := [CONDITION(each.label) for each in figure.conditions if each.lasts == "save"]:
            yield Note(msg("Saves on 6+"), joined(*saves, by=","))

    def describe(self, play: Play, figure: Figure, weapon: Weapon) -> Text:
        bonus, damage = play.stat(figure, characteristic(play, figure, weapon)), "/".join(map(str, tiers(weapon)))
        numbers = msg("{dice} {bonus:+}, {damage} damage", dice=DICE, bonus=bonus, damage=damage)
        effect = PowerKeys.of(weapon).effect
        return joined(numbers, CONDITION(effect.condition) if effect else None, by=",")
