"""K2: what traits add to rolls and numbers. Nothing here rolls, so a preview and its odds are exact."""

from contextlib import suppress
from functools import lru_cache

from engine.dice.chances import TooMany, spread
from engine.dice.expression import Expression, Term
from engine.formulas import evaluate, holds, parse_formula, parse_test
from engine.formulas.trees import Dice, Formula
from engine.kernel.play import Play
from engine.model.abilities import Bonus, Trait
from engine.model.actions import Attack, Cause
from engine.model.events import Modifier
from engine.model.figure import Figure
from engine.model.traits import label, traits_of
from engine.rules.effects.scope import Scope

TILTS = {"edge": 2, "bane": -2}


@lru_cache(256)
def _average(term: Term) -> int:
    with suppress(TooMany):
        return int(sum(total * chance for total, chance in spread(Expression(term, ())).items()) + 1e-6)
    return (term.keep or term.number) * (term.sides + 1) // 2


class Steady(Scope):
    """Dice count as their average, rounded down, and no save fails."""

    def dice(self, dice: Dice, /) -> int:
        return _average(dice.term)

    def pool(self, count: int, /) -> int:
        needs, again = self.play.combat.plain_pool
        return count * (7 - needs) // (5 if again else 6)

    def fails(self, roll: Formula, needs: int, once: bool, /) -> bool:
        return False


def _scope(play: Play, figure: Figure, attack: Attack | None) -> Scope:
    who = figure.id
    other = "" if not attack else attack.target if attack.who == who else attack.who
    return Steady(play, Cause(who, other, attack=attack))


def applies(play: Play, figure: Figure, trait: Trait, attack: Attack | None) -> bool:
    """K1."""
    return not trait.only_if or holds(parse_test(trait.only_if), _scope(play, figure, attack))


def of(play: Play, figure: Figure, to: Bonus, attack: Attack | None) -> list[Modifier]:
    if not (traits := traits_of(play.fight, figure, to)):
        return []
    found, scope = [], _scope(play, figure, attack)
    scope.ordered = to != "initiative"
    for trait in traits:
        if trait.only_if and not holds(parse_test(trait.only_if), scope):
            continue
        written = getattr(trait, to)
        tilt = 0 if isinstance(written, int) or to in ("damage", "walk") else TILTS.get(written.strip(), 0)
        if value := written if isinstance(written, int) else tilt or evaluate(parse_formula(written), scope):
            found.append(Modifier(label(play.fight, figure, trait), value, tilts=bool(tilt)))
    return found
