"""What a character attacks with: weapons, the best first, and grenades and suppressive fire as abilities."""

import re
from xml.etree.ElementTree import Element, SubElement

from engine.base import limits
from engine.base.messages import msg
from engine.content.importing.chummer.arms import THROWING, UNARMED, Arm, Harm
from engine.content.importing.chummer.character import Character
from engine.content.importing.chummer.document import (
    METRES,
    Table,
    described,
    loose_number,
    name_of,
    plus,
    quantity,
    shortened,
    text_of,
    told,
)

SUPPRESSED = {"shape": "cone", "size": 8}
_LAUNCHED = {"Minigrenade": "Grenade", "Rocket": "Missile", "Missile": "Missile", "Mortar": "Mortar"}
"""How a round's name begins, and what its launcher gives for damage."""
_FACTS = ("damage", "ap", "mode", "ammo")


def invented(name: str, damage: str, ap: str = "-", reach: str = "0") -> Element:
    """A part of the body, as the file would hold it."""
    item = Element("weapon")
    fields = {"name": name, "category": "Unarmed", "type": "Melee", "damage": damage, "ap": ap, "reach": reach}
    for tag, text in fields.items():
        SubElement(item, tag).text = text
    return item


def arsenal(owner: Character, natural: list[Element]) -> list[Table]:
    items = [*owner.root.iterfind("weapons//weapon"), *natural]
    if UNARMED not in map(name_of, items):
        items.append(invented(UNARMED, "(STR/2)S"))
    arms, held = [Arm(owner, item) for item in items], list[tuple[Arm, Harm]]()
    fired = [_explosive(arm, arms) for arm in arms if _is_explosive(arm)]
    for arm in arms:
        if _is_explosive(arm) or arm in fired:
            continue
        if harm := arm.harm():
            held.append((arm, harm))
        else:
            _leave(arm)
    held.sort(key=lambda each: (each[0].name == UNARMED, -_worth(*each)))
    for arm, _ in held[limits.WEAPONS - 1 : -1]:
        _leave(arm)
    del held[limits.WEAPONS - 1 : -1]
    weapons = [weapon(arm, harm, arm.dice()) | {"name": owner.fresh(arm.name)} for arm, harm in held]
    if automatic := [each for each in held if "FA" in each[0].firing()]:
        _suppressive_fire(*max(automatic, key=lambda each: each[0].magazine()))
    return weapons


def _worth(arm: Arm, harm: Harm) -> float:
    """Roughly the boxes that a turn with it fills. A gun fires twice, and one with no dice never hits."""
    pool = arm.owner.attribute("AGI") + arm.dice()
    blow = harm.damage + (pool + harm.ap) / 3 + ("half" in harm.meets) + 2 * bool(arm.firing() & {"BF", "FA"})
    return min(1, pool / 9) * blow * (1 if arm.melee or arm.skill == THROWING else 1.5)


def _leave(arm: Arm) -> None:
    facts = described(arm.item, *_FACTS)
    aim = {} if arm.melee else {"range": (arm.bands() or [limits.NUMBER])[-1]}
    arm.owner.add(arm.owner.abilities, arm.name, False, roll=plus("agility", arm.dice()), hit=told(facts), **aim)


def _count(arm: Arm) -> int:
    """How many it has of a weapon that is bought as gear."""
    guid = text_of(arm.item, "guid")
    stock = [each for each in arm.owner.gear.values() if guid and text_of(each, "weaponguid") == guid]
    return min(limits.NUMBER, sum(map(quantity, stock))) if stock else 1


