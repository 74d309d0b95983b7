"""Invented characters, imported and then played with forced dice."""

import os
import re
from pathlib import Path
from typing import Any

import pytest

from engine import Refusal
from engine.content import cautions, writer
from engine.content.importing import Imported, combine
from engine.model.abilities import Mode
from engine.model.figure import Figure
from engine.table.table import Table
from tests.bench.imports import chummer as measuring
from tests.support import log_of, table_of

FOES = "".join(
    f"""
[[figure]]
name = "{name}"
side = "foes"
at = "{cell}"
armour = {{ protection = 8, impact = 5 }}
always = {{ defence = "none" }}
weapons = [{{ name = "pike", reach_dice = 2 }}]
"""
    for name, cell in (("Near", "G6"), ("Mid", "M6"), ("Far", "P6"))
)


def xml(tag: str, *inner: str, **fields: Any) -> str:
    return f"<{tag}>{''.join(f'<{key}>{value}</{key}>' for key, value in fields.items())}{''.join(inner)}</{tag}>"


def skill(name: str, rating: int, **fields: Any) -> str:
    return xml("skill", name=name, rating=rating, **fields)


def improvement(kind: str, val: int = 0, **fields: Any) -> str:
    return xml("improvement", improvementttype=kind, val=val, **fields)


def weapon(name: str, category: str, damage: str, *inner: str, ap: str = "-", type: str = "Ranged", **more: Any) -> str:
    return xml("weapon", *inner, name=name, category=category, damage=damage, ap=ap, type=type, **more)


def imported(folder: Path, **sections: str) -> Imported:
    values = {"BOD": 4, "AGI": 4, "REA": 3, "STR": 5, "INT": 3, "WIL": 4, "EDG": 2, "LOG": 2, "CHA": 5, "MAG": 4}
    attributes = "".join(xml("attribute", name=name, totalvalue=value) for name, value in values.items())
    (path := folder / "ann.chum").write_text(
        xml("character", alias="Ann", movement="10/25", attributes=attributes, **sections), "utf-16"
    )
    return combine([path])


def ann(folder: Path, **sections: str) -> Figure:
    return imported(folder, **sections).fight.figures["Ann"]


def played(folder: Path, **sections: str) -> Table:
    """Ann at F6 and three foes east of her, outside a fight, so that nothing waits for a turn."""
    table = table_of(writer.dumps(imported(folder, **sections).fight) + FOES)
    assert cautions.likely_mistakes(table.fight) == []
    return table


def in_a_fight(folder: Path, **sections: str) -> Table:
    text = writer.dumps(imported(folder, **sections).fight).replace('preset = "house"', 'order = "turns"')
    text = text.replace("[rules]", "[rules]\npenalty_tokens = false\nhero_tokens = false")
    table = table_of(text.replace("stats = { ", "stats = { initiative = 40, ", 1) + FOES, "start")
    assert cautions.likely_mistakes(table.fight) == []
    return table


def send(table: Table, *lines: str) -> None:
    """`6*3` stands for three dice that show 6."""
    for line in lines:
        table.send(re.sub(r"(\d)\*(\d+)", lambda run: f"{run[1]} " * int(run[2]), line))


def boxes(table: Table, who: str) -> tuple[int, int]:
    values = table.fight.figures[who].values
    return values["physical"], values["stun"]


def pools(table: Table, line: str) -> dict[str, int]:
    """The size of the first roll of each kind."""
    events = [event for entry in table.send(line).entries for event in entry.events]
    return {event.roll.purpose: event.roll.pool for event in reversed(events) if event.roll}


