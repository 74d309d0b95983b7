"""Who is at the table."""

from typing import NamedTuple

from engine.base.messages import msg
from engine.base.text import pick
from engine.model.state import GM, Fight

WATCH = "watch"


class Seat(NamedTuple):
    """The GM, the spectators, or a player, whose seat has a hero's id for its name."""

    name: str
    remote: bool = False
    """Whether it is taken over the network."""

    @property
    def gm(self) -> bool:
        return self.name == GM


GM_SEAT = Seat(GM)


def seat_names(fight: Fight) -> list[str]:
    return [GM, *(figure.id for figure in fight.figures.values() if figure.hero), WATCH]


def seats_by_name(fight: Fight) -> dict[str, str]:
    """People call a seat by its hero's name of the day."""
    return {fight.name_of(seat): seat for seat in seat_names(fight)}


def find_seat(word: str, fight: Fight) -> str:
    seats = seats_by_name(fight)
    return seats[pick(word, seats, msg("seat"))]
