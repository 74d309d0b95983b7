"""The light in a fight, and what each kind of vision makes of it (L1, L3)."""

from collections.abc import Collection, Iterable
from typing import cast

from engine.base import limits
from engine.grid.board import Board, Light
from engine.grid.field import Field
from engine.grid.light import LEVELS, Glow, Lamp, light_aloft, lit_by
from engine.model import stats
from engine.model.figure import Figure, Vision
from engine.model.records import Record
from engine.model.state import Fight, Part

VISIONS: tuple[Vision, ...] = ("normal", "low-light", "dark")


class SeenLight(Record, Part, frozen=True, tag="seen_light"):
    """The light that players see under fog, whose lamps may be out of their sight."""

    glow: Glow
    fliers: dict[str, Light]
    """The light on those aloft."""
    carried: tuple[Lamp, ...]
    """The lamps in sight that `glow` counts, as they stand. One that a preview has moved shines afresh."""


def _seen(fight: Fight) -> SeenLight | None:
    return cast(SeenLight | None, fight.parts.get(SeenLight.tag())) if fight.veiled else None


def carried(figure: Figure) -> int:
    """The radius of its lamp. A hidden figure is not in the fight (M10), and nor is its lamp."""
    return 0 if figure.hidden else min(figure.stats.get(stats.LIGHT, 0), limits.LAMP_RADIUS)


def _carried_by(board: Board, figures: Iterable[Figure]) -> tuple[Lamp, ...]:
    bearers = [figure for figure in figures if stats.LIGHT in figure.stats]
    return tuple([Lamp(figure.body(board), radius) for figure in bearers if (radius := carried(figure))])


def _lamps(fight: Fight) -> tuple[Lamp, ...]:
    """Those that are carried, short of any whose light a player's fight holds ready."""
    lamps, seen = _carried_by(fight.board, fight.figures.values()), _seen(fight)
    return tuple(lamp for lamp in lamps if lamp not in seen.carried) if seen else lamps


def keenest(figures: Iterable[Figure]) -> Vision:
    return max((figure.vision for figure in figures), key=VISIONS.index, default="normal")


def glow(fight: Fight, vision: Vision = "normal") -> Glow | None:
    """None if all is bright."""
    board = fight.board
    if board.light == "bright" or vision == "dark" or (board.light, vision) == ("dim", "low-light"):
        return None
    found = _glow(fight)
    return Glow(found.lit, found.lit) if vision == "low-light" else found


def _glow(fight: Fight) -> Glow:
    seen = _seen(fight)
    return lit_by(fight.board, _lamps(fight), fight.rules.diagonals, seen.glow if seen else None)


def light_on(fight: Fight, figure: Figure, vision: Vision = "normal", more: Lamp | None = None) -> Light:
    """That of its best-lit cell, or for one aloft that where it flies. `more` is a lamp that is only supposed."""
    board, seen = fight.board, _seen(fight)
    if board.light == "bright" or vision == "dark":
        return "bright"
    if not figure.aloft:
        found = max(map(_glow(fight).level, figure.cells), key=LEVELS.index)
    else:
        known = seen.fliers.get(figure.id, board.light) if seen else None
        found = light_aloft(board, _lamps(fight), figure.body(board), fight.rules.diagonals, known)
    if more:
        found = light_aloft(board, (more,), figure.body(board), fight.rules.diagonals, found)
    return "bright" if (found, vision) == ("dim", "low-light") else found


def as_seen(fight: Fight, field: Field, figures: Collection[Figure]) -> SeenLight:
    """For those who have only these cells and figures in sight."""
    fliers = {figure.id: light_on(fight, figure) for figure in figures if figure.aloft}
    shown = Glow.even(fight.board).joined([_glow(fight).within(field)])
    return SeenLight(shown, fliers, _carried_by(fight.board, figures))
