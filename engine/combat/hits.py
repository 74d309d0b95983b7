"""Dice-pool combat (section D)."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.base.messages import Message, Phrase, Text, joined, msg
from engine.base.refusal import Refusal
from engine.combat.gear import flat_damage
from engine.combat.opposed import Opposed, added, with_skill
from engine.combat.phrases import IN_CONTACT, POOL, PRONE_TARGET
from engine.common.edge import with_edge
from engine.dice import chances
from engine.kernel.play import Play
from engine.kernel.rolls import basis_of, roll_pool
from engine.kernel.systems import keys
from engine.model.actions import Attack, Blow, Occasion, Response
from engine.model.display import Gauge
from engine.model.events import Modifier, Roll
from engine.model.figure import PRONE, RUNNING, Armour, Figure, Status, Weapon, WeaponKeys
from engine.model.options import Option
from engine.model.prompts import Question, declare
from engine.model.records import Number
from engine.model.space import adjacent, gap, threats
from engine.model.terms import CONDITION, MEETS, VALUE
from engine.rules import harm, turns
from engine.rules.added_damage import added_damage, foreseen_damage
from engine.rules.commands.attack import AttackStep

RANGE_PENALTIES = Option(
    "range_penalties",
    Annotated[tuple[Number, ...], Meta(min_length=4, max_length=4)],
    (0, -1, -2, -3),
    "The dice lost in each of the four range bands (D3).",
)
RESIST = declare(Question("resist", ("roll",), (), "roll", "roll", responds=True, even_alone=True))
DEFENCES = "turn:defences"
BOXES_A_DIE = 3
MOST_FRIENDS = 4

BANDS = (
    Phrase("hits.range.short", "short range"),
    Phrase("hits.range.medium", "medium range"),
    Phrase("hits.range.long", "long range"),
    Phrase("hits.range.extreme", "extreme range"),
)
WOUNDS = Phrase("hits.wounds", "wounds")
STUN = Phrase("hits.stun", "stun")
EARLIER_DEFENCES = Phrase("hits.earlier_defences", "earlier defences")
ON_THE_RUN = Phrase("hits.running", "running")
FRIENDS = Phrase("hits.friends", "friends in the melee")
LONGER_REACH = Phrase("hits.reach", "reach")
WITH_ARMOUR = Phrase("hits.basis.with_armour", "{stats} + armour {armour}")
RESISTING = Phrase("hits.resist", "{who} resists {damage} damage.")
EXPECTED = Phrase("hits.resist.expected", "{damage:.1} damage expected")


class HitsKeys(WeaponKeys, frozen=True):
    ap: Number = 0
    stun: bool = False
    meets: Literal["protection", "impact", "half protection", "half impact"] | None = None
    reach_dice: Number = 0

    def cautions(self, place: Message) -> Iterable[Message]:
        if self.ap < 0 and not self.meets:
            yield msg(
                "{place}: ap = {ap} adds to the target's armour. A rulebook's AP {ap} is ap = {meant} here.",
                place=place,
                ap=self.ap,
                meant=-self.ap,
            )


def armour_against(armour: Armour, weapon: Weapon) -> int:
    """D8, D11."""
    own = HitsKeys.of(weapon)
    meets = own.meets or ("impact" if weapon.melee else "protection")
    rating = armour.impact if "impact" in meets and armour.impact is not None else armour.protection
    return max(0, ((rating + 1) // 2 if "half" in meets else rating) - own.ap)


def resist_plan(play: Play, attack: Attack, blow: Blow | None = None) -> tuple[int, Roll]:
    """D8: the armour that is left after `ap`, and the roll that resists the damage."""
    target = play.figure(attack.target)
    armour = armour_against(target.armour, attack.weapon)
    plan = _armoured(attack.target, play.stat(target, "body"), armour)
    traits = play.bonuses(target, "resist", blow.cause.attack if blow and blow.cause else attack)
    return armour, replace(plan, modifiers=traits) if traits else plan


@lru_cache(1024)
def _armoured(who: str, body: int, armour: int) -> Roll:
    return Roll(who, "resist", body + armour, WITH_ARMOUR(stats=basis_of(("body",), (body,)), armour=armour))


@lru_cache(1024)
def _skilled(who: str, agility: int, weapon: str, skill: int) -> Roll:
    return with_skill(Roll(who, "attack", agility, basis_of(("agility",), (agility,))), Weapon(weapon, skill=skill))


def track_for(stun: bool, damage: int, armour: int) -> str:
    return "stun" if stun or damage <= armour else "physical"


@lru_cache(4096)
def _through_armour(
    net: chances.Chances, damage: int, stun: bool, armour: int, pool: int, extra: int
) -> dict[tuple[int, str], float]:
    blows: dict[tuple[int, str], float] = defaultdict(float)
    for hits, chance in enumerate(net[1:], 1):
        track = track_for(stun, damage + hits, armour)
        for resisted, share in enumerate(chances.hits(pool)[: max(0, damage + hits + extra)]):
            blows[damage + hits + extra - resisted, track] += chance * share
    return blows


class Brace(AttackStep, frozen=True, tag="hits.brace"):
    """G5, D10: a figure that has asked for it may add Edge and mods to its resistance roll."""

    damage: int
    extra: int = 0
    """A10: the part of the damage that doesn't count against armour."""
    blow: Blow | None = None
    """E1: that of an effect, for which the attack only stands in."""

    def run(self, play: Play) -> None:
        who, response = self.attack.target, self.attack.response
        play.ask(who, RESIST, lambda: self._wording(play))
        if response.weapon:
            raise Refusal("Only a block takes a weapon. Leave out `with`.")
        turns.spend_extras(play, who, response.extras)
        play.then(Resist(self.attack, self.damage, self.extra, self.blow))

    def _wording(self, play: Play) -> tuple[Text, dict[str, Text]]:
        who = self.attack.target
        notes: dict[str, Text] = {}
        for way, edge in (("roll", False), ("roll edge", True))[: 1 + (play.figure(who).values["edge"] > 0)]:
            plan, spent = (
                resist_plan(play, self.attack, self.blow)[1],
                added(play, who, Response(extras=("edge",) * edge)),
            )
            pool = replace(plan, modifiers=plan.modifiers + spent).pool
            notes[way] = POOL(count=pool)
            with suppress(chances.TooMany):
                shares = enumerate(chances.hits(pool, 5, edge)[: self.damage])
                mean = sum((self.damage - hits) * share for hits, share in shares)
                notes[way] = joined(notes[way], EXPECTED(damage=mean), by="·")
        return RESISTING(who=play.named(who), damage=self.damage), notes


