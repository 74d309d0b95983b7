"""Things in an encounter that are allowed, but probably not meant."""

from collections.abc import Iterator, Sequence

from engine.base.messages import Message, Text, msg, msgs
from engine.base.text import excerpt
from engine.content.figures import figure_place, weapon_place
from engine.content.shapes import key_of
from engine.dice.expression import parse_dice
from engine.grid.board import DOOR, OPEN_DOOR, SECRET_DOOR, Board
from engine.grid.cells import Cell, cell_name, parse_edge
from engine.grid.regions import PASSABLE, region, ways_on
from engine.model.figure import Figure
from engine.model.state import Fight
from engine.model.stats import COMMON
from engine.model.terms import LOOK, SIDE

DOORS = (DOOR, OPEN_DOOR, SECRET_DOOR)


def likely_mistakes(fight: Fight) -> list[Message]:
    sides = {figure.side for figure in fight.cast} | ({"heroes"} if fight.starts else set())
    found = [
        msg('there are no {side}. Add a figure with side = "{word}".', side=SIDE(side), word=side)
        for side in ("heroes", "foes")
        if side not in sides
    ]
    for figure in fight.cast:
        found += _of_figure(figure)
    return [*found, *negative_damage(fight), *_walled_in(fight), *_blind_doors(fight.board)]


def negative_damage(fight: Fight) -> Iterator[Message]:
    """Such a file opens, and the weapon does no harm; but `check` fails it."""
    for figure in fight.figures.values():
        for weapon in figure.weapons:
            lowest, highest = parse_dice(weapon.damage).bounds if isinstance(weapon.damage, str) else (0, 0)
            if lowest < 0 and highest <= 0:
                place = key_of(weapon_place(figure_place(figure.name), weapon.name), "damage")
                yield msg(
                    "{place}: {damage} is negative, so it can never hurt. Check its signs.",
                    place=place,
                    damage=excerpt(str(weapon.damage)),
                )


def _of_figure(figure: Figure) -> Iterator[Message]:
    where = figure_place(figure.name)
    if not (figure.weapons or figure.abilities) and figure.side != "neutral":
        yield msg("{place} has no weapon, so it can't attack. Give it one, if only fists.", place=where)
    if not figure.active:
        yield msg("{place} begins the fight {status}. Check its wounds.", place=where, status=LOOK(figure.status))
    walk, run = (figure.stats.get(stat, COMMON[stat]) for stat in ("walk", "run"))
    if run < walk:
        yield msgs(
            "{place} walks {count} cell but runs only {run}. Raise 'run'.",
            "{place} walks {count} cells but runs only {run}. Raise 'run'.",
            walk,
            place=where,
            run=run,
        )
    for weapon in figure.weapons:
        place = weapon_place(where, weapon.name)
        if weapon.melee and weapon.range:
            yield msg(
                "{place}: a melee weapon's 'range' is not used. Make it kind = \"ranged\", or give it 'reach'.",
                place=place,
            )
        for keys in weapon.readings:
            yield from keys.cautions(place)


def _walled_in(fight: Fight) -> Iterator[Message]:
    """Those who can walk to no enemy. The largest area that is stood in counts as the battlefield."""
    everyone, areas = list(fight.figures.values()), list[set[Cell]]()
    for figure in everyone:
        if not any(figure.at in area for area in areas):
            areas.append(region(fight.board, figure.at))
    for rank, area in enumerate(sorted(areas, key=len, reverse=True)):
        inside = [figure for figure in everyone if figure.at in area]
        cut_off = [
            msg("'{who}' at {cell}", who=figure, cell=cell_name(figure.at))
            for figure in inside
            if len(area) <= figure.size**2
            or (rank and any(map(figure.opposes, everyone)) and not any(map(figure.opposes, inside)))
        ]
        if cut_off:
            yield msgs(
                "{figures} is walled in, with no way to an enemy. Add a door, or change 'at'.",
                "{figures} are walled in, with no way to an enemy. Add a door, or change 'at'.",
                len(cut_off),
                figures=cut_off,
            )


def _blind_doors(board: Board) -> Iterator[Message]:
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
        places: Sequence[Text] = (
            blind
            if len(blind) <= 8
            else [*blind[:7], msgs("{count} more place", "{count} more places", len(blind) - 7)]
        )
        yield msg("a door leads nowhere at {places}. Put floor on both sides of it.", places=places)
