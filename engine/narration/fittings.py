"""Heights, stairs, light, lamps and locks in words, as far as a seat knows of them."""

from collections.abc import Iterator

from engine.base.messages import Message, msg, msgs
from engine.grid.board import OPAQUE
from engine.grid.cells import Cell, cell_name
from engine.grid.doors import door_name
from engine.grid.field import holds
from engine.model import lighting
from engine.model.figure import Figure
from engine.model.space import clearance
from engine.referee.view import View

_LEVELS = {"bright": msg("bright light"), "dim": msg("dim light"), "dark": msg("darkness")}
_AMBIENT = {"dim": msg("The light is dim."), "dark": msg("It is dark.")}
_VISIONS = {"low-light": msg("sees dim light as bright"), "dark": msg("sees in the dark")}


def _lamp(radius: int) -> Message:
    return msg("a lamp of radius {cells}", cells=radius)


def of_board(view: View) -> Iterator[Message]:
    if ambient := _AMBIENT.get(view.fight.board.light):
        yield ambient
        if lamps := [f"{cell_name(at)} ({radius})" for at, radius in view.lamps.items()]:
            yield msgs(
                "A lamp, with its radius: {lamps:,}.", "Lamps, with their radii: {lamps:,}.", len(lamps), lamps=lamps
            )
    if flights := [f"{cell_name(a)}-{cell_name(b)}" if a != b else cell_name(a) for a, b in view.fight.board.stairs]:
        yield msg("Stairs: {flights:,}.", flights=flights)
    if view.locks:
        yield msg("Locked: {doors:,}.", doors=map(door_name, view.locks))
    if starts := view.fight.starts if view.fight.phase == "setup" else ():
        yield msg("A party starts at {cells}.", cells=map(cell_name, starts))
    yield from arrivals(view)


def arrivals(view: View) -> Iterator[Message]:
    for each in sorted(view.fight.coming, key=lambda each: each.round):
        facts = msg("{name} arrives at {at} in round {number}.", name=each.figure, number=each.round)
        yield facts.filled(at=cell_name(each.figure.at))


def of_cell(view: View, at: Cell) -> Iterator[Message]:
    """The light of a cell that is out of sight is not known."""
    if at in view.fight.starts and view.fight.phase == "setup":
        yield msg("a party starts here")
    for each in (each for each in view.fight.coming if each.figure.at == at):
        yield msg("{name} arrives here in round {number}", name=each.figure, number=each.round)
    if height := view.fight.board.ground(at):
        yield msg("height {height}", height=height)
    for end in view.fight.board.flights.get(at, ()):
        yield msg("stairs to {to}", to=cell_name(end)) if end != at else msg("stairs to somewhere unseen")
    for door in view.locks:
        if at in door:
            yield msg("locked") if len(door) == 1 else msg("the door {edge} is locked", edge=door_name(door))
    if at in view.lamps:
        yield _lamp(view.lamps[at])
    if view.light and view.fight.board.terrain(at) not in OPAQUE and (not view.lit or holds(view.lit, at)):
        yield _LEVELS[view.light.level(at)]


def of_height(view: View, figure: Figure) -> Iterator[Message]:
    if height := figure.height(view.fight.board):
        flying = clearance(view.fight, figure)
        yield msg("flying at height {height}", height=height) if flying else msg("at height {height}", height=height)


def of_figure(figure: Figure) -> Iterator[tuple[Message, Message]]:
    """Each with a heading."""
    if radius := lighting.carried(figure):
        yield msg("Light"), _lamp(radius)
    if figure.vision in _VISIONS:
        yield msg("Vision"), _VISIONS[figure.vision]
    if ways := [msg("flies")] * figure.flies + [msg("climbs")] * figure.climbs:
        yield msg("Movement"), msg("{things:,}", things=ways)
