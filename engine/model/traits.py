"""Who has which trait (K1, K5)."""

from collections.abc import Iterator

from engine.grid.cells import Cell, distance
from engine.grid.sight import sees
from engine.model.abilities import Affects, Trait
from engine.model.figure import Figure
from engine.model.space import gap, sightline
from engine.model.state import Fight


def any_traits(fight: Fight) -> bool:
    """Whether the fight has a trait at all. Rules ask this first, and leave at once if it has none."""
    if fight.book.traits:
        return True
    for figure in fight.figures.values():  # noqa: SIM110, as a generator takes twice as long
        if figure.traits:
            return True
    return False


def takes_in(affects: Affects, source: Figure, other: Figure) -> bool:
    """A4, K5."""
    return affects == "all" or (other.side == source.side if affects == "allies" else source.opposes(other))


def auras(fight: Fight) -> Iterator[tuple[Figure, Trait]]:
    """K5: each with the figure that it surrounds. A hidden figure is not in the fight, and has none."""
    for figure in fight.figures.values():
        for trait in figure.traits:
            if trait.aura and figure.present:
                yield figure, trait


def in_aura(fight: Fight, source: Figure, trait: Trait, figure: Figure) -> bool:
    return (
        source.id != figure.id
        and takes_in(trait.affects, source, figure)
        and gap(fight, source, figure) <= (trait.aura or 0)
        and sightline(fight, source, figure) is not None
    )


def aura_cells(fight: Fight, source: Figure, trait: Trait) -> tuple[Cell, ...]:
    """Where a figure of one cell would be in the aura."""
    board, own, far, (x, y) = fight.board, source.cells, trait.aura or 0, source.at
    columns = range(max(0, x - far), min(board.width, x + source.size + far))
    rows = range(max(0, y - far), min(board.height, y + source.size + far))
    return tuple(
        cell
        for cell in ((column, row) for row in rows for column in columns)
        if cell not in own
        and min(distance(each, cell, fight.rules.diagonals) for each in own) <= far
        and any(sees(board, each, cell) for each in own)
    )


def zones_at(fight: Fight, figure: Figure) -> list[str]:
    """E9: the traits of the zones that it stands in."""
    return [zone.trait for zone in fight.zones if any(cell in zone.cells for cell in figure.cells)]


def traits_of(fight: Fight, figure: Figure) -> tuple[Trait, ...]:
    """K1: all that it has now, each once. Their `if` is not looked at."""
    book = fight.book.traits
    found = {trait.name: trait for trait in figure.traits if not trait.aura}
    if book:
        for name in (*(condition.label for condition in figure.conditions), *zones_at(fight, figure)):
            if name in book:
                found.setdefault(name, book[name])
        for trait in book.values():
            if trait.everyone:
                found.setdefault(trait.name, trait)
    for source in fight.figures.values():
        for trait in source.traits:
            if trait.name not in found and (
                trait.everyone or (trait.aura and source.present and in_aura(fight, source, trait, figure))
            ):
                found[trait.name] = trait
    return tuple(found.values())
