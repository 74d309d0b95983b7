"""One stat block, as the table of a figure."""

import re
from collections.abc import Sequence
from typing import Any

from engine.base import limits
from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.base.text import excerpt
from engine.content.importing.steel.clauses import TYPES, told
from engine.content.importing.steel.features import VILLAIN, Made, short
from engine.content.importing.steel.source import CHARACTERISTICS, Block, bare
from engine.model.figure import Figure

FREE_STRIKE = "free strike"
_RANK = re.compile(r"Level \S+ ")
_WITH_CAPTAIN = {
    r"\+(\d{1,2}) bonus to speed": "walk",
    r"\+(\d{1,2}) damage bonus to strikes": "damage",
    r"\+(\d{1,2}) bonus to strikes": "attack",
    r"gain an (edge) on strikes": "attack",
}


def _number(given: int | str, key: str, place: Text) -> int:
    """The first in it, as of a size `1S` or `2 or 3`."""
    if not (found := re.match(r"\s*([1-9]\d{0,8})", str(given))):
        raise Refusal(
            "{place}: '{key}' is {given}, and must begin with a number above 0. Mend it.",
            place=place,
            key=key,
            given=excerpt(str(given)),
        )
    return int(found[1])


def _by_type(name: str, listed: list[str] | None, left: list[Made]) -> dict[str, int]:
    """A type with no number, or a choice of types, is left to the GM."""
    parts = [part.strip() for each in listed or () for part in bare(each).split(",") if part.strip()]
    found = [re.fullmatch(r"(\w+) (\d{1,3})", part.lower()) for part in parts]
    if not all(found):
        left.append(Made({"name": name, "text": ", ".join(parts)}, False, True))
    return {"any" if each[1] in ("damage", "all") else each[1]: int(each[2]) for each in found if each}


def _with_captain(text: str) -> Made:
    table = {"name": short(f"With captain: {text}"), "captain": True}
    for pattern, key in _WITH_CAPTAIN.items():
        if found := re.fullmatch(pattern, text.lower()):
            return Made(table | {key: int(found[1]) if found[1].isdigit() else found[1]}, True, False)
    return Made(table | {"text": text, "on": "turn start", "do": told(text)}, False, True)


def _rank(block: Block) -> dict[str, str]:
    """What the block says of the creature beside its numbers, beginning with its ancestry."""
    facts = (", ".join(block.ancestry or ()), f"Size {block.size}", f"EV {block.ev or '-'}", block.movement)
    name = f"Level {block.level or 0} {', '.join(block.roles or ()) or 'creature'}"
    return {"name": short(name), "text": ". ".join(map(bare, filter(None, facts))) + "."}


def _free_strikes(block: Block, signature: dict[str, Any]) -> list[dict[str, Any]]:
    """They have the distance and the damage type of the signature ability."""
    kind = re.match(rf"damage \d+ ({TYPES})", signature.get("tiers", [""])[0])
    strike = {"name": FREE_STRIKE, "tiers": [block.free_strike] * 3, "type": kind[1] if kind else ""}
    far, reach = (1, 1) if "area" in signature else (signature.get("range", 1), signature.get("reach", 1))
    return [strike | {"reach": reach}, *[strike | {"name": f"ranged {FREE_STRIKE}", "range": far}] * (far > reach)]


def figure_table(block: Block, abilities: list[Made], traits: list[Made], place: Text) -> dict[str, Any]:
    """What the block says beside its features is added to `traits`."""
    name, tables = short(block.name), [each.table for each in abilities]
    weapons = _free_strikes(block, next((each for each in tables if "roll" in each), {}))
    stats = {key: getattr(block, key) for key in (*CHARACTERISTICS, "stability")}
    stats |= {"stamina": _number(block.stamina, "stamina", place), "recoveries": 0}
    stats |= {"walk": block.speed, "run": 2 * block.speed}
    table: dict[str, Any] = {"name": name, "side": "foes", "at": "A1", "stats": stats, "weapons": weapons}
    table["size"] = min(_number(block.size, "size", place), limits.FIGURE_SIZE)
    table["immune"] = _by_type("Immunity", block.immunities, traits)
    table["weak"] = _by_type("Weakness", block.weaknesses, traits)
    ways = set(re.findall(r"\w+", bare(block.movement).lower()))
    table |= {"flies": bool(ways & {"fly", "hover"}), "climbs": "climb" in ways}
    if any("ignores concealment created by darkness" in each.table.get("text", "") for each in traits):
        table["vision"] = "dark"
    if any(VILLAIN in each.get("spend", {}) for each in tables):
        table["resources"] = {VILLAIN: {"start": 1, "max": 1, "grows": 1}}
    if any("minion" in role.lower() for role in block.roles or ()):
        table |= {"minion": True, "squad": f"{name[: limits.NAME - 6].strip()} squad"}
        for each in tables:
            if "per minion" in each["text"] and "roll" in each and "area" not in each:
                each["joined"] = f"damage {block.free_strike} {weapons[0]['type']}".strip()
    if bonus := bare(block.with_captain):
        traits.append(_with_captain(bonus))
    return table | {"abilities": tables, "traits": [_rank(block), *(each.table for each in traits)]}


def _kin(figure: Figure) -> set[str]:
    rank = next((each for each in figure.traits if _RANK.match(each.name)), None)
    if not rank or re.search("Solo|Mount", rank.name):
        return set()
    return set(rank.text.partition("Size ")[0].strip(". ").split(", ")) - {"", "Humanoid"}


def captains(figures: Sequence[Figure]) -> dict[int, str]:
    """The squads that figures lead, by their places. Each gets the first who is free and shares an ancestry."""
    led, chosen = {each.squad for each in figures if not each.minion}, dict[int, str]()
    free = {n: _kin(each) for n, each in enumerate(figures) if not (each.minion or each.squad)}
    for minion in figures:
        if minion.minion and minion.squad and minion.squad not in led:
            led.add(minion.squad)
            kin = _kin(minion)
            fit = (n for n in free if n not in chosen and free[n] & kin and figures[n].side == minion.side)
            if (first := next(fit, None)) is not None:
                chosen[first] = minion.squad
    return chosen
