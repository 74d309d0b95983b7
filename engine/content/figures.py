"""Reading one figure of an encounter file."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.base import limits
from engine.base.refusal import Refusal, at, hint
from engine.base.text import clean, excerpt
from engine.content import shapes
from engine.dice.expression import parse_dice
from engine.grid.cells import parse_cell
from engine.model import stats
from engine.model.figure import Amount, Armour, Figure, Side, Weapon
from engine.model.prompts import QUESTIONS
from engine.model.seats import WATCH
from engine.model.state import GM
from engine.registry import all_stats

SIMPLE_KEYS = {
    "side": Side,
    "size": Annotated[int, Meta(ge=1, le=limits.FIGURE_SIZE)],
    "hidden": bool,
    "dice": Literal["", "board", "table"],
    "armour": Armour,
}
KEYS = ("name", "at", *SIMPLE_KEYS, "stats", "always", "weapons", "wounds")
WOUNDS = ("physical", "stun")


def _name(raw: Any, where: str) -> str:
    name = " ".join(shapes.value(raw, str, where).split())
    if not 0 < len(name) <= limits.NAME:
        raise Refusal(f"{where}: a name has 1 to {limits.NAME} characters.")
    return name


def read_figure(raw: Any, number: int = 1) -> Figure:
    named = raw.get("name") if isinstance(raw, dict) else None
    where = f"figure {excerpt(named, limits.NAME)}" if named and isinstance(named, str) else f"figure {number}"
    given = shapes.table(raw, KEYS, where)
    for key, example in (("name", "Jack"), ("side", "heroes"), ("at", "B3")):
        if key not in given:
            raise Refusal(f"{where}: the key '{key}' is missing. Add it, as in {key} = \"{example}\".")
    name = _name(given["name"], f"{where}, key 'name'")
    fields = {
        key: shapes.value(given[key], shape, f"{where}, key '{key}'")
        for key, shape in SIMPLE_KEYS.items()
        if key in given
    }
    if name.upper() == GM or (name.lower() == WATCH and fields["side"] == "heroes"):
        raise Refusal(f"{where}, key 'name': that is the name of a seat at the table. Choose another.")
    cell = shapes.value(given["at"], str, f"{where}, key 'at'")
    with at(f"{where}, key 'at'"):
        place = parse_cell(cell)
    return Figure(
        name,
        at=place,
        stats=_stats(given.get("stats", {}), f"{where}, stats"),
        always=_standing(given.get("always", {}), f"{where}, always"),
        weapons=_weapons(given.get("weapons", []), where),
        values=_wounds(given.get("wounds", {}), f"{where}, wounds"),
        **fields,
    )


def _stats(raw: Any, where: str) -> dict[str, int]:
    found = {}
    for stat, number in shapes.table(raw, all_stats(), where).items():
        shape = Annotated[int, Meta(ge=stats.lowest(stat, -limits.NUMBER), le=limits.NUMBER)]
        found[stat] = shapes.value(number, shape, f"{where}, key '{stat}'")
    return found


def _wounds(raw: Any, where: str) -> dict[str, int]:
    given = shapes.table(raw, WOUNDS, where)
    return {track: shapes.value(boxes, Amount, f"{where}, key '{track}'") for track, boxes in given.items()}


def _standing(raw: Any, where: str) -> dict[str, str]:
    return {
        kind: shapes.value(answer, Literal[QUESTIONS[kind].standing], f"{where}, key '{kind}'")
        for kind, answer in shapes.table(raw, QUESTIONS, where).items()
    }


def _weapons(raw: Any, where: str) -> tuple[Weapon, ...]:
    if not isinstance(raw, list) or len(raw) > limits.WEAPONS:
        raise Refusal(f"{where}, key 'weapons': it must be a list of up to {limits.WEAPONS}, as in [{{ name = … }}].")
    weapons = tuple(read_weapon(each, where, number) for number, each in enumerate(raw, 1))
    names = [weapon.name.casefold() for weapon in weapons]
    if twice := [weapon.name for weapon in weapons if names.count(weapon.name.casefold()) > 1]:
        raise Refusal(f"{where}, key 'weapons': '{twice[0]}' is there twice. Give each a name of its own.")
    return weapons


def read_weapon(raw: Any, owner: str, number: int = 1) -> Weapon:
    named = raw.get("name") if isinstance(raw, dict) else None
    where = f"{owner}, weapon {excerpt(named) if isinstance(named, str) else number}"
    given = shapes.table(raw, Weapon.__struct_fields__, where)
    if "range" in given:
        given.setdefault("kind", "ranged")
        given["range"] = given["range"] if isinstance(given["range"], list) else [given["range"]]
    if "bonus" in given:
        factors = shapes.table(given["bonus"], all_stats(), f"{where}, bonus")
        given["bonus"] = {stat: _factor(factor, f"{where}, bonus, key '{stat}'") for stat, factor in factors.items()}
    if "min" in given:
        needs = shapes.table(given["min"], all_stats(), f"{where}, min")
        given["min"] = {stat: shapes.value(n, Amount, f"{where}, min, key '{stat}'") for stat, n in needs.items()}
    weapon = shapes.record(given, Weapon, where)
    if list(weapon.range) != sorted(weapon.range):
        raise Refusal(f"{where}, key 'range': list the bands from nearest to furthest.")
    for key, formula in (("damage", weapon.damage), ("roll", weapon.roll)):
        if isinstance(formula, str):
            with at(f"{where}, key '{key}'"):
                parse_dice(formula)
    for key, stat in (("stat", weapon.stat), ("effect", weapon.effect.resist if weapon.effect else None)):
        if stat is not None and stat not in all_stats():
            raise Refusal(f"{where}, key '{key}': there is no stat {excerpt(stat)}. {hint(stat, all_stats())}")
    return replace(weapon, name=_name(weapon.name, f"{where}, key 'name'"))


def _factor(raw: Any, where: str) -> str:
    text = clean(str(raw)).replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,2}(/[1-9][0-9]?|\.[0-9]{1,4})?", text):
        raise Refusal(f'{where}: {excerpt(text)} is no factor. Write it like 1, 0.5 or "1/3".')
    return text
