"""The effects that put something new on the board (E8, E9, L1)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Phrase, Text
from engine.formulas import effects
from engine.grid.cells import Cell, cell_name, distance
from engine.kernel.play import Play
from engine.model import areas
from engine.model.abilities import Zone
from engine.model.actions import Cause
from engine.model.figure import Figure
from engine.model.space import nearest_room, no_room
from engine.rules import lamps, zones
from engine.rules.commands.overrides import enter
from engine.rules.effects.verbs import Landing, skip, verb

NEARBY = 4
"""How far from a cell that won't take it a summoned figure may appear."""

NOT_IN_RESERVE = Phrase("skipped.reserve", "Nothing is summoned: the reserve has no {name}.")
BOARD_FULL = Phrase("skipped.full", "Nothing is summoned: the board can hold no more figures.")
NO_ROOM = Phrase("skipped.room", "Nothing is summoned: there is no room.")
TOO_MANY_ZONES = Phrase("skipped.zones", "No zone is made: the board can hold no more.")
TOO_MANY_LAMPS = Phrase("skipped.lamps", "No light is made: the board can hold no more lamps.")


def _as_defined(name: str, defined: Iterable[str]) -> str:
    alike = [each for each in defined if each.casefold() == name.casefold()]
    return name if name in alike or not alike else alike[0]


def _full(play: Play, newcomer: Figure) -> bool:
    figures = [*play.fight.figures.values(), newcomer]
    eyes = sum(each.size**2 for each in figures if each.hero) if play.fight.memory else 0
    summoned = sum(each.summoned for each in figures)
    return len(figures) > limits.FIGURES or summoned > limits.SUMMONED or eyes > limits.FOG_EYES


def _summon(play: Play, name: str, landing: Landing) -> Text | None:
    """Gives why it can't be done, if it can't."""
    fight, user = play.fight, play.figure(landing.cause.user)
    if not (model := fight.book.reserve.get(_as_defined(name, fight.book.reserve))):
        return NOT_IN_RESERVE(name=name)
    figure = replace(model, side=user.side, hidden=user.hidden, summoned=True).called(model.name, "~")
    if _full(play, figure):
        return BOARD_FULL()
    aim = landing.cause.aim or play.figure(landing.on).at
    at = nearest_room(fight, figure, aim) if no_room(fight, figure, aim) else aim
    if at is None or distance(at, aim, "equal") > NEARBY + max(figure.size, play.figure(landing.on).size):
        return NO_ROOM()
    enter(play, replace(figure, at=at))
    who = next(each for each in play.fight.figures if each not in fight.figures)
    play.tell("summoned", user.id, target=who)
    zones.enter(play, who, zones.entered(fight, figure, None, (at,)), landing.cause)
    return None


@verb(effects.Summon)
def summon(play: Play, effect: effects.Summon, landing: Landing) -> None:
    if why := _summon(play, effect.name, landing):
        skip(play, landing.cause.user, why)


@verb(effects.Zone)
def zone(play: Play, effect: effects.Zone, landing: Landing) -> None:
    """Without an area it covers the cell aimed at, or else the figure that it lands on."""
    rounds = 0 if effect.rounds is None else landing.value(effect.rounds)
    fight, cause = play.fight, landing.cause
    user, on = play.figure(cause.user), play.figure(landing.on)
    if cause.area:
        cells = tuple(areas.covered(fight, user, cause.area, cause.aim or on.at))
    else:
        cells = (cause.aim,) if cause.aim else on.cells
    if not cells or (effect.rounds is not None and rounds < 1):
        return
    made = Zone(_as_defined(effect.trait, fight.book.traits), cells, user.id, rounds)
    others = tuple(each for each in fight.zones if (each.trait, each.cells) != (made.trait, made.cells))
    if len(others) >= limits.ZONES:
        skip(play, user.id, TOO_MANY_ZONES())
        return
    zones.lay(play, (*others, made))
    lasts = zones.ROUNDS(count=rounds) if rounds else ""
    play.tell("zone", user.id, {"at": cell_name(cause.aim or on.at), "lasts": lasts}, trait=made.trait)


def lamp_cell(effect: effects.Effect, cause: Cause) -> Cell | None:
    """Where a `light` goes, if not on a figure. A line or a cone has only a direction."""
    aimed = isinstance(effect, effects.Light) and not effect.who and (not cause.area or cause.area.placed)
    return cause.aim if aimed else None


@verb(effects.Light)
def light(play: Play, effect: effects.Light, landing: Landing) -> None:
    radius, user = min(max(0, landing.value(effect.amount)), limits.LAMP_RADIUS), landing.cause.user
    rounds, at = 0 if effect.rounds is None else landing.value(effect.rounds), lamp_cell(effect, landing.cause)
    if effect.rounds is not None and rounds < 1:
        return
    if not at:
        lamps.kindle(play, landing.on, radius, rounds)
    elif not lamps.room_for(play.fight, at, radius):
        skip(play, user, TOO_MANY_LAMPS())
    elif radius or lamps.radius_on(play.fight, at):
        lamps.kindle(play, at, radius, rounds)
        play.tell("light.made" if radius else "light.doused", user, {"at": cell_name(at)}, count=radius)
