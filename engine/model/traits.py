"""Who has which trait (K1, K5)."""

from collections.abc import Iterator
from typing import get_args

from engine.base.caching import Memo
from engine.base.messages import Phrase, Text
from engine.grid.cells import Cell
from engine.model import fog
from engine.model.abilities import Affects, Bonus, Trait
from engine.model.figure import Figure
from engine.model.space import cells_around, gap, in_sight, stood_on
from engine.model.squads import has_captain
from engine.model.state import Fight

PRIVATE = Phrase("trait.private", "{name}")
"""A trait's name that is kept from all players but the one who commands its `holder`."""
_SIFTED: Memo[tuple[int, str], tuple[dict[str, list[Trait]], object]] = Memo(2000)


def takes_in(affects: Affects, source: Figure, other: Figure) -> bool:
    """A4, K5."""
    return affects == "all" or (other.side == source.side if affects == "allies" else source.opposes(other))


def auras(fight: Fight) -> Iterator[tuple[Figure, Trait]]:
    """K5: each with the figure that it surrounds. A hidden figure is not in the fight, and has none."""
    for figure in fight.figures.values():
        for trait in figure.traits:
            if trait.aura and figure.present and trait.exists_under(fight.rules.combat):
                yield figure, trait


def in_aura(fight: Fight, source: Figure, trait: Trait, figure: Figure) -> bool:
    return (
        source.id != figure.id
        and takes_in(trait.affects, source, figure)
        and gap(fight, source, figure) <= (trait.aura or 0)
        and in_sight(fight, source, figure)
    )


def aura_cells(fight: Fight, source: Figure, trait: Trait) -> tuple[Cell, ...]:
    """Where a figure of one cell would be in the aura."""
    return cells_around(fight, source, trait.aura or 0)


def zones_at(fight: Fight, figure: Figure) -> list[str]:
    """E9: the traits of the zones that it stands in."""
    cells = stood_on(fight.board, figure, figure.at)
    return [zone.trait for zone in fight.zones if any(cell in zone.cells for cell in cells)]


def _keys(trait: Trait) -> Iterator[str]:
    yield from ("", f"on {trait.on}", f"named {trait.name.casefold()}")
    yield from (to for to in get_args(Bonus) if getattr(trait, to))
    yield from (f"forbid {deed}" for deed in set(trait.forbid))


def _sifted(traits: dict[str, Trait] | tuple[Trait, ...], combat: str) -> dict[str, list[Trait]]:
    """K6: those that exist under this combat system, by key. Each frozen book or list is sifted once."""
    if known := _SIFTED.get((id(traits), combat)):
        return known[0]
    by_key: dict[str, list[Trait]] = {}
    for trait in traits.values() if isinstance(traits, dict) else traits:
        for key in _keys(trait) if trait.exists_under(combat) else ():
            by_key.setdefault(key, []).append(trait)
    _SIFTED.keep((id(traits), combat), (by_key, traits))
    return by_key


def traits_of(fight: Fight, figure: Figure, key: str = "") -> tuple[Trait, ...]:
    """K1: all that it has now, each once, whatever their `if`.

    A key narrows them: `walk`, `on hit`, `forbid move`, `named dazed`.
    """
    found: dict[str, Trait] = {}
    combat = fight.rules.combat
    if fight.book.traits and (named := _sifted(fight.book.traits, combat).get(key)):
        labels = [condition.label for condition in figure.conditions]
        labels += zones_at(fight, figure) if fight.zones else ()
        for trait in named:
            if trait.everyone or trait.name in labels:
                found[trait.name] = trait
    for source in fight.figures.values():
        if source.traits:
            for trait in _sifted(source.traits, combat).get(key, ()):
                if trait.everyone or (trait.aura and source.present and in_aura(fight, source, trait, figure)):
                    found.setdefault(trait.name, trait)
    if not figure.traits:
        return tuple(found.values()) if found else ()
    if found:
        for trait in figure.traits:
            if not trait.aura:
                found.pop(trait.name, None)
    listed = _sifted(figure.traits, combat).get(key, ())
    own = [trait for trait in listed if not trait.aura and (not trait.captain or has_captain(fight, figure))]
    return (*own, *found.values())


def keeper(fight: Fight, figure: Figure, trait: Trait) -> str:
    """The figure whose secret it is that this one has the trait. Empty if the players can tell that it has."""
    if fight.book.traits.get(trait.name) == trait and (
        trait.everyone or figure.has(trait.name) or trait.name in zones_at(fight, figure)
    ):
        return ""
    if not trait.aura and trait in figure.traits:
        return "" if figure.hero else figure.id
    listing = (each for each in fight.figures.values() if trait in each.traits)
    sources = [each for each in listing if trait.everyone or (each.present and in_aura(fight, each, trait, figure))]
    plain = (each.hero or (trait.aura and figure.hero and fog.visible(fight, each)) for each in sources)
    return "" if not sources or any(plain) else sources[0].id


def label(fight: Fight, figure: Figure, trait: Trait) -> Text:
    """G3: its name, as the reason for a modifier."""
    holder = keeper(fight, figure, trait)
    return PRIVATE(name=trait.name, holder=holder) if holder else trait.name
