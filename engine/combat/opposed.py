"""What the dice-pool systems share: a defence is chosen, both sides roll, and hits cancel (G10 to G12)."""

from abc import abstractmethod
from collections.abc import Collection, Iterable
from typing import ClassVar, cast

from msgspec.structs import replace

from engine.base.messages import Message, Phrase, Text, joined, msg
from engine.base.refusal import Refusal
from engine.base.text import quoted
from engine.combat.phrases import POOL, PRONE_TARGET, WITH_WEAPON
from engine.common.edge import EDGE_SPENT, with_edge
from engine.dice import chances
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool, stat_roll
from engine.kernel.systems import Combat
from engine.model.abilities import Ability
from engine.model.actions import Attack, Forecast, Occasion, Response, Trial, Verdict
from engine.model.contests import SAVED, Result, Score, by_net_hits
from engine.model.events import Modifier, Roll
from engine.model.figure import DEFENDING, EXPOSED, PRONE, Figure, Weapon
from engine.model.prompts import ASK, BLOCK_WITH, Question, declare
from engine.model.space import cover, gap
from engine.model.terms import CONDITION
from engine.rules import turns
from engine.rules.abilities.outcomes import conclude
from engine.rules.commands.attack import AttackStep, still_possible, tell_lost

DEFENCE = declare(Question("defence", ("dodge", "block", "full", "none"), ("best", "any"), ASK, "best", responds=True))
HITS_NEEDED = {"easy": 1, "medium": 2, "hard": 3}
REWARD_MARGIN = 4

ON_GUARD = Phrase("opposed.defending", "defending")
PARTIAL_COVER = Phrase("opposed.partial_cover", "partial cover")
GOOD_COVER = Phrase("opposed.good_cover", "good cover")
ATTACKED = Phrase("opposed.defence", "{who} attacks {target} with the {weapon}.")
TAKE_THE_BLOW = Phrase("opposed.defence.none", "take the blow")
TOKENS_EARNED = Phrase("opposed.defence.tokens", "+{count} token", "+{count} tokens")


