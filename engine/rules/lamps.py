"""Lighting a lamp on the map or on a figure, and putting it out when its rounds are over (L1)."""

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import msgs
from engine.base.refusal import Refusal
from engine.grid.cells import Cell, cell_name
from engine.grid.field import holds
from engine.kernel.play import Play
from engine.model import fog, stats
from engine.model.events import Event
from engine.model.records import Record
from engine.model.state import Fight, Part

Bearer = str | Cell
"""A figure's id, or a cell."""


class Flare(Record, frozen=True):
    on: Bearer
    radius: int
    before: int
    """The radius that comes back."""
    rounds: int


class Flares(Record, Part, frozen=True, tag="flares"):
    """The lights that last for some rounds. Players are not given them."""

    burning: tuple[Flare, ...] = ()


def radius_on(fight: Fight, on: Bearer) -> int | None:
    """None if the figure or the cell is gone."""
    if isinstance(on, str):
        return fight.figures[on].stats.get(stats.LIGHT, 0) if on in fight.figures else None
    return fight.board.lamps.get(cell_name(on), 0) if fight.board.holds(on) else None


def room_for(fight: Fight, at: Cell, radius: int) -> bool:
    return not radius or len({*fight.board.lamps, cell_name(at)}) <= limits.LAMPS


def _forget(play: Play, on: Bearer) -> None:
    burning = play.part(Flares).burning
    if any(each.on == on for each in burning):
        play.put_part(Flares(tuple(each for each in burning if each.on != on)))


def put_lamp(play: Play, at: Cell, radius: int) -> None:
    """A radius of 0 takes it away."""
    board, name = play.fight.board, cell_name(at)
    lamps = {cell: far for cell, far in (board.lamps | {name: radius}).items() if far}
    if not room_for(play.fight, at, radius):
        raise Refusal(
            msgs(
                "A map has at most {count} lamp. Put one out first, with `lamp CELL 0`.",
                "A map has at most {count} lamps. Put one out first, with `lamp CELL 0`.",
                limits.LAMPS,
            )
        )
    if lamps != board.lamps:
        play.update(board=replace(board, lamps=lamps))
    _forget(play, at)


def _carry(play: Play, who: str, radius: int) -> None:
    if radius_on(play.fight, who) != radius:
        play.change(who, stats=play.figure(who).stats | {stats.LIGHT: radius})
        play.tell("light.shed" if radius else "light.lost", who, count=radius)
    _forget(play, who)


def kindle(play: Play, on: Bearer, radius: int, rounds: int) -> None:
    """With 0 rounds it stays. Otherwise the last light that was to stay comes back after them."""
    now = radius_on(play.fight, on) or 0
    before = next((each.before for each in play.part(Flares).burning if (each.on, each.radius) == (on, now)), now)
    if isinstance(on, str):
        _carry(play, on, radius)
    else:
        put_lamp(play, on, radius)
    if rounds and radius != before:
        play.put_part(Flares((*play.part(Flares).burning, Flare(on, radius, before, rounds))))


def _burn_out(play: Play, flare: Flare) -> None:
    """A light that the GM has changed since is left alone."""
    if radius_on(play.fight, flare.on) != flare.radius:
        return
    if isinstance(flare.on, str):
        _carry(play, flare.on, flare.before)
    elif room_for(play.fight, flare.on, flare.before):
        seen = not play.fight.memory or holds(fog.lit(play.fight), flare.on)
        put_lamp(play, flare.on, flare.before)
        kind = "light.back" if flare.before else "light.gone"
        play.events.append(Event(kind, facts={"at": cell_name(flare.on)}, audience="all" if seen else "gm"))


def round_ends(play: Play, last: bool = False) -> None:
    """Rounds are counted as a zone's are, and like a zone none outlasts the fight's `last`."""
    if not (burning := play.part(Flares).burning):
        return
    for flare in burning:
        if last or flare.rounds <= 1:
            _burn_out(play, flare)
    play.put_part(
        Flares(tuple(replace(each, rounds=each.rounds - 1) for each in burning if each.rounds > 1 and not last))
    )
