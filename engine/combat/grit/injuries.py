"""Injuries, madness and the fight for life (R13, R16 to R18)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from engine.base import limits
from engine.base.messages import Text, msg
from engine.combat.grit.dice import EXPLODES, HIT
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool, stat_roll
from engine.kernel.steps import FigureStep
from engine.model.figure import Figure
from engine.model.options import Option
from engine.model.records import Amount, Positive, Record
from engine.model.terms import CONDITION
from engine.rules import harm


class Injury(Record, frozen=True):
    damage: Positive
    label: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
    dice: Amount = 0


INJURIES = Option(
    "injuries",
    Annotated[tuple[Injury, ...], Meta(max_length=20)],
    (Injury(1, "light"), Injury(3, "serious", 1), Injury(6, "grave", 2), Injury(9, "crippling", 3)),
    "The injury that a blow gives, from each amount of damage on (R13).",
)
DEATH_TEST_BASE = Option("death_test_base", Amount, 5, "The hits needed to survive at 0 health (R18).")

MAD, DIED = "mad", "lasting:died"
CONDITION.add((MAD, *(injury.label for injury in INJURIES.default)))


def injury_dice(play: Play, figure: Figure) -> int:
    if not figure.conditions:
        return 0
    dice = {injury.label: injury.dice for injury in play.option(INJURIES)}
    return sum(dice.get(condition.label, 0) for condition in figure.conditions)


def injuries_borne(play: Play, figure: Figure) -> Iterable[Text]:
    """Each with the dice that it costs."""
    dice = {injury.label: injury.dice for injury in play.option(INJURIES)}
    for label in (each.label for each in figure.conditions if each.label in dice):
        yield msg("{label} −{dice}", label=CONDITION(label), dice=dice[label]) if dice[label] else CONDITION(label)


def death_test_needs(play: Play, figure: Figure) -> int:
    return int(play.option(DEATH_TEST_BASE)) - figure.values["health"]


class DeathTest(FigureStep, frozen=True, tag="grit.death"):
    """R18."""

    def run(self, play: Play) -> None:
        figure = play.figure(self.who)
        if figure.status != "critical":
            return
        roll = roll_pool(play, stat_roll(play, self.who, "death", "fortitude"), HIT, EXPLODES, glitches=False)
        play.show(roll)
        passed = (roll.hits or 0) >= (needs := death_test_needs(play, figure))
        play.tell("grit.survives" if passed else "grit.succumbs", self.who, {"count": needs})
        if passed:
            play.add(self.who, "health", 1)
        else:
            play.mark(self.who, DIED)
        harm.refresh(play, self.who)
