"""K4: a trait's `do`, at its moment."""

from msgspec.structs import replace

from engine.common.traits import chains
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.model.abilities import Trait, When
from engine.model.actions import Cause
from engine.model.traits import keeper
from engine.rules import harm
from engine.rules.effects import running, scope
from engine.rules.effects.uses import new_use

TIMED = ("fight start", "round start", "turn start", "turn end")
"""The moments that only an active figure has."""


def by_now(play: Play, when: When, cause: Cause) -> Cause | None:
    """The moment as those before have left it, or None if nothing is left of it."""
    if cause.target not in play.fight.figures:
        cause = replace(cause, target="", attack=None)
    if when == "blow":
        blow = harm.coming(play, cause.user)
        return replace(cause, numbers={**cause.numbers, "blow": blow.amount}) if blow else None
    return None if when in TIMED and not play.figure(cause.user).present else cause


class Trigger(FigureStep, frozen=True, tag="trait.trigger"):
    """It holds the trait, which the figure had at the moment and may have lost since."""

    trait: Trait
    when: When
    cause: Cause

    def run(self, play: Play) -> None:
        who, trait = self.who, self.trait
        if chains.follows_from(play, trait.name, who) or not (cause := by_now(play, self.when, self.cause)):
            return
        cause = replace(cause, source=trait.name, use=new_use(play))
        if trait.only_if and not scope.test(play, trait.only_if, cause, who):
            return
        if holder := keeper(play.fight, play.figure(who), trait):
            play.confide("trait.acts" if holder == who else "trait.acts.on", holder, trait=trait.name, target=who)
        else:
            play.tell("trait.acts", who, trait=trait.name)
        cause = replace(cause, chain=chains.extend(play, trait.name, who))
        play.then(*running.steps(trait.do, cause, who))
