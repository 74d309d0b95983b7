"""Making a party's file, bringing it up to date with a fight, and resting it."""

import os
import secrets
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from engine.base import disk, limits
from engine.base.messages import msg
from engine.base.refusal import Refusal, at
from engine.base.text import clean, pick
from engine.content import book, checking, shapes, writer
from engine.content.party import reading, revising
from engine.content.party.reading import STATE, Stamp
from engine.content.party.revising import Draft, Raw
from engine.content.toml import read_toml
from engine.kernel.play import Play
from engine.model import books, resources
from engine.model.figure import PRONE, Figure
from engine.model.state import Book, Fight
from engine.referee.resolving import stage
from engine.rules import harm
from engine.tokens.hero import HeroPool

Heroes = dict[str, Raw]
"""Their tables, by seat."""


def members(fight: Fight) -> list[Figure]:
    return [figure for figure in fight.figures.values() if figure.hero and not figure.summoned]


def _hero_table(play: Play, hero: Figure, held: Book) -> Raw:
    sheet = writer.figure_table(replace(hero, hidden=False, squad=""), held)
    del sheet["at"], sheet["side"]
    values = {
        key: max(-limits.NUMBER, min(limits.NUMBER, hero.values[key]))
        for key, full in reading.lasting_values(play, hero).items()
        if hero.values.get(key, full) != full
    }
    lasting = (each for each in hero.conditions if not each.lasts and each.label != PRONE)
    state = {
        "seat": hero.own_id,
        "state": values and {"combat": play.fight.rules.combat} | values,
        "left": hero.left,
        "ammo": {gun: left for gun, left in resources.ammunition(hero).items() if hero.fired.get(gun)},
        "conditions": [{"label": c.label, "weapons": c.weapons} if c.weapons else c.label for c in lasting],
        "dead": harm.status_of(play, hero) == "dead",
    }
    table: Raw = shapes.plain(sheet | {key: item for key, item in state.items() if item})
    return table


def hero_tables(fight: Fight, held: Book, unchanged: Heroes | None = None) -> Heroes:
    play = stage(fight)
    return {hero.id: (unchanged or {}).get(hero.id) or _hero_table(play, hero, held) for hero in members(fight)}


def pools(fight: Fight) -> Raw:
    pool = stage(fight).part(HeroPool)
    top = {"hero_pool": pool.tokens, "in_session": pool.in_session, "shared_left": fight.shared_left.get("heroes")}
    return {key: item for key, item in top.items() if item}


def _lowered(raw: Raw, key: str) -> Any:
    return next((item for each, item in raw.items() if each.lower() == key), None)


def _seat(table: Raw) -> str:
    return clean(str(_lowered(table, "seat") or _lowered(table, "name")))


def _relabelled(table: Raw, labels: dict[str, str]) -> Raw:
    """A dead hero's table, with its seat and its name changed where `labels` has them in lower case."""
    old = _seat(table), clean(str(_lowered(table, "name")))
    seat, name = (labels.get(each.casefold(), each) for each in old)
    if not _lowered(table, "dead") or (seat, name) == old:
        return table
    rest = {key: item for key, item in table.items() if key.lower() not in ("name", "seat")}
    return {"name": name} | rest | ({"seat": seat} if seat != name else {})


def _sheets(heroes: Heroes) -> list[Raw]:
    """What may bring new words into the file."""
    return [{k: item for k, item in each.items() if k == "conditions" or k not in STATE} for each in heroes.values()]


def _with_needs(raw: Raw, fight: Fight, search: book.IncludePath) -> Raw:
    """With the traits and the reserve that the heroes name and the file lacks."""
    defined, heroes = book.Reader(search).definitions(raw, search), members(fight)
    held = books.with_traits_of(defined.book, heroes)
    whole = books.joined_by(held, heroes, fight.book)
    for key, group in (("trait", "traits"), ("reserve", "reserve")):
        if new := [each for name, each in getattr(whole, group).items() if not books.find(name, getattr(held, group))]:
            raw = raw | {key: [*raw.get(key, ()), *shapes.plain([writer.entry_table(each) for each in new])]}
    camp = replace(
        fight, figures={each.id: each for each in heroes}, coming=(), book=whole, shared=dict(defined.shared)
    )
    if names := checking.undeclared(camp, defined.origins, defined.names):
        raw = raw | {"names": sorted({*defined.names, *names})}
    return raw


