"""G5: the modifiers that people add to a roll by hand."""

from functools import partial

from engine.base import limits
from engine.base.messages import Phrase
from engine.base.refusal import Refusal
from engine.kernel.play import GMS_MOD, Play
from engine.model.events import Modifier
from engine.model.options import Option
from engine.model.state import GM

PLAYER_MODS = Option("player_mods", bool, True, "Whether players may add a mod to their own rolls (G5).")
PLAYERS_MOD = Phrase("modifier.mod.player", "{seat}'s mod[: {reason}]")


def allowed(play: Play, seat: str) -> bool:
    return seat == GM or bool(play.option(PLAYER_MODS))


def credited(play: Play, mods: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """The mods of a command, each under the name of the seat that gave it."""
    if mods and not allowed(play, play.seat):
        raise Refusal("At this table only the GM gives a `mod`. Leave it out, or ask the GM.")
    if abs(total(mods)) > limits.NUMBER:
        raise Refusal(
            "Those mods come to {total}. Keep their sum from -{most} to {most}.", total=total(mods), most=limits.NUMBER
        )
    giver = GMS_MOD if play.seat == GM else partial(PLAYERS_MOD, seat=play.named(play.seat))
    return tuple(
        Modifier(giver(reason=each.reason) if each.reason else giver(), each.value) for each in mods if each.value
    )


def total(mods: tuple[Modifier, ...]) -> int:
    return sum(each.value for each in mods)
