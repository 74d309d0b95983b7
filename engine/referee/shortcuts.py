"""How the odds run a step: as the fight does, unless its results can be had at once from an exact distribution."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple, cast

from msgspec.structs import replace

from engine.combat.hits import Brace, Resist
from engine.combat.opposed import ChooseDefence, Opposed
from engine.combat.power.attacks import PowerRoll
from engine.dice import chances
from engine.formulas import Effect, distribution, effects, holds, names, parse_effects, rolls
from engine.kernel.steps import Step
from engine.model.abilities import Ability
from engine.model.actions import Attack, Forecast, Usage
from engine.model.contests import Result
from engine.model.events import Roll
from engine.model.state import Pending
from engine.referee.branching import Branching
from engine.referee.fates import DEAD
from engine.rules.abilities import contests
from engine.rules.abilities.outcomes import Settle, conclude
from engine.rules.commands.attack import Launch, still_possible
from engine.rules.effects.forced import ChooseCell
from engine.rules.effects.running import Perform
from engine.rules.effects.scope import Scope
from engine.rules.effects.uses import Uses
from engine.rules.effects.verbs import VERBS, Landing
from engine.rules.harm import Land

_DICE_KEY = re.compile(r"\d+ (again )?\d+ ")
_rolls = lru_cache(1024)(rolls)


class _Foreseen(Scope):
    play: Branching

    def falls_short(self, plan: Roll, needs: int) -> bool:
        def results() -> Iterable[tuple[bool, float]]:
            scores = self.play.combat.scores(self.play, plan).items()
            return [(short, sum(p for score, p in scores if (score.value < needs) == short)) for short in (False, True)]

        return self.play.pick(results)


def _word(ability: Ability, result: Result) -> str:
    if not result.hit:
        return "saved" if ability.save else "miss"
    return f"tier {result.tier}" if ability.tiers and result.tier else "hit"


@lru_cache(1024)
def counting(text: str) -> frozenset[int]:
    """The places of the effects that name `hits`."""
    listed = () if text.strip() == "half" else parse_effects(text)
    return frozenset(place for place, effect in enumerate(listed) if "hits" in names(effect))


def _telling(ability: Ability, results: Mapping[Result, float]) -> Iterable[tuple[Result, float]]:
    """Results that differ in nothing that the ability reads are one."""
    counted = any(map(counting, (ability.hit, ability.miss, ability.after, *(ability.tiers or ()))))
    found: dict[Result, float] = defaultdict(float)
    for result, chance in results.items():
        hits = result.hits if counted else min(1, result.hits)
        found[Result(result.hit, hits, result.tier if ability.tiers else 0)] += chance
    return found.items()


def _lightened(step: Pending) -> Pending:
    """Without the numbers that it will never read, which would keep ways apart."""
    if isinstance(step, Land | Brace) and (blow := step.blow) and blow.cause and blow.cause.numbers:
        return replace(step, blow=replace(blow, cause=replace(blow.cause, numbers={})))
    if isinstance(step, Perform) and step.place not in counting(step.text):
        return replace(step, cause=replace(step.cause, numbers={**step.cause.numbers, "hits": 0}))
    return step


def _forget_dice(play: Branching) -> None:
    """F4 keeps a term's result for the other targets, under its place in the text."""
    uses = play.part(Uses)
    if uses.kept:
        play.put_part(replace(uses, kept={key: n for key, n in uses.kept.items() if not _DICE_KEY.match(key)}))


def _defend(play: Branching, attack: Attack) -> None:
    """Two pools come to their net hits."""
    combat = cast(Opposed, play.combat)

    def results() -> Iterable[tuple[tuple[Forecast, Result], float]]:
        met = combat.forecast(play.fork(), attack, "")
        found = combat.attack_chances(play.fork(), attack)
        listed = _telling(attack.usage.ability, found) if attack.usage else found.items()
        return [((met, result), chance) for result, chance in listed]

    met, result = play.pick(results)
    play.defences.setdefault(attack.target, (met.defence, met.helpless))
    play.put(met.target)
    if conclude(play, attack, result):
        combat.land(play, attack, Roll(attack.who, "attack"), result.hits)


