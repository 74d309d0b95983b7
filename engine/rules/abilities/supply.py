"""A1, A3: an ability's dial, and what it uses up."""

from typing import NamedTuple

from engine.base.messages import Message, Phrase, msg
from engine.base.refusal import Refusal
from engine.kernel.play import Play, Rehearsed
from engine.kernel.rolls import roll_total
from engine.kernel.steps import FigureStep
from engine.model import resources
from engine.model.abilities import Ability, Formula
from engine.model.actions import Cause
from engine.model.events import Roll
from engine.model.figure import Figure
from engine.rules.effects import scope

AMOUNT = Phrase("use.amount", "{name} ×{amount}")


class Bounds(NamedTuple):
    name: str
    least: int
    most: int
    default: int


def steady(play: Play, formula: Formula, cause: Cause) -> int | None:
    """A formula's value, or None if it takes dice."""
    try:
        return scope.value(play.fork(), formula, cause, cause.user)
    except Rehearsed:
        return None


def bounds(play: Play, who: str, ability: Ability) -> Bounds | None:
    """A dial with no default, or one outside its bounds, stands at the nearest."""
    if not (dial := ability.dial):
        return None
    formulas = dial.least, dial.to, dial.least if dial.default is None else dial.default
    least, most, default = (steady(play, each, Cause(who, source=ability.name)) for each in formulas)
    if least is None or most is None or default is None:
        raise Refusal("The dial of {name} can't depend on dice. Take them out of the file.", name=ability.name)
    return Bounds(dial.name, least, most, max(least, min(most, default)))


def dialled(play: Play, who: str, ability: Ability, setting: int | None = None) -> dict[str, int]:
    """The dial under its name, for a `Cause`. May refuse."""
    if not (dial := bounds(play, who, ability)):
        if setting is not None:
            raise Refusal("{name} has no dial. Leave out the number.", name=ability.name)
        return {}
    setting = dial.default if setting is None else setting
    if dial.most < dial.least:
        raise Refusal(
            "{name} needs a {dial} of {least}, and {who} can reach only {most}.",
            name=ability.name,
            dial=dial.name,
            least=dial.least,
            who=play.named(who),
            most=dial.most,
        )
    if not dial.least <= setting <= dial.most:
        raise Refusal("Choose a {dial} from {least} to {most}.", dial=dial.name, least=dial.least, most=dial.most)
    return {dial.name: setting}


def uses_left(figure: Figure, ability: Ability) -> int | None:
    """None if there is no limit."""
    return None if ability.uses is None else max(0, ability.uses - figure.used.get(ability.name, 0))


def _gone(ability: Ability) -> str:
    """Its key in `Figure.used` while it waits for its d6."""
    return f"recharging: {ability.name}"


def recharging(figure: Figure, ability: Ability) -> bool:
    return _gone(ability) in figure.used


def shortfall(play: Play, ability: Ability, cause: Cause) -> Message | None:
    """Why the user can't afford it now, or None if it can. An amount that takes dice needs at least 1."""
    user, name = play.figure(cause.user), ability.name
    if uses_left(user, ability) == 0:
        return msg("{who} has no uses of {name} left in this fight.", who=user, name=name)
    if recharging(user, ability):
        return msg("{name} must recharge first, on a d6 of {needs} or more.", name=name, needs=ability.recharge or 0)
    for resource, formula in ability.spend.items():
        amount, has = steady(play, formula, cause), resources.held(play.fight, user, resource) or 0
        if has < (amount := 1 if amount is None else amount):
            price = AMOUNT(amount=amount, name=resource)
            return msg("{name} takes {price}, and {who} has {has}.", name=name, price=price, who=user, has=has)
    return None


def _spend(play: Play, who: str, resource: str, amount: int) -> None:
    if amount > 0:
        play.fight = resources.changed(play.fight, play.figure(who), resource, -amount)
        left = resources.held(play.fight, play.figure(who), resource) or 0
        play.confide("use.spent", who, price=AMOUNT(amount=amount, name=resource), left=left)


def take(play: Play, ability: Ability, cause: Cause) -> None:
    """Use up all that it takes. Every amount is worked out before any is spent."""
    who = cause.user
    for resource, amount in [(name, steady(play, formula, cause)) for name, formula in ability.spend.items()]:
        if amount is None:
            play.then(SpendRolled(who, resource, ability.spend[resource], cause))
        else:
            _spend(play, who, resource, amount)
    if ability.uses is not None:
        used = play.figure(who).used
        play.change(who, used={**used, ability.name: used.get(ability.name, 0) + 1})
    if ability.recharge:
        play.change(who, used={**play.figure(who).used, _gone(ability): 1})


class SpendRolled(FigureStep, frozen=True, tag="use.spend"):
    resource: str
    formula: Formula
    cause: Cause

    def run(self, play: Play) -> None:
        _spend(play, self.who, self.resource, scope.value(play, self.formula, self.cause, self.who))


class Recharge(FigureStep, frozen=True, tag="use.recharge"):
    ability: Ability

    def run(self, play: Play) -> None:
        """Players see nothing of a foe's roll, which would tell them what it has ready."""
        name, needs = self.ability.name, self.ability.recharge or 0
        roll = roll_total(play, Roll(self.who, "recharge", formula="1d6"))
        play.confide_roll(roll, name=name, needs=needs)
        if (roll.total or 0) >= needs:
            used = play.figure(self.who).used
            play.change(self.who, used={key: n for key, n in used.items() if key != _gone(self.ability)})
            play.confide("use.recharged", self.who, name=name)
