"""Chummer's characters against sums made here, apart from the importer's.

A pool starts from the total that Chummer itself saved for the skill. Armour, damage and AP follow its formulas.
"""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.content import cautions, encounter, writer
from engine.content.importing import combine
from engine.model.figure import Figure
from engine.tools.simulation import play_out

FOE = """
[[figure]]
name = "Sparring partner"
side = "foes"
at = "K6"
weapons = [{ name = "club", skill = 5, damage = 6 }]
"""
SKILL_OF = {
    category: skill
    for skill, categories in {
        "Archery": "Bows, Crossbows",
        "Automatics": "Assault Rifles, Machine Pistols, Submachine Guns, Battle Rifles",
        "Blades": "Blades, Cyberware Blades",
        "Clubs": "Clubs",
        "Heavy Weapons": "Assault Cannons, Grenade Launchers, Missile Launchers, Mortar Launchers, Light Machine Guns, "
        "Medium Machine Guns, Heavy Machine Guns",
        "Longarms": "Shotguns, Sniper Rifles, Sports Rifles",
        "Pistols": "Tasers, Holdouts, Light Pistols, Heavy Pistols",
        "Throwing Weapons": "Throwing Weapons, Gear",
        "Unarmed Combat": "Unarmed, Cyberware, Cyberware Clubs",
    }.items()
    for category in categories.split(", ")
}
"""The rest are exotic. Old files name no skill for thrown gear, which Chummer then takes for a pistol."""


def get(item: Element | None, path: str) -> str:
    return "" if item is None else item.findtext(path) or ""


def whole(item: Element | None, path: str) -> int:
    return int((get(item, path).strip("-") and get(item, path)) or 0)


def improved(root: Element, kind: str, name: str | None = None) -> int:
    values: dict[object, int] = {}
    for each in root.iterfind(f"improvements/improvement[improvementttype='{kind}']"):
        if get(each, "enabled") != "False" and name in (None, get(each, "improvedname")):
            key = get(each, "unique") or each
            values[key] = max(whole(each, "val"), values.get(key, -99))
    return sum(values.values())


def has(root: Element, kind: str) -> bool:
    found = root.iterfind(f"improvements/improvement[improvementttype='{kind}']")
    return any(get(each, "enabled") != "False" for each in found)


def attribute(root: Element, name: str) -> int:
    return whole(root, f"attributes/attribute[name='{name}']/totalvalue")


def armour(root: Element, tag: str, kind: str) -> int:
    def total(piece: Element) -> int:
        mods = piece.findall("armormods/armormod[equipped='True']")
        return sum(whole(each, tag) for each in (piece, *mods)) - whole(piece, tag + "damage")

    worn = root.findall("armors/armor[equipped='True']")
    stacking = [each for each in worn if get(each, tag).startswith("+")]
    clothes = [each for each in stacking if get(each, "category") == "Clothing"]
    plain = [total(each) for each in worn if each not in stacking and not get(each, "name").startswith("Form-Fitting")]
    on_top = sum(total(each) for each in stacking if each not in clothes)
    return max([*plain, sum(map(total, clothes))]) + on_top + improved(root, kind)


def fitted(weapon: Element) -> list[Element]:
    parts = weapon.findall("accessories/accessory") + weapon.findall("weaponmods/weaponmod")
    return [each for each in parts if get(each, "installed") != "False"]


def loaded(root: Element, weapon: Element) -> Element | None:
    return root.find(f".//gear[guid='{get(weapon, 'ammoloaded')}']/weaponbonus")


def pool(root: Element, weapon: Element) -> int:
    name = get(weapon, "useskill") or SKILL_OF.get(get(weapon, "category"), "Exotic")
    skills = [each for each in root.iterfind("skills/skill") if get(each, "name").startswith(name)]
    skill = next((each for each in skills if name != "Exotic" or get(each, "spec") == get(weapon, "name")), None)
    dice = whole(skill, "totalvalue") + whole(loaded(root, weapon), "pool")
    for part in fitted(weapon):
        dice += whole(part, "rating" if get(part, "dicepool") == "Rating" else "dicepool")
    smart = any(get(part, "name").startswith("Smartgun System") for part in fitted(weapon)) and has(root, "Smartlink")
    dice += 2 * (smart and skill is not None and name not in ("Archery", "Throwing Weapons"))
    special = get(skill, "spec") in {get(weapon, tag) for tag in ("name", "category", "spec", "spec2")} - {""}
    return dice + 2 * (special and name != "Exotic")