def _contest(play: Branching, usage: Usage, target: str, plan: Roll, against: Roll | int | None) -> None:
    ability, edge = usage.ability, "edge" in usage.extras

    def results() -> Iterable[tuple[Result, float]]:
        if isinstance(against, Roll) and play.combat.versus == "dice":
            play.charge(len(play.combat.scores(play, plan, edge)) * len(play.combat.scores(play, against)))
        return _telling(ability, play.combat.contest_chances(play, ability, plan, against, edge))

    play.then(Settle(usage, target, play.pick(results)))


def _named(effect: Effect | None) -> str:
    match effect:
        case effects.Summon(name) | effects.Zone(name) | effects.Gm(name):
            return name
    return ""


def _announce(play: Branching, step: Perform, effect: Effect) -> None:
    """What happens once a use is noted. Only a zone is also made."""
    if effect.test and not holds(effect.test, _Foreseen(play, step.cause, step.on)):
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

    def amounts() -> Iterable[tuple[int, float]]:
        pool = partial(chances.hits, needs=needs, explode=bool(again))
        return distribution(effect.amount, scope.name, pool, charge=play.charge).items()

    _land(play, step, replace(effect, amount=play.pick(amounts)))


class Shortcuts(NamedTuple):
    use: int
    """The number of the ability's use, if it is one."""
    sharing: bool
    """Whether it matters that its targets have the same dice. If not, each may as well have its own."""

    def run(self, play: Branching, step: Step) -> None:
        match step:
            case Perform():
                self._perform(play, step)
                if not self.sharing:
                    _forget_dice(play)
                if steps := play.fight.steps:
                    play.update(steps=(_lightened(steps[0]), *steps[1:]))
            case Settle(usage, target, result):
                if usage.cause.use == self.use:
                    play.settle(target, _word(usage.ability, result))
                step.run(play)
                play.update(steps=tuple(map(_lightened, play.fight.steps)))
            case contests.Arm(attack) | Launch(attack) if play.figure(attack.target).status == "dead":
                play.settle(attack.target, DEAD)
            case ChooseDefence(attack) if still_possible(play, attack):
                _defend(play, attack)
            case contests.Withstand(usage, target):
                plan, needs = contests.save_plan(play, usage.ability, step.cause)
                _contest(play, usage, target, plan, needs)
            case contests.Cast(usage, (first, *_) as targets) if usage.cause.use == self.use and not self.sharing:
                plan = contests.roll_plan(play, usage, first)
                against = contests.versus_plan(play, usage.ability, replace(usage.cause, target=targets[-1]))
                _contest(play, usage, targets[-1], plan, against)
            case Brace(attack, damage, extra, blow):
                Resist(attack, damage, extra, blow).run(play)
            case PowerRoll(attack) if attack.usage and not self.sharing:
                conclude(play, attack, play.pick(lambda: play.combat.attack_chances(play, attack).items()))
            case ChooseCell(_, moved, cells, _, willing):
                play.note(moved, **{"step" if willing else "slide": cells})
            case _:
                step.run(play)

    def _perform(self, play: Branching, step: Perform) -> None:
        effect, critical = step.effect, step.cause.attack and step.cause.attack.critical
        scope = _Foreseen(play, step.cause, step.on)
        if step.wasted(play):
            return
        if effect and _named(effect):
            _announce(play, step, effect)
        elif not effect or step.settled or step.cause.chain or (critical and isinstance(effect, effects.Damage)):
            step.run(play)
        elif effect.test and not holds(effect.test, scope):
            return
        elif isinstance(effect, effects.Measured) and not self.sharing and _rolls(effect.amount):
            _measure(play, step, effect)
        else:
            _land(play, step, effect)
