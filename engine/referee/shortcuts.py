"""How the odds run a step: as the fight does, unless its results can be had at once from an exact distribution."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from msgspec.structs import replace

from engine.combat.opposed import ChooseDefence, Opposed
from engine.combat.power.attacks import PowerRoll
from engine.dice import chances
from engine.formulas import Effect, distribution, effects, holds, rolls
from engine.kernel.steps import Step
from engine.model.abilities import Ability
from engine.model.actions import Attack, Forecast
from engine.model.contests import Result
from engine.model.events import Roll
from engine.referee.branching import Branching
from engine.rules.abilities import contests
from engine.rules.abilities.outcomes import Settle, conclude
from engine.rules.commands.attack import still_possible
from engine.rules.effects.forced import ChooseCell
from engine.rules.effects.running import Perform
from engine.rules.effects.scope import Scope
from engine.rules.effects.verbs import VERBS, Landing


def _word(ability: Ability, result: Result) -> str:
    if not result.hit:
        return "saved" if ability.save else "miss"
    return f"tier {result.tier}" if ability.tiers and result.tier else "hit"


def _defend(play: Branching, attack: Attack) -> None:
    """Two pools come to their net hits."""
    combat = cast(Opposed, play.combat)

    def results() -> Iterable[tuple[tuple[Forecast, Result], float]]:
        met = combat.forecast(play.fork(), attack, "")
        return [((met, result), chance) for result, chance in combat.attack_chances(play.fork(), attack).items()]

    met, result = play.pick(results)
    play.defences.setdefault(attack.target, (met.defence, met.helpless))
    play.put(met.target)
    if conclude(play, attack, result):
        combat.land(play, attack, Roll(attack.who, "attack"), result.hits)


def _named(effect: Effect | None) -> str:
    match effect:
        case effects.Summon(name) | effects.Zone(name) | effects.Gm(name):
            return name
    return ""


def _announce(play: Branching, step: Perform, effect: Effect) -> None:
    """What happens once a use is noted. Only a zone is also made."""
    if effect.test and not holds(effect.test, Scope(play, step.cause, step.on)):
        return
    if (note := (effect.verb, _named(effect))) not in play.notes:
        play.notes += (note,)
        if isinstance(effect, effects.Zone):
            _land(play, step, effect)


def _land(play: Branching, step: Perform, effect: Effect) -> None:
    on = step.on or step.cause.user
    VERBS[type(effect)](play, effect, Landing(step.cause, on, Scope(play, step.cause, on), step.half))


def _measure(play: Branching, step: Perform, effect: effects.Measured) -> None:
    """All the dice of an amount at once."""
    scope, (needs, again) = Scope(play, step.cause, step.on), play.combat.plain_pool
    amount = play.pick(
        lambda: distribution(effect.amount, scope.name, lambda dice: chances.hits(dice, needs, bool(again))).items()
    )
    _land(play, step, replace(effect, amount=amount))


class Shortcuts(NamedTuple):
    use: int
    """The number of the ability's use, if it is one."""
    sharing: bool
    """Whether it matters that its targets have the same dice. If not, each may as well have its own."""

    def __call__(self, play: Branching, step: Step) -> None:
        match step:
            case Perform():
                self._perform(play, step)
            case Settle(usage, target, result):
                if usage.cause.use == self.use:
                    play.settle(target, _word(usage.ability, result))
                step.run(play)
            case ChooseDefence(attack) if still_possible(play, attack):
                _defend(play, attack)
            case contests.Withstand(usage, target):
                plan, needs = contests.save_plan(play, usage.ability, step.cause)
                result = play.pick(lambda: play.combat.contest_chances(play, usage.ability, plan, needs).items())
                play.then(Settle(usage, target, result))
            case contests.Cast(usage, (first, *_) as targets) if usage.cause.use == self.use and not self.sharing:
                ability, plan, edge = usage.ability, contests.roll_plan(play, usage, first), "edge" in usage.extras
                against = contests.versus_plan(play, ability, replace(usage.cause, target=targets[-1]))
                result = play.pick(lambda: play.combat.contest_chances(play, ability, plan, against, edge).items())
                play.then(Settle(usage, targets[-1], result))
            case PowerRoll(attack) if attack.usage and not self.sharing:
                conclude(play, attack, play.pick(lambda: play.combat.attack_chances(play, attack).items()))
            case ChooseCell(_, moved, cells, _, willing):
                play.note(moved, **{"step" if willing else "slide": cells})
            case _:
                step.run(play)

    def _perform(self, play: Branching, step: Perform) -> None:
        effect, attack = step.effect, step.cause.attack
        plain = not (self.sharing or step.settled or step.cause.chain or (attack and attack.critical))
        if effect and _named(effect):
            _announce(play, step, effect)
        elif plain and isinstance(effect, effects.Measured) and not effect.test and rolls(effect.amount):
            _measure(play, step, effect)
        else:
            step.run(play)
