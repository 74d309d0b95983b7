"""What the editor's forms show: only the keys that the rules in use read."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from engine.base.messages import Terms, Text, decimal_mark, joined, msg
from engine.base.text import plain
from engine.base.typed import setting_word
from engine.content import shapes, writer
from engine.content.figures import as_written, written_weapon
from engine.content.glossary import LIFE, MEANINGS
from engine.kernel.play import Play
from engine.kernel.systems import System, keys
from engine.model.abilities import Ability, Mode, Resource, Trait
from engine.model.figure import SIDES, Armour, Figure, Weapon
from engine.model.state import Rules
from engine.referee.view import View, staged
from engine.registry import COMBATS, COMMON_OPTIONS, ORDERS, PRESETS, SWITCHES, all_options, all_stats, preset_of

FIRST = keys(armour="name", weapon="name kind")
MOVING = keys(stats="walk")
LAST = keys(weapon="speed reach range area.shape area.size type hit ammo tags")
NEEDED = ("name", "side", "preset")
GROUPS = ("abilities", "traits", "skills", "resources", "immune", "weak")
"""The keys of a figure that hold several named things."""
LISTS = ("weapon", "mode")
"""What a numbered key leads to, as the log names it."""
LANGUAGES = {"if": "test"} | dict.fromkeys(("hit", "miss", "after", "tiers", "do"), "effects")


def _words(key: str) -> str:
    return re.sub(r"^(stats|weapon|ability|trait|mode|resource|figure)\.", "", key).replace(".", " ").replace("_", " ")


LABEL = Terms(
    "label",
    map(_words, (*NEEDED, "size", "order", "combat", *LISTS, *MEANINGS, *all_stats(), *SWITCHES, *all_options())),
)


def _label(key: str) -> Text:
    return LABEL(_words(key))


class Field(NamedTuple):
    key: str
    """As `edit` or `rule` takes it."""
    label: Text
    value: Text
    note: Text = ""
    choices: dict[str, Text] = {}
    """What to offer, each with a note. With `free`, anything else may be typed."""
    free: bool = True
    language: str = ""
    """`formula`, `test` or `effects`, for what is checked as it is typed."""
    group: str = ""
    """The key that holds it, where its own is a name."""
    fractional: bool = False
    words: tuple[str, ...] = ()
    """The fixed words that it may hold, one or several."""

    def said(self, value: Text) -> str:
        """A value of it, or a choice, in the language spoken."""
        if not isinstance(value, str) or self.language:
            return str(value)
        if self.fractional and re.fullmatch(r"-?\d+\.\d+", value):
            return value.replace(".", decimal_mark())
        key = f"{self.group}.{self.key}".lstrip(".")
        return ", ".join(setting_word(key, each) for each in value.split(", "))

    def meant(self, typed: str) -> str:
        """What was typed, as `edit` or `rule` takes it."""
        if self.fractional and re.fullmatch(r"-?\d+,\d+", typed):
            return typed.replace(",", ".")
        known = {plain(self.said(word)): word for word in (*self.words, *self.choices)}
        parts = [known.get(plain(each.strip())) for each in typed.split(",")]
        return ", ".join(filter(None, parts)) if all(parts) else typed

    @property
    def clearable(self) -> bool:
        """Whether it has a default to go back to."""
        return self.key in ("armour.name", "dial.name") or self.key.rpartition(".")[2] not in NEEDED


def _shown(value: Any) -> str:
    value = msgspec.to_builtins(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value))
    if value == {}:
        return ""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {msgspec.json.encode(item).decode()}" for key, item in value.items()) + " }"
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _field(key: str, label: Text, value: Any, info: inspect.Type, note: Text = "") -> Field:
    kinds = info.types if isinstance(info, inspect.UnionType) else (info,)
    words = [str(word) for kind in kinds if isinstance(kind, inspect.LiteralType) for word in kind.values]
    words += ["true", "false"] * isinstance(kinds[0], inspect.BoolType)
    numbers = map(str, range(13)) if isinstance(kinds[0], inspect.IntType) else ()
    field = Field(
        key, label, _shown(value), note or shapes.describe(info), dict.fromkeys(words or numbers, ""), not words
    )
    fractional = any(isinstance(kind, inspect.FloatType) for kind in kinds)
    return field._replace(words=tuple(shapes.words_of(info)), fractional=fractional)


def _keys(play: Play, group: str) -> list[str]:
    """Those of the combat system come first, since every blow uses them."""
    every = (
        *FIRST,
        *play.combat.reads,
        *MOVING,
        *(key for system in reversed(play.systems) for key in system.reads),
        *(key for each in play.systems for option in each.options if play.option(option) for key in option.reads),
        *LAST,
    )
    return [key.partition(".")[2] for key in dict.fromkeys(every) if key.startswith(f"{group}.")]


def nested(record: Any, kind: type, prefix: str, path: str) -> Field:
    """The field at a path, such as `area.size`, in a record of this kind."""
    info: Any = shapes.info_of(kind)
    for name in path.split("."):
        info = info.types[0] if isinstance(info, inspect.UnionType) else info
        if isinstance(info, inspect.DictType):
            info, record = info.value_type, record.get(name)
        elif isinstance(info, inspect.TupleType):
            info, record = info.item_types[0], record and record[int(name) - 1]
        else:
            found = next(each for each in info.fields if each.encode_name == name)
            info, record = found.type, getattr(record, found.name, None)
    first, _, rest = path.partition(".")
    key = f"{kind.__name__.lower()}.{first if first == 'spend' else path}"
    label = msg("{key} {name}", key=_label(key), name=rest) if first == "spend" else _label(key)
    field = _field(f"{prefix}.{path}".removeprefix("."), label, record, info, MEANINGS.get(key, ""))
    if kind is Ability or kind is Trait or key in ("weapon.hit", "resource.grows"):
        formula = isinstance(info, inspect.UnionType) and any(isinstance(one, inspect.StrType) for one in info.types)
        language = LANGUAGES.get(first, "formula" * formula)
        return field._replace(language=language, value="" if kind is Trait and language and not record else field.value)
    return field


def group_field(group: str, names: Iterable[str]) -> Field:
    """The row for one of a figure's `GROUPS`."""
    return Field(group, _label(group), joined(*names, by=","), MEANINGS[f"figure.{group}"])


