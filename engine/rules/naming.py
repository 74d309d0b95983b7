"""Naming and renaming. A newcomer's number counts no figure that the players can't see."""

import re
from collections.abc import Collection
from itertools import count

from engine.base import limits
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.model import fog
from engine.model.figure import Figure


def unused_name(taken: Collection[str], name: str) -> str:
    """`name` if it is free, or else numbered: Thug, Thug 2, Thug 3."""
    folded, stem = {each.casefold() for each in taken}, re.sub(r" \d+$", "", name)[: limits.NAME - 4]
    names = (f"{stem} {number}" for number in count(2))
    return name if name.casefold() not in folded else next(n for n in names if n.casefold() not in folded)


def with_own_name(play: Play, newcomer: Figure) -> Figure:
    """One that enters in sight gets the name that the players expect. A figure out of sight gives that name up."""
    names = play.fight.names
    secret = {name for name, who in names.items() if play.unseen(who) and not play.handed(who)}
    name = unused_name(names.keys() - secret if fog.visible(play.fight, newcomer) else names, newcomer.name)
    if old := next((each for each in secret if each.casefold() == name.casefold()), None):
        rename(play, names[old], unused_name(names, old))
    return newcomer.called(name, play.fight.free_id(name))


def rename(play: Play, who: str, name: str) -> None:
    """The figure keeps its id, and with it its place in the order, its cards, its seat and its standing answers."""
    figure = play.figure(who)
    if any(name.casefold() == other.casefold() for other in play.fight.names if other != figure.name):
        raise Refusal("There is a {name} already. Choose another name.", name=name)
    play.put(figure.called(name, who))
    play.tell("edit.renamed", who, old=figure.name)
