"""Figures and gear to add to a fight: ours for each combat system, and the user's own."""

import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.content import encounter, shapes
from engine.content.figures import read_figure, read_weapon
from engine.grid.board import FLOOR, Board
from engine.kernel.files import Bestiary
from engine.model import books
from engine.model.figure import Armour, Figure
from engine.model.state import Book, Fight


@cache
def ours(combat: str) -> Bestiary:
    path = Path(__file__).parent / "stock" / f"{combat}.toml"
    raw = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    weapons, armour = ({each["name"]: each for each in raw.get(key, ())} for key in ("weapons", "armour"))
    figures = [
        read_figure(
            each
            | {
                "at": "A1",
                "armour": armour.get(each.get("armour"), {}),
                "weapons": [weapons[name] for name in each["weapons"]],
            }
        )
        for each in raw.get("figure", ())
    ]
    return Bestiary(
        {figure.name: figure for figure in figures},
        {name: read_weapon(each, path.name) for name, each in weapons.items()},
        {name: shapes.record(each, Armour, path.name) for name, each in armour.items()},
    )


def alone(figure: Figure, fight: Fight) -> Fight:
    """What `keep` writes: the figure, and what it needs of the book."""
    figure = replace(figure.called(figure.name, figure.name), at=(0, 0), hidden=False, summoned=False, conditions=())
    board, book = Board((FLOOR * figure.size,) * figure.size), books.joined_by(Book(), [figure], fight.book)
    return Fight(figure.name, fight.rules, board, {figure.id: figure}, book=book)


def kept_name(fight: Fight) -> str:
    """The name of the figure, if the encounter is no more than `keep` writes."""
    figures = list(fight.figures.values())
    return figures[0].name if len(figures) == 1 and fight.board == alone(figures[0], fight).board else ""


def with_saved(combat: str, files: list[Path], root: Path | None = None) -> Bestiary:
    """Ours, after the figures of these encounter files and what those carry. A kept figure hides its namesakes."""
    fights = []
    for path in files:
        with suppress(Refusal):
            fights.append(encounter.load(path, root))
    fights.sort(key=lambda fight: bool(kept_name(fight)))
    saved = {figure.name: figure for fight in fights for figure in fight.figures.values()}
    own = ours(combat)
    return Bestiary(
        saved | {name: figure for name, figure in own.figures.items() if name not in saved},
        own.weapons | {weapon.name: weapon for figure in saved.values() for weapon in figure.weapons},
        own.armour | {figure.armour.name: figure.armour for figure in saved.values() if figure.armour.name},
        {figure.name: fight.book for fight in fights for figure in fight.figures.values()},
    )