def test_armour_is_the_best_piece_with_mods_additions_and_improvements(tmp_path: Path) -> None:
    lining = xml("armormods", xml("armormod", b=1, i=2), xml("armormod", b=5, i=5, equipped=False))
    armors = xml("armor", lining, name="coat", b=6, i=3) + xml("armor", name="pads", b=2, i=6, idamage=2)
    armors += xml("armor", name="cap", b="+1", i="+2") + xml("armor", name="spare", b=20, i=20, equipped=False)
    hide = improvement("BallisticArmor", 1) + improvement("ImpactArmor", 4, enabled=False)
    hide += improvement("BallisticArmor", 2, unique="a") + improvement("BallisticArmor", 3, unique="a")
    armour = ann(tmp_path, armors=armors, improvements=hide).armour
    assert (armour.name, armour.protection, armour.impact) == ("coat", 12, 7)


def test_skills_hold_their_bonuses_and_all_attributes_come(tmp_path: Path) -> None:
    skills = skill("Long Jump", 2, skillgroup="Sport") + skill("Dodge", 3) + skill("Magic", 6, knowledge=True)
    better = improvement("SkillGroup", 1, improvedname="Sport") + improvement("Skill", 1, improvedname="Dodge")
    figure = ann(tmp_path, skills=skills + skill("Knitting", 0), improvements=better)
    assert figure.skills == {"logic": 2, "charisma": 5, "magic": 4, "long_jump": 3}
    assert figure.stats["dodge"] == 4 and figure.traits[0].text == "Magic 6"


def test_improvements_add_boxes_resistance_and_a_lower_wound_threshold(tmp_path: Path) -> None:
    better = improvement("PhysicalCM", 2) + improvement("DamageResistance", 3) + improvement("CMThreshold", -1)
    table = played(tmp_path, improvements=better)
    assert pools(table, 'apply "damage 1 resisted" to Ann')["resist"] == 4 + 3
    send(table, "set Ann physical 11")
    assert table.fight.figures["Ann"].status == "ok"
    assert pools(table, "Ann: test charisma+body")["test"] == 9 - 11 // 2


def test_the_best_weapon_is_first_and_implants_have_their_skill(tmp_path: Path) -> None:
    weapons = weapon("Claw", "Cyberware", "(STR/2)+1P", type="Melee")
    weapons += weapon("Sword", "Blades", "(STR/2+3)P", type="Melee") + weapon("Bow", "Bows", "(min(STR,2)+1)P")
    skills = skill("Unarmed Combat", 3) + skill("Blades", 4, spec="Sword")
    adept = improvement("UnarmedDV", 2) + improvement("UnarmedDVPhysical")
    found = ann(tmp_path, weapons=weapons, skills=skills, improvements=adept).weapons
    assert [(each.name, each.skill, each.damage, each.keys) for each in found] == [
        ("Sword", 6, 6, {}),
        ("Claw", 3, 4, {}),
        ("Bow", -1, 3, {"meets": "impact"}),
        ("Unarmed Attack", 3, 5, {}),
    ]
    assert found[2].range == (3, 25, 75, 150)


def test_D12_reach_is_dice_and_blades_meet_impact_armour(tmp_path: Path) -> None:
    sword = weapon("Sword", "Blades", "9P", type="Melee", reach=2, ap="-1")
    table = in_a_fight(tmp_path, weapons=sword, skills=skill("Blades", 4), improvements=improvement("Reach", 1))
    send(table, "Ann: dice 6*9")
    assert pools(table, 'apply "strike Sword" to Near by Ann') == {"attack": 4 + 4 + 3 - 2, "resist": 3 + 5 - 1}


