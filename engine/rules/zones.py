"""Zones (E9): what they do to the ground, coming into one, and how they end."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Phrase
from engine.grid.cells import Cell
from engine.grid.field import holds
from engine.kernel.moments import Entered, Entering
from engine.kernel.play import Play
from engine.model import fog
from engine.model.abilities import Zone
from engine.model.actions import Cause
from engine.model.events import Event
from engine.model.figure import Figure
from engine.model.space import stood_on
from engine.model.state import Fight

ROUNDS = Phrase("lasts.rounds", "for {count} round", "for {count} rounds")


def lay(play: Play, zones: Iterable[Zone]) -> None:
    """Make these the fight's zones, as far as they are on the map. The board holds what they do to paths and sight."""
    board, combat = play.fight.board, play.fight.rules.combat
    traits = {name: trait for name, trait in play.fight.book.traits.items() if trait.exists_under(combat)}
    clipped = (replace(zone, cells=tuple(filter(board.holds, zone.cells))) for zone in zones)
    kept = tuple(zone for zone in clipped if zone.cells)
    known = [(traits[zone.trait], zone.cells) for zone in kept if zone.trait in traits]
    rough = (cell for trait, cells in known if trait.difficult for cell in cells)
    smoke = (cell for trait, cells in known if trait.smoke for cell in cells)
    play.update(zones=kept, board=board.overlaid(rough, smoke))


def _over(fight: Fight, figure: Figure, at: Cell) -> dict[str, Zone]:
    cells = set(stood_on(fight.board, figure, at))
    return {zone.trait: zone for zone in fight.zones if not cells.isdisjoint(zone.cells)}


def entered(fight: Fight, figure: Figure, start: Cell | None, path: Iterable[Cell]) -> list[Zone]:
    """The zones that a path comes into. Those of one trait count as one, and once."""
    if not fight.zones:
        return []
    inside, found = _over(fight, figure, start) if start else {}, dict[str, Zone]()
    for cell in path:
        was, inside = inside, _over(fight, figure, cell)
        found |= {trait: zone for trait, zone in inside.items() if trait not in was}
    return list(found.values())


def awaited(trial: Play, who: str, zones: list[Zone]) -> bool:
    """Whether a walk that has come into these pauses. A pause shows, so a reaction that can't be made causes none."""
    return any(trial.moment(Entering(who, zone)).pause for zone in zones)


def enter(play: Play, who: str, zones: list[Zone], cause: Cause | None = None) -> None:
    """Each moment's steps go ahead of those of the one before, so the last zone is told first."""
    for zone in reversed(zones):
        play.moment(Entered(who, zone, cause))


def round_ends(play: Play) -> None:
    """Rounds are counted as a condition's are (G6)."""
    if not (zones := play.fight.zones):
        return
    lit = play.fight.memory and fog.lit(play.fight)
    for zone in zones:
        if zone.rounds == 1:
            seen = not lit or any(holds(lit, cell) for cell in zone.cells)
            play.events.append(Event("zone.gone", facts={"trait": zone.trait}, audience="all" if seen else "gm"))
    lay(play, (replace(zone, rounds=max(0, zone.rounds - 1)) for zone in zones if zone.rounds != 1))
