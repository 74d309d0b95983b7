"""Reading one figure of an encounter file."""

import re
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, convert, defstruct, inspect, to_builtins
from msgspec.structs import asdict, fields, replace

from engine.base import limits
from engine.base.messages import Message, Text, msg
from engine.base.refusal import Refusal, at, hint
from engine.base.text import clean, excerpt
from engine.content import abilities, shapes
from engine.content.abilities import check_distinct, name_in, read_name
from engine.content.shapes import key_of, table_in
from engine.dice.expression import parse_dice
from engine.grid.cells import parse_cell
from engine.model import books, stats
from engine.model.abilities import Ability
from engine.model.figure import Armour, Figure, Side, Vision, Weapon, WeaponKeys
from engine.model.prompts import QUESTIONS
from engine.model.records import Amount
from engine.model.seats import WATCH
from engine.model.state import GM, Book
from engine.registry import all_stats

SIMPLE_KEYS = {
    "side": Side,
    "size": Annotated[int, Meta(ge=1, le=limits.FIGURE_SIZE)],
    "hidden": bool,
    "dice": Literal["", "board", "table"],
    "armour": Armour,
    "minion": bool,
    "flies": bool,
    "climbs": bool,
    "vision": Vision,
}
TABLES = {
    "skills": abilities.read_skills,
    "resources": abilities.read_resources,
    "immune": abilities.read_susceptibilities,
    "weak": abilities.read_susceptibilities,
}
KEYS = ("name", "at", *SIMPLE_KEYS, "squad", "stats", *TABLES, "always", "weapons", "abilities", "traits", "wounds")
_STAT_OR_SKILL = ("dexterity", "stability")
"""Stats that a file may list among its skills, as their fellows in most games are no stats here."""
NO_BOOK = Book()
WOUNDS = ("physical", "stun")


def figure_place(name: str | int) -> Message:
    """Where in a file a figure is: by its name, or else its number."""
    return msg("figure {name}", name=excerpt(name, limits.NAME) if isinstance(name, str) else name)


def reserve_place(name: str | int) -> Message:
    return msg("reserve {name}", name=excerpt(name, limits.NAME) if isinstance(name, str) else name)


def weapon_place(owner: Text, name: str | int) -> Message:
    form = msg("{place}, weapon {name}", place=owner) if owner else msg("weapon {name}")
    return form.filled(name=excerpt(name) if isinstance(name, str) else name)


