"""The chances that the autopilot's values rest on."""

from functools import lru_cache
from math import prod

from msgspec.structs import replace

from engine.common.traits.bonuses import Steady
from engine.dice import chances
from engine.dice.chances import Spread, TooMany
from engine.formulas import distribution, evaluate, holds, trees
from engine.formulas.effects import Damage
from engine.formulas.values import COMPARE
from engine.kernel.play import Play, Rehearsed
from engine.model.actions import Cause, Trial, Usage
from engine.model.contests import MISS, SURE, Result
from engine.model.events import Roll
from engine.rules.abilities import contests
from engine.rules.effects import blows


def results(play: Play, usage: Usage, target: str) -> dict[Result, float]:
    ability, cause, combat = usage.ability, replace(usage.cause, target=target), play.combat
    try:
        if ability.attacks:
            return combat.attack_chances(play, contests.armed(play, contests.attack_of(usage, target)))
        if ability.roll is not None:
            plan = contests.roll_plan(play, usage, target)
            return combat.contest_chances(play, ability, plan, contests.versus_plan(play, ability, cause))
        if ability.save:
            return combat.contest_chances(play, ability, *contests.save_plan(play, ability, cause))
    except (Rehearsed, TooMany):
        return {SURE: 0.5, MISS: 0.5}
    return {SURE: 1.0}


@lru_cache(256)
def _names(formula: trees.Formula) -> tuple[tuple[str, bool], ...]:
    return tuple({(node.name, node.of_target): None for node in trees.walk(formula) if isinstance(node, trees.Name)})


@lru_cache(64)
def _amounts(formula: trees.Formula, values: tuple[int, ...], needs: int, explode: bool) -> Spread | None:
    """Target after target asks the same. The `values` are those of its `_names`."""
    known = dict(zip(_names(formula), values, strict=True))
    try:
        return distribution(formula, lambda *name: known[name], lambda count: chances.hits(count, needs, explode))
    except TooMany:
        return None


def amounts(play: Play, formula: trees.Formula, cause: Cause) -> Spread:
    scope, (needs, again) = Steady(play, cause), play.combat.plain_pool
    values = tuple([scope.name(*name) for name in _names(formula)])
    return _amounts(formula, values, needs, bool(again)) or {evaluate(formula, scope): 1.0}


def likelihood(play: Play, test: trees.Test, cause: Cause, on: str) -> float:
    """With no attack in hand, the next is as likely to be melee as ranged."""
    match test:
        case trees.Comparison(sign, left, right):
            lefts, rights = amounts(play, left, cause).items(), amounts(play, right, cause).items()
            return sum(p * q for a, p in lefts for b, q in rights if COMPARE[sign](a, b))
        case trees.Joined(word, parts):
            each = [likelihood(play, part, cause, on) for part in parts]
            return prod(each) if word == "and" else 1 - prod(1 - chance for chance in each)
        case trees.Not(denied):
            return 1 - likelihood(play, denied, cause, on)
        case trees.Fails(roll, needs) if play.combat.versus:
            base = evaluate(roll, Steady(play, replace(cause, user=on, target=cause.user)))
            plan, least = (
                play.combat.trial_plan(play, Trial(on, ()), Roll(on, "save", base)),
                evaluate(needs, Steady(play, cause)),
            )
            try:
                return sum(chance for score, chance in play.combat.scores(play, plan).items() if score.value < least)
            except TooMany:
                return float(base < least)
        case trees.Attack() if not cause.attack:
            return 0.5
    return float(holds(test, Steady(play, cause)))


def blow(play: Play, effect: Damage, cause: Cause, on: str, half: bool) -> Spread:
    """What is left of the damage when it lands."""
    ap = evaluate(effect.ap, Steady(play, cause)) if effect.resisted else 0
    return blows.foreseen(play, effect, cause, on, half, amounts(play, effect.amount, cause), ap)
