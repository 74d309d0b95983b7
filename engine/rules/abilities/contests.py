"""A5, A6: carrying out an ability that is paid for, up to its outcome for each target."""

from msgspec.structs import replace

from engine.base.messages import Text
from engine.grid.cells import Cell, cell_name
from engine.grid.shapes import strayed
from engine.kernel import mods
from engine.kernel.moments import Outcome
from engine.kernel.play import Play
from engine.kernel.rolls import PART, roll_total
from engine.kernel.steps import Step
from engine.model import areas
from engine.model.abilities import Ability, Area, Formula
from engine.model.actions import Attack, Cause, Trial, Usage
from engine.model.contests import BEST_TIER, SURE, Result, Score
from engine.model.events import Roll
from engine.model.figure import Weapon
from engine.model.space import gap
from engine.rules import turns, walking
from engine.rules.abilities import aiming, supply
from engine.rules.abilities.outcomes import Finish, Settle, TargetStep, UsageStep
from engine.rules.commands.attack import AttackStep, Launch
from engine.rules.effects import scope
from engine.rules.effects.running import DEAD_ALREADY
from engine.rules.effects.verbs import skip


def attack_of(usage: Usage, target: str) -> Attack:
    """A5: the ability as a weapon that is melee at range 1, and has no damage of its own."""
    ability = usage.ability
    weapon = Weapon(ability.name, skill=0, damage=0)
    if ability.range != 1:
        weapon = replace(weapon, kind="ranged", range=() if ability.area else (ability.range or 1,))
    return Attack(
        usage.cause.user,
        target,
        weapon,
        usage.extras,
        mods.total(usage.mods),
        splash=bool(ability.area),
        mods=usage.mods,
        anyway=usage.anyway,
        usage=usage,
        chain=usage.cause.chain,
    )


def _bare(play: Play, who: str, purpose: str, formula: Formula, cause: Cause, name: str) -> Roll:
    """The plan for a roll of a formula, before any modifier."""
    base = scope.value(play, formula, cause, who)
    basis: Text = PART(name=formula if isinstance(formula, str) else name, value=base)
    return Roll(who, purpose, base, basis)


def _own(cause: Cause) -> Cause:
    """For a formula in the target's own names, where `target` is then the user. It shares no dice."""
    return replace(cause, user=cause.target, target=cause.user, use=0)


def _within_reach(play: Play, attack: Attack) -> Attack:
    """A5."""
    reach = attack.usage.ability.reach if attack.usage else 0
    if not reach or gap(play.fight, play.figure(attack.who), play.figure(attack.target)) > reach:
        return attack
    return replace(attack, weapon=replace(attack.weapon, kind="melee", range=(), reach=reach))


def armed(play: Play, attack: Attack) -> Attack:
    """An ability's attack, with its `roll` worked out against this target."""
    attack = _within_reach(play, attack)
    assert attack.usage
    ability, cause = attack.usage.ability, replace(attack.usage.cause, target=attack.target, attack=attack)
    return replace(attack, base=_bare(play, attack.who, "attack", ability.roll or 0, cause, ability.name))


def roll_plan(play: Play, usage: Usage, target: str = "") -> Roll:
    """A5: the one roll of an ability that is no attack."""
    who, ability = usage.cause.user, usage.ability
    plan = _bare(play, who, "ability", ability.roll or 0, replace(usage.cause, target=target), ability.name)
    return play.combat.trial_plan(play, Trial(who, (), None, usage.extras, mods.total(usage.mods), usage.mods), plan)


def versus_plan(play: Play, ability: Ability, cause: Cause) -> Roll | None:
    """A5: its `base` is the target's `versus`. None if there is none that counts."""
    if ability.versus == "none" or play.combat.versus == "nothing":
        return None
    return _bare(play, cause.target, "resist", ability.versus, _own(cause), ability.name)


