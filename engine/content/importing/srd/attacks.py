"""Attacks as weapons, and the multiattacks that strike with them."""

import re

from engine.base import limits
from engine.base.refusal import Refusal
from engine.base.text import excerpt
from engine.content.importing.srd.kit import Kit, limited
from engine.content.importing.srd.prose import DAMAGE, DICE, FEET, TYPES, Table, cells, dice_of, gm, quoted
from engine.content.importing.srd.source import Action, Step

_OTHERWISE = re.compile(
    rf"(?: in melee)?,? (?:or )?(?:\d+ ?\(({DICE})\)|(\d+)) (?:{TYPES}) damage "
    r"((?:if|while|with|in|at) (?!the start|the end|melee)(?:(?! plus )[^,.])+)"
)
_ANY_TARGET = re.compile(r"one (?:target|creature)(?: in the swarm's space)?\.")
_RANGE = re.compile(r"ranged? (\d{1,4})(?: ?ft\.?)?(?:/(\d{1,4}))?")


def is_attack(action: Action) -> bool:
    return "Hit:" in action.desc and (action.attack_bonus is not None or "to hit" in action.desc)


def _bonus(action: Action) -> int:
    if action.attack_bonus is not None:
        return action.attack_bonus
    if stated := re.search(r"([+-]\d{1,2}) to hit", action.desc):
        return int(stated[1])
    raise Refusal("the attack {name} has no `attack_bonus`. Add it.", name=excerpt(action.name))


def _beyond(full: str, less: str) -> str:
    """What the first dice have that the second lack."""
    one, other = (re.fullmatch(r"(\d+)(d\d+)", each) for each in (full, less))
    if one and other and one[2] == other[2] and int(one[1]) > int(other[1]):
        return f"{int(one[1]) - int(other[1])}{one[2]}"
    return ""


def add_attack(kit: Kit, action: Action) -> None:
    head, _, text = action.desc.partition("Hit:")
    others = {when: (dice or flat).replace(" ", "") for dice, flat, when in _OTHERWISE.findall(text)}
    reading = kit.reading(action.name, _OTHERWISE.sub("", text), hit=True)
    if not _ANY_TARGET.search(head) or "(" in head:
        reading.left.insert(0, head.strip())
    reading.left += [each[0].strip(", ") + "." for each in _OTHERWISE.finditer(text) if not _variant(each[3])]
    effects, first = reading.effects(own_save=True), DAMAGE.match(text.strip())
    reach, far = re.search(rf"reach {FEET}", head), _RANGE.search(head)
    melee: Table = {"reach": cells(reach[1]) if reach else 1}
    ranged: Table = {"range": sorted({cells(each) for each in far.groups() if each})} if far else {}
    if usage := limited(action.usage):
        keys = {"range": max(ranged["range"]) if far else melee["reach"], "roll": _bonus(action)}
        return kit.ability(action.name, action.desc, usage | keys | {"hit": "; ".join(effects)})
    weapon: Table = {"roll": f"1d20{_bonus(action):+}", "damage": 0}
    if first and effects[:1] == [f"damage {dice_of(first)} {first[3]}"]:
        weapon |= {"damage": dice_of(first), "type": first[3]}
        del effects[0]
    ways = {_variant(when): dice for when, dice in others.items()}
    if "depleted" in ways and first:
        if more := _beyond(dice_of(first), ways["depleted"]):
            weapon["damage"] = ways["depleted"]
            effects.insert(0, f"if 2 * health > max_health: damage {more} {first[3]}")
        else:
            weapon["damage"] = 0
            for sign, dice in (("<=", ways["depleted"]), (">", dice_of(first))):
                effects.insert(0, f"if 2 * health {sign} max_health: damage {dice} {first[3]}")
    weapon["hit"] = "; ".join(effects)
    forms = {action.name: weapon | (ranged if far and not reach else melee)}
    if "two hands" in ways:
        forms[f"{action.name} (two hands)"] = weapon | melee | {"damage": ways["two hands"]}
    if far and reach:
        forms[f"{action.name} (thrown)"] = weapon | ranged | {"damage": ways.get("thrown", weapon["damage"])}
    kit.weapons += [{"name": kit.free_name(name)} | keys for name, keys in forms.items()]
    kit.count(action.name, bool(reading.clauses), bool(reading.left))


