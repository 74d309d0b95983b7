"""The form of an ability or a trait: the keys that make sense so far, and changes that never leave it half made."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from engine.content import book, checking, writer
from engine.content.editing import DEFAULT, put_typed
from engine.content.form.fields import Field, nested
from engine.content.vocabulary import GAINED
from engine.formulas.effects import VERBS
from engine.formulas.reader import TARGET
from engine.model.abilities import Ability, Trait
from engine.model.books import ROLLS, Source
from engine.model.state import Book, Fight

_WORDS = {"versus": ("defence", "none"), "miss": ("half",), **dict.fromkeys(ROLLS, ("edge", "bane"))}
_PARTS: dict[str, Any] = {
    "dial": {"to": 6},
    "save": {"needs": 1},
    "tiers": ["", "", ""],
}
"""What the first key of a table comes with."""
_OBJECTS = {"gain": "resource", "lose": "resource", "strike": "weapon", "summon": "reserve"}
_OBJECTS |= dict.fromkeys(("condition", "cure", "zone", "is"), "trait")
_TESTING = ("and", "or", "not", "is", "melee", "ranged", "fails(")


def _ability_keys(it: Ability) -> Iterator[str]:
    area = it.area
    yield from ("name", "hit", "cost", *["when"] * (it.cost == "reaction"))
    yield from ["range"] * (not area or area.placed) + ["targets"] * (not area) + ["affects", "area.shape"]
    if area:
        yield from ["area.size"] + ["area.width"] * (area.shape == "line") + ["scatter.cells"] * area.placed
    yield from ["scatter.roll"] * bool(it.scatter)
    yield from ["roll"] * (not it.save) + ["versus"] * (it.roll is not None)
    yield from ["save.roll"] * (it.roll is None) + ["save.needs"] * bool(it.save)
    contested = it.roll is not None or bool(it.save)
    yield from ["miss"] * (contested or bool(it.miss))
    yield from ["tiers.1", "tiers.2", "tiers.3"] * (contested or bool(it.tiers))
    yield from ("after", "dial.name", *["dial.from", "dial.to", "dial.default"] * bool(it.dial))
    yield from (key for key in ("reach", "trigger", "joined") if getattr(it, key))
    yield from ("uses", "recharge", "text")


def _trait_keys(it: Trait) -> Iterator[str]:
    yield from ("name", "everyone", "if", *ROLLS, "damage", "walk", "forbid", "do", *["on"] * bool(it.do or it.on))
    yield from ("aura", *["affects"] * bool(it.aura), "difficult", "smoke", "combat", "text")
    yield from ["captain"] * it.captain


def entry_fields(fight: Fight, entry: Ability | Trait) -> list[Field]:
    if isinstance(entry, Trait):
        return [nested(entry, Trait, "", key) for key in _trait_keys(entry)]
    spendable = dict.fromkeys((*entry.spend, *checking.Checker(fight).known["resource"]))
    keys = [*_ability_keys(entry), *(f"spend.{name}" for name in spendable)]
    return [nested(entry, Ability, "", key) for key in keys]


def changed(entry: Ability | Trait, key: str, text: str) -> dict[str, Any]:
    """Its table with one key changed. What that key needs comes with it, and what needed it goes."""
    table, path, clearing = writer.entry_table(entry), key.split("."), text.lower() == DEFAULT
    if path[0] in _PARTS and not clearing:
        table.setdefault(path[0], _PARTS[path[0]].copy())
    if path[0] == "tiers":
        tiers = table.pop("tiers", ["", "", ""])
        tiers[int(path[1]) - 1] = "" if clearing else text
        return table | ({"tiers": tiers} if any(tiers) else {})
    put_typed(table, path[:1] if clearing and key == "scatter.cells" else path, text, in_entry=True)
    if clearing and path[0] in _PARTS and path[0] in table:
        table[path[0]] = _PARTS[path[0]] | table[path[0]]
    if isinstance(entry, Trait):
        if table.get("do"):
            table.setdefault("on", "turn start")
        return table
    if table.get("cost") == "reaction" and not table.get("trigger"):
        table.setdefault("when", "attacked")
    needs = {
        "when": table.get("cost") == "reaction",
        "versus": "roll" in table,
        "scatter": "area" in table and table["area"].get("shape", "burst") in ("burst", "cube"),
    }
    return {name: item for name, item in table.items() if needs.get(name, True)}


def as_typed(old: Ability | Trait, table: dict[str, Any]) -> str:
    """The keys for `define` that turn the entry into this table."""
    return writer.written(dict.fromkeys(writer.entry_table(old), DEFAULT) | table)


@cache
def shipped() -> dict[str, Book]:
    search = book.IncludePath()
    return {name: book.Reader(search).included([name], search).book for name in book.shipped()}


def completions(fight: Fight, source: Source | None, field: Field, typed: str) -> tuple[str, list[str]]:
    """The word that `typed` ends in, and the words that begin so and could stand there."""
    begun = re.split(r"\W", typed)[-1]
    clause = typed.removesuffix(begun).rpartition(";")[2].lower()
    testing = field.language == "test" or (clause.split()[:1] == ["if"] and ":" not in clause)
    before = [word for word in clause.rpartition(":")[2].split() if word not in ("self", TARGET)]
    known = checking.Checker(fight).known
    dial = [source.dial.name] if isinstance(source, Ability) and source.dial else []
    words = [*dial, *known["name"], "target.", "min(", "max(", "pool("]
    if before and (kind := _OBJECTS.get(before[-1])):
        words = [*known[kind], *GAINED * (kind == "resource")]
    elif testing:
        words += _TESTING
    elif field.language == "effects" and not before:
        words = [*VERBS, "if", "self", TARGET]
    elif (
        field.language == "effects"
        and (verb := VERBS.get(before[0]))
        and before[1:]
        and before[-1][-1] not in "+-*/(,."
    ):
        words = list(verb.words)
    words = [*_WORDS.get(field.key, ()) * (not clause), *words]
    return begun, [word for word in dict.fromkeys(words) if word.startswith(begun.lower())]
