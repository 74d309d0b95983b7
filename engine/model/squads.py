"""Who belongs to which squad (Q1), and the damage that its minions share (Q2)."""

from collections.abc import Iterable

from engine.base.language import shown
from engine.base.text import plain
from engine.model.figure import Figure
from engine.model.state import Fight

# Q2: a minion's marks. Like wounds, they outlast the fight.
POOLED = "minion:pooled"
STRUCK = "minion:struck"
SLAIN = "minion:slain"


def together(a: Figure, b: Figure) -> bool:
    """Whether they share one place in the order. A figure does with itself, and never with another side."""
    return (a.squad == b.squad and a.side == b.side) if a.squad else a.id == b.id


def mates(fight: Fight, figure: Figure) -> list[Figure]:
    """The figure, and the members of its squad that are in the fight, in the order of the file."""
    if not figure.squad:
        return [figure]
    return [
        each for each in fight.figures.values() if together(figure, each) and (each.present or each.id == figure.id)
    ]


def has_captain(fight: Fight, figure: Figure) -> bool:
    """Q4."""
    return any(each.present and not each.minion and each.id != figure.id for each in mates(fight, figure))


def in_squads(fight: Fight, ids: Iterable[str]) -> tuple[str, ...]:
    """These figures in their order, but with each squad drawn together at its first member's place."""
    places: dict[object, list[str]] = {}
    for who in ids:
        figure = fight.figures[who]
        places.setdefault((figure.side, figure.squad) if figure.squad else who, []).append(who)
    return tuple([who for place in places.values() for who in place])


def squads(fight: Fight) -> dict[str, list[str]]:
    """The ids of each squad's members."""
    found: dict[str, list[str]] = {}
    for who, figure in fight.figures.items():
        if figure.squad:
            found.setdefault(figure.squad, []).append(who)
    return found


def squad_named(fight: Fight, word: str) -> str:
    """The squad that a word names in full, in any letter case, if no figure has that name."""
    known = squads(fight)
    if not known or word in fight.names:
        return ""
    if word in known:
        return word
    if plain(word) in map(plain, fight.names):
        return ""
    return next((name for name in known if plain(word) in (plain(name), plain(shown(name)))), "")


def fellow_minions(fight: Fight, figure: Figure) -> list[Figure]:
    """Q2: the minions of its squad that are alive, itself among them. One with no squad is alone."""
    found = (each for each in fight.figures.values() if each.minion and together(figure, each))
    return [each for each in found if each.active and SLAIN not in each.marks]


def pooled(fight: Fight, figure: Figure) -> int:
    """Q2: their damage that has yet to kill one. A newcomer carries no note of it."""
    return max((each.marks.get(POOLED, 0) for each in fellow_minions(fight, figure)), default=0)
