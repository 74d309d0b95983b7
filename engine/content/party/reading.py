"""Reading a party's file, and setting its heroes down in an encounter."""

from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.base import limits
from engine.base.disk import decode, read_bytes
from engine.base.messages import Text, msg
from engine.base.refusal import Refusal, at, hint
from engine.base.text import clean, excerpt
from engine.content import book, checking, encounter, figures, shapes
from engine.content.abilities import name_in, read_name
from engine.content.shapes import key_of
from engine.content.toml import read_toml
from engine.kernel.play import Play
from engine.model import books, fog, resources
from engine.model.figure import Condition, Figure
from engine.model.records import Amount, Number
from engine.model.seats import WATCH
from engine.model.state import GM, Book, Fight
from engine.referee.resolving import stage
from engine.registry import COMBATS
from engine.rules import harm
from engine.rules.commands.campaign import party_goes_on_to, under_new_rules
from engine.tokens.hero import HeroPool

STATE = ("state", "left", "ammo", "conditions", "dead")
"""The keys of a hero that play changes, and rest clears."""
_SHEET = tuple(key for key in figures.KEYS if key != "wounds")
_TOP = ("party", "id", "kept", "own_sheets", "hero_pool", "in_session", "shared", "shared_left", *book.KEYS, "hero")


class Stamp(Struct, frozen=True, omit_defaults=True):
    """Which fight wrote the file last, and how far its save had come."""

    fight: str = ""
    line: int = 0
    crc: int = 0
    save: str = ""

    @property
    def moment(self) -> str:
        return f"{self.fight}:{self.line}"


class Party(Struct, frozen=True):
    id: str
    kept: Stamp
    own_sheets: bool
    camp: Fight
    """The title, the book and the pools; and the heroes, with only those current values that are not full."""
    combats: dict[str, str]
    """The combat system of each hero's values, where the file names one."""
    named: Book
    """What a hero in the file may list by name."""


def lasting_values(play: Play, hero: Figure) -> dict[str, int]:
    """Those that outlast a fight, at full."""
    fresh = harm.fresh_values(play, hero)
    own = {key: fresh[key] for system in play.systems for key in system.lasting_values}
    return play.combat.fresh_values(play, hero) | own


def _under(fight: Fight, combat: str) -> Play:
    return stage(replace(fight, rules=replace(fight.rules, combat=combat)))


def _amounts(given: dict[str, Any], key: str, where: Text, most: dict[str, int], shape: Any = Amount) -> dict[str, int]:
    place, found, known = key_of(where, key), {}, {name.casefold(): name for name in most}
    for word, amount in shapes.value(given.get(key, {}), dict[str, Any], place).items():
        if not (name := known.get(word.casefold())):
            raise Refusal("{place}: unknown key {key}. {hint}", place=place, key=excerpt(word), hint=hint(word, most))
        found[name] = min(most[name], shapes.value(amount, shape, key_of(place, name)))
    return found


def _conditions(raw: Any, where: Text) -> tuple[Condition, ...]:
    found = []
    for each in (raw if isinstance(raw, list) else shapes.value(raw, tuple[str, ...], where))[: limits.LISTED]:
        given = shapes.table(each if isinstance(each, dict) else {"label": each}, ("label", "weapons"), where)
        weapons = shapes.value(given.get("weapons", []), tuple[str, ...], where)
        found.append(Condition(read_name(given.get("label", ""), where), weapons=weapons))
    return tuple(found)