class Opposed(Combat):
    glitches: ClassVar[bool] = False
    versus = "dice"

    @abstractmethod
    def attack_base(self, play: Play, attack: Attack) -> Roll: ...

    @abstractmethod
    def dodge_stats(self, attack: Attack) -> tuple[str, ...]: ...

    @abstractmethod
    def reading(self, play: Play, edge: bool = False, attack: Attack | None = None) -> tuple[int, bool]:
        """How a pool is read: the lowest face that hits, and whether sixes explode."""

    def roll(self, play: Play, plan: Roll, edge: bool = False, attack: Attack | None = None) -> Roll:
        needs, explodes = self.reading(play, edge, attack)
        return roll_pool(play, plan, needs, 6 * explodes, self.glitches)

    @abstractmethod
    def blows(self, play: Play, attack: Attack, net: chances.Chances) -> dict[tuple[int, str], float]:
        """The chances of what `land` does, given those of the net hits."""

    def forecast(self, play: Play, attack: Attack, defence: str) -> Forecast:
        attack, net, met = self._net_hits(play, attack, defence)
        return met._replace(blows=self.blows(play, attack, net))

    def attack_chances(self, play: Play, attack: Attack, defence: str = "") -> dict[Result, float]:
        return {by_net_hits(net): chance for net, chance in enumerate(self._net_hits(play, attack, defence)[1])}

    def _net_hits(self, play: Play, attack: Attack, defence: str) -> tuple[Attack, chances.Chances, Forecast]:
        """The attack as it would be met, the chances of its net hits, and a forecast short of any blows."""
        trial, open_choices = play.fork(), defence_costs(play, attack)
        if defence == "block" or len(open_choices) == 1:
            attack = _blocking_somehow(play, attack)
            open_choices = defence_costs(play, attack)
        helpless = _helpless(play, attack) if len(open_choices) == 1 else ""
        defence = defence or play.standing_answer(attack.target, DEFENCE)
        if defence not in open_choices:
            defence = best_defence(play, attack, open_choices) or "none"
        defence = take_defence(trial, attack, defence)
        net = chances.hits(self.attack_plan(trial, attack).pool, *self.reading(play, with_edge(attack), attack))
        if defence != "none":
            pool = self.defence_plan(trial, attack, defence).pool
            net = chances.less(net, chances.hits(pool, *self.reading(play, with_edge(attack.response))))
            for system in play.having["defence_ends"]:
                system.defence_ends(trial, attack, defence)
        return attack, net, Forecast(1 - net[0], {}, trial.figure(attack.target), defence, helpless)

    @abstractmethod
    def land(self, play: Play, attack: Attack, roll: Roll, net: int) -> None:
        """The attack has `net` hits more than the defence."""

    def attack_rolled(self, play: Play, attack: Attack, roll: Roll) -> None: ...

    def strike(self, play: Play, attack: Attack) -> None:
        play.then(ChooseDefence(attack))

    def attack_plan(self, play: Play, attack: Attack) -> Roll:
        modifiers = play.modifiers(Occasion(attack.who, "attack", attack), attack.mod, attack.mods)
        return replace(
            attack.base or self.attack_base(play, attack),
            modifiers=modifiers + _edge(play, attack.who, with_edge(attack)),
        )

    def defence_plan(self, play: Play, attack: Attack, defence: str) -> Roll:
        who = attack.target
        if defence == "block" and (weapon := attack.blocker(play.figure(who))):
            plan = with_skill(stat_roll(play, who, "defence", "reaction"), weapon)
        else:
            plan = stat_roll(play, who, "defence", *self.dodge_stats(attack))
        modifiers = play.modifiers(Occasion(who, "defence", attack, defence))
        return replace(plan, modifiers=modifiers + added(play, who, attack.response))

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        """Wounds, G11, D2's declared defence and D4's cover."""
        figure, attack = play.figure(occasion.who), occasion.attack
        yield from play.wounds(occasion.who)
        if occasion.purpose == "defence" and DEFENDING in figure.marks:
            yield Modifier(ON_GUARD(), play.stat(figure, "dodge"))
        if occasion.purpose != "attack" or not attack:
            return
        target = play.figure(attack.target)
        if attack.weapon.melee:
            if figure.has(PRONE):
                yield Modifier(CONDITION(PRONE), -2)
            return
        if target.has(PRONE) and gap(play.fight, figure, target) > 2:
            yield Modifier(PRONE_TARGET(), -2)
        if EXPOSED not in target.marks and (level := cover(play.fight, target, figure)):
            yield Modifier(PARTIAL_COVER() if level == 1 else GOOD_COVER(), -2 * level)

    def trial_plan(self, play: Play, trial: Trial, plan: Roll) -> Roll:
        modifiers = play.modifiers(Occasion(trial.who, "test"), trial.mod, trial.mods)
        return replace(plan, modifiers=modifiers + _edge(play, trial.who, with_edge(trial)))

    def throw(self, play: Play, plan: Roll, edge: bool = False) -> Roll:
        return self.roll(play, plan, edge)

    def scores(self, play: Play, plan: Roll, edge: bool = False) -> dict[Score, float]:
        return {Score(hits): chance for hits, chance in enumerate(chances.hits(plan.pool, *self.reading(play, edge)))}

    def judge(self, ability: Ability, score: Score, number: int | None) -> Result:
        net = score.value - (number or 0)
        if ability.save:
            return Result(True, -net, 1) if net < 0 else SAVED
        return by_net_hits(net)

    def test(self, play: Play, trial: Trial) -> tuple[Roll, Verdict]:
        plan = self.trial_plan(play, trial, stat_roll(play, trial.who, "test", *trial.stats))
        roll = self.roll(play, plan, with_edge(trial))
        if trial.goal is None:
            return roll, Verdict()
        margin = (roll.hits or 0) - (HITS_NEEDED[trial.goal] if isinstance(trial.goal, str) else trial.goal)
        if margin >= REWARD_MARGIN:
            return roll, Verdict("success with a reward", reward=True)
        return roll, Verdict("success" if margin >= 0 else "failure")


def with_skill(plan: Roll, weapon: Weapon) -> Roll:
    basis = WITH_WEAPON(stats=plan.basis, weapon=weapon.name, skill=weapon.skill)
    return replace(plan, base=plan.base + weapon.skill, basis=basis)


