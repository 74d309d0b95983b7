"""All that a save can hold, or depends on, read from the classes and declarations of the day."""

import pkgutil
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, inspect

import engine
from engine import registry
from engine.base.messages import PHRASES, Phrase
from engine.combat.gear import flat_damage
from engine.grid.board import EDGES, TERRAIN, Board
from engine.model.events import Event
from engine.model.figure import Figure, Weapon, WeaponKeys
from engine.model.prompts import QUESTIONS
from engine.model.state import Fight, Part, Pending, Rules
from engine.referee.resolving import stage
from engine.rules import harm
from engine.saves.codec import tagged
from engine.saves.history import Line
from engine.saves.save import Header

Schema = dict[str, dict[str, str]]
"""Sections, each of names and what is promised of them."""

FORMERLY: dict[str, str] = {}
"""A class's name is not stored. After renaming one that has no tag, give its name in the schema here."""
FAMILIES = {Part: "part", Pending: "step"}
MODULES = [import_module(each.name) for each in pkgutil.walk_packages(engine.__path__, "engine.")]
SYSTEMS = {"order": registry.ORDERS, "combat": registry.COMBATS, "switch": registry.SWITCHES}
BARE = Figure("Anyone", "heroes", (0, 0))


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _name(struct: inspect.StructType) -> str:
    family = next((word for kind, word in FAMILIES.items() if issubclass(struct.cls, kind)), "struct")
    return f"{family} {struct.tag or FORMERLY.get(struct.cls.__name__, struct.cls.__name__)}"


def _forms(info: inspect.Type, found: Schema) -> list[str]:
    """Each form that a value may take, so that a wider type has all those of a narrower. Structs go in `found`."""
    match info:
        case inspect.Metadata(type=inner):
            return _forms(inner, found)
        case inspect.UnionType(types=types):
            return [form for each in types for form in _forms(each, found)]
        case inspect.LiteralType(values=values):
            return [_json(value) for value in values]
        case inspect.TupleType(item_types=items):
            return [f"({', '.join('/'.join(_forms(item, found)) for item in items)})"]
        case inspect.CollectionType(item_type=item, min_length=least, max_length=most):
            size = f" of {least or 0}..{most or ''}" if least or most else ""
            return [f"list[{form}]{size}" for form in _forms(item, found)]
        case inspect.DictType(key_type=key, value_type=value):
            return [f"map[{name}: {form}]" for name in _forms(key, found) for form in _forms(value, found)]
        case inspect.CustomType(cls=family):
            for member in tagged(family).values():
                _forms(inspect.type_info(member), found)
            return [f"any {FAMILIES[family]}"]
        case inspect.StructType():
            if _name(info) not in found:
                found[_name(info)] = {}  # first, since it may hold one of its own kind
                found[_name(info)] = dict(_fields(info, found))
            return [_name(info).removeprefix("struct ")]
    bounds = [f" {key} {value}" for key, value in msgspec.structs.asdict(info).items() if value is not None]
    return [type(info).__name__.removesuffix("Type").lower() + "".join(bounds)]


def _fields(struct: inspect.StructType, found: Schema) -> Iterator[tuple[str, str]]:
    for field in struct.fields:
        text = " | ".join(_forms(field.type, found))
        if not field.required:
            default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
            text += f" = {bytes(default).decode() if isinstance(default, Raw) else _json(default)}"
        yield field.encode_name, text


def _facts(phrase: Phrase) -> str:
    """Those that its sentence reads. One with a `?` may be missing."""
    sentence = phrase.one + phrase.many + "{count}" * bool(phrase.many)
    needed = set(re.findall(r"\{(\w+)", re.sub(r"\[[^][]*\]", "", sentence)))
    return " ".join(name + "?" * (name not in needed) for name in sorted(set(re.findall(r"\{(\w+)", sentence))))


def _defaults(found: Schema) -> Iterator[tuple[str, dict[str, str]]]:
    """What a fight takes from the program when its save is silent."""
    options = registry.all_options().values()
    shapes = {each.name: " | ".join(_forms(inspect.type_info(each.shape), found)) for each in options}
    yield "options", {each.name: f"{shapes[each.name]} = {_json(each.default)}" for each in options}
    answers = {}
    for kind, question in QUESTIONS.items():
        for whose, default in (("hero", question.for_heroes), ("other", question.for_others)):
            answers[f"{kind}, {whose}"] = f"{' | '.join(map(_json, question.standing))} = {_json(default)}"
    yield "standing answers", answers
    keys = [inspect.type_info(kind) for kind in WeaponKeys.__subclasses__()]
    yield "weapon keys", {name: text for kind in keys for name, text in _fields(kind, found)}
    yield "an ordinary weapon", {"damage": str(flat_damage(Weapon("anything")))}
    for name in registry.COMBATS:
        play = stage(Fight("", Rules("turns", name), Board((".",)), {BARE.id: BARE}))
        yield f"stats under {name}", {stat: str(play.stat(BARE, stat)) for stat in registry.all_stats()}
    for name in registry.COMBATS:
        values = {}
        for order in registry.ORDERS:
            rules = Rules(order, name, tuple(registry.SWITCHES))
            values |= harm.fresh_values(stage(Fight("", rules, Board((".",)), {BARE.id: BARE})), BARE)
        yield f"values under {name}", {key: str(number) for key, number in values.items()}


def _marks() -> Iterator[str]:
    """Found in the source, since a mark may be named anywhere."""
    for path in Path(engine.__file__).parent.rglob("*.py"):
        yield from map(str.strip, re.findall(r'"((?:turn|round|fight):\w[\w ]*)', path.read_text(encoding="utf-8")))


def today() -> Schema:
    structs: Schema = {}
    for root in (Header, Line, Fight, Event):
        _forms(inspect.type_info(root), structs)
    named: Schema = dict(_defaults(structs))
    named["systems"] = {name: kind for kind, systems in SYSTEMS.items() for name in systems}
    named["map letters"] = {_json(letter): "" for letter in (*TERRAIN, *EDGES)}
    named["marks"] = dict.fromkeys(_marks(), "")
    phrases = {key: _facts(phrase) for key, phrase in PHRASES.items()}
    named["events"] = {key.removeprefix("event."): facts for key, facts in phrases.items() if key.startswith("event.")}
    named["phrases"] = {key: facts for key, facts in phrases.items() if not key.startswith("event.")}
    ordered = sorted(structs.items(), key=lambda item: (not item[0].startswith("struct"), item[0]))
    return dict(ordered) | {section: dict(sorted(entries.items())) for section, entries in named.items()}
