"""Imported figures that fly, climb, see in the dark and make light."""

from pathlib import Path

import pytest

from engine.content.importing import combine
from engine.content.importing.steel.clauses import Scene, read_tier
from engine.model.figure import Figure
from tests.engine.content.importing import test_chummer as chummer
from tests.engine.content.importing import test_srd as srd
from tests.engine.content.importing import test_steel as steel
from tests.engine.content.importing.test_chummer import xml

GLOW = "sheds bright light in a 10-foot radius and dim light for an additional 10 feet."


def ways(figure: Figure) -> tuple[bool, bool, str]:
    return figure.flies, figure.climbs, figure.vision


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ({}, (False, False, "normal")),
        ({"speed": {"fly": "30 ft.", "hover": True}, "senses": {"blindsight": "10 ft."}}, (True, False, "dark")),
        ({"speed": {"walk": "30 ft.", "climb": "5 ft."}, "senses": {"darkvision": "60 ft."}}, (False, True, "dark")),
        ({"special_abilities": [{"name": "Spider Climb", "desc": "It sticks."}]}, (False, True, "normal")),
    ],
)
def test_an_srd_monster_has_them_from_its_speeds_and_senses(tmp_path: Path, keys, wanted) -> None:
    assert ways(srd.imported(tmp_path, srd.newt(**keys)).fight.figures["Newt"]) == wanted


def test_an_srd_monster_glows_always_or_at_will(tmp_path: Path) -> None:
    always = srd.newt(special_abilities=[{"name": "Glow", "desc": f"The newt {GLOW}"}])
    assert srd.imported(tmp_path, always).fight.figures["Newt"].stats["light"] == 2
    kindle = {"name": "Kindle", "desc": f"As a bonus action, the newt catches fire or goes out. Alight, it {GLOW}"}
    table = srd.duel(tmp_path, srd.newt(special_abilities=[kindle]))
    table.send("Newt: use Kindle")
    assert table.fight.figures["Newt"].stats["light"] == 2
    table.send("end")
    table.send("Newt: use Kindle")
    assert table.fight.figures["Newt"].stats["light"] == 0


@pytest.mark.parametrize(
    ("name", "reach", "line", "carried", "lamps"),
    [
        ("Light", "Touch", " on Newt", 4, {}),
        ("Daylight", "60 feet", " at K9", 0, {"K9": 12}),
        ("Ember", "Self", "", 2, {}),
    ],
)
def test_an_srd_spell_makes_light(tmp_path: Path, name, reach, line, carried, lamps) -> None:
    spell = {"name": name, "desc": [f"It {GLOW}"], "range": reach, "casting_time": "1 action"}
    casting = srd.CASTING | {"spellcasting": srd.CASTING["spellcasting"] | {"spells": [{"name": name}]}}
    table = srd.duel(tmp_path, srd.newt(special_abilities=[casting]), [spell])
    table.send(f"Newt: use {name}{line}")
    assert (table.fight.figures["Newt"].stats.get("light", 0), table.fight.board.lamps) == (carried, lamps)


def test_a_steel_block_has_them_from_its_movement_and_traits(tmp_path: Path) -> None:
    eyes = {
        "feature_type": "trait",
        "name": "Eyes",
        "effects": [{"effect": "It ignores concealment created by darkness."}],
    }
    blocks = steel.block("Bat", eyes, movement="Hover, teleport"), steel.block("Ape", movement="Burrow, climb")
    fight = combine([steel.saved(tmp_path, each, each["name"]) for each in blocks]).fight
    assert [ways(each) for each in fight.figures.values()] == [(True, False, "dark"), (False, True, "normal")]


@pytest.mark.parametrize(
    ("sections", "wanted"),
    [
        ({"metatype": "Elf"}, (False, False, "low-light")),
        (
            {"metatype": "Troll", "cyberwares": xml("cyberware", name="Cybereyes Basic System")},
            (False, False, "normal"),
        ),
        ({"gears": xml("gear", name="Goggles", children=xml("gear", name="Thermographic"))}, (False, False, "dark")),
        (
            {"gears": xml("gear", name="Thermographic", equipped=False) + xml("gear", name="Thermographic Smoke")},
            (False, False, "normal"),
        ),
        (
            {"gears": xml("gear", name="Gecko Tape Gloves"), "improvements": chummer.improvement("FlySpeed", 9)},
            (True, True, "normal"),
        ),
    ],
)
def test_a_chummer_character_has_them_from_its_birth_and_its_gear(tmp_path: Path, sections, wanted) -> None:
    assert ways(chummer.ann(tmp_path, **sections)) == wanted


def test_a_chummer_light_spell_lights_a_lamp(tmp_path: Path) -> None:
    spell = xml("spell", name="Light", category="Manipulation", range="LOS (A)", type="P", dv="(F/2)-1")
    table = chummer.played(tmp_path, magenabled="True", spells=spell, skills=chummer.skill("Spellcasting", 30))
    table.send("Ann: use Light at C3 force 4")
    assert table.fight.board.lamps == {"C3": 2}


@pytest.mark.parametrize(
    ("tier", "effects"),
    [
        ("6 damage, vertical push 2", "damage 6; push 2 up"),
        ("You vertically push the target up to 4 squares", "push 4 up"),
        ("push 2; vertical slide 3", "push 2; slide 3 up"),
        ("vertical pull 4", "pull 4 vertical"),
    ],
)
def test_vertical_forced_movement_leaves_the_ground(tier: str, effects: str) -> None:
    assert read_tier(tier, Scene()) == (effects, True)


def test_an_srd_attack_flings_its_target_into_the_air(tmp_path: Path) -> None:
    toss = srd.attack("Toss", ", and the target is flung 15 feet into the air.")
    assert srd.imported(tmp_path, srd.newt(toss)).fight.figures["Newt"].weapons[0].hit == "push 3 up"