@pytest.mark.parametrize(
    ("bonus", "damage", "armour"),
    [
        ({}, 6, 8 - 1),
        ({"ap": -4}, 6, 8 - 5),
        ({"ap": 2}, 6, 8 + 1),
        ({"ap": 5, "damage": 2, "damagetype": "P(f)"}, 8, 5 + 4),
        ({"apreplace": "-half", "damagereplace": "4S(e)"}, 4, 3),
    ],
)
def test_D11_loaded_rounds_choose_the_armour(tmp_path: Path, bonus: dict[str, Any], damage: int, armour: int) -> None:
    smart = xml("accessories", xml("accessory", name="Smartgun System"))
    table = in_a_fight(
        tmp_path,
        weapons=weapon("Gun", "Assault Rifles", "6P", smart, ap="-1", ammo="9(c)", ammoloaded="g"),
        gears=xml("gear", xml("weaponbonus", **bonus), guid="g", name="Ammo: Odd"),
        skills=skill("Automatics", 3),
        improvements=improvement("Smartlink"),
    )
    send(table, "remove Near", "Ann: dice 6*9")
    assert pools(table, "Ann: attack Mid") == {"attack": 4 + 3 + 2, "resist": 3 + armour}
    assert (table.fight.figures["Ann"].weapons[0].damage, table.fight.figures["Ann"].fired) == (damage, {"Gun": 1})


def test_bursts_cost_their_recoil_less_compensation(tmp_path: Path) -> None:
    vent = xml("weaponmods", xml("weaponmod", rc=2), xml("weaponmod", rc=9, installed=False))
    figure = ann(tmp_path, weapons=weapon("Gun", "Submachine Guns", "5P", vent, mode="BF/FA", rc="(1)", ammo="24(c)"))
    assert figure.weapons[0].modes == (
        *(Mode("narrow burst", 3, damage=2), Mode("wide burst", 3, defence=-2)),
        *(Mode("narrow long burst", 6, -2, damage=5), Mode("wide long burst", 6, -2, -5)),
        *(Mode("narrow full burst", 10, -6, damage=9, speed=2), Mode("wide full burst", 10, -6, -9, speed=2)),
    )
    assert figure.abilities[0].spend == {"ammo": 20}


def test_a_grenade_is_a_counted_area_and_a_launcher_lends_its_range(tmp_path: Path) -> None:
    launcher = xml("underbarrel", weapon("Tube", "Grenade Launchers", "Grenade"))
    weapons = weapon("Grenade: Nail", "Gear", "12P(f) (-1/m)", ap="+5", guid="n")
    weapons += weapon("Minigrenade: Pop", "Gear", "6S (4m Radius)") + weapon("Gun", "Shotguns", "7P", launcher)
    table = played(tmp_path, weapons=weapons, gears=xml("gear", guid="g", name="Nails", weaponguid="n", qty=2))
    assert [(each.range, each.area.size) for each in table.fight.figures["Ann"].abilities] == [(25, 5), (250, 2)]
    send(table, "Ann: dice 6*3 1", "Mid: dice 1*13", "Far: dice 1*13", 'Ann: use "Grenade: Nail" at M6')
    assert [boxes(table, who) for who in ("Near", "Mid", "Far")] == [(0, 0), (12, 0), (0, 6)]
    assert table.fight.figures["Ann"].resource("nail_grenades") == 1


def mage(**spell: Any) -> dict[str, str]:
    usual = {"name": "Zap", "category": "Combat", "descriptors": "Direct", "type": "M", "range": "LOS", "damage": "P"}
    return {"spells": xml("spell", **usual | spell), "skills": skill("Spellcasting", 2), "tradition": "Shamanic"}


@pytest.mark.parametrize(("force", "far", "drain"), [(4, 0, (0, 2)), (6, 8, (3, 0))])
def test_force_sets_damage_radius_and_drain(tmp_path: Path, force: int, far: int, drain: tuple[int, int]) -> None:
    table = played(tmp_path, **mage(range="LOS (A)", dv="(F/2)+1"))
    send(table, "Ann: dice 6 6 2*4 6 2*8", "Mid: dice 2*3", "Far: dice 2*3", f"Ann: use Zap at M6 force {force}")
    assert [boxes(table, who) for who in ("Mid", "Far", "Ann")] == [(force + 2, 0), (far, 0), drain]