def _edge(play: Play, who: str, spent: bool) -> tuple[Modifier, ...]:
    """D10."""
    return (Modifier(EDGE_SPENT(), max(1, play.stat(play.figure(who), "edge"))),) if spent else ()


def added(play: Play, who: str, response: Response) -> tuple[Modifier, ...]:
    """G5, D10: what a figure adds to its own defence or resistance."""
    return response.mods + _edge(play, who, with_edge(response)) if response.extras else response.mods


def _helpless(play: Play, attack: Attack) -> Text:
    who = attack.target
    if trait := play.forbidder(play.figure(who), "defend", attack):
        return msg("it has the trait {trait}", trait=trait)
    return play.order.defenceless(play, who) if play.figure(who).active else msg("it is out of the fight")


def _system(play: Play) -> Opposed:
    return cast(Opposed, play.combat)


def defence_costs(play: Play, attack: Attack) -> dict[str, Text]:
    """The choices open to the target, each with its cost."""
    target = play.figure(attack.target)
    if not target.active or play.forbidder(target, "defend", attack):
        return {"none": ""}
    weapon = attack.blocker(target) if attack.weapon.melee else None
    costs = play.order.defences(play, target.id, ("dodge", "block") if weapon else ("dodge",))
    block = play.order.block_cost(play, target.id, weapon) if weapon else None
    found = {**costs, "block": block, "none": ""}
    return {choice: cost for choice in DEFENCE.choices if (cost := found.get(choice)) is not None}


def take_defence(play: Play, attack: Attack, choice: str) -> str:
    """Pay for a choice and take what it earns. Gives the roll that it comes to: dodge, block or none."""
    if choice == "block" and (weapon := attack.blocker(play.figure(attack.target))):
        play.order.pay_block(play, attack.target, weapon)
    elif choice != "none":
        play.order.pay_defence(play, attack.target, choice)
    if choice == "full":
        best = best_defence(play, attack, defence_costs(play, attack)) or "dodge"
        choice = "block" if attack.response.weapon else best
    if choice != "none":
        for system in play.having["defence_begins"]:
            system.defence_begins(play, attack, choice)
    return choice


def _wielding(attack: Attack, weapon: str) -> Attack:
    return replace(attack, response=replace(attack.response, weapon=weapon))


def _blocks(play: Play, attack: Attack) -> dict[str, Attack]:
    """The attack as met with each weapon that could block it."""
    met = {each.name: _wielding(attack, each.name) for each in play.figure(attack.target).weapons if each.melee}
    return {name: each for name, each in met.items() if "block" in defence_costs(play, each)}


def _blocking_somehow(play: Play, attack: Attack) -> Attack:
    """I6: where the first weapon costs too much, turn to one with `points` of its own, or by standing answer to any."""
    if attack.response.weapon or not attack.weapon.melee or "block" in defence_costs(play, attack):
        return attack
    target, wide = play.figure(attack.target), play.standing_answer(attack.target, DEFENCE) == "any"
    priced = {weapon.name for weapon in target.weapons if weapon.keys.get("points")}
    return next((each for name, each in _blocks(play, attack).items() if wide or name in priced), attack)


def foreseen(play: Play, attack: Attack, choice: str) -> tuple[Figure, Roll | None]:
    """The target once it has made this choice, and the roll that it would then make."""
    trial = play.fork(silent=True)
    defence = take_defence(trial, attack, choice)
    if defence == "none":
        return trial.figure(attack.target), None
    plan = _system(play).defence_plan(trial, attack, defence)
    play.planned[defence] = _grounds(trial, attack), plan
    return trial.figure(attack.target), plan


def _grounds(play: Play, attack: Attack) -> object:
    """All that the plan of a defence can depend on."""
    return attack, replace(play.fight, steps=())


def _plan_now(play: Play, attack: Attack, defence: str) -> Roll:
    """The plan that was foreseen, if all has gone as it supposed."""
    if (known := play.planned.get(defence)) and known[0] == _grounds(play, attack):
        return known[1]
    return _system(play).defence_plan(play, attack, defence)


