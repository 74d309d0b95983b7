"""What one use of an ability is worth, once it is known where it is used from and whom it takes in."""

from collections import defaultdict

from msgspec.structs import replace

from engine.autopilot import foresight
from engine.autopilot.appraisal import Appraisal
from engine.autopilot.worth import FRIEND, Tally, does
from engine.base.refusal import Refusal
from engine.formulas import effects
from engine.grid.cells import Cell
from engine.kernel.play import Play
from engine.model import resources
from engine.model.abilities import Ability
from engine.model.actions import Attack, Cause, Usage
from engine.model.contests import SURE, Result
from engine.referee.odds import odds
from engine.referee.outlook import foresee
from engine.rules.abilities import contests, supply
from engine.rules.abilities.outcomes import halved, hits_of, texts, with_hits
from engine.rules.commands.use import Use

RISK = 0.03
"""The greatest chance of knocking itself out that it takes, while it is patient."""
LAST_LOOK = 300
"""The steps that exact odds may take."""
THRIFT = 0.25
"""What takes the last of a supply must be so much better than what takes none."""


def on_target(appraisal: Appraisal, play: Play, usage: Usage, target: str) -> tuple[Tally, dict[Result, float]]:
    """With the chances of the contest."""
    ability, tally = usage.ability, Tally()
    chances = {result: chance for result, chance in foresight.results(play, usage, target).items() if chance > 1e-3}
    attack = contests.attack_of(usage, target) if ability.attacks else usage.cause.attack
    cause = replace(usage.cause, target=target, attack=attack)
    for result, chance in chances.items():
        (tier, rest), half = texts(ability, result), halved(ability, result)
        met = with_hits(cause, hits_of(play, ability, result))
        tally.add(appraisal.of(play, (tier, "" if half else rest), met, target), chance)
        if half:
            tally.add(appraisal.of(play, (rest,), met, target, half=True), chance)
    return tally, chances


def _dearness(play: Play, ability: Ability, cause: Cause) -> float:
    """The greatest share that it takes of anything that runs out."""
    user = play.figure(cause.user)
    shares = [0.5 * bool(ability.recharge), 1 / (supply.uses_left(user, ability) or 1) * bool(ability.uses)]
    for name, formula in ability.spend.items():
        shares.append((supply.steady(play, formula, cause) or 0) / (resources.held(play.fight, user, name) or 1))
    return min(1, max(shares))


def of_use(appraisal: Appraisal, play: Play, usage: Usage, targets: tuple[str, ...]) -> Tally | None:
    """None if it might well knock the user out."""
    ability, tally, first = usage.ability, Tally(), next(iter(targets), "")
    cause, outcomes = replace(usage.cause, target=first), {SURE: 1.0}
    for target in reversed(targets):
        part, outcomes = on_target(appraisal, play, usage, target)
        tally.add(part)
    user, makes = play.figure(cause.user), defaultdict[str, float](float)
    for result, chance in outcomes.items():
        for text in texts(ability, result if result.hit or not cause.aim else SURE):
            makes[text] += chance * (bool(cause.aim) or not halved(ability, result))
    for text, chance in makes.items():
        tally.add(appraisal.once(play, text, with_hits(cause, 1), play.figure(first) if first else user), chance)
    if (gain := tally.worth) > 0:
        tally.parts[tally.chief] -= gain * THRIFT * _dearness(play, ability, cause)
    if ability.after:
        tally.add(appraisal.once(play, ability.after, with_hits(cause, 1), user))
        for result, chance in outcomes.items() if "hits" in ability.after.lower() else [(SURE, 1.0)]:
            after = appraisal.of(play, (ability.after,), with_hits(cause, result.hits), user.id)
            tally.parts["supply"] += min(0, after.parts.pop("harm")) * chance  # a price, which hides no gain
            tally.add(after, chance)
    return None if user.active and _too_great(appraisal, tally.risk) else tally


def _too_great(appraisal: Appraisal, risk: float) -> bool:
    return risk > RISK + (1 - appraisal.patience)


def backfires(appraisal: Appraisal, use: Use, cell: Cell) -> bool:
    """A last look, by the exact odds. They follow all that it sets off, and take too long for every candidate."""
    play = appraisal.play.fork()
    play.change(use.who, at=cell)
    try:
        found = foresee(play, use, LAST_LOOK)
    except Refusal:
        return True
    return bool(found and found.user and _too_great(appraisal, found.user.drop))


def at_a_glance(appraisal: Appraisal, play: Play, usage: Usage, target: str, affected: bool) -> float:
    """What it would add to take this figure in, wherever it stands."""
    ability, figure = usage.ability, play.figure(target)
    usage = replace(usage, cause=replace(usage.cause, aim=figure.at if ability.area else None))
    worth = on_target(appraisal, play, usage, target)[0].worth if affected else 0
    if does(ability, effects.Zone, effects.Light):
        cause = with_hits(replace(usage.cause, target=target, area=None), 1)
        worth += sum(appraisal.once(play, text, cause, figure).worth for text in texts(ability, SURE))
    return worth


def of_weapon(appraisal: Appraisal, play: Play, attack: Attack) -> float:
    """A9: how much the effects that follow a weapon's damage cost its target's side."""
    found, cause = odds(play, attack), Cause(attack.who, attack.target, attack.weapon.name, numbers={"hits": 1})
    tally = appraisal.of(play, (attack.weapon.hit,), cause, attack.target)
    opposed = play.figure(attack.who).opposes(play.figure(attack.target))
    return tally.worth * (found.hit if found else 1) * (1 if opposed else -1 / FRIEND)