def test_an_indirect_spell_meets_half_of_impact_armour_and_drain_is_at_least_1(tmp_path: Path) -> None:
    table = in_a_fight(tmp_path, **mage(descriptors="Indirect", type="P", dv="(F/2)-4"))
    send(table, "remove Near", "Ann: dice 6*6 2*9")
    assert pools(table, "Ann: use Zap on Mid")["resist"] == 3 + 3 and boxes(table, "Ann") == (0, 1)


def test_healing_drains_by_the_wound_and_first_aid_works_once(tmp_path: Path) -> None:
    sections = mage(name="Heal", category="Health", range="T", dv="(Damage Value)-2")
    text = writer.dumps(imported(tmp_path, **sections, gears=xml("gear", name="Medkit", rating=3)).fight)
    table = table_of(text + FOES.replace("foes", "heroes", 1))
    send(table, "set Near physical 7", "Ann: dice 6 6 2*4 2*9", "Ann: use Heal on Near")
    assert (boxes(table, "Near"), boxes(table, "Ann")) == ((5, 0), (0, 5))
    send(table, *["Ann: dice 6*4", 'Ann: use "First aid" on Near'] * 2)
    assert boxes(table, "Near") == (3, 0)


def test_what_cannot_run_is_reported_and_told_when_used(tmp_path: Path) -> None:
    sections = mage(name="Fog", category="Illusion", dv="(F/2)", source="XX", page=7)
    sections["powers"] = xml("power", name="Combat Sense", rating=2) + xml("power", name="Keen Nose")
    sections["critterpowers"] = xml("critterpower", name="Natural Weapon", extra="Bite: DV STR/2 + 2, AP -1, -1 Reach")
    fight, report = imported(tmp_path, **sections)
    bite, figure = fight.figures["Ann"].weapons[0], fight.figures["Ann"]
    assert (bite.name, bite.damage, bite.keys, figure.traits[0].defence) == ("Bite", 5, {"ap": 1, "reach_dice": -1}, 2)
    assert "The GM's to do: Keen Nose, Fog." in " ".join(map(str, report))
    assert any("XX 7" in line for line in log_of(played(tmp_path, **sections), "Ann: use Fog"))


def test_a_power_that_takes_an_action_is_an_ability(tmp_path: Path) -> None:
    boost = xml("power", guid="p", name="Attribute Boost", extra="AGI", rating=2)
    (ability,) = ann(tmp_path, powers=boost, improvements=improvement("Attribute", sourcename="p")).abilities
    assert (ability.name, ability.cost, ability.roll) == ("Attribute Boost AGI", "simple", "magic + 2")


def test_spirits_and_drones_wait_in_reserve(tmp_path: Path) -> None:
    mount = xml("mods", xml("mod", xml("weapons", weapon("Gun", "Shotguns", "7P")), name="Mount"))
    soft = xml("gears", xml("gear", name="Targeting", rating=2))
    drone = xml("vehicle", mount, soft, name="Gnat (Small)", category="Drones", body=2, armor=4, pilot=3, accel="4/20")
    table = played(tmp_path, spirits=xml("spirit", name="Imp", force=3), vehicles=drone * 2)
    send(table, 'Ann: use "Call Imp F3" at F7', *['Ann: use "Call Gnat" at F5'] * 2)
    imp, gnat, _ = (each for each in table.fight.figures.values() if each.summoned)
    assert (imp.stats["body"], imp.armour.protection) == (3, 6)
    assert (gnat.weapons[0].skill, gnat.weapons[0].damage, gnat.armour.protection, gnat.stats["run"]) == (2, 7, 4, 10)


def test_a_bad_number_is_refused_with_its_place(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match=r"ann\.chum: <b> of <armor> coat is 'thick'"):
        imported(tmp_path, armors=xml("armor", name="coat", b="thick"))


def test_real_characters_match_chummers_sums() -> None:
    if not (folder := os.environ.get("REAL_FILES")):
        pytest.skip("REAL_FILES names no folder")
    scores, wrong = measuring.measure(Path(folder))
    assert scores and not wrong
