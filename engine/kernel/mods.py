"""G5: the modifiers that people add to a roll by hand."""

from engine.base import limits
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.model.events import Modifier
from engine.model.options import Option
from engine.model.state import GM

PLAYER_MODS = Option("player_mods", bool, True, "Whether players may add a mod to their own rolls (G5).")


def allowed(play: Play, seat: str) -> bool:
    return seat == GM or bool(play.option(PLAYER_MODS))


def credited(play: Play, mods: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """The mods of a command, each under the name of the seat that gave it."""
    if mods and not allowed(play, play.seat):
        raise Refusal("At this table only the GM gives a `mod`. Leave it out, or ask the GM.")
    if abs(total(mods)) > limits.NUMBER:
        raise Refusal(f"Those mods come to {total(mods)}. Keep their sum from -{limits.NUMBER} to {limits.NUMBER}.")
    giver = f"{play.seat}'s mod"
    return tuple(
        Modifier(f"{giver}: {each.reason}" if each.reason else giver, each.value) for each in mods if each.value
    )


def total(mods: tuple[Modifier, ...]) -> int:
    return sum(each.value for each in mods)
