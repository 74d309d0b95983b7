"""Adept and critter powers, improvements that are traits, first aid, and what stays as text."""

import re
from xml.etree.ElementTree import Element

from engine.base.messages import msg, trc
from engine.content.importing.chummer.character import Character
from engine.content.importing.chummer.document import (
    Table,
    described,
    is_on,
    label_of,
    loose_number,
    name_of,
    plus,
    quantity,
    text_of,
    told,
)
from engine.content.importing.chummer.spells import SIGHT, element_in
from engine.content.importing.chummer.weapons import invented

_IN_THE_NUMBERS = frozenset(
    (
        *("Attribute", "InitiativePass", "InitiativePassAdd", "Initiative", "BallisticArmor", "ImpactArmor", "Reach"),
        *("Skill", "SkillGroup", "SkillCategory", "SkillAttribute", "DamageResistance", "PhysicalCM", "StunCM"),
        *("UnarmedDV", "UnarmedDVPhysical", "UnarmedAP", "WeaponCategoryDV", "ThrowSTR", "ThrowRange"),
        *("CMThreshold", "CMThresholdOffset", "MovementPercent"),
    )
)
"""Improvements that the figure's numbers hold."""
_FOR_THE_GM = {"CMOverflow": msg("Extra overflow boxes"), "FlySpeed": msg("Flight")}
_ACTIVATED = {
    "Attribute Boost": "simple",
    "Astral Perception": "simple",
    "Elemental Strike": "simple",
    "Commanding Voice": "complex",
    "Empathic Healing": "complex",
    "Nerve Strike": "complex",
    "Pain Relief": "complex",
}
"""Adept powers that take an action, which the file does not say."""
_LISTS = {
    "qualities/quality": msg("Qualities"),
    "cyberwares//cyberware": msg("Implants"),
    "martialarts//name/..": msg("Martial arts"),
    "martialartmaneuvers/martialartmaneuver": msg("Manoeuvres"),
    "metamagics/metamagic": msg("Metamagic"),
    "techprograms/techprogram": msg("Complex forms"),
    "armors/armor/armormods/armormod": msg("Armour mods"),
    "armors/armor[equipped='False']": msg("Armour not worn"),
    "gears/gear": msg("Gear"),
    "vehicles/vehicle": msg("Vehicles"),
}
_NATURAL = re.compile(r"(?:DV|:) *((?:STR|[0-9F(])(?:STR|[0-9F()/+ -])*[PS]?)|(\(STR[^,]*\)[PS])")


def add_improvements(owner: Character) -> None:
    if dice := owner.bonus("DamageResistance"):
        owner.add(owner.traits, "Damage resistance", resist=dice)
    if points := owner.bonus("Initiative"):
        owner.add(owner.traits, "Initiative bonus", initiative=points)
    if step := owner.bonus("CMThreshold"):
        hardy = owner.bonus("CMThresholdOffset") > 0
        felt = [f"max(0, {track} - pain_tolerance)" if hardy else track for track in ("physical", "stun")]
        change = " + ".join(f"{boxes} / 3 - {boxes} / {max(1, 3 + step)}" for boxes in felt)
        owner.add(owner.traits, "Wound threshold", attack=change, defence=change, test=change)
    for kind, name in _FOR_THE_GM.items():
        if amount := owner.bonus(kind):
            owner.add(owner.traits, str(name), False, text=str(amount))


def add_powers(owner: Character) -> list[Element]:
    """Gives the natural weapons among them."""
    natural = []
    for power in (*owner.root.iterfind("powers/power"), *owner.root.iterfind("critterpowers/critterpower")):
        name, kinds = name_of(power), owner.improved_by(power)
        if name == "Natural Weapon" and (limb := _natural_weapon(owner, text_of(power, "extra"))) is not None:
            natural.append(limb)
        elif kinds and kinds <= _IN_THE_NUMBERS and name not in _ACTIVATED:
            owner.runs.append(name)
        else:
            _power(owner, power)
    return natural