class Resist(AttackStep, frozen=True, tag="hits.resist"):
    damage: int
    extra: int = 0
    blow: Blow | None = None

    def run(self, play: Play) -> None:
        armour, plan = resist_plan(play, self.attack, self.blow)
        if more := added(play, plan.who, self.attack.response):
            plan = replace(plan, modifiers=plan.modifiers + more)
        roll = play.show(roll_pool(play, plan, again=6 * with_edge(self.attack.response)))
        track = track_for(HitsKeys.of(self.attack.weapon).stun, self.damage - self.extra, armour)
        amount = self.damage - (roll.hits or 0)
        if self.blow and amount > 0:
            harm.send(play, replace(self.blow, amount=amount, track=track))
        else:
            harm.deal(play, self.attack, amount, track)


class Hits(Opposed):
    name = "hits"
    summary = "Pools of d6s hit on 5 and 6; body and armour resist; two wound tracks."
    reads = keys(
        stats="body agility reaction willpower dodge pain_tolerance extra_physical extra_stun",
        weapon="skill damage ap stun meets reach_dice",
        armour="protection impact",
    )
    stats = {"extra_physical": 0, "extra_stun": 0}
    grants = frozenset({"resist"})
    options = (RANGE_PENALTIES,)
    tracks = ("physical", "stun")
    visible_tracks = 2
    glitches = True

    def fresh_values(self, play: Play, figure: Figure) -> dict[str, int]:
        return dict.fromkeys(self.tracks, 0)

    def pain_threshold(self, play: Play, figure: Figure) -> int:
        """C21."""
        toughness = play.stat(figure, "body") + play.stat(figure, "willpower")
        return (toughness + 2) // 3 + play.stat(figure, "pain_tolerance")

    def knockdown_above(self, play: Play, figure: Figure) -> int:
        return play.stat(figure, "body")

    def painful(self, blow: Blow) -> bool:
        return True

    def _boxes(self, play: Play, figure: Figure, track: str) -> int:
        """D9."""
        stat, extra = ("body", "extra_physical") if track == "physical" else ("willpower", "extra_stun")
        return 8 + ((figure.stats.get(stat) or play.stat(figure, stat)) + 1) // 2 + figure.stats.get(extra, 0)

    def gauges(self, play: Play, figure: Figure) -> tuple[Gauge, ...]:
        free = play.stat(figure, "pain_tolerance")
        sizes = [(track, self._boxes(play, figure, track)) for track in self.tracks]
        return tuple([Gauge(VALUE(name), full - figure.values[name], full, BOXES_A_DIE, free) for name, full in sizes])

    def share_left(self, play: Play, figure: Figure) -> float:
        physical = figure.values["physical"] / self._boxes(play, figure, "physical")
        return 1 - max(physical, figure.values["stun"] / self._boxes(play, figure, "stun"))

    def wounds(self, play: Play, figure: Figure) -> Iterable[Modifier]:
        for track, reason in (("physical", WOUNDS), ("stun", STUN)):
            if filled := figure.values[track]:
                felt = min(filled, self._boxes(play, figure, track)) - play.stat(figure, "pain_tolerance")
                yield Modifier(reason(), -(max(0, felt) // BOXES_A_DIE))

    def status(self, play: Play, figure: Figure) -> Status:
        overflow = figure.values["physical"] - self._boxes(play, figure, "physical")
        if overflow >= 0:
            return "dead" if overflow > play.stat(figure, "body") else "down"
        return "down" if figure.values["stun"] >= self._boxes(play, figure, "stun") else "ok"

    def hurt(self, play: Play, figure: Figure, blow: Blow) -> Figure:
        values = dict(figure.values)
        room = max(0, self._boxes(play, figure, "stun") - values["stun"]) if blow.track == "stun" else 0
        values["stun"] += min(room, blow.amount)
        values["physical"] += max(0, blow.amount - room)
        return replace(figure, values=values)

    def resisting(self, blow: Blow, ap: int, extra: int, meets: str) -> Brace:
        weapon = Weapon("", keys={"ap": ap, "stun": blow.track == "stun", "meets": meets})
        return Brace(Attack(blow.who, blow.who, weapon), blow.amount, extra, blow)

    def resisting_chances(self, play: Play, who: str, ap: int, meets: str) -> chances.Chances:
        """It is asked for many candidates, so a pool counts for at most 60 dice."""
        _, plan = resist_plan(play, self.resisting(Blow(who, 1, ""), ap, 0, meets).attack)
        return chances.hits(min(60, plan.pool))

    def healed(self, play: Play, figure: Figure, amount: int, track: str) -> Figure:
        return replace(figure, values={**figure.values, track: max(0, figure.values[track] - amount)})

    def attack_base(self, play: Play, attack: Attack) -> Roll:
        """D2."""
        agility = play.stat(play.figure(attack.who), "agility")
        return _skilled(attack.who, agility, attack.weapon.name, attack.weapon.skill)

    def dodge_stats(self, attack: Attack) -> tuple[str, ...]:
        return ("reaction", "dodge") if attack.weapon.melee else ("reaction",)

    def reading(self, play: Play, edge: bool = False, attack: Attack | None = None) -> tuple[int, bool]:
        """D1, D10."""
        return 5, edge

    def blows(self, play: Play, attack: Attack, net: chances.Chances) -> dict[tuple[int, str], float]:
        armour, plan = resist_plan(play, attack)
        stun, extra = HitsKeys.of(attack.weapon).stun, foreseen_damage(play, attack)
        return _through_armour(net, flat_damage(attack.weapon), stun, armour, plan.pool, extra)

    def land(self, play: Play, attack: Attack, roll: Roll, net: int) -> None:
        extra = max(added_damage(play, attack), -(damage := flat_damage(attack.weapon) + net))
        unasked = play.chance and play.standing_answer(attack.target, RESIST) == "roll"
        play.then((Resist if unasked else Brace)(replace(attack, response=Response()), damage + extra, extra))

    def defence_ends(self, play: Play, attack: Attack, defence: str) -> None:
        if "D6" not in play.replaced:
            play.mark(attack.target, DEFENCES, play.figure(attack.target).marks.get(DEFENCES, 0) + 1)

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        found = [*super().modifiers(play, occasion)]
        if attack := occasion.attack:
            target = play.figure(attack.target)
            if occasion.purpose == "defence":
                found += self._defending(target, attack.weapon)
            elif attack.weapon.melee:
                found += self._in_melee(play, play.figure(attack.who), target, attack.weapon)
            else:
                found += self._shooting(play, play.figure(attack.who), target, attack.weapon)
        return found

    def _defending(self, target: Figure, weapon: Weapon) -> Iterable[Modifier]:
        """D6, D7."""
        if DEFENCES in target.marks:
            yield Modifier(EARLIER_DEFENCES(), -target.marks[DEFENCES])
        if target.has(PRONE) and weapon.melee:
            yield Modifier(CONDITION(PRONE), -2)
        if RUNNING in target.marks and not weapon.melee:
            yield Modifier(ON_THE_RUN(), 2)

    def _in_melee(self, play: Play, attacker: Figure, target: Figure, weapon: Weapon) -> Iterable[Modifier]:
        """D7, D12."""
        held = target.melee_weapon if target.active else None
        yield Modifier(LONGER_REACH(), HitsKeys.of(weapon).reach_dice - (HitsKeys.of(held).reach_dice if held else 0))
        allies = [ally for ally in play.fight.allies(attacker) if ally is not target]
        friends = sum(adjacent(play.fight, ally, target) for ally in allies)
        yield Modifier(FRIENDS(), min(MOST_FRIENDS, friends))
        if target.has(PRONE):
            yield Modifier(PRONE_TARGET(), 3)

    def _shooting(self, play: Play, attacker: Figure, target: Figure, weapon: Weapon) -> Iterable[Modifier]:
        """D3, D5."""
        away = gap(play.fight, attacker, target)
        band = min(len(BANDS) - 1, sum([away > limit for limit in weapon.range]))
        if penalty := play.option(RANGE_PENALTIES)[band]:
            yield Modifier(BANDS[band](), -abs(penalty))
        if near := self.hinderers(play, attacker):
            yield Modifier(IN_CONTACT(enemies=near), -3)

    def hinderers(self, play: Play, shooter: Figure) -> Iterable[Figure]:
        return [] if "D5" in play.replaced else threats(play.fight, shooter)

    def describe(self, play: Play, figure: Figure, weapon: Weapon) -> Text:
        own = HitsKeys.of(weapon)
        damage = flat_damage(weapon)
        return joined(
            msg("skill {skill}", skill=weapon.skill),
            msg("damage {damage} stun", damage=damage) if own.stun else msg("damage {damage}", damage=damage),
            msg("ap {number}", number=own.ap) if own.ap else None,
            msg("against {armour}", armour=MEETS[own.meets]) if own.meets else None,
            msg("reach dice {number}", number=own.reach_dice) if own.reach_dice else None,
            by=",",
        )
