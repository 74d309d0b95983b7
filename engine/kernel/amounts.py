"""Dice in place of a number that the GM gives, as in `damage Orc 2d6`."""

from typing import TypeVar

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.base.text import excerpt
from engine.dice.expression import parse_dice
from engine.kernel.play import Play, Rehearsed
from engine.model.events import Event, Roll
from engine.model.state import GM

N = TypeVar("N", int, float)


def amount(play: Play, given: N | str, label: Text, whom: str = "", lowest: int = 0) -> N | int:
    """The number, or what the dice come to: never under `lowest`. Players see the roll unless it is for a foe."""
    if not isinstance(given, str):
        return given
    expression, plan = parse_dice(given), Roll(GM, "roll", formula=given)
    least, most = expression.bounds
    if most < lowest or (least < most == lowest) or least > limits.NUMBER:
        raise Refusal(
            "{dice} won't do here. Give dice that come to between {least} and {most}.",
            dice=excerpt(given),
            least=lowest,
            most=limits.NUMBER,
        )
    if not (chance := play.chance):
        raise Rehearsed(plan)
    dice, total = expression.roll(lambda count, sides: chance.roll("\n\namount", count, sides))
    roll, public = replace(plan, dice=tuple(dice), total=total), not whom or play.figure(whom).hero
    play.events.append(Event("roll.free", "", {"seat": GM, "label": label}, {}, roll, "all" if public else "gm"))
    return min(max(total, lowest), limits.NUMBER)
