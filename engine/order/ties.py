"""Ranking by initiative, and saying what broke a tie (T1, I3)."""

from itertools import groupby

from engine.base.messages import Fact
from engine.base.text import listed
from engine.kernel.play import Play
from engine.model.events import Event
from engine.model.figure import Figure


def by_initiative(play: Play, initiative: dict[str, int]) -> tuple[str, ...]:
    """Highest first; then higher reaction; then the order in the file."""
    ranked = [figure for figure in play.fight.present if figure.id in initiative]
    ranked.sort(key=lambda figure: (-initiative[figure.id], -play.stat(figure, "reaction")))
    return tuple(figure.id for figure in ranked)


def tell_ties(play: Play, initiative: dict[str, int]) -> None:
    """A tie gives away numbers, so players hear only of its heroes, in the same words whoever else is in it."""
    for value, names in groupby(by_initiative(play, initiative), initiative.__getitem__):
        tied = [play.figure(name) for name in names]
        heroes = [figure for figure in tied if figure.hero]
        if len(heroes) > 1:
            play.events.append(Event(_breaker(play, heroes), facts=_facts(heroes, value)))
        if len(tied) > max(1, len(heroes)):
            play.events.append(Event(_breaker(play, tied), facts=_facts(tied, value), audience="gm"))


def _facts(tied: list[Figure], value: int) -> dict[str, Fact]:
    return {"names": listed(figure.name for figure in tied), "initiative": value}


def _breaker(play: Play, tied: list[Figure]) -> str:
    reactions = len({play.stat(figure, "reaction") for figure in tied})
    return "tie.file" if reactions == 1 else "tie.reaction" if reactions == len(tied) else "tie.both"
