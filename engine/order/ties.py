"""Ranking by initiative, and saying what broke a tie (T1, I3)."""

from itertools import groupby

from engine.base.messages import Fact, Message, facts_of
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
    for value, group in groupby(by_initiative(play, initiative), initiative.__getitem__):
        tied = [play.figure(who) for who in group]
        heroes = [figure for figure in tied if figure.hero]
        if len(heroes) > 1:
            public, whole = _tie(play, heroes, value), _tie(play, tied, value)
            play.events.append(Event("tie", facts=public, secrets=whole, audience="veiled"))
        elif len(tied) > 1:
            play.events.append(Event("tie", facts=_tie(play, tied, value), audience="gm"))


def _tie(play: Play, tied: list[Figure], value: int) -> dict[str, Fact]:
    """The whole sentence is one fact, so that the GM's can stand in place of the players'."""
    reactions = len({play.stat(figure, "reaction") for figure in tied})
    breaker = "file" if reactions == 1 else "reaction" if reactions == len(tied) else "both"
    return {"tie": Message(f"event.tie.{breaker}", facts_of({"names": tied, "initiative": value}))}
