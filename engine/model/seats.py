"""Who is at the table."""

from typing import NamedTuple

from engine.model.state import GM, Fight

WATCH = "watch"


class Seat(NamedTuple):
    """The GM, the spectators, or a player, whose seat is named after a hero."""

    name: str
    remote: bool = False
    """Whether it is taken over the network."""

    @property
    def gm(self) -> bool:
        return self.name == GM


GM_SEAT = Seat(GM)


def seat_names(fight: Fight) -> list[str]:
    return [GM, *(figure.name for figure in fight.figures.values() if figure.hero), WATCH]
