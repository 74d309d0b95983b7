"""Reading abilities, traits, and the numbers that they name: skills and resources."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, Text, msg, msgs
from engine.base.refusal import Refusal, at, hint
from engine.base.text import clean, excerpt
from engine.content import shapes
from engine.content.shapes import key_of, table_in
from engine.content.vocabulary import check_free
from engine.formulas import parse_formula
from engine.model.abilities import Ability, Formula, Resource, Susceptibility, Trait
from engine.model.books import ROLLS, Source, find, passages
from engine.model.figure import SIDES, Side
from engine.model.records import Amount, Number
from engine.registry import COMBATS

Entry = TypeVar("Entry", Ability, Trait)
Shared = dict[Side, dict[str, Resource]]


def _place(what: Message, owner: Text) -> Message:
    return msg("{place}, {table}", place=owner, table=what) if owner else what


def ability_place(name: str | int, owner: Text = "") -> Message:
    return _place(msg("ability {name}", name=excerpt(name, limits.NAME) if isinstance(name, str) else name), owner)


def trait_place(name: str | int, owner: Text = "") -> Message:
    return _place(msg("trait {name}", name=excerpt(name, limits.NAME) if isinstance(name, str) else name), owner)


def name_in(raw: Any, number: int) -> str | int:
    """What an error calls a table: its name, or else its number."""
    named = raw.get("name") if isinstance(raw, dict) else None
    return named if named and isinstance(named, str) else number


def read_name(raw: Any, where: Text) -> str:
    name = " ".join(shapes.value(raw, str, where).split())
    if not 0 < len(name) <= limits.NAME:
        raise Refusal(
            msgs(
                "{place}: a name has 1 to {count} character.",
                "{place}: a name has 1 to {count} characters.",
                limits.NAME,
                place=where,
            )
        )
    return name


def read_word(raw: str, where: Text) -> str:
    """A name that a formula can hold, if need be in quotes."""
    word = clean(raw).lower()
    if re.search(r"""[+.;:"]""", word) or not 0 < len(word) <= limits.NAME or word[0].isdecimal():
        raise Refusal(
            "{place}: {given} won't do as a name. Begin with a letter, leave out + . ; : and \", and keep it short.",
            place=where,
            given=excerpt(raw),
        )
    return word


def _by_word(raw: Any, where: Text) -> Iterator[tuple[str, Any]]:
    if isinstance(raw, dict) and len(raw) > limits.LISTED:
        raise Refusal(
            msgs(
                "{place}: the limit is {count} name. Remove some.",
                "{place}: the limit is {count} names. Remove some.",
                limits.LISTED,
                place=where,
            )
        )
    words = [read_word(key, where) for key in raw] if isinstance(raw, dict) else []
    yield from shapes.table(raw, words, where).items()


def _each(raw: Any, shape: Any, where: Text) -> dict[str, Any]:
    return {word: shapes.value(item, shape, key_of(where, word)) for word, item in _by_word(raw, where)}


def read_skills(raw: Any, where: Text) -> dict[str, int]:
    skills = _each(raw, Number, where)
    for name in skills:
        check_free(name, where)
    return skills


def read_susceptibilities(raw: Any, where: Text) -> dict[str, Susceptibility]:
    """A type of damage is any word."""
    kinds = [key.strip().lower() for key in raw] if isinstance(raw, dict) else []
    given = shapes.table(raw, kinds[: limits.LISTED], where)
    return {
        read_name(kind, where): shapes.value(
            item.lower() if isinstance(item, str) else item, Susceptibility, key_of(where, kind)
        )
        for kind, item in given.items()
    }


def read_resources(raw: Any, where: Text) -> dict[str, Resource]:
    resources = {word: _resource(item, key_of(where, word)) for word, item in _by_word(raw, where)}
    for name in resources:
        check_free(name, where)
    return resources


def _resource(raw: Any, where: Text) -> Resource:
    """One without a start begins full."""
    if not isinstance(raw, dict):
        full = shapes.value(raw, Amount, where)
        return Resource(full, full)
    resource = shapes.record(raw, Resource, where)
    if resource.max is not None and resource.start > resource.max:
        raise Refusal("{place}: it starts above its maximum. Lower 'start', or raise 'max'.", place=where)
    with at(key_of(where, "grows")):
        parse_formula(resource.grows)
    started = "start" in shapes.table(raw, Resource.__struct_fields__, where)
    return resource if started else replace(resource, start=resource.max or 0)


def read_shared(raw: Any) -> Shared:
    given = shapes.table(raw, SIDES, "[shared]")
    return {side: pool for side in SIDES if (pool := read_resources(given.get(side, {}), f"[shared.{side}]"))}


