"""Power-roll combat (section W)."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Message, Phrase, Text, joined, msg
from engine.base.refusal import Refusal
from engine.combat.gear import flat_damage
from engine.combat.phrases import IN_CONTACT, PRONE_TARGET
from engine.common.edge import EDGE_SPENT, with_edge
from engine.dice.chances import spread
from engine.dice.expression import parse_dice
from engine.grid.cells import Cell, around
from engine.grid.paths import step_length
from engine.kernel.command import Advice
from engine.kernel.moments import Outcome
from engine.kernel.play import Play
from engine.kernel.rolls import roll_total, stat_roll
from engine.kernel.steps import FigureStep, Step
from engine.kernel.systems import Combat, Need, keys
from engine.model.actions import Attack, Effort, Forecast, Occasion, Trial, Verdict
from engine.model.display import Gauge, Note, Panel
from engine.model.events import Modifier, Roll
from engine.model.figure import DEFENDING, EXPOSED, PRONE, Condition, Figure, Status, Weapon, WeaponKeys
from engine.model.prompts import ASK, Question, declare
from engine.model.records import Amount, Number, Record
from engine.model.space import adjacent, cover, threats
from engine.model.terms import CONDITION, STAT, VALUE
from engine.rules import conditions, harm, turns, walking
from engine.rules.commands.attack import AttackStep
from engine.rules.commands.movement import Journey, Move

OPPORTUNITY = declare(Question("opportunity", ("strike", "no"), (), ASK, "strike"))
CHARACTERISTICS = ("might", "agility", "reason", "intuition", "presence")
DICE, CRITICAL = "2d10", 19
TIER_FROM = (12, 17)
OUTCOMES = {
    "easy": ("success with a consequence", "success", "success with a reward"),
    "medium": ("failure", "success with a consequence", "success"),
    "hard": ("failure with a consequence", "failure", "success"),
}
REWARD = OUTCOMES["easy"][-1]
STAT.add((*CHARACTERISTICS, "stamina", "recoveries"))
VALUE.add(("recoveries",))

NET_EDGE = Phrase("power.net_edge", "net edge")
NET_BANE = Phrase("power.net_bane", "net bane")
FLANKING = Phrase("power.flanking", "flanking")
RESTRAINED_TARGET = Phrase("power.restrained_target", "restrained target")
DEFENDING_TARGET = Phrase("power.defending_target", "target defending")
COVER = Phrase("power.cover", "cover")
WALKING_AWAY = Phrase("power.opportunity", "{target} is walking away from {who}.")
FREE_STRIKE = Phrase("power.opportunity.strike", "{weapon}, {dice} {bonus:+} · free")
LET_GO = Phrase("power.opportunity.no", "let them go")


class Effect(Record, frozen=True, omit_defaults=False):
    """W5."""

    condition: str
    resist: str = "might"
    potency: tuple[Number, Number, Number] = (0, 1, 2)


class PowerKeys(WeaponKeys, frozen=True):
    stat: str | None = None
    tiers: tuple[Amount, Amount, Amount] | None = None
    effect: Effect | None = None

    def stats(self) -> dict[str, str | None]:
        return {"stat": self.stat, "effect": self.effect.resist if self.effect else None}

    def cautions(self, place: Message) -> Iterable[Message]:
        if self.tiers and list(self.tiers) != sorted(self.tiers):
            yield msg("{place}: a higher tier does less damage. List 'tiers' from lowest to highest.", place=place)


def net_edges(roll: Roll) -> int:
    """W2."""
    return min(2, len(roll.edges)) - min(2, len(roll.banes))


def tier_of(plan: Roll, natural: int) -> int:
    """W1, W2."""
    if natural >= CRITICAL:
        return 3
    return max(1, min(3, 1 + sum(natural + plan.bonus >= low for low in TIER_FROM) + int(net_edges(plan) / 2)))


def tiers(weapon: Weapon) -> tuple[int, int, int]:
    damage = flat_damage(weapon)
    return PowerKeys.of(weapon).tiers or (damage, damage + 2, damage + 4)


def _with_edges(plan: Roll, modifiers: tuple[Modifier, ...], edges: Iterable[Text], banes: Iterable[Text]) -> Roll:
    plan = replace(plan, formula=DICE, modifiers=modifiers, edges=tuple(edges), banes=tuple(banes))
    if abs(net := net_edges(plan)) == 1:
        return replace(plan, modifiers=(*modifiers, Modifier(NET_EDGE() if net > 0 else NET_BANE(), 2 * net)))
    return plan


def _roll(play: Play, plan: Roll) -> Roll:
    roll = roll_total(play, plan)
    return replace(roll, tier=tier_of(plan, sum(roll.dice)))


def _bearing(of: Figure, figure: Figure) -> tuple[int, ...]:
    """Which side or corner of a figure another stands at."""
    return tuple((of.at[i] >= figure.at[i] + figure.size) - (of.at[i] + of.size <= figure.at[i]) for i in (0, 1))


def _flanks(play: Play, attacker: Figure, target: Figure) -> bool:
    opposite = tuple(-each for each in _bearing(attacker, target))
    return adjacent(play.fight, attacker, target) and any(
        ally is not target and _bearing(ally, target) == opposite and adjacent(play.fight, ally, target)
        for ally in play.fight.allies(attacker)
    )


def _characteristic(play: Play, figure: Figure, weapon: Weapon) -> str:
    return PowerKeys.of(weapon).stat or max(CHARACTERISTICS[:2], key=lambda stat: play.stat(figure, stat))


def attack_plan(play: Play, attack: Attack) -> Roll:
    """W3."""
    me, target, melee = play.figure(attack.who), play.figure(attack.target), attack.weapon.melee
    edges = [EDGE_SPENT()] * with_edge(attack) + [FLANKING()] * (melee and _flanks(play, me, target))
    edges += [PRONE_TARGET()] * (melee and target.has(PRONE)) + [RESTRAINED_TARGET()] * target.has("restrained")
    banes = [CONDITION(label) for label in (PRONE, "restrained", "weakened") if me.has(label)]
    if not melee and (near := play.combat.hinderers(play, me)):
        banes.append(IN_CONTACT(enemies=near))
    banes += [COVER()] * (EXPOSED not in target.marks and cover(play.fight, target, me) > 0)
    banes += [DEFENDING_TARGET()] * 2 * (DEFENDING in target.marks)
    plan = stat_roll(play, me.id, "attack", _characteristic(play, me, attack.weapon))
    return _with_edges(plan, play.modifiers(Occasion(me.id, "attack", attack), attack.mod, attack.mods), edges, banes)


class PowerRoll(AttackStep, frozen=True, tag="power.roll"):
    def run(self, play: Play) -> None:
        attack = self.attack
        roll = play.show(_roll(play, attack_plan(play, attack)))
        tier = (roll.tier or 1) - 1
        if sum(roll.dice) >= CRITICAL and not play.blind(attack):
            play.moment(Outcome(attack.who, "critical hit"))
        damage = tiers(attack.weapon)[tier]
        if effect := PowerKeys.of(attack.weapon).effect:
            potency = effect.potency[tier] + ("potency" in attack.extras and damage > 0 and not play.blind(attack))
            if play.stat(play.figure(attack.target), effect.resist) < potency:
                play.then(Afflict(attack.target, effect.condition))
        harm.deal(play, attack, damage, "stamina")


class Afflict(FigureStep, frozen=True, tag="power.afflict"):
    """W5."""

    label: str

    def run(self, play: Play) -> None:
        if play.figure(self.who).active:
            conditions.impose(play, self.who, Condition(self.label, "save"))


class Opportunity(FigureStep, frozen=True, tag="power.opportunity"):
    """W7."""

    target: str

    @property
    def figures(self) -> tuple[str, ...]:
        return self.who, self.target

    def run(self, play: Play) -> None:
        me, target = play.figure(self.who), play.figure(self.target)
        if not (me.present and target.present and (weapon := me.melee_weapon)):
            return
        attack = Attack(self.who, self.target, weapon)
        if (plan := attack_plan(play, attack)).banes:
            return
        text = WALKING_AWAY(who=me, target=target)
        notes = {"strike": FREE_STRIKE(weapon=weapon.name, dice=DICE, bonus=plan.bonus), "no": LET_GO()}
        if play.ask(self.who, OPPORTUNITY, lambda: (text, notes)) == "strike":
            play.tell("power.opportunity", self.who, target=self.target, weapon=weapon.name)
            play.then(PowerRoll(attack))


class CatchBreath(FigureStep, frozen=True, tag="power.rest"):
    def run(self, play: Play) -> None:
        play.add(self.who, "recoveries", -1)
        harm.heal(play, self.who, play.stat(play.figure(self.who), "stamina") // 3, "stamina")


def _shift_mark(play: Play) -> str:
    """Wiped when the walk that it replaces would be. It holds what the shift cost."""
    return f"{play.order.walk_mark} by shifting"


class Shift(Journey, frozen=True, tag="shift"):
    """Move one cell in place of the walk, and offer no opportunity attack (W7)."""

    syntax = "shift to:CELL"
    needs = "power"

    @classmethod
    def prepare(cls, play: Play, who: str) -> walking.Budget:
        turns.fighting(play, who)
        play.order.claim(play, who)
        if (budget := walking.budget(play, who)).walked:
            raise Refusal(
                "{who} has walked already, and a shift takes the place of the whole walk.", who=play.named(who)
            )
        return budget

    @classmethod
    def ends_well(cls, play: Play, who: str, to: Cell) -> bool:
        figure, fight = play.figure(who), play.known or play.fight
        return (
            to in around(figure.at) and step_length(fight.board, figure.at, to, walking.gait(fight, figure)) is not None
        )

    def run(self, play: Play) -> None:
        budget, figure = self.prepare(play, self.who), play.figure(self.who)
        walking.plan(play, self.who, self.to, budget)
        if not self.ends_well(play, self.who, self.to):
            raise Refusal("A shift is a single step. Choose a cell next to the figure, or `move`.")
        length = step_length(play.fight.board, figure.at, self.to, walking.gait(play.fight, figure))
        play.mark(self.who, _shift_mark(play), budget.cost(length or 0))
        walking.set_out(play, walking.Walk(self.who, (self.to,), provokes=False))


class Power(Combat):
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
    grants = frozenset({"rest", "potency"})
    stats = {**dict.fromkeys(CHARACTERISTICS, 0), "stamina": 20, "recoveries": 8}
    tracks = ("stamina",)
    signed_values = ("stamina",)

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
        plan, damage = attack_plan(play, attack), tiers(attack.weapon)
        blows: dict[tuple[int, str], float] = defaultdict(float)
        for natural, chance in spread(parse_dice(DICE)).items():
            blows[damage[tier_of(plan, natural) - 1], "stamina"] += chance
        return Forecast(1.0, blows, play.figure(attack.target))

    def tired(self, play: Play, figure: Figure) -> bool:
        return 3 * figure.values["stamina"] <= 2 * play.stat(figure, "stamina") and play.order.has_manoeuvre(
            play, figure.id
        )

    def test(self, play: Play, trial: Trial) -> tuple[Roll, Verdict]:
        """W4."""
        modifiers = play.modifiers(Occasion(trial.who, "test"), trial.mod, trial.mods)
        banes = [CONDITION("weakened")] * play.figure(trial.who).has("weakened")
        plan = _with_edges(
            stat_roll(play, trial.who, "test", *trial.stats), modifiers, [EDGE_SPENT()] * with_edge(trial), banes
        )
        roll = _roll(play, plan)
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
        return min(limits + [cost for mark, cost in figure.marks.items() if mark == _shift_mark(play)], default=None)

    def provoked(self, play: Play, before: Figure, after: Figure) -> tuple[FigureStep, ...]:
        left = (enemy for enemy in threats(play.fight, before) if not adjacent(play.fight, after, enemy))
        return tuple(Opportunity(enemy.id, before.id) for enemy in left if enemy.melee_weapon)

    def advice(self, play: Play, me: Figure, need: Need, idea: Advice | None) -> Iterable[Advice]:
        match idea:
            case Advice(Move(to=to), reason) if self.provoked(play, me, replace(me, at=to)):
                yield Advice(Shift(me.id, to), reason)

    def remarks(self, play: Play, attack: Attack, plan: Roll) -> Iterable[Text]:
        effect, damages = PowerKeys.of(attack.weapon).effect, tiers(attack.weapon)
        spans: tuple[Text, ...] = msg("to 11"), "12–16", "17+"
        for tier, totals in enumerate(spans):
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
        bonus, damage = play.stat(figure, _characteristic(play, figure, weapon)), "/".join(map(str, tiers(weapon)))
        numbers = msg("{dice} {bonus:+}, {damage} damage", dice=DICE, bonus=bonus, damage=damage)
        effect = PowerKeys.of(weapon).effect
        return joined(numbers, CONDITION(effect.condition) if effect else None, by=",")
