"""Monsters and spells of the 5th edition SRD, as the 5e-bits database writes them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine.base import limits
from engine.base.charsets import read_text
from engine.base.disk import read_bytes
from engine.base.messages import Message, msg, msgs
from engine.base.refusal import Refusal, at
from engine.base.text import clean, excerpt
from engine.content.importing.pieces import Entry, ImportOptions, Piece
from engine.content.importing.srd import monsters
from engine.content.importing.srd.source import Monster, Spell
from engine.content.importing.srd.spells import Spells
from engine.content.parse_errors import explained

T = TypeVar("T")
_OF_MONSTERS = {"hit_points", "armor_class", "challenge_rating", "hit_dice"}
_OF_SPELLS = {"casting_time", "concentration", "ritual"}


def read(data: str | memoryview, options: ImportOptions) -> Piece | None:
    """Nothing, if the JSON is of another kind."""
    if len(data) > limits.ENCOUNTER_BYTES:
        return None
    blocks = _blocks(data)
    if _has(blocks, _OF_MONSTERS):
        known = cache(partial(_spells_among, options.others, options.encoding))
        entries = [_entry(block, number, known) for number, block in enumerate(blocks, 1)]
        return Piece(monsters.KIND, preset=monsters.PRESET, entries=entries)
    if _has(blocks, _OF_SPELLS):
        count = len(_spells(blocks))
        if not options.others:
            raise Refusal("this is a list of spells. Import it together with the monsters that cast them.")
        return Piece(msgs("a list of {count} spell", "a list of {count} spells", count), consulted=True)
    return None


def _blocks(data: str | memoryview) -> list[Any]:
    found = msgspec.json.decode(data)
    return found if isinstance(found, list) else [found]


def _has(blocks: list[Any], keys: set[str]) -> bool:
    return any(isinstance(block, dict) and keys & block.keys() for block in blocks)


def _place(block: Any, number: int) -> Message:
    name = block.get("name") if isinstance(block, dict) else None
    if isinstance(name, str):
        return msg("entry {number} ({name})", number=number, name=excerpt(name))
    return msg("entry {number}", number=number)


def _typed(block: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(block, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal("{why}. Correct it in the file.", why=explained(error)) from None


def _entry(block: Any, number: int, known: Callable[[], Spells]) -> Entry:
    with at(place := _place(block, number)):
        monster = _typed(block, Monster)

    def build() -> Piece:
        spells = known() if any(each.spellcasting for each in monster.special_abilities) else {}
        with at(place):
            return monsters.build(monster, spells)

    rating = Fraction(monster.challenge_rating).limit_denominator(8)
    return Entry(clean(monster.name), str(rating), clean(monster.type), build)


def _spells(blocks: list[Any]) -> Spells:
    found = {}
    for number, block in enumerate(blocks, 1):
        with at(_place(block, number)):
            spell = _typed(block, Spell)
        found[spell.name.casefold()] = spell
    return found


def _spells_among(paths: Sequence[Path], encoding: str | None) -> Spells:
    """A file that is at fault says so when its own turn comes."""
    found: dict[str, Spell] = {}
    for path in paths:
        with suppress(Refusal, msgspec.DecodeError, RecursionError, UnicodeError):
            blocks = _blocks(read_text(read_bytes(path, limits.ENCOUNTER_BYTES), str(path), encoding)[0])
            found |= _spells(blocks) if _has(blocks, _OF_SPELLS) else {}
    return found
