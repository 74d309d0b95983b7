"""G13: reinforcements, which wait off the board until their round."""

from msgspec.structs import replace

from engine.base import limits
from engine.grid.cells import cell_name
from engine.kernel.play import Play
from engine.model.space import nearest_room, no_room
from engine.model.state import Arrival
from engine.rules import harm, naming


def arrive(play: Play, arrival: Arrival) -> bool:
    """On its own cell, or the nearest free one. False if the board has no room, and it still waits."""
    fight, figure = play.fight, arrival.figure.called(arrival.figure.name, "~")
    at = nearest_room(fight, figure, figure.at) if no_room(fight, figure, figure.at) else figure.at
    if at is None or len(fight.figures) >= limits.FIGURES:
        return False
    play.update(coming=tuple(each for each in fight.coming if each is not arrival))
    figure = naming.with_own_name(play, replace(figure, at=at))
    play.put(harm.equipped(play, figure))
    play.tell("arrived", figure.id, at=cell_name(at))
    return True


def round_begins(play: Play) -> None:
    """Before the order is made, so that they act in this round."""
    due = [each for each in play.fight.coming if each.round <= play.fight.round]
    if kept_out := [each.figure for each in due if not arrive(play, each)]:
        play.confide("arrival.barred", names=kept_out)