def amount_field(group: str, name: str, value: str) -> Field:
    """One skill, resource, immunity or weakness."""
    words = {"immune": ("half", "all"), "weak": ("double",)}.get(group, ())
    choices: dict[str, Text] = dict.fromkeys((*words, *map(str, range(1, 13))), "")
    return Field(name, name, value, MEANINGS[f"figure.{group}"], choices, group=group)


def resource_fields(name: str, resource: Resource) -> list[Field]:
    return [nested(resource, Resource, name, key) for key in Resource.__struct_fields__]


def mode_fields(mode: Mode, prefix: str) -> list[Field]:
    return [nested(mode, Mode, prefix, key) for key in Mode.__struct_fields__]


def with_mode(weapon: Weapon, name: str) -> str:
    """The weapon's modes and a new one, as `edit` takes them."""
    return written(msgspec.to_builtins([*weapon.modes, Mode(name)]))


def written(value: Any) -> str:
    """As `edit` takes it."""
    return writer.written(value)


def figure_fields(view: View, figure: Figure) -> list[Field]:
    """The name and the side, and then the rest, the most used first."""
    play = staged(view)
    fields = [
        Field("name", _label("name"), figure.name, msg("What the board calls it.")),
        Field(
            "side", _label("side"), figure.side, msg("Players play the heroes."), dict.fromkeys(SIDES, ""), free=False
        ),
    ]
    life = play.combat.tracks[0]
    for stat in sorted(_keys(play, "stats"), key=lambda stat: stat != life):
        note = LIFE if stat == life else MEANINGS.get(f"stats.{stat}", "")
        numbers: dict[str, Text] = dict.fromkeys(map(str, range(41)), "")
        fields.append(Field(f"stats.{stat}", _label(stat), str(play.stat(figure, stat)), note, numbers))
    armour = [nested(figure.armour, Armour, "armour", path) for path in _keys(play, "armour")]
    if len(armour) > 1:
        fields += armour
    rollers: dict[str, Text] = {"board": msg("The board rolls."), "table": msg("It asks for real dice.")}
    radii: dict[str, Text] = dict.fromkeys(map(str, range(13)), "")
    dice = figure.dice or msg("as in the rules")
    return [
        *fields,
        Field(
            "size", _label("size"), str(figure.size), msg("Cells that it fills each way."), dict.fromkeys("1234", "")
        ),
        Field("dice", _label("dice"), dice, msg("Rolled by the board, or real."), rollers, free=False),
        *(nested(figure, Figure, "", key) for key in ("flies", "climbs", "vision")),
        Field("stats.light", _label("light"), str(figure.stats.get("light", 0)), MEANINGS["stats.light"], radii),
        *(nested(figure, Figure, "", key) for key in ("squad", "minion")),
    ]


def weapon_fields(view: View, figure: Figure, number: int) -> list[Field]:
    """`number` counts from 1."""
    weapon = figure.weapons[number - 1]
    paths = [path for path in _keys(staged(view), "weapon") if path != ("range" if weapon.melee else "reach")]
    return [nested(as_written(weapon), written_weapon(), f"weapons.{number}", path) for path in paths]


def _recipe(rules: Rules) -> Text:
    order, combat = msg("{name} order", name=_words(rules.order)), msg("{name} combat", name=_words(rules.combat))
    return joined(order, combat, *map(_label, (*rules.switches, *rules.options)), by=",")


def _system_field(key: str, chosen: str, systems: Mapping[str, System]) -> Field:
    summaries: dict[str, Text] = {name: msg(each.summary) for name, each in systems.items()}
    return Field(key, _label(key), chosen, summaries[chosen], summaries, free=False)


def rule_fields(view: View) -> list[Field]:
    play, rules = staged(view), view.fight.rules
    recipes = {name: _recipe(each) for name, each in PRESETS.items()}
    about = msg("Sets the order, the combat and the switches at once.")
    fields = [
        Field("preset", _label("preset"), preset_of(rules) or msg("your own"), about, recipes, free=False),
        _system_field("order", rules.order, ORDERS),
        _system_field("combat", rules.combat, COMBATS),
    ]
    for name, switch in SWITCHES.items():
        fields.append(_field(name, _label(name), name in rules.switches, shapes.info_of(bool), msg(switch.summary)))
    for option in (*COMMON_OPTIONS, *(option for system in play.systems for option in system.options)):
        info = shapes.info_of(option.shape)
        fields.append(_field(option.name, _label(option.name), play.option(option), info, msg(option.summary)))
    return fields
