"""Falls, and the end of a flight (V6, V7)."""

from msgspec.structs import replace

from engine.grid.paths import CLIMB
from engine.kernel.play import Play
from engine.model.actions import Blow, Cause
from engine.model.figure import PRONE, Condition
from engine.model.options import Option
from engine.model.records import Amount
from engine.rules import conditions, harm, zones

FALL_DAMAGE = Option("fall_damage", Amount, 2, "The damage for each cell of a fall (V6).")


def fall(play: Play, who: str, cells: int, cause: Cause | None = None) -> None:
    """V6, for a figure that is on the lower ground already."""
    figure = play.figure(who)
    play.tell("fell", who, count=cells)
    if cells < CLIMB or figure.status == "dead":
        return
    if not figure.has(PRONE):
        conditions.impose(play, who, Condition(PRONE))
    if amount := cells * play.option(FALL_DAMAGE):
        blow = Blow(who, amount, play.combat.tracks[0], cause=cause and replace(cause, attack=None, area=None))
        if resisting := play.combat.resisting(blow, 0, 0, "protection"):
            play.then(resisting)
        else:
            harm.send(play, blow)


def take_level(play: Play, who: str, level: int, cause: Cause | None = None) -> None:
    """Put a figure at this level, or on the ground if that is no lower. It then comes into any zone there."""
    before = play.figure(who)
    ground = play.fight.board.ground(before.at, before.size)
    play.change(who, aloft=level if level > ground else 0)
    if level <= ground < before.aloft:
        zones.enter(play, who, zones.entered(play.fight, play.figure(who), None, (before.at,)), cause)


def settle(play: Play) -> None:
    """V7: whoever can't stay aloft falls. Every step of a fight is followed by this."""
    for figure in play.fight.figures.values():
        if figure.aloft:
            clearance = figure.aloft - play.fight.board.ground(figure.at, figure.size)
            if clearance < 0 or not figure.can_fly:
                take_level(play, figure.id, 0)
                if clearance > 0:
                    fall(play, figure.id, clearance)