def _natural_weapon(owner: Character, words: str) -> Element | None:
    """From free text such as `Bite: DV 4P, AP -1, Reach 1`."""
    if not (damage := _NATURAL.search(words)):
        return None
    ap = re.search(r"AP:? *([+-]?[0-9]+|-half)", words)
    reach = re.search(r"Reach:? *([+-]?[0-9]+)|([+-]?[0-9]+) Reach", words)
    name = words[: damage.start()].partition(":")[0].strip(" (,") or trc("default name", "Natural Weapon")
    code = (damage[1] or damage[2]).replace("F", str(owner.attribute("MAG")))
    return invented(name, code, ap[1] if ap else "-", reach[1] or reach[2] if reach else "0")


def _power(owner: Character, power: Element) -> None:
    name, facts = name_of(power), described(power, "action", "range", "duration")
    level = loose_number(power, "rating") or loose_number(power, "extra")
    shifts = any(name_of(each).startswith("Shift") for each in owner.root.iterfind("critterpowers/critterpower"))
    cost = _ACTIVATED.get(name, text_of(power, "action").lower())
    aim: Table = {"range": {"LOS": SIGHT, "Self": 0}.get(text_of(power, "range"), 1)}
    if name == "Combat Sense":
        owner.add(owner.traits, name, text=facts, defence=level)
    elif name == "Hardened Armor" and not shifts:
        owner.add(owner.traits, name, text=facts, resist=level, on="blow", do=told(facts))
    elif name == "Regeneration":
        owner.add(owner.traits, name, text=facts, on="round start", do="heal pool(magic + body)")
    elif name == "Elemental Attack":
        skill = owner.skill("Exotic Ranged Weapon")
        hit = " ".join(filter(None, ("damage magic + hits", element_in(facts), "resisted half impact")))
        roll = plus("agility", owner.dice(skill) if owner.rating(skill) else -1)
        owner.add(owner.abilities, name, text=facts, cost="complex", range=SIGHT, roll=roll, hit=hit)
    elif name == "Attribute Boost":
        keys = {"cost": cost, "range": 0, "roll": plus("magic", level), "versus": "none", "hit": told(facts)}
        owner.add(owner.abilities, f"{name} {text_of(power, 'extra')}", False, **keys)
    elif cost in ("free", "simple", "complex"):
        owner.add(owner.abilities, name, False, cost=cost, hit=told(facts), **aim)
    else:
        owner.add(owner.traits, name, False, text=facts)


def add_first_aid(owner: Character) -> None:
    """Each hit past the second mends a box, up to the skill or the kit's rating, once for a patient."""
    skill = owner.skill("First Aid")
    kits = [loose_number(each, "rating") for each in owner.root.iterfind(".//gear") if name_of(each) == "Medkit"]
    kit, rating = max(kits, default=0), owner.rating(skill)
    if kit or rating:
        owner.add(
            owner.abilities,
            "First aid",
            cost="complex",
            affects="allies",
            roll=plus("logic + first_aid" if rating else "logic", kit),
            versus="none",
            hit=f"if not target is treated: heal min(hits - 2, {max(kit, rating)}); condition treated",
        )


def add_lists(owner: Character) -> None:
    """All that the character has besides, to be read on its sheet."""
    for path, title in _LISTS.items():
        items = [each for each in owner.root.iterfind(path) if is_on(each, "installed")]
        labels = [label_of(each) + f" ×{quantity(each)}" * (quantity(each) > 1) for each in items]
        if labels:
            owner.listed(str(title), labels)
    special = [f"{name_of(each)} ({text_of(each, 'spec')})" for each in owner.skills if text_of(each, "spec")]
    if special:
        owner.listed(str(msg("Specialisations")), special)
    if len(ways := text_of(owner.root, "movement").split(", ")) > 1:
        owner.listed(str(msg("Other movement")), ways[1:])