def read_figure(raw: Any, number: int = 1, book: Book = NO_BOOK, reserve: bool = False) -> Figure:
    """It may name the abilities and traits of the `book`. One in `reserve` has no cell, and needs no side."""
    where = (reserve_place if reserve else figure_place)(name_in(raw, number))
    given = shapes.table(raw, KEYS, where)
    if isinstance(skills := given.get("skills"), dict) and isinstance(given.setdefault("stats", {}), dict):
        given["skills"] = {name: rating for name, rating in skills.items() if name.lower() not in _STAT_OR_SKILL}
        given["stats"] = {name: skills[name] for name in skills if name not in given["skills"]} | given["stats"]
    if reserve:
        if "at" in given:
            raise Refusal("{place}: a reserve figure has no cell. Remove 'at', or make it a [[figure]].", place=where)
        given = {"side": "foes", "at": "A1"} | given
    for key, example in (("name", "Jack"), ("side", "heroes"), ("at", "B3")):
        if key not in given:
            raise Refusal(
                "{place}: the key '{key}' is missing. Add it, as in {key} = \"{example}\".",
                place=where,
                key=key,
                example=example,
            )
    name = read_name(given["name"], key_of(where, "name"))
    fields = {
        key: shapes.value(given[key], shape, key_of(where, key)) for key, shape in SIMPLE_KEYS.items() if key in given
    }
    fields |= {key: read(given[key], table_in(where, key)) for key, read in TABLES.items() if key in given}
    if given.get("squad", "") != "":
        fields["squad"] = read_name(given["squad"], key_of(where, "squad"))
    if name.upper() == GM or (name.lower() == WATCH and fields["side"] == "heroes"):
        raise Refusal("{place}: that is the name of a seat at the table. Choose another.", place=key_of(where, "name"))
    cell = shapes.value(given["at"], str, key_of(where, "at"))
    with at(key_of(where, "at")):
        place = parse_cell(cell)
    own = abilities.read_listed(given.get("abilities", []), where, "abilities", book.abilities, abilities.read_ability)
    figure = Figure(
        name,
        at=place,
        stats=_stats(given.get("stats", {}), table_in(where, "stats")),
        weapons=_weapons(given.get("weapons", []), where, book),
        values=_wounds(given.get("wounds", {}), table_in(where, "wounds")),
        abilities=own,
        always=_standing(given.get("always", {}), table_in(where, "always"), own),
        traits=abilities.read_listed(given.get("traits", []), where, "traits", book.traits, abilities.read_trait),
        **fields,
    )
    check_distinct(
        [each.name for each in figure.weapons] + [each.name for each in figure.abilities], key_of(where, "abilities")
    )
    check_distinct([*figure.skills, *figure.resources], table_in(where, "resources"))
    for ability in figure.abilities:
        if ability.dial and ability.dial.name in (*figure.skills, *figure.resources):
            raise Refusal(
                "{place}: {word} is a skill or a resource of this figure too. Choose another name.",
                place=key_of(abilities.ability_place(ability.name, where), "dial"),
                word=excerpt(ability.dial.name),
            )
    return figure


def _stats(raw: Any, where: Text) -> dict[str, int]:
    found = {}
    for stat, number in shapes.table(raw, all_stats(), where).items():
        shape = Annotated[int, Meta(ge=stats.lowest(stat, -limits.NUMBER), le=limits.NUMBER)]
        found[stat] = shapes.value(number, shape, key_of(where, stat))
    return found


def _wounds(raw: Any, where: Text) -> dict[str, int]:
    given = shapes.table(raw, WOUNDS, where)
    return {track: shapes.value(boxes, Amount, key_of(where, track)) for track, boxes in given.items()}


def _standing(raw: Any, where: Text, own: tuple[Ability, ...]) -> dict[str, str]:
    found = {}
    for kind, answer in shapes.table(raw, QUESTIONS, where).items():
        answers = {each.lower(): each for each in QUESTIONS[kind].standing_of(own)}
        found[kind] = answers[shapes.value(answer, Literal[tuple(answers)], key_of(where, kind))]
    return found


def _weapons(raw: Any, where: Text, book: Book) -> tuple[Weapon, ...]:
    place = key_of(where, "weapons")
    if not isinstance(raw, list) or len(raw) > limits.WEAPONS:
        raise Refusal(
            "{place}: it must be a list of up to {most}, as in [{ name = … }].", place=place, most=limits.WEAPONS
        )
    weapons = tuple(read_named_weapon(each, where, number, book) for number, each in enumerate(raw, 1))
    check_distinct([weapon.name for weapon in weapons], place)
    return weapons


@cache
def written_weapon() -> Any:
    """The shape of a weapon in a file, where every system's keys stand beside the shared ones."""
    own = [each for kind in WeaponKeys.__subclasses__() for each in fields(kind)]
    every = {each.name: each for shared in fields(Weapon) for each in (own if shared.name == "keys" else [shared])}
    specs = [(f.name, f.type, {} if f.default_factory is dict else f.default) for f in every.values()]
    return defstruct("Weapon", specs, omit_defaults=True)


def as_written(weapon: Weapon) -> Any:
    return convert(to_builtins(weapon) | weapon.keys, written_weapon())


