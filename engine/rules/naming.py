"""Naming a newcomer, so that its number counts no figure that the players can't see."""

import re
from collections.abc import Collection
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.base import limits
from engine.kernel.play import Play
from engine.model import fog
from engine.model.figure import Figure


def unused_name(taken: Collection[str], name: str) -> str:
    """`name` if it is free, or else numbered: Thug, Thug 2, Thug 3."""
    folded, stem = {each.casefold() for each in taken}, re.sub(r" \d+$", "", name)[: limits.NAME - 4]
    names = (f"{stem} {number}" for number in count(2))
    return name if name.casefold() not in folded else next(n for n in names if n.casefold() not in folded)


def name_for(play: Play, newcomer: Figure) -> str:
    """One that enters in sight gets the name that the players expect. A figure out of sight gives that name up."""
    figures = play.fight.figures
    if not fog.visible(play.fight, newcomer):
        return unused_name(figures, newcomer.name)
    secret = {name for name in play.unseen(*figures) if not play.handed(name)}
    name = unused_name(figures.keys() - secret, newcomer.name)
    if old := next((each for each in secret if each.casefold() == name.casefold()), None):
        _renumber(play, old, unused_name(figures, old))
    return name


def _renumber(play: Play, old: str, new: str) -> None:
    """The figure keeps its place in the order, its cards and whatever it is in the middle of."""

    def renamed(value: Any) -> Any:
        if isinstance(value, Struct):
            return replace(value, **{field: renamed(getattr(value, field)) for field in value.__struct_fields__})
        if isinstance(value, dict):
            return {renamed(key): renamed(each) for key, each in value.items()}
        return tuple(map(renamed, value)) if isinstance(value, tuple) else new if value == old else value

    shares = ("figures", "parts", "steps", "prompt", "faces")
    play.update(**{share: renamed(getattr(play.fight, share)) for share in shares})
    play.tell("edit.renamed", new, old=old)
