"""Effects as steps: one for each, in order."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Phrase
from engine.formulas import Effect, holds, parse_effects
from engine.formulas.effects import Change, Condition, Damage, Gm, Shield, Slide, Summon, Zone
from engine.formulas.effects import Step as Sidestep
from engine.formulas.trees import Dice
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.model.actions import Cause
from engine.model.records import Record
from engine.rules.effects import blows, changes, forced, making, uses
from engine.rules.effects.scope import Scope
from engine.rules.effects.verbs import VERBS, Landing, skip

MODULES = (blows, changes, forced, making)
"""Those that register verbs."""
ONCE = (Summon, Zone, Gm)
DEAD_ALREADY = Phrase("skipped.dead_already", "{who} is dead already.")


def once(effect: Effect, cause: Cause) -> bool:
    """Whether it happens once a use, whoever is hit."""
    return isinstance(effect, ONCE) or making.lamp_cell(effect, cause) is not None


def steps(text: str, cause: Cause, on: str, half: bool = False) -> tuple[Step, ...]:
    """The effects of a text, which land `on` a figure unless they say otherwise.

    With nobody to land on, only those happen that happen once a use. With `half`, only the damage does (A7).
    """
    found = []
    for place, effect in enumerate(parse_effects(text) if text else ()):
        lands = on and {"self": cause.user, "target": cause.target}.get(effect.who, on)
        if (lands or once(effect, cause)) and (not half or (isinstance(effect, Damage) and lands == on)):
            found.append(Perform(text, place, cause, lands, half))
    return tuple(found)


class _Settled(Exception):
    def __init__(self, result: int) -> None:
        self.result = result


class _Stepwise(Scope):
    """Gives back what earlier steps settled, and stops after one thing more, so that each roll is seen in its turn."""

    def __init__(self, play: Play, step: "Perform") -> None:
        super().__init__(play, step.cause, step.on)
        self._settled = iter(step.settled)
        self.critical = False

    def chance(self, settle: Callable[[], int]) -> int:
        if (result := next(self._settled, None)) is None:
            raise _Settled(int(settle()))
        return result

    def dice(self, dice: Dice, /) -> int:
        """N2: a natural 20 rolls the dice of damage twice."""
        total = super().dice(dice)
        return total + self.shared(dice.written, f"again {dice.place} {dice.source}") if self.critical else total


class Perform(Record, Step, frozen=True, tag="effect"):
    text: str
    place: int
    """Which of the text's effects."""
    cause: Cause
    on: str = ""
    half: bool = False
    settled: tuple[int, ...] = ()
    """What its rolls and questions have come to so far."""

    @property
    def effect(self) -> Effect | None:
        effects = parse_effects(self.text)
        return effects[self.place] if 0 <= self.place < len(effects) else None

    @property
    def figures(self) -> tuple[str, ...]:
        user = self.cause.user
        return (user,) if self.on in ("", user) or isinstance(self.effect, ONCE) else (user, self.on)

    def wasted(self, play: Play) -> bool:
        """Whether it is for the living, and lands on the dead. An area's damage still counts for a squad (Q2)."""
        figure, effect = play.fight.figures.get(self.on), self.effect
        if not figure or figure.status != "dead":
            return False
        if isinstance(effect, Damage):
            return not (figure.minion and self.cause.area)
        if isinstance(effect, Change):
            name = effect.name.lower()
            return name in figure.resources or name not in play.fight.shared.get(figure.side, ())
        return isinstance(effect, Condition | Shield | Slide | Sidestep)

    def run(self, play: Play) -> None:
        cause, effect, key = self.cause, self.effect, f"once {self.place} {self.text}"
        if self.wasted(play):
            if not cause.source:  # E11: the GM has asked for it in so many words
                skip(play, self.on, DEAD_ALREADY(who=play.named(self.on)))
            return
        if not effect or uses.recall(play, cause.use, key) or not (self.settled or self._within_limits(play)):
            return
        on = self.on if self.on in play.fight.figures else cause.user
        scope = _Stepwise(play, replace(self, on=on))
        try:
            if effect.test and not holds(effect.test, scope):
                return
            if (attack := cause.attack) and attack.critical and isinstance(effect, Damage):
                scope.critical = (attack.who, attack.target) == (cause.user, on)
            VERBS[type(effect)](play, effect, Landing(cause, on, scope, self.half))
        except _Settled as more:
            play.then(replace(self, settled=(*self.settled, more.result)))
            return
        if once(effect, cause):
            uses.keep(play, cause.use, key)

    def _within_limits(self, play: Play) -> bool:
        count, deep = uses.count_effect(play), len(self.cause.chain) > limits.CHAIN
        if count == limits.EFFECTS_RUN + 1 or (deep and uses.first_time(play, -1, "too deep")):
            play.tell("effect.cut_short")
        return count <= limits.EFFECTS_RUN and not deep