def weapon(arm: Arm, harm: Harm, dice: int) -> Table:
    owner = arm.owner
    table: Table = {"name": arm.name, "skill": dice, "damage": harm.damage, "ap": harm.ap, "stun": harm.stun}
    table["type"] = harm.type
    if harm.ap < 0 or harm.meets != ("impact" if arm.melee else "protection"):
        table["meets"] = harm.meets
    if not text_of(arm.item, "type"):
        owner.remark(msg("Guessed that the {weapon} is ranged, as the file gives no type.", weapon=arm.name))
    if arm.melee:
        longer = sum(loose_number(each, "val") for each in owner.improvements("Reach"))
        return table | {"kind": "melee", "speed": 2, "reach_dice": loose_number(arm.item, "reach") + longer}
    if not (bands := arm.bands()):
        owner.remark(msg("Guessed no limit to the range of the {weapon}.", weapon=arm.name))
    table |= {"kind": "ranged", "range": bands, "modes": arm.modes()}
    if shots := _count(arm) if arm.category == "Gear" else arm.magazine():
        table["ammo"] = shots
    if size := arm.burst_size(harm):
        table |= {"area": {"shape": "burst", "size": size}, "falloff": arm.falloff}
    if arm.loaded is not None:
        table["tags"] = [name_of(arm.loaded).removeprefix("Ammo: ")]
    return table


def _is_explosive(arm: Arm) -> bool:
    return arm.category == "Gear" and bool(arm.falloff or arm.radius or arm.name.startswith(("Grenade", *_LAUNCHED)))


def _explosive(arm: Arm, arms: list[Arm]) -> Arm:
    """Adds the ability. Gives what sends it: a launcher, or else itself."""
    owner, facts = arm.owner, described(arm.item, "damage", "ap")
    sender, strays = arm, "2d6 - 2 * hits" if "Aerodynamic" in arm.name else "1d6 - hits"
    if needs := next((code for start, code in _LAUNCHED.items() if arm.name.startswith(start)), ""):
        if not (launchers := [each for each in arms if text_of(each.item, "damage") == needs]):
            owner.add(owner.traits, arm.name, False, text=f"{_count(arm)} × {facts}")
            return arm
        sender, strays = max(launchers, key=Arm.dice), "3d6 - 2 * hits" if needs == "Grenade" else "4d6 - hits"
    harm, smoke = arm.harm(), "Smoke" in arm.name
    if harm:
        hit = harm.effect(f" - {arm.falloff} * distance" if arm.falloff else "")
    else:
        hit = "zone smoke rounds 4" if smoke else told(facts)
    kind, _, filling = arm.name.lower().partition(":")
    stock = "_".join(re.findall(r"[^\W\d_]+", f"{filling} {kind}"))[:50] + "s"
    stock = stock if "_" in stock else f"{stock}_left"
    owner.resources[stock] = min(limits.NUMBER, owner.resources.get(stock, 0) + _count(arm))
    if any(stock in each.get("spend", ()) for each in owner.abilities):
        return sender
    owner.add(
        owner.abilities,
        arm.name,
        bool(harm or smoke),
        text=facts if sender is arm else f"{sender.name}: {facts}",
        spend={stock: 1},
        range=(sender.bands() or [max(1, owner.attribute("STR") * 10 // METRES)])[-1],
        area={"shape": "burst", "size": arm.burst_size(harm) or 1},
        scatter={"roll": plus("agility", sender.dice()), "cells": f"({strays}) / {METRES}"},
        hit=hit,
    )
    return sender


def _suppressive_fire(arm: Arm, harm: Harm) -> None:
    """Those who walk into it later must match the hits that the shooter averages."""
    owner, shots = arm.owner, arm.shots_for("suppressive", 20)
    if arm.magazine() < shots:
        return
    zone = shortened(f"under fire from {owner.name}".replace('"', "'"))
    needs = max(1, (owner.attribute("AGI") + arm.dice()) // 3)
    owner.zones.append({"name": zone, "on": "enter", "do": f"if fails(reaction + max_edge, {needs}): {harm.effect()}"})
    owner.add(
        owner.abilities,
        "Suppressive fire",
        text=arm.name,
        cost="complex",
        spend={"ammo": shots},
        area=SUPPRESSED,
        roll=plus("agility", arm.dice()),
        versus="reaction + max_edge",
        hit=f'{harm.effect()}; zone "{zone}" rounds 1',
    )