def check_passages(source: Source, where: Text) -> None:
    for passage in passages(source):
        with at(key_of(where, passage.key)):
            next(passage.nodes, None)


def _fixed(text: Any, *words: str) -> Any:
    """A key's own words are taken in any letter case, and in either spelling."""
    word = str(text).lower().replace("defense", "defence")
    return word if word in words else text


def _ability_fault(ability: Ability) -> Message | None:
    if ability.roll is not None and ability.save:
        return msg("it has both a 'roll' and a 'save'. Keep one.")
    if ability.roll is None and ability.versus != "defence":
        return msg("'versus' opposes a roll, and it has none. Add 'roll', or remove 'versus'.")
    if ability.cost == "reaction" and not (ability.when or ability.trigger):
        return msg('a reaction needs its moment. Add one, as in when = "attacked".')
    if ability.scatter and not (ability.area and ability.area.placed):
        return msg("only a burst or a cube can scatter. Give it such an 'area', or remove 'scatter'.")
    if dial := ability.dial:
        numbers = [each for each in (dial.least, dial.default, dial.to) if isinstance(each, int)]
        if numbers != sorted(numbers):
            return msg("its dial must run upwards, with any 'default' between 'from' and 'to'.")
    return None


def _trait_fault(trait: Trait) -> Message | None:
    if trait.do and not trait.on:
        return msg("'do' needs its moment. Add one, as in on = \"turn start\".")
    for name in trait.combat:
        if name not in COMBATS:
            return msg("there is no combat system {name}. {hint}", name=excerpt(name), hint=hint(name, COMBATS))
    return None


def _check(source: Source, fault: Message | None, where: Text) -> None:
    if fault:
        raise Refusal("{place}: {why}", place=where, why=fault)
    check_passages(source, where)


def read_ability(raw: Any, number: int = 1, owner: Text = "") -> Ability:
    where = ability_place(name_in(raw, number), owner)
    given = shapes.table(raw, Ability.__struct_encode_fields__, where)
    spend = _each(given.pop("spend", {}), Formula, table_in(where, "spend"))
    ability = shapes.record(given, Ability, where)
    dial = ability.dial and replace(ability.dial, name=read_word(ability.dial.name, key_of(where, "dial")))
    if dial:
        check_free(dial.name, key_of(where, "dial"), dial=True)
    words = {"versus": _fixed(ability.versus, "defence", "none"), "miss": _fixed(ability.miss, "half")}
    ability = replace(ability, name=read_name(ability.name, key_of(where, "name")), spend=spend, dial=dial, **words)
    _check(ability, _ability_fault(ability), where)
    return ability


def read_trait(raw: Any, number: int = 1, owner: Text = "") -> Trait:
    where = trait_place(name_in(raw, number), owner)
    given = shapes.table(raw, Trait.__struct_encode_fields__, where)
    for key in ("forbid", "combat"):
        if isinstance(given.get(key), str):
            given[key] = [word.strip() for word in given[key].split(",")]
    trait = shapes.record(given, Trait, where)
    words = {key: _fixed(getattr(trait, key), "edge", "bane") for key in ROLLS}
    trait = replace(trait, name=read_name(trait.name, key_of(where, "name")), **words)
    _check(trait, _trait_fault(trait), where)
    return trait


def check_distinct(names: list[str], where: Text) -> None:
    seen = set[str]()
    for name in names:
        if name.casefold() in seen:
            raise Refusal("{place}: '{name}' is there twice. Give each a name of its own.", place=where, name=name)
        seen.add(name.casefold())


def read_listed(
    raw: Any, owner: Text, key: str, known: Mapping[str, Entry], read: Callable[[Any, int, Text], Entry]
) -> tuple[Entry, ...]:
    """A figure's abilities or traits, each named from the book or written in place."""
    where = key_of(owner, key)
    if not isinstance(raw, list) or len(raw) > limits.LISTED:
        raise Refusal(
            '{place}: it must be a list of up to {most}, as in ["name", { name = … }].', place=where, most=limits.LISTED
        )
    entries = []
    for number, each in enumerate(raw, 1):
        entry = find(each, known) if isinstance(each, str) else read(each, number, owner)
        if entry is None:
            raise Refusal(
                "{place}: {name} is not defined in this file or in one that it includes. {hint}",
                place=where,
                name=excerpt(each, limits.NAME),
                hint=hint(each, known),
            )
        entries.append(entry)
    check_distinct([entry.name for entry in entries], where)
    return tuple(entries)