def _variant(when: str) -> str:
    signs = {"two hands": "two hands", "at range": "thrown", "half of its hit points": "depleted"}
    return next((way for sign, way in signs.items() if sign in when), "")


def add_long_range(kit: Kit) -> None:
    """A trait can't tell attacks apart, so the bane needs one normal range for all weapons, and no spell past it."""
    ranges = [each["range"] for each in kit.weapons if "range" in each]
    furthest = max((each.get("range", 1) for each in kit.abilities if "roll" in each), default=0)
    if len({each[0] for each in ranges}) == 1 and len(ranges[0]) > 1 and furthest <= ranges[0][0]:
        near = ranges[0][0]
        kit.trait(f"Range {5 * near} ft.", "", {"if": f"ranged and distance > {near}", "attack": "bane"})
    else:
        for weapon in (each for each in kit.weapons if len(each.get("range", ())) > 1):
            near = weapon["range"][0]
            note = f"if distance > {near}: {gm(f'Disadvantage beyond {5 * near} ft.')}"
            weapon["hit"] = "; ".join(filter(None, (weapon["hit"], note)))


def find_weapon(kit: Kit, name: str, thrown: bool = False) -> Table | None:
    by_name = {each["name"].casefold(): each for each in kit.weapons}
    name = name.casefold()
    names = (*(f"{name} (thrown)",) * thrown, name, f"{name}s", name.removesuffix("s"))
    close = (each for known, each in by_name.items() if known.startswith(f"{name} ("))
    return next((by_name[each] for each in names if each in by_name), next(close, None))


def striking(weapons: list[Table]) -> Table:
    """The keys of an ability that strikes with each, from where all of them reach."""
    reach = min(max(each.get("range") or [each["reach"]]) for each in weapons)
    names = (each["name"] if re.fullmatch(r"[A-Za-z ]+", each["name"]) else quoted(each["name"]) for each in weapons)
    return {"range": reach, "affects": "enemies", "hit": "; ".join(f"strike {name}" for name in names)}


def _times(kit: Kit, step: Step) -> int | None:
    if isinstance(step.count, int) or re.fullmatch("[0-9]{1,2}", step.count):
        return int(step.count)
    numbers = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
    said = " ".join(each.desc for each in kit.monster.special_abilities)
    heads = re.search(rf"has ({'|'.join(numbers)}) heads", said) if "Heads" in step.count else None
    return numbers.index(heads[1]) + 2 if heads else None


def add_multiattack(kit: Kit, action: Action) -> None:
    """Each of its choices is an ability. What it uses beside its weapons becomes the turn's simple action."""
    options = action.action_options.among.options if action.action_options else []
    made = list[Table]()
    for steps in [each.items or [each] for each in options] or [action.actions]:
        weapons, unsure = list[Table](), False
        for step in steps:
            times = _times(kit, step)
            if weapon := find_weapon(kit, step.action_name, step.type == "ranged"):
                weapons += [weapon] * (1 if times is None else min(times, limits.EFFECTS))
                unsure |= times is None
                continue
            beside = [each for each in kit.abilities if each["name"] == step.action_name and not options]
            unsure |= not beside
            for each in beside:
                each["cost"] = "simple"
        if weapons and (keys := striking(weapons[: limits.EFFECTS - 1])) not in made:
            made.append(keys)
            unsure |= bool(re.search(r"\b(if|If|replace|in place of|same target)\b", action.desc))
            names = ", ".join(dict.fromkeys(each["name"].removesuffix(" (thrown)") for each in weapons))
            name = action.name if len(made) == 1 else f"{action.name} ({names})"
            hit = keys["hit"] + f"; {gm(action.desc)}" * unsure
            kit.ability(name, action.desc, limited(action.usage) | keys | {"hit": hit})
    if not made:
        kit.by_hand(action.name, action.desc, limited(action.usage))
