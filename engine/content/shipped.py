"""Which names and texts in a fight came with the program, so that each seat can read them in its own language."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from engine.base import library
from engine.base.language import unnumbered
from engine.content import bestiary, encounter
from engine.formulas import parse_effects, walk
from engine.model.figure import Figure
from engine.model.state import Fight

HERE = Path(__file__).parent
BLANK = encounter.blank().title
_TEXTS = {"name", "title", "text", "squad", "type", "names", "tags", "condition"}
_KEYED = {"skills", "resources", "spend", "immune", "weak", "heroes", "foes", "neutral"}
_EFFECTS = {"hit", "miss", "after", "joined", "do", "tiers"}


def _texts(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value if key in _KEYED else value.values() if key == "notes" else ()
        yield from (text for inner, each in value.items() for text in _texts(inner, each))
    elif isinstance(value, list):
        yield from (text for each in value for text in _texts(key, each))
    elif isinstance(value, str) and key in _TEXTS:
        yield unnumbered(value)
    elif isinstance(value, str) and key in _EFFECTS and value != "half" and not value.isdigit():
        named = (getattr(node, field, "") for node in walk(parse_effects(value)) for field in ("label", "type", "text"))
        yield from (each for each in named if each and isinstance(each, str))


@cache
def _raw(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def texts_in(path: Path) -> frozenset[str]:
    return frozenset(_texts("", _raw(path)))


def encounters() -> list[Path]:
    return [path for path in (*library.samples().values(), library.guide()) if path.suffix == ".toml"]


@cache
def _by_title() -> dict[str, Path]:
    heads = {path: path.read_text(encoding="utf-8").partition("\n[")[0] for path in encounters()}
    return {tomllib.loads(head)["title"]: path for path, head in heads.items()}


@cache
def in_books(names: tuple[str, ...]) -> frozenset[str]:
    books = [path for path in (HERE / "books").glob("*.toml") if path.stem in names]
    return frozenset().union(*(texts_in(path) | in_books(tuple(_raw(path).get("include", ()))) for path in books))


def _books(fight: Fight, figures: list[Figure]) -> frozenset[str]:
    """A book has no figures, so a figure that shares a name with something in one is the user's own."""
    own = {unnumbered(figure.name) for figure in figures}
    own |= {each.name for figure in figures for each in figure.weapons if each.name not in fight.book.weapons}
    return in_books(fight.book.includes) - own


def _sample(first: Fight) -> frozenset[str]:
    """One with a sample's title, but mostly other foes, is the user's own."""
    texts = texts_in(path) if (path := _by_title().get(first.title)) else frozenset([BLANK])
    known = sum(unnumbered(figure.name) in texts for figure in first.cast if not figure.hero)
    return texts if 2 * known >= sum(not figure.hero for figure in first.cast) else frozenset([BLANK])


def _stock(fight: Fight, figures: list[Figure]) -> frozenset[str]:
    """Without any name that a user has given to something else."""
    path = HERE / "stock" / f"{fight.rules.combat}.toml"
    ours, own = bestiary.ours(path.stem), set[str]()
    for figure in figures:
        like = ours.figures.get(name := unnumbered(figure.name))
        if not like or (like.stats != figure.stats and like.weapons != figure.weapons):
            own.add(name)
        own |= {each.name for each in figure.weapons if ours.weapons.get(each.name) != each}
        own |= {each.name for each in [figure.armour] if ours.armour.get(each.name) != each}
    return texts_in(path) - own if path.exists() else frozenset()


def names(first: Fight, now: Fight) -> frozenset[str]:
    """Those of the sample that the fight began as, of the shipped books that it includes, and of the stock."""
    figures = [each for fight in (first, now) for each in (*fight.cast, *fight.book.reserve.values())]
    return _stock(now, figures) | _books(now, figures) | _sample(first)
