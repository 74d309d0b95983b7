"""Things in an encounter that are allowed, but probably not meant."""

from collections.abc import Iterator

from engine.base.text import excerpt, listed
from engine.content.figures import figure_place, weapon_place
from engine.dice.expression import parse_dice
from engine.grid.board import DOOR, OPEN_DOOR, SECRET_DOOR, Board
from engine.grid.cells import Cell, cell_name, parse_edge
from engine.grid.regions import PASSABLE, region, ways_on
from engine.model.figure import Figure
from engine.model.state import Fight
from engine.model.stats import COMMON

DOORS = (DOOR, OPEN_DOOR, SECRET_DOOR)


def slips(fight: Fight) -> list[str]:
    sides = {figure.side for figure in fight.figures.values()}
    found = [
        f'there are no {side}. Add a figure with side = "{side}".' for side in ("heroes", "foes") if side not in sides
    ]
    for figure in fight.figures.values():
        found += _of_figure(figure)
    return [*found, *negative_damage(fight), *_walled_in(fight), *_blind_doors(fight.board)]


def negative_damage(fight: Fight) -> Iterator[str]:
    """Such a file opens, and the weapon does no harm; but `check` fails it."""
    for figure in fight.figures.values():
        for weapon in figure.weapons:
            lowest, highest = parse_dice(weapon.damage).bounds if isinstance(weapon.damage, str) else (0, 0)
            if lowest < 0 and highest <= 0:
                place = f"figure '{figure.name}', weapon '{weapon.name}', key 'damage'"
                yield f"{place}: {excerpt(str(weapon.damage))} is negative, so it can never hurt. Check its signs."


def _of_figure(figure: Figure) -> Iterator[str]:
    where = f"figure '{figure.name}'"
    if not figure.weapons and figure.side != "neutral":
        yield f"{where} has no weapon, so it can't attack. Give it one, if only fists."
    if not figure.active:
        yield f"{where} begins the fight {figure.status}. Check its wounds."
    walk, run = (figure.stats.get(stat, COMMON[stat]) for stat in ("walk", "run"))
    if run < walk:
        yield f"{where} walks {walk} cells but runs only {run}. Raise 'run'."
    for weapon in figure.weapons:
        place = f"{where}, weapon '{weapon.name}'"
        if weapon.melee and weapon.range:
            yield f"{place}: a melee weapon's 'range' is not used. Make it kind = \"ranged\", or give it 'reach'."
        for keys in weapon.readings:
            yield from map(str, keys.cautions(weapon_place(figure_place(figure.name), weapon.name)))


def _walled_in(fight: Fight) -> Iterator[str]:
    """Those who can walk to no enemy. The largest area that is stood in counts as the battlefield."""
    everyone, areas = list(fight.figures.values()), list[set[Cell]]()
    for figure in everyone:
        if not any(figure.at in area for area in areas):
            areas.append(region(fight.board, figure.at))
    for rank, area in enumerate(sorted(areas, key=len, reverse=True)):
        inside = [figure for figure in everyone if figure.at in area]
        cut_off = [
            f"'{figure.name}' at {cell_name(figure.at)}"
            for figure in inside
            if len(area) <= figure.size**2
            or (rank and any(map(figure.opposes, everyone)) and not any(map(figure.opposes, inside)))
        ]
        if cut_off:
            verb = "is" if len(cut_off) == 1 else "are"
            yield f"{listed(cut_off)} {verb} walled in, with no way to an enemy. Add a door, or change 'at'."


def _blind_doors(board: Board) -> Iterator[str]:
    """A door in the rim of the map is a way out, and no slip."""
    blind = [
        cell_name((x, y))
        for y, row in enumerate(board.rows[1:-1], 1)
        for x, kind in enumerate(row[1:-1], 1)
        if kind in DOORS and len(ways_on(board, (x, y))) < 2
    ]
    blind += [
        name
        for name, kind in board.edges.items()
        if kind in DOORS and any(board.terrain(cell) not in PASSABLE for cell in parse_edge(name))
    ]
    if blind:
        places = listed(blind if len(blind) <= 8 else [*blind[:7], f"{len(blind) - 7} more places"])
        yield f"a door leads nowhere at {places}. Put floor on both sides of it."
