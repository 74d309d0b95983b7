"""What the editor's forms show: only the keys that the rules in use read."""

from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from engine.content import shapes
from engine.content.glossary import LIFE, MEANINGS
from engine.kernel.play import Play
from engine.kernel.systems import keys
from engine.model.figure import SIDES, Armour, Figure, Weapon
from engine.registry import COMBATS, COMMON_OPTIONS, ORDERS, PRESETS, SWITCHES

FIRST = keys(armour="name", weapon="name kind")
MOVING = keys(stats="walk")
LAST = keys(stats="edge", weapon="speed reach range area.shape area.size tags")


class Field(NamedTuple):
    key: str
    """As `edit` or `rule` takes it."""
    label: str
    value: str
    note: str = ""
    choices: dict[str, str] = {}
    """What to offer, each with a note. With `free`, anything else may be typed."""
    free: bool = True


def _shown(value: Any) -> str:
    value = msgspec.to_builtins(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value))
    if value == {}:
        return ""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {msgspec.json.encode(item).decode()}" for key, item in value.items()) + " }"
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _field(key: str, label: str, value: Any, info: inspect.Type, note: str = "") -> Field:
    kinds = info.types if isinstance(info, inspect.UnionType) else (info,)
    words = [str(word) for kind in kinds if isinstance(kind, inspect.LiteralType) for word in kind.values]
    words += ["true", "false"] * isinstance(kinds[0], inspect.BoolType)
    numbers = map(str, range(13)) if isinstance(kinds[0], inspect.IntType) else ()
    return Field(
        key, label, _shown(value), note or shapes.describe(info), dict.fromkeys(words or numbers, ""), not words
    )


def _keys(play: Play, group: str) -> list[str]:
    """Those of the combat system come first, since every blow uses them."""
    every = (*FIRST, *play.combat.reads, *MOVING, *(key for system in play.systems for key in system.reads), *LAST)
    return [key.partition(".")[2] for key in dict.fromkeys(every) if key.startswith(f"{group}.")]


def _nested(record: Any, kind: type, prefix: str, path: str) -> Field:
    info: Any = shapes.info_of(kind)
    for name in path.split("."):
        info = info.types[0] if isinstance(info, inspect.UnionType) else info
        if isinstance(info, inspect.DictType):
            info, record = info.value_type, record.get(name)
        else:
            info, record = next(each.type for each in info.fields if each.name == name), getattr(record, name, None)
    note = MEANINGS.get(f"{kind.__name__.lower()}.{path}", "")
    return _field(f"{prefix}.{path}", path.replace(".", " ").replace("_", " "), record, info, note)


def figure_fields(play: Play, figure: Figure) -> list[Field]:
    """The name and the side, and then the rest, the most used first."""
    fields = [
        Field("name", "name", figure.name, "What the board calls it."),
        Field("side", "side", figure.side, "Players play the heroes.", dict.fromkeys(SIDES, ""), free=False),
    ]
    life = play.combat.tracks[0]
    for stat in sorted(_keys(play, "stats"), key=lambda stat: stat != life):
        note = LIFE if stat == life else MEANINGS.get(f"stats.{stat}", "")
        numbers = dict.fromkeys(map(str, range(41)), "")
        fields.append(Field(f"stats.{stat}", stat.replace("_", " "), str(play.stat(figure, stat)), note, numbers))
    armour = [_nested(figure.armour, Armour, "armour", path) for path in _keys(play, "armour")]
    if len(armour) > 1:
        fields += [field._replace(label=f"armour {field.label}") for field in armour]
    rollers = {"board": "The board rolls.", "table": "It asks for real dice."}
    return [
        *fields,
        Field("size", "size", str(figure.size), "Cells that it fills each way.", dict.fromkeys("1234", "")),
        Field("dice", "dice", figure.dice or "as in the rules", "Rolled by the board, or real.", rollers, free=False),
    ]


def weapon_fields(play: Play, figure: Figure, number: int) -> list[Field]:
    """`number` counts from 1."""
    weapon = figure.weapons[number - 1]
    paths = [path for path in _keys(play, "weapon") if path != ("range" if weapon.melee else "reach")]
    return [_nested(weapon, Weapon, f"weapons.{number}", path) for path in paths]


def rule_fields(play: Play) -> list[Field]:
    rules = play.fight.rules
    recipes = {
        name: ", ".join([f"{each.order} order", f"{each.combat} combat", *each.switches]).replace("_", " ")
        for name, each in PRESETS.items()
    }
    preset = next(
        (name for name, each in PRESETS.items() if each == msgspec.structs.replace(rules, options={})), "your own"
    )
    fields = [
        Field("preset", "preset", preset, "Sets the order, the combat and the switches at once.", recipes, free=False),
        Field(
            "order", "order", rules.order, play.order.summary, {n: each.summary for n, each in ORDERS.items()}, False
        ),
        Field(
            "combat",
            "combat",
            rules.combat,
            play.combat.summary,
            {n: each.summary for n, each in COMBATS.items()},
            False,
        ),
    ]
    for name, switch in SWITCHES.items():
        fields.append(
            _field(name, name.replace("_", " "), name in rules.switches, shapes.info_of(bool), switch.summary)
        )
    for option in (*COMMON_OPTIONS, *(option for system in play.systems for option in system.options)):
        field = _field(
            option.name,
            option.name.replace("_", " "),
            play.option(option),
            shapes.info_of(option.shape),
            option.summary,
        )
        fields.append(field)
    return fields
