"""Who is at the table."""

from typing import NamedTuple

from engine.state import GM

WATCH = "watch"


class Seat(NamedTuple):
    """The GM, the spectators, or a player, whose seat is named after a hero."""

    name: str

    @property
    def gm(self) -> bool:
        return self.name == GM


GM_SEAT = Seat(GM)
