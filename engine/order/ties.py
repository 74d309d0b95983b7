"""Ranking by initiative, and saying what broke a tie (T1, I3)."""

from collections.abc import Iterable
from itertools import groupby

from engine.base.messages import Fact, Message, facts_of
from engine.kernel.play import Play
from engine.kernel.systems import keys
from engine.model.events import Event
from engine.model.figure import Figure
from engine.model.options import Option
from engine.model.squads import mates

D20_INITIATIVE = Option(
    "d20_initiative", bool, False, "Initiative is a d20 plus dexterity (T7).", keys(stats="dexterity")
)


def initiative_of(play: Play, figure: Figure) -> int:
    """Before any roll."""
    if "initiative" not in figure.stats and D20_INITIATIVE in play.order.options and play.option(D20_INITIATIVE):
        return 10 + play.stat(figure, "dexterity") + play.bonus(figure, "initiative")
    return play.stat(figure, "initiative") + play.bonus(figure, "initiative")


def best_member(play: Play, figure: Figure) -> Figure:
    """Q1: the one whose initiative the figure's squad goes by."""
    if not figure.squad:
        return figure
    return max(mates(play.fight, figure), key=lambda each: (initiative_of(play, each), play.stat(each, "reaction")))


def leaders(play: Play) -> list[str]:
    """Those present that are ranked: each lone figure, and the best member of each squad."""
    return [each.id for each in play.fight.present if best_member(play, each) is each]


def roller(play: Play, best: Figure) -> str:
    """Q1: who rolls for a squad. If its best member is out of sight, a missing roll would betray that there is one."""
    if not (best.squad and play.unseen(best.id)):
        return best.id
    return next((each.id for each in mates(play.fight, best) if not play.unseen(each.id)), best.id)


def with_squads(play: Play, leaders: Iterable[str]) -> tuple[str, ...]:
    """Q1: each of them gives its place to its whole squad."""
    return tuple([each.id for who in leaders for each in mates(play.fight, play.figure(who))])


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