def read_named_weapon(raw: Any, owner: Text, number: int, book: Book) -> Weapon:
    """A11: the name of one of the book's, a table that is `like` one of them, or a whole table."""
    given = {"like": raw} if isinstance(raw, str) else raw
    if not isinstance(given, dict) or "like" not in given:
        return read_weapon(raw, owner, number)
    where = weapon_place(owner, name_in(raw, number))
    if not (model := books.find(name := shapes.value(given["like"], str, key_of(where, "like")), book.weapons)):
        raise Refusal(
            "{place}: {name} is not defined in this file or in one that it includes. {hint}",
            place=where,
            name=excerpt(name, limits.NAME),
            hint=hint(name, book.weapons),
        )
    changes = {key.strip().lower(): item for key, item in given.items() if key != "like"}
    return read_weapon({"kind": model.kind} | shapes.plain(as_written(model)) | changes, owner, number)


def read_weapon(raw: Any, owner: Text, number: int = 1) -> Weapon:
    named = raw.get("name") if isinstance(raw, dict) else None
    where = weapon_place(owner, named if isinstance(named, str) else number)
    flat = written_weapon()
    given = shapes.table(raw, flat.__struct_fields__, where)
    if "range" in given:
        given.setdefault("kind", "ranged")
        given["range"] = given["range"] if isinstance(given["range"], list) else [given["range"]]
    for key, shape in flat.__annotations__.items():
        if key in given and isinstance(info := shapes.info_of(shape), inspect.DictType):
            given[key] = _by_stat(given[key], info, table_in(where, key))
    written = shapes.record(given, flat, where)
    shared = {key: getattr(written, key) for key in Weapon.__struct_fields__ if key != "keys"}
    usual = asdict(flat(written.name))
    own = {key: item for key, item in asdict(written).items() if key not in shared and item != usual[key]}
    weapon = Weapon(**shared, keys=shapes.plain(own))
    if list(weapon.range) != sorted(weapon.range):
        raise Refusal("{place}: list the bands from nearest to furthest.", place=key_of(where, "range"))
    for key, formula in weapon.formulas.items():
        with at(key_of(where, key)):
            parse_dice(formula)
    for key, stat in (each for keys in weapon.readings for each in keys.stats().items()):
        if stat is not None and stat not in all_stats():
            with at(key_of(where, key)):
                raise Refusal("there is no stat {stat}. {hint}", stat=excerpt(stat), hint=hint(stat, all_stats()))
    modes = tuple(replace(mode, name=read_name(mode.name, key_of(where, "modes"))) for mode in weapon.modes)
    check_distinct([mode.name for mode in modes], key_of(where, "modes"))
    kind = weapon.type and read_name(weapon.type, key_of(where, "type")).lower()
    abilities.check_passages(weapon, where)
    if weapon.falloff and len(weapon.range) < 2 and not (weapon.area and weapon.area.shape == "burst"):
        raise Refusal(
            "{place}: damage falls off by range band, or across a burst. Give it bands or a burst, or remove the key.",
            place=key_of(where, "falloff"),
        )
    if greedy := [mode for mode in modes if weapon.ammo and mode.shots > weapon.ammo]:
        raise Refusal(
            "{place}: {mode} takes more shots than the weapon holds. Lower 'shots', or raise 'ammo'.",
            place=key_of(where, "modes"),
            mode=excerpt(greedy[0].name),
        )
    return replace(weapon, name=read_name(weapon.name, key_of(where, "name")), type=kind, modes=modes)


def _by_stat(raw: Any, info: inspect.DictType, where: Text) -> dict[str, Any]:
    """A factor for each stat, or else an amount."""
    factors = isinstance(info.value_type, inspect.StrType)
    return {
        stat: _factor(item, key_of(where, stat)) if factors else shapes.value(item, Amount, key_of(where, stat))
        for stat, item in shapes.table(raw, all_stats(), where).items()
    }


def _factor(raw: Any, where: Text) -> str:
    text = clean(str(raw)).replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,2}(/[1-9][0-9]?|\.[0-9]{1,4})?", text):
        raise Refusal('{place}: {given} is no factor. Write it like 1, 0.5 or "1/3".', place=where, given=excerpt(text))
    return text
