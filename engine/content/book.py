"""Reading what a file defines by name: its abilities, traits and reserve."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.content.abilities import check_distinct, read_ability, read_trait
from engine.content.figures import read_figure
from engine.model.abilities import Ability, Trait
from engine.model.figure import Figure
from engine.model.state import Book

KEYS = ("ability", "trait", "reserve")
MOST = 1000
"""Of abilities, of traits and of reserve figures, with all that is included."""

Entry = TypeVar("Entry", Ability, Trait, Figure)


def overlaid(under: Mapping[str, Entry], over: Iterable[Entry]) -> dict[str, Entry]:
    """Each of `over` replaces the one of its name."""
    found = {entry.name.casefold(): entry for entry in (*under.values(), *over)}
    if len(found) > MOST:
        raise Refusal("the limit is {most} each of abilities, traits and reserve figures. Remove some.", most=MOST)
    return {entry.name: entry for entry in found.values()}


def merged(under: Book, over: Book) -> Book:
    return replace(
        over,
        abilities=overlaid(under.abilities, over.abilities.values()),
        traits=overlaid(under.traits, over.traits.values()),
        reserve=overlaid(under.reserve, over.reserve.values()),
    )


def with_traits_of(book: Book, figures: Iterable[Figure]) -> Book:
    """A trait that is written in place is also found by a condition or a zone of its name."""
    known = {name.casefold() for name in book.traits}
    new: dict[str, Trait] = {}
    for trait in (trait for figure in figures for trait in figure.traits if trait.name.casefold() not in known):
        new.setdefault(trait.name.casefold(), trait)
    return replace(book, traits=overlaid(book.traits, new.values())) if new else book


def _tables(top: dict[str, Any], key: str) -> Iterable[tuple[int, Any]]:
    listed = top.get(key, [])
    if not isinstance(listed, list):
        raise Refusal("begin each {key} with [[{key}]], in double brackets.", key=key)
    return enumerate(listed[: MOST + 1], 1)


def _over(under: Mapping[str, Entry], own: list[Entry], key: str) -> dict[str, Entry]:
    check_distinct([entry.name for entry in own], f"[[{key}]]")
    return overlaid(under, own)


def read_book(top: dict[str, Any], included: Book) -> Book:
    abilities = [read_ability(raw, number) for number, raw in _tables(top, "ability")]
    traits = [read_trait(raw, number) for number, raw in _tables(top, "trait")]
    book = replace(
        included,
        abilities=_over(included.abilities, abilities, "ability"),
        traits=_over(included.traits, traits, "trait"),
    )
    reserve = [read_figure(raw, number, book, reserve=True) for number, raw in _tables(top, "reserve")]
    return with_traits_of(replace(book, reserve=_over(book.reserve, reserve, "reserve")), reserve)
