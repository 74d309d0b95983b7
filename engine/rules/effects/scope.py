"""Formulas and tests, worked out in a fight (F2 to F6). They may roll, so use them in a step."""

from collections.abc import Callable

from engine.formulas import evaluate, holds, parse_formula, parse_test
from engine.formulas.trees import Dice, Formula
from engine.kernel.moments import Outcome
from engine.kernel.play import Play
from engine.kernel.rolls import PART, roll_pool, roll_total
from engine.model.actions import Cause, Trial
from engine.model.events import Roll
from engine.model.figure import Figure
from engine.model.terms import PURPOSE
from engine.rules.effects import names, uses
from engine.rules.effects.uses import new_use

__all__ = ["Scope", "new_use", "test", "value"]


class Scope:
    """`on` is the figure that the effect lands on, which rolls `pool` and `fails`. It is the user unless named."""

    ordered = True
    """Whether the turn order's own values count. They follow from initiative, so a bonus to it can't read them."""

    def __init__(self, play: Play, cause: Cause, on: str = "") -> None:
        self.play, self.cause, self.on = play, cause, on or cause.user

    def figure(self, of_target: bool) -> Figure | None:
        return self.play.fight.figures.get(self.cause.target if of_target else self.cause.user)

    def chance(self, settle: Callable[[], int]) -> int:
        """Every roll and question passes through here."""
        return settle()

    def name(self, name: str, of_target: bool, /) -> int:
        if name in self.cause.numbers and not of_target:
            return self.cause.numbers[name]
        if name == "round":
            return self.play.fight.round
        if name == "distance":
            return names.distance_to(self.play, self.cause, self.figure(True))
        figure = self.figure(of_target)
        return names.of_figure(self.play, figure, name, self.ordered) if figure else 0

    def dice(self, dice: Dice, /) -> int:
        return self.shared(dice.written, f"{dice.place} {dice.source}")

    def shared(self, formula: str, key: str) -> int:
        """F4."""
        play, cause = self.play, self.cause

        def settle() -> int:
            if (total := uses.recall(play, cause.use, key)) is None:
                roll = roll_total(play, Roll(cause.user, "damage", formula=formula))
                total = play.show(roll, "effect", source=cause.source).total or 0
                uses.keep(play, cause.use, key, total)
            return total

        return self.chance(settle)

    def pool(self, count: int, /) -> int:
        """F5."""
        play, plan = (
            self.play,
            Roll(self.on, "resist", count, PART(name=self.cause.source or PURPOSE("resist"), value=count)),
        )
        needs, again = play.combat.plain_pool
        return self.chance(lambda: play.show(roll_pool(play, plan, needs, again, glitches=False)).hits or 0)

    def has(self, label: str, of_target: bool, /) -> bool:
        figure = self.figure(of_target)
        return bool(figure and names.bears(self.play, figure, label))

    def attack(self, kind: str, /) -> bool:
        return bool(self.cause.attack and self.cause.attack.weapon.kind == kind)

    def fails(self, roll: Formula, needs: int, once: bool, /) -> bool:
        """F6, A6. H5 can rescue it."""
        play, cause, who = self.play, self.cause, self.on
        other = cause.target if who == cause.user else cause.user
        own = Scope(play, Cause(who, other, cause.source, numbers=cause.numbers, attack=cause.attack))
        key, failure = f"save {who} {roll} {needs}", Outcome(who, "failed save", cause.source or "save")
        made = uses.recall(play, cause.use, key) if once else None
        failed = bool(
            self.chance(lambda: self.falls_short(self._save_plan(evaluate(roll, own)), needs) if made is None else made)
            and not self.chance(lambda: made is None and play.moment(failure).overturned)
        )
        if once:
            uses.keep(play, cause.use, key, int(failed))
        return failed

    def _save_plan(self, base: int) -> Roll:
        plan = Roll(self.on, "save", base, PART(name=self.cause.source or PURPOSE("save"), value=base))
        return self.play.combat.trial_plan(self.play, Trial(self.on, ()), plan)

    def falls_short(self, plan: Roll, needs: int) -> bool:
        roll = self.play.show(self.play.combat.throw(self.play, plan), "withstand")
        return (roll.hits or roll.total or 0) < needs


def value(play: Play, formula: str | int, cause: Cause, on: str = "") -> int:
    return formula if isinstance(formula, int) else evaluate(parse_formula(formula), Scope(play, cause, on))


def test(play: Play, text: str, cause: Cause, on: str = "") -> bool:
    """No text is a test that holds."""
    return not text or holds(parse_test(text), Scope(play, cause, on))