class Document:
    """A party's file as it is on disk now, to change and write back. With `new`, it need not exist.

    The `last` draft spares parsing it again, if nobody has changed it since.
    """

    def __init__(self, path: Path, new: bool = False, last: Draft | None = None) -> None:
        self.path, self._search, self._new = path, book.IncludePath.of(path), new and not os.path.exists(path)
        text = "" if self._new else reading.text_of(path)
        with at(str(path)):
            self.draft = last if last and last.text == text else Draft(text, read_toml(text))
            self.raw = {key.lower(): item for key, item in self.draft.raw.items()}
            heroes = self.raw.get("hero", [])
            shaped = isinstance(heroes, list) and all(isinstance(each, dict) for each in heroes)
            if not (self._new or (shaped and "party" in self.raw)):
                reading.build(self.raw, self._search)
            self.kept = shapes.record(self.raw.get("kept", {}), Stamp, msg("key '{key}'", key="kept"))
        self._doubtful = self._new

    def change(self, base: Raw, ours: Raw) -> None:
        self.raw = revising.merged(self.raw, base, ours)

    def stamp(self, stamp: Stamp) -> None:
        self.raw["kept"] = to_builtins(stamp)

    def change_heroes(self, base: Heroes, ours: Heroes, fight: Fight) -> None:
        """What was edited by hand meanwhile stands, unless the fight has changed the same key."""
        held = {_seat(each): each for each in self.raw.get("hero", ())}
        for seat in base | ours:
            if seat not in ours:
                held.pop(seat, None)
            elif seat not in base:
                held[seat] = ours[seat]
            elif seat in held:
                held[seat] = revising.merged(held[seat], base[seat], ours[seat])
        self.raw = {key: item for key, item in (self.raw | {"hero": [*held.values()]}).items() if item != []}
        if _sheets(base) != _sheets(ours):
            with at(str(self.path)):
                self.raw, self._doubtful = _with_needs(self.raw, fight, self._search), True

    def set_aside(self, words: Iterable[str], back: bool = False) -> None:
        """The dead stay in the file, with a `~` after any of these seats and names. `back` undoes that."""
        for word in sorted(words):
            chain = [word + "~" * count for count in range(limits.PARTY)]
            labels = {old.casefold(): new for old, new in pairwise(chain[::-1] if back else chain)}
            self.raw["hero"] = [_relabelled(each, labels) for each in self.raw.get("hero", ())]

    def write(self) -> None:
        """Whole or not at all, and never a text that would not read."""
        self.draft = self.draft.revised(self.raw)
        text = self.draft.text
        with at(str(self.path)):
            if len(text.encode()) > limits.ENCOUNTER_BYTES:
                raise Refusal("the party would be too large a file to open again. Remove some abilities.")
            if self._doubtful:
                reading.build(read_toml(text), self._search)
        disk.write_new(self.path, text, overwrite=not self._new)


def drafted(path: Path, fight: Fight, title: str, id: str) -> Document:
    """A party of the fight's heroes. One that is there already keeps its title, its comments and its other heroes."""
    if not members(fight):
        raise Refusal("There are no heroes to make a party of. Add one first.")
    document = Document(path, new=True)
    kept = {key: item for key, item in document.raw.items() if key not in ("hero_pool", "in_session", "shared_left")}
    document.raw = {"party": clean(title)[: 2 * limits.NAME]} | kept | {"id": id} | pools(fight)
    if shared := fight.shared.get("heroes"):
        document.raw["shared"] = {"heroes": writer.as_table(shared)}
    document.change_heroes({}, hero_tables(fight, Book()), fight)
    return document


def new_id() -> str:
    return secrets.token_hex(8)


def rest(path: Path, names: Iterable[str]) -> list[str]:
    """The living are made whole, or those named, even if dead. Fights begun before no longer change the file."""
    heroes, document = reading.load(path).camp.figures, Document(path)
    seats = {hero.name: seat for seat, hero in heroes.items()}
    named = [seats[pick(name, seats, msg("figure"))] for name in names]
    rested = named or [seat for seat, hero in heroes.items() if hero.status != "dead"]
    if heroes:
        document.raw["hero"] = [
            {key: item for key, item in table.items() if seat not in rested or key.lower() not in STATE}
            for seat, table in zip(heroes, document.raw["hero"], strict=True)
        ]
    for key in () if named else ("in_session", "shared_left"):
        document.raw.pop(key, None)
    document.stamp(Stamp(new_id()))
    document.write()
    return [heroes[seat].name for seat in rested]