def save_plan(play: Play, ability: Ability, cause: Cause) -> tuple[Roll, int]:
    """A6: the target's roll, and what it needs, which is in the user's names."""
    assert ability.save
    needs = scope.value(play, ability.save.needs, cause, cause.target)
    plan = _bare(play, cause.target, "save", ability.save.roll, _own(cause), ability.name)
    return play.combat.trial_plan(play, Trial(cause.target, ()), plan), needs


def carry_out(
    play: Play,
    who: str,
    ability: Ability,
    targets: tuple[str, ...],
    *,
    aim: Cell | None = None,
    numbers: dict[str, int] | None = None,
    attack: Attack | None = None,
    chain: tuple[tuple[str, str], ...] = (),
) -> None:
    """Use an ability whose `cost` is paid, as a reaction is: take what A3 asks, and queue all the rest.

    `numbers`, `attack` and `chain` are those of the moment that it answers. Its dial stands at the default.
    """
    numbers = supply.dialled(play, who, ability) | (numbers or {})
    if area := ability.area:
        user = play.figure(who)
        aim = user.at if area.shape == "around" or not (aim or targets) else aim or play.figure(targets[0]).at
        targets = aiming.within(ability, user, areas.Spread(play.fight, user, area, aim))
    cause = Cause(who, "", ability.name, scope.new_use(play), numbers, aim, area, attack, chain)
    commit(play, Usage(ability, cause), targets)


def commit(play: Play, usage: Usage, targets: tuple[str, ...], *between: Step) -> None:
    """Take all that it uses up. It begins after any steps that come `between`."""
    who, first = usage.cause.user, targets[0] if targets else ""
    if usage.ability.attacks:
        for system in play.systems:
            system.attack_declared(play, attack_of(usage, first or who))
    turns.spend_extras(play, who, usage.extras)
    play.then(*between, Begin(usage, targets))
    supply.take(play, usage.ability, replace(usage.cause, target=first))


class Begin(UsageStep, frozen=True, tag="use.begin"):
    targets: tuple[str, ...]
    landed: bool = False
    """A12: whether it has scattered already."""

    def run(self, play: Play) -> None:
        """C12: things may have changed since it was declared."""
        usage, ability, user = self.usage, self.usage.ability, play.figure(self.usage.cause.user)
        targets = [who for who in self.targets if who in play.fight.figures and self._reaches(play, who)]
        able = ability.when == "down" or (user.active and (ability.when or not play.forbidder(user, "use")))
        if not able or (self.targets and not targets and usage.cause.aim is None):
            play.tell("lost", user.id)
            return
        if ability.scatter and not self.landed:
            play.then(Throw(usage))
            return
        for caught in map(play.figure, targets):
            if caught.hidden and (caught.side != user.side or ability.attacks) and caught is not user:
                walking.reveal(play, caught.id)
        steps: list[Step]
        if ability.attacks:
            steps = [Arm(attack_of(usage, target)) for target in targets]
        elif ability.roll is not None:
            steps = [Cast(usage, tuple(targets))]
        else:
            steps = [Withstand(usage, who) if ability.save else Settle(usage, who, SURE) for who in targets]
        play.then(*steps, Finish(usage, targets[0] if targets else ""))

    def _reaches(self, play: Play, who: str) -> bool:
        usage, target = self.usage, play.figure(who)
        if usage.ability.area:
            return target.status != "dead"
        return not aiming.obstacle(play.fight, usage.ability, play.figure(usage.cause.user), target, usage.anyway)


class Throw(UsageStep, frozen=True, tag="use.throw"):
    """A12: the roll that lessens a scatter. It has the use's Edge and `mod`, unless the ability's own roll does."""

    def run(self, play: Play) -> None:
        usage, ability, hits = self.usage, self.usage.ability, 0
        if ability.scatter and ability.scatter.roll is not None:
            bare = Ability(ability.name, roll=ability.scatter.roll, versus="none")
            throw = replace(usage, ability=bare) if ability.roll is None else Usage(bare, usage.cause)
            roll = play.combat.throw(play, roll_plan(play, throw), "edge" in throw.extras)
            hits = play.combat.judge(bare, Score.of(play.show(roll, name=ability.name)), None).hits
        play.then(Stray(usage, hits))


