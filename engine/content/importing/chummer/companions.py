"""Spirits and drones, as reserve figures that an ability calls."""

from collections import Counter
from xml.etree.ElementTree import Element

from engine.base import limits
from engine.base.messages import msg
from engine.content.importing.chummer import senses
from engine.content.importing.chummer.arms import Arm
from engine.content.importing.chummer.character import Character
from engine.content.importing.chummer.document import (
    METRES,
    Table,
    described,
    loose_number,
    name_of,
    number,
    shortened,
    text_of,
)
from engine.content.importing.chummer.weapons import weapon
from engine.content.importing.pieces import unused

_BY_FORCE = ("body", "agility", "reaction", "strength", "intuition", "willpower", "edge", "dodge", "perception")


def add_companions(owner: Character) -> None:
    spirits = owner.root.findall("spirits/spirit")
    figures = [_spirit(owner, each) for each in spirits if text_of(each, "type") != "Sprite"]
    if sprites := [
        f"{name_of(each)} {text_of(each, 'force')}" for each in spirits if text_of(each, "type") == "Sprite"
    ]:
        owner.listed(str(msg("Sprites")), sprites)
    vehicles = owner.root.iterfind("vehicles/vehicle")
    figures += [_drone(owner, each) for each in vehicles if text_of(each, "category").startswith("Drone")]
    taken = set[str]()
    for index, count in Counter(map(figures.index, figures)).items():
        title = figures[index]["name"].replace('"', "'")
        name = unused(shortened(f"{owner.name[:20].strip()}'s {title}".replace('"', "'")), taken)
        owner.reserve.append(figures[index] | {"name": name, "side": "heroes"})
        owner.add(owner.abilities, f"Call {title}", cost="simple", uses=count, range=3, hit=f'summon "{name}"')


def _spirit(owner: Character, spirit: Element) -> Table:
    """The file gives only its kind and its Force."""
    force = min(max(1, number(spirit, "force")), limits.NUMBER // 2)
    owner.remark(msg("Guessed each spirit's attributes, skills and damage as its Force, and its armour as twice that."))
    return {
        "name": f"{text_of(spirit, 'crittername') or name_of(spirit)} F{force}",
        "stats": dict.fromkeys(_BY_FORCE, force) | {"passes": 2},
        "skills": {"magic": force},
        "flies": True,
        "vision": "dark",
        "armour": {"protection": 2 * force},
        "weapons": [{"name": "strike", "speed": 2, "skill": force, "damage": force}],
        "traits": [{"name": "Spirit", "text": described(spirit, "force", "services")}],
    }


def _autosoft(gear: list[Element], kind: str) -> int:
    fitting = (each for each in gear if kind == name_of(each) or text_of(each, "extra").startswith(kind))
    return max((loose_number(each, "rating") for each in fitting), default=0)


def _drone(owner: Character, drone: Element) -> Table:
    """It acts by its own Pilot, and aims with the best Targeting autosoft that it or its owner has."""
    mods = drone.findall("mods/mod")
    pilot, body = max(loose_number(each, "pilot") for each in (drone, *mods)), loose_number(drone, "body")
    plating = [loose_number(each, "rating") for each in mods if name_of(each).startswith("Armor")]
    carried = drone.findall(".//gear")
    softs = [*carried, *owner.root.iterfind("gears//gear")]
    stats = dict.fromkeys(("agility", "reaction", "intuition", "willpower"), pilot)
    stats |= {"body": body, "strength": body, "passes": 3, "dodge": _autosoft(softs, "Defense")}
    walk, _, run = text_of(drone, "accel").partition("/")
    if walk.isdecimal() and run.isdecimal():
        stats |= {"walk": max(1, int(walk[:3]) // METRES), "run": max(1, int(run[:3]) // METRES)}
    arms, taken = [Arm(owner, each) for each in drone.iterfind(".//weapon")], {"ram"}
    weapons = [
        weapon(arm, harm, _autosoft(softs, "Targeting")) | {"name": unused(arm.name, taken)}
        for arm in arms[: limits.WEAPONS - 1]
        if (harm := arm.harm())
    ]
    fitted = [described(drone, "handling", "speed", "sensor"), *map(name_of, (*mods, *drone.iter("weapon"), *carried))]
    return {
        "name": text_of(drone, "vehiclename") or name_of(drone).partition(" (")[0],
        "stats": stats,
        **senses.of_drone(drone),
        "armour": {"protection": max(plating, default=loose_number(drone, "armor"))},
        "weapons": [*weapons, {"name": "ram", "speed": 2, "skill": 0, "damage": (body + 1) // 2}],
        "traits": [{"name": "Drone", "text": ", ".join(fitted)[: limits.LINE]}],
    }
