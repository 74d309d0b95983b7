"""What efforts cost in stamina, and how a rest wins it back (R10 to R12)."""

from msgspec.structs import replace

from engine.combat.grit.dice import EXPLODES, HIT
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool, stat_roll
from engine.kernel.steps import FigureStep
from engine.model.actions import Occasion
from engine.model.figure import Figure
from engine.model.options import Option
from engine.model.records import Amount, Record
from engine.rules import harm, turns


class StaminaCosts(Record, frozen=True):
    action: Amount = 1
    heavy: Amount = 2
    defence: Amount = 1
    walk: Amount = 1


STAMINA_COSTS = Option("stamina_costs", StaminaCosts, StaminaCosts(), "What each effort costs in stamina (R10).")
TO_THE_END = 30
"""From this round on the autopilot rests no more with an enemy in reach, and yields if it can do no harm."""


def tire(play: Play, who: str, amount: int) -> None:
    if amount := min(amount, play.figure(who).values["stamina"]):
        play.add(who, "stamina", -amount)
        play.confide("grit.tired", who, amount=amount)
        harm.refresh(play, who)


def overloaded(play: Play, figure: Figure) -> bool:
    """R12."""
    load = play.stat(figure, "load") + figure.armour.weight + sum(weapon.weight for weapon in figure.weapons)
    return "carry" in figure.stats and load > figure.stats["carry"]


class Recover(FigureStep, frozen=True, tag="grit.rest"):
    """R11, R12."""

    def run(self, play: Play) -> None:
        plan = stat_roll(play, self.who, "rest", "constitution")
        plan = replace(plan, modifiers=play.modifiers(Occasion(self.who, "rest")))
        roll = play.show(roll_pool(play, plan, HIT, EXPLODES, glitches=False))
        harm.heal(play, self.who, roll.hits or 0, "stamina")


class Yield(FigureCommand, frozen=True, tag="yield"):
    """Give up the fight: stamina falls to 0, so the figure is down (R15)."""

    syntax = "yield"
    needs = "grit"

    def run(self, play: Play) -> None:
        turns.fighting(play, self.who)
        play.order.claim(play, self.who)
        tire(play, self.who, play.figure(self.who).values["stamina"])