def best_defence(play: Play, attack: Attack, among: Collection[str]) -> str | None:
    """The larger pool after tokens, or None if that is no dice."""
    best, most = None, 0
    for choice in ("dodge", "block"):
        if choice in among and (plan := foreseen(play, attack, choice)[1]) and (pool := plan.pool) > most:
            best, most = choice, pool
    return best


def _why_no_block(play: Play, attack: Attack) -> Message:
    name, target = attack.response.weapon, play.figure(attack.target)
    if not attack.weapon.melee:
        return msg("A shot can't be blocked. Choose another defence.")
    if not any(each.melee and each.name == name for each in target.weapons):
        return msg("The {weapon} is no melee weapon, so it can't block. Choose another weapon or defence.", weapon=name)
    return msg(
        "{who} can't pay for a block with the {weapon}. Choose another weapon or defence.", who=target, weapon=name
    )


def _note(play: Play, attack: Attack, choice: str) -> Text:
    """What a choice rolls, earns and costs."""
    after, plan = foreseen(play, attack, choice)
    earned = after.values.get("tokens", 0) - play.figure(attack.target).values.get("tokens", 0)
    rolled = POOL(count=plan.pool) if plan else TAKE_THE_BLOW()
    tokens = TOKENS_EARNED(count=earned) if earned > 0 else None
    return joined(rolled, tokens, defence_costs(play, attack)[choice], by="·")


class ChooseDefence(AttackStep, frozen=True, tag="defence.choose"):
    def run(self, play: Play) -> None:
        attack = self.attack
        if not still_possible(play, attack):
            tell_lost(play, attack)
            return
        if (weapon := attack.response.weapon) and weapon not in _blocks(play, attack):
            raise Refusal(_why_no_block(play, attack))
        attack = _blocking_somehow(play, attack)
        costs = defence_costs(play, attack)
        choice = play.ask(
            attack.target,
            DEFENCE,
            lambda: self._wording(play, attack),
            tuple(costs),
            lambda policy: ASK if policy == "any" else best_defence(play, attack, costs) or "none",
            attack,
        )
        if weapon and choice not in ("block", "full"):
            raise Refusal(
                "Only a block takes a weapon. Answer `block with {weapon}`, or leave out `with`.", weapon=quoted(weapon)
            )
        if choice == "none" and self.attack.response != Response():
            raise Refusal("With no defence there is no roll to add to. Leave out `edge` and `mod`.")
        attack = attack if choice == "block" else self.attack
        turns.spend_extras(play, attack.target, attack.response.extras)
        play.then(RollAttack(attack, take_defence(play, attack, choice)))

    def _wording(self, play: Play, attack: Attack) -> tuple[Text, dict[str, Text]]:
        notes = {choice: _note(play, attack, choice) for choice in defence_costs(play, attack)}
        usual = attack.blocker(play.figure(attack.target))
        for name, met in _blocks(play, attack).items():
            if usual and name != usual.name:
                notes[BLOCK_WITH + name] = _note(play, met, "block")
        return ATTACKED(who=play.named(attack.who), target=play.named(attack.target), weapon=attack.weapon.name), notes


class RollAttack(AttackStep, frozen=True, tag="attack.roll"):
    defence: str

    def run(self, play: Play) -> None:
        system, attack = _system(play), self.attack
        roll = play.show(system.roll(play, system.attack_plan(play, attack), with_edge(attack), attack))
        play.then(RollDefence(attack, self.defence, roll))
        system.attack_rolled(play, attack, roll)


class RollDefence(AttackStep, frozen=True, tag="defence.roll"):
    defence: str
    against: Roll

    def run(self, play: Play) -> None:
        system, attack, net = _system(play), self.attack, self.against.hits or 0
        if self.defence != "none":
            roll = system.roll(play, _plan_now(play, attack, self.defence), with_edge(attack.response))
            play.show(roll, self.defence, **({"weapon": name} if (name := attack.response.weapon) else {}))
            net -= roll.hits or 0
            for each in play.having["defence_ends"]:
                each.defence_ends(play, attack, self.defence)
        if conclude(play, attack, by_net_hits(net)):
            system.land(play, attack, self.against, net)
        elif net <= 0:
            if net == 0 and self.against.hits:
                play.tell("tie.defender", attack.who, target=attack.target)
            play.tell("miss", attack.who, target=attack.target)