def damage_and_ap(root: Element, weapon: Element) -> tuple[tuple[int, bool], int | str]:
    """The boxes and whether they are stun; and the book's AP."""
    code, rounds, unarmed = get(weapon, "damage"), loaded(root, weapon), get(weapon, "name") == "Unarmed Attack"
    if "(f)" in code and "(f)" in get(rounds, "damagetype"):
        rounds = None
    code = get(rounds, "damagereplace") or code
    strength = attribute(root, "STR")
    if found := re.match(r"\(min\(STR,(\d+)\)\+(\d+)\)", code):
        boxes = min(strength, int(found[1])) + int(found[2])
    elif found := re.match(r"\(STR/2\)?(\+\d+)?", code):
        boxes = math.ceil(strength / 2) + int(found[1] or 0)
    else:
        boxes = int(re.split("[PS]", code)[0])
    stun = "S" in (get(rounds, "damagetype") or code.replace("STR", ""))
    if not get(rounds, "damagereplace"):
        boxes += whole(rounds, "damage") + sum(whole(part, "dvbonus") for part in fitted(weapon))
        kinds = {get(weapon, "category").removeprefix("Cyberware "), get(weapon, "useskill")} - {""}
        boxes += sum(improved(root, "WeaponCategoryDV", kind) for kind in kinds)
    if unarmed:
        boxes, stun = boxes + improved(root, "UnarmedDV"), not has(root, "UnarmedDVPhysical")
    boxes *= 2 if "Smashing Blow" in get(weapon, "name") else 1
    if "-half" in (get(weapon, "ap"), get(rounds, "apreplace")):
        return (boxes, stun), "-half"
    ap = whole(weapon, "ap") + whole(rounds, "ap") + sum(whole(part, "apbonus") for part in fitted(weapon))
    return (boxes, stun), ap + improved(root, "UnarmedAP") * (unarmed or get(weapon, "category") == "Cyberware")


def ours(figure: Figure, name: str) -> Iterator[tuple[int, tuple[int, bool], int | str]]:
    """The pool, damage and book's AP of each of its attacks that has this name."""
    agility = figure.stats["agility"]
    for weapon in figure.weapons:
        if re.fullmatch(re.escape(name) + r"( \d+)?", weapon.name):
            ap = "-half" if "half" in weapon.keys.get("meets", "") else -weapon.keys.get("ap", 0)
            yield agility + weapon.skill, (weapon.damage, weapon.keys.get("stun", False)), ap
    for ability in figure.abilities:
        if ability.name == name and ability.scatter and (found := re.match(r"damage (\d+)", ability.hit)):
            ap = re.search(r"ap (-?\d+)", ability.hit)
            dice = agility + int(ability.scatter.roll.removeprefix("agility").replace(" ", "") or 0)
            yield dice, (int(found[1]), " stun" in ability.hit), -int(ap[1]) if ap else 0


def compared(root: Element, figure: Figure) -> Iterator[tuple[str, str, object, object]]:
    """What is compared, on which item, Chummer's value and ours."""
    worn = figure.armour
    yield "armour totals", "ballistic", armour(root, "b", "BallisticArmor"), worn.protection
    impact = worn.protection if worn.impact is None else worn.impact
    yield "armour totals", "impact", armour(root, "i", "ImpactArmor"), impact
    weapons = root.findall("weapons//weapon")
    launchers = [pool(root, each) for each in weapons if get(each, "damage") == "Grenade"]
    for weapon in weapons:
        name = get(weapon, "name")
        launched = name.startswith("Minigrenade")
        if not re.match(r"(\d+[PS]|\(STR|\(min)(?!/\d+S)", get(weapon, "damage")) or (launched and not launchers):
            continue
        theirs = (max(launchers) if launched else pool(root, weapon), *damage_and_ap(root, weapon))
        found = list(ours(figure, name)) or [(None, None, None)]
        mine = theirs if theirs in found else found[0]
        for what, one, other in zip(("attack pools", "damage values", "AP values"), theirs, mine, strict=True):
            yield what, name, one, other


def measure(folder: Path, fights: bool = True) -> tuple[dict[str, tuple[int, int]], list[str]]:
    """How many of each kind are right, of how many; and what is wrong."""
    right, tried, wrong = Counter[str](), Counter[str](), list[str]()
    for path in sorted((folder / "chummer").rglob("*.chum")):
        fight = encounter.parse(writer.dumps(combine([path]).fight) + FOE, path.name)
        figure = next(iter(fight.figures.values()))
        checks = [*compared(ElementTree.parse(path).getroot(), figure)]
        checks.append(("files that import and check", "", [], [str(each) for each in cautions.likely_mistakes(fight)]))
        if fights:
            checks.append(("fights that finish", "", True, play_out(fight, "1").winner != "undecided"))
        for what, item, theirs, mine in checks:
            tried[what] += 1
            right[what] += theirs == mine
            wrong += [f"{path.name}: {what}, {item}: {mine}, not {theirs}"] * (theirs != mine)
    return {what: (right[what], count) for what, count in tried.items()}, wrong


if __name__ == "__main__":
    scores, faults = measure(Path(sys.argv[1]), "--no-fights" not in sys.argv)
    print(*faults, *(f"{what}: {good} of {count}" for what, (good, count) in scores.items()), sep="\n")
    sys.exit(bool(faults))
