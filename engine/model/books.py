"""Putting books together, and finding what of a book some figures need (A11)."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.base import limits
from engine.base.refusal import Refusal
from engine.formulas import effects, parse_effects, parse_formula, parse_test, walk
from engine.formulas.trees import Node
from engine.model.abilities import Ability, Formula, Trait
from engine.model.figure import Figure, Weapon
from engine.model.state import Book

Entry = TypeVar("Entry", Ability, Trait, Figure, Weapon)
Source = Ability | Trait | Weapon
"""What may hold formulas and effects."""

ROLLS = ("attack", "defence", "test", "resist", "initiative", "attacked")
"""K2: the keys of a trait that may be `edge` or `bane`."""


class Passage(NamedTuple):
    """One formula, test or run of effects."""

    key: str
    text: Formula
    kind: str = "formula"

    @property
    def nodes(self) -> Iterator[Node]:
        if isinstance(self.text, int):
            return iter(())
        parse = {"formula": parse_formula, "test": parse_test, "effects": parse_effects}[self.kind]
        return walk(parse(self.text))


def passages(source: Source) -> Iterator[Passage]:
    formulas: dict[str, Formula | None] = {}
    if isinstance(source, Weapon):
        runs = {"hit": source.hit}
    elif isinstance(source, Trait):
        runs = {"do": source.do}
        formulas = {key: each for key in ROLLS if str(each := getattr(source, key)).lower() not in ("edge", "bane")}
        formulas |= {"damage": source.damage, "walk": source.walk}
        if source.only_if:
            yield Passage("if", source.only_if, "test")
    else:
        runs = {f"tiers.{number}": tier for number, tier in enumerate(source.tiers or (), 1)}
        runs |= {"hit": source.hit, "miss": "" if source.miss.lower() == "half" else source.miss, "after": source.after}
        runs["joined"] = source.joined
        formulas = {f"spend.{name}": amount for name, amount in source.spend.items()} | {"roll": source.roll}
        formulas["versus"] = None if str(source.versus).lower() in ("defence", "none") else source.versus
        if dial := source.dial:
            formulas |= {"dial.from": dial.least, "dial.to": dial.to, "dial.default": dial.default}
        if save := source.save:
            formulas |= {"save.roll": save.roll, "save.needs": save.needs}
        if scatter := source.scatter:
            formulas |= {"scatter.cells": scatter.cells, "scatter.roll": scatter.roll}
    yield from (Passage(key, formula) for key, formula in formulas.items() if isinstance(formula, str))
    yield from (Passage(key, text, "effects") for key, text in runs.items() if text)


def sources(figure: Figure) -> tuple[Source, ...]:
    return (*figure.weapons, *figure.abilities, *figure.traits)


def find(name: str, known: Mapping[str, Entry]) -> Entry | None:
    """In any letter case."""
    folded = " ".join(name.split()).casefold()
    return known.get(name) or next((each for key, each in known.items() if key.casefold() == folded), None)


def overlaid(under: Mapping[str, Entry], over: Iterable[Entry]) -> dict[str, Entry]:
    """Each of `over` replaces the one of its name."""
    found: dict[str, Entry] = {entry.name.casefold(): entry for entry in chain(under.values(), over)}
    if len(found) > limits.BOOK:
        raise Refusal(
            "A fight has at most {most} each of abilities, traits, weapons and reserve figures. Remove some.",
            most=limits.BOOK,
        )
    return {entry.name: entry for entry in found.values()}


def merged(under: Book, over: Book) -> Book:
    return replace(
        over,
        abilities=overlaid(under.abilities, over.abilities.values()),
        traits=overlaid(under.traits, over.traits.values()),
        reserve=overlaid(under.reserve, over.reserve.values()),
        weapons=overlaid(under.weapons, over.weapons.values()),
    )


def with_traits_of(book: Book, figures: Iterable[Figure]) -> Book:
    """A trait that is written in place is also found by a condition or a zone of its name."""
    known = {name.casefold() for name in book.traits}
    new: dict[str, Trait] = {}
    for trait in (trait for figure in figures for trait in figure.traits if trait.name.casefold() not in known):
        new.setdefault(trait.name.casefold(), trait)
    return replace(book, traits=overlaid(book.traits, new.values())) if new else book


def needed(book: Book, figures: Iterable[Figure], traits: Iterable[Trait] = ()) -> Book:
    """These traits, the traits and the reserve that their effects and the figures' name, and so on."""
    found = Book({}, {trait.name: trait for trait in traits}, {})
    if not (book.traits or book.reserve):
        return found
    waiting = [*found.traits.values(), *(source for figure in figures for source in sources(figure))]
    while waiting:
        for node in [node for passage in passages(waiting.pop()) for node in passage.nodes]:
            match node:
                case effects.Condition(label=name) | effects.Zone(trait=name):
                    if (trait := find(name, book.traits)) and trait.name not in found.traits:
                        found.traits[trait.name] = trait
                        waiting.append(trait)
                case effects.Summon(name=name):
                    if (figure := find(name, book.reserve)) and figure.name not in found.reserve:
                        found.reserve[figure.name] = figure
                        waiting += sources(figure)
    return found


def joined_by(book: Book, figures: Iterable[Figure], theirs: Book) -> Book:
    """The book, with what figures from elsewhere need of `theirs`. Their house rules stay behind."""
    figures = list(figures)
    conditions = [trait for each in figures for held in each.conditions if (trait := theirs.traits.get(held.label))]
    brought = needed(theirs, figures, conditions)
    traits = {name: replace(trait, everyone=False) for name, trait in brought.traits.items()}
    book = merged(replace(brought, traits=traits), book) if traits or brought.reserve else book
    return with_traits_of(book, (*brought.reserve.values(), *figures))