class Stray(UsageStep, frozen=True, tag="use.stray"):
    hits: int

    def run(self, play: Play) -> None:
        cause, scatter = self.usage.cause, self.usage.ability.scatter
        cause = replace(cause, numbers={**cause.numbers, "hits": self.hits}, use=0)
        play.then(ComeDown(self.usage, scope.value(play, scatter.cells, cause) if scatter else 0))


class ComeDown(UsageStep, frozen=True, tag="use.come_down"):
    cells: int

    def run(self, play: Play) -> None:
        usage, ability, user = self.usage, self.usage.ability, play.figure(self.usage.cause.user)
        aimed = at = usage.cause.aim or user.at
        if self.cells > 0:
            roll = roll_total(play, Roll(user.id, "ability", formula="1d8"))
            at = strayed(play.fight.board, aimed, play.show(roll, "scatter").total or 1, self.cells)
        play.tell("use.on_target" if at == aimed else "use.scattered", user.id, name=ability.name, at=cell_name(at))
        spread = areas.Spread(play.fight, user, ability.area or Area(), at)
        landed = replace(usage, cause=replace(usage.cause, aim=at))
        play.then(Begin(landed, aiming.within(ability, user, spread), landed=True))


class Arm(AttackStep, frozen=True, tag="use.arm"):
    def run(self, play: Play) -> None:
        """An earlier target's wounds may have killed this one (Q2)."""
        if (target := play.figure(self.attack.target)).status == "dead":
            skip(play, target.id, DEAD_ALREADY(who=target))
        else:
            play.then(Launch(armed(play, self.attack)))


class Cast(UsageStep, frozen=True, tag="use.roll"):
    targets: tuple[str, ...]

    def run(self, play: Play) -> None:
        usage = self.usage
        first = next((who for who in self.targets if who in play.fight.figures), "")
        roll = play.combat.throw(play, roll_plan(play, usage, first), "edge" in usage.extras)
        play.show(roll, name=usage.ability.name)
        play.then(*(Oppose(usage, target, *Score.of(roll)) for target in self.targets))


class Oppose(TargetStep, frozen=True, tag="use.oppose"):
    value: int
    tier: int

    def run(self, play: Play) -> None:
        ability, number = self.usage.ability, None
        if plan := versus_plan(play, ability, self.cause):
            rolled = play.combat.versus == "dice"
            number = Score.of(play.show(play.combat.throw(play, plan))).value if rolled else plan.base
        _settle(play, self, play.combat.judge(ability, Score(self.value, self.tier), number))


def _settle(play: Play, step: TargetStep, result: Result) -> None:
    if not result.hit:
        play.tell("use.withstood", step.target)
    play.then(Settle(step.usage, step.target, result))


class Withstand(TargetStep, frozen=True, tag="use.save"):
    def run(self, play: Play) -> None:
        plan, needs = save_plan(play, self.usage.ability, self.cause)
        score = Score.of(play.show(play.combat.throw(play, plan), "withstand"))
        play.then(JudgeSave(self.usage, self.target, *score, needs))


class JudgeSave(TargetStep, frozen=True, tag="use.saved"):
    value: int
    tier: int
    needs: int

    def run(self, play: Play) -> None:
        """H5: a save that is rescued is as good as any."""
        ability, score = self.usage.ability, Score(self.value, self.tier)
        if self.value < self.needs and play.moment(Outcome(self.target, "failed save", ability.name)).overturned:
            score = Score(self.needs, BEST_TIER)
        _settle(play, self, play.combat.judge(ability, score, self.needs))