def _hero(raw: Any, number: int, camp: Fight) -> tuple[Figure, str]:
    where = figures.figure_place(name_in(raw, number))
    given = shapes.table(raw, (*_SHEET, "seat", *STATE), where)
    sheet = {key: item for key, item in given.items() if key in _SHEET}
    hero = figures.read_figure(sheet | {"side": "heroes", "at": "A1", "hidden": False, "squad": ""}, number, camp.book)
    seat = shapes.value(given.get("seat", ""), str, key_of(where, "seat"))[: 2 * limits.NAME] or hero.name
    if seat in (GM, WATCH):
        raise Refusal("{place}: that is the name of a seat at the table. Choose another.", place=key_of(where, "seat"))
    place = key_of(where, "state")
    state = {key.lower(): item for key, item in shapes.value(given.get("state", {}), dict[str, Any], place).items()}
    combat = shapes.value(state.pop("combat"), Literal[tuple(COMBATS)], place) if "combat" in state else ""
    known = [key for each in ([combat] if combat else COMBATS) for key in lasting_values(_under(camp, each), hero)]
    full = {weapon.name: weapon.ammo for weapon in hero.weapons if weapon.ammo}
    most = {name: resources.most(each) for name, each in hero.resources.items()}
    return replace(
        hero.called(hero.name, seat),
        values=_amounts({"state": state}, "state", where, dict.fromkeys(known, limits.NUMBER), Number),
        left=resources.kept(_amounts(given, "left", where, most), hero.resources),
        fired={gun: full[gun] - left for gun, left in _amounts(given, "ammo", where, full).items() if left < full[gun]},
        conditions=_conditions(given.get("conditions", []), key_of(where, "conditions")),
        status="dead" if shapes.value(given.get("dead", False), bool, key_of(where, "dead")) else "ok",
    ), combat


def check_size(count: int) -> None:
    if count > limits.PARTY:
        raise Refusal("the limit for a party's heroes is {most}. Remove some.", most=limits.PARTY)


def build(raw: dict[str, Any], search: book.IncludePath) -> Party:
    if "party" not in map(str.lower, raw):
        raise Refusal("this is no party. Make one with `battleboard party new FILE ENCOUNTER`.")
    top = shapes.table(raw, _TOP, msg("the top of the file"))

    def value(key: str, shape: Any, default: Any) -> Any:
        return shapes.value(top.get(key, default), shape, msg("key '{key}'", key=key))

    defined = book.Reader(search).definitions(top, search)
    shared = defined.shared.get("heroes", {})
    left = resources.kept(value("shared_left", dict[str, Amount], {}), shared)
    pool = HeroPool(value("hero_pool", Amount, 0), value("in_session", bool, False))
    camp = replace(
        encounter.blank(),
        title=value("party", str, "")[: 2 * limits.NAME],
        book=defined.book,
        shared={"heroes": shared} if shared else {},
        shared_left={"heroes": left} if left else {},
        parts={} if pool == HeroPool() else {pool.tag(): pool},
    )
    if not isinstance(listed := top.get("hero", []), list):
        raise Refusal("begin each {key} with [[{key}]], in double brackets.", key="hero")
    check_size(len(listed))
    heroes, combats = dict[str, Figure](), {}
    for number, entry in enumerate(listed, 1):
        hero, combat = _hero(entry, number, camp)
        if hero.id in heroes or hero.name.casefold() in (each.name.casefold() for each in heroes.values()):
            key, word = ("seat", hero.id) if hero.id in heroes and hero.id != hero.name else ("name", hero.name)
            place = key_of(figures.figure_place(number), key)
            raise Refusal("{place}: '{who}' is used twice. Give each a name of its own.", place=place, who=word)
        heroes[hero.id], combats[hero.id] = hero, combat
    camp = replace(camp, figures=heroes, book=books.with_traits_of(camp.book, heroes.values()))
    checking.check(camp, defined.names, defined.origins)
    return Party(
        value("id", str, ""), value("kept", Stamp, {}), value("own_sheets", bool, False), camp, combats, defined.book
    )


def text_of(path: Path) -> str:
    return decode(read_bytes(path, limits.ENCOUNTER_BYTES), str(path))


def load(path: Path) -> Party:
    text = text_of(path)
    with at(clean(str(path))):
        return build(read_toml(text), book.IncludePath.of(path))


def joined(party: Party, fight: Fight) -> Fight:
    """The encounter as it begins, with the party's living heroes in place of its own."""
    play = stage(replace(party.camp, rules=fight.rules, figures={}))
    for hero in party.camp.figures.values():
        if hero.status != "dead":
            old = _under(play.fight, party.combats[hero.id] or fight.rules.combat)
            signed = old.combat.signed_values
            values = {key: left if key in signed else max(0, left) for key, left in hero.values.items()}
            before = harm.equipped(old, replace(hero, values=values))
            play.put(under_new_rules(old, play, before, before))
    if not play.fight.figures:
        raise Refusal("{party} has no living hero. Add a [[hero]] to its file.", party=party.camp.title)
    party_goes_on_to(play, fight)
    if fight.memory:
        play.update(memory=fog.learn(fog.blank_memory(fight.board), fight.board, fog.lit(play.fight)))
    return play.fight
