"""Monsters of our own, in the format of the 5th edition SRD."""

import json
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine.base.refusal import Refusal
from engine.content import cautions, encounter, writer
from engine.content.importing import combine
from engine.tools.simulation import play_out
from tests.bench.imports import srd as bench
from tests.support import log_of, refusal, send, table_of
from tui.cli.files import import_files

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage"
AGAIN = (
    "The target can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."
)
HALF = "on a failed save, or half as much damage on a successful one."
ACID = f", and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) acid damage {HALF}"
TRIP = ". The target must succeed on a DC 11 Strength saving throw or take 2 (1d4) cold damage and be knocked prone."
RECHARGE = {"type": "recharge on roll", "min_value": 5}
SPARK = {
    "name": "Spark Ring",
    "desc": [
        "Each creature in a 5-foot-radius ring must make a dexterity saving throw.",
        f"It takes 2d6 fire damage {HALF}",
    ],
    "range": "30 feet",
    "casting_time": "1 action",
    "damage": {"damage_type": {"name": "Fire"}, "damage_at_slot_level": {"1": "2d6", "2": "3d6"}},
    "dc": {"dc_type": {"name": "DEX"}, "dc_success": "half"},
    "area_of_effect": {"type": "sphere", "size": 5},
}
CASTING = {
    "name": "Spellcasting",
    "desc": "It knows one spell.",
    "spellcasting": {
        "ability": {"name": "INT"},
        "dc": 12,
        "slots": {"1": 1, "2": 1},
        "spells": [{"name": "Spark Ring", "level": 1}],
    },
}


def attack(name, rest="."):
    return {"name": name, "desc": HIT + rest, "attack_bonus": 4}


def newt(*actions, **keys):
    scores = {"strength": 8, "dexterity": 15, "constitution": 12, "intelligence": 3, "wisdom": 10, "charisma": 6}
    body = {"name": "Newt", "size": "Small", "type": "beast", "armor_class": [{"value": 13}], "hit_points": 30}
    return body | scores | {"speed": {"walk": "30 ft."}, "actions": list(actions or [attack("Nip")])} | keys


def imported(folder, *contents):
    paths = [folder / f"{number}.json" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(json.dumps(content))
    return combine(paths)


def duel(folder, *contents, hero=""):
    """The Newt acts first, beside Ann."""
    fight = imported(folder, *contents).fight
    text = (
        writer.dumps(fight) + '\n[[figure]]\nname = "Ann"\nside = "heroes"\nat = "A1"\nweapons = [{ name = "axe" }]\n'
    )
    text += f"stats = {{ health = 50, initiative = 1 }}\n{hero}\n"
    assert not cautions.likely_mistakes(encounter.parse(text, "duel.toml"))
    return table_of(text, "place Newt B1", "stat Newt initiative 9", "start")


def ann(table):
    figure = bench.named(table.fight, "Ann")
    return 50 - figure.values["health"], {each.label for each in figure.conditions}


def test_a_block_gives_its_numbers_and_the_preset(tmp_path):
    block = newt(
        size="Huge",
        proficiencies=[{"value": 5, "proficiency": {"name": "Saving Throw: CON"}}],
        damage_resistances=["cold", "piercing and slashing from nonmagical weapons"],
        damage_immunities=["acid"],
        damage_vulnerabilities=["fire"],
        condition_immunities=[{"name": "Prone"}],
    )
    fight, report = imported(tmp_path, block)
    (figure,) = fight.figures.values()
    assert fight.rules.options["naturals"] and figure.size == 3
    assert figure.stats == {"health": 30, "defence": 13, "dexterity": 2, "walk": 6, "run": 12}
    assert (figure.skills["con_save"], figure.skills["int_save"], figure.weak) == (5, -4, {"fire": "double"})
    assert figure.immune == {"cold": "half", "piercing": "half", "slashing": "half", "acid": "all", "prone": "all"}
    assert any("note for the GM" in str(line) and "nonmagical" in str(line) for line in report)


@pytest.mark.parametrize(
    ("rest", "save", "result"),
    [
        (" plus 3 (1d6) cold damage.", 1, (10, set())),
        (ACID, 10, (13, set())),
        (ACID, 11, (9, set())),
        (TRIP, 10, (10, {"prone"})),
        (TRIP, 11, (6, set())),
        (". If the target is Medium or smaller, it is grappled (escape DC 9).", 1, (6, {"grappled"})),
        (". If the moon is full, the target is stunned.", 1, (6, set())),
    ],
)
def test_a_rider_has_one_save(tmp_path, rest, save, result):
    table = duel(tmp_path, newt(attack("Nip", rest)))
    other = 20 if save < 11 else 1
    send(table, "Newt: dice 15 4 4 3", f"Ann: dice {save} {other}", "Newt: attack Ann")
    assert ann(table) == result


def test_what_is_not_run_is_told_to_the_gm(tmp_path):
    table = duel(tmp_path, newt(attack("Nip", '. It smells of "eels"; badly.')))
    send(table, "Newt: dice 15 1")
    assert "It smells of 'eels'; badly." in " ".join(log_of(table, "Newt: attack Ann"))


@pytest.mark.parametrize("hero", ["size = 1\nimmune = { grappled = 'all' }", "traits = [{ name = 'undead' }]"])
def test_a_rider_spares_whom_it_should(tmp_path, hero):
    rest = ". If the target is a creature other than an undead, it is grappled."
    table = duel(tmp_path, newt(attack("Nip", rest)), hero=hero)
    send(table, "Newt: dice 15 1", "Newt: attack Ann")
    assert ann(table) == (3, set())


def test_a_repeated_save_ends_linked_conditions_together(tmp_path):
    rest = ". The target must succeed on a DC 14 Constitution saving throw or be poisoned for 1 minute."
    rest += f" Until this poison ends, the target is paralyzed. {AGAIN}"
    table = duel(tmp_path, newt(attack("Nip", rest)), hero="skills = { con_save = 3 }")
    send(table, "Newt: dice 15 1", "Ann: dice 10 10 11", "Newt: attack Ann", "Newt: pass")
    assert "paralyzed" in refusal(table, "Ann: attack Newt")
    send(table, "Ann: pass")
    assert ann(table) == (3, {"poisoned", "paralyzed"})
    send(table, "next", "Newt: pass", "Ann: pass")
    assert ann(table) == (3, set())


def test_a_condition_lasts_through_the_users_next_turn(tmp_path):
    desc = "Each creature within 10 feet of it must succeed on a DC 12 Wisdom saving throw or be stunned"
    table = duel(tmp_path, newt({"name": "Croak", "desc": f"{desc} until the end of the newt's next turn."}))
    send(table, "Ann: dice 2", "Newt: use Croak", "Newt: pass", "Ann: pass", "next")
    assert ann(table) == (0, {"stunned"})
    send(table, "Newt: pass")
    assert ann(table) == (0, set())


def test_a_multiattack_strikes_with_each(tmp_path):
    steps = [{"action_name": "Nip", "count": 2}, {"action_name": "Tail", "count": "1"}]
    table = duel(tmp_path, newt({"name": "Multiattack", "desc": "", "actions": steps}, attack("Nip"), attack("Tail")))
    send(table, "Newt: dice 15 1 2 15 3", "Newt: use Multiattack on Ann")
    assert ann(table) == (8, set())


@pytest.mark.parametrize(("start", "result"), [("F1", (7, {"prone"})), ("E1", (3, set()))])
def test_a_charge_needs_its_run_up(tmp_path, start, result):
    desc = "If the newt moves at least 20 ft. straight toward a target and then hits it with a nip attack on the same "
    desc += f"turn, the target takes an extra 3 (1d6) damage{TRIP.replace('take 2 (1d4) cold damage and ', '')}"
    table = duel(tmp_path, newt(special_abilities=[{"name": "Rush", "desc": desc}]))
    send(table, f"place Newt {start}", "Newt: move B1", "Newt: dice 15 1 4", "Ann: dice 1", "Newt: attack Ann")
    assert ann(table) == result


def test_two_breaths_share_a_recharge(tmp_path):
    save = "in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving throw"
    desc = f"It has two.\nHot Puff. It puffs {save}, taking 7 (2d6) fire damage {HALF}\nBig Puff. It puffs {save}"
    table = duel(tmp_path, newt({"name": "Puffs", "desc": f"{desc} or be knocked prone.", "usage": RECHARGE}))
    send(table, "Newt: dice 4 5 4 5", "Ann: dice 12 1", "Newt: use Hot Puff at A1", "Newt: pass", "Ann: pass", "next")
    assert "puffs" in refusal(table, "Newt: use Big Puff at A1")
    send(table, "Newt: pass", "Ann: pass", "next", "Newt: use Big Puff at A1")
    assert ann(table) == (4, {"prone"})


@pytest.mark.parametrize("first", [0, 1])
def test_spells_come_from_the_list_and_spend_slots(tmp_path, first):
    files = [newt(special_abilities=[CASTING]), [SPARK]]
    table = duel(tmp_path, files[first], files[1 - first])
    send(table, "place Newt D1", "Newt: dice 4 5", "Ann: dice 11", "Newt: use Spark Ring at A1")
    assert ann(table) == (9, set())
    send(table, "Newt: pass", "Ann: pass", "next")
    assert "slots" in refusal(table, "Newt: use Spark Ring at A1")
    send(table, "Newt: dice 1 2 3", "Ann: dice 11", 'Newt: use "Spark Ring 2" at A1')
    assert ann(table) == (15, set())
    assert play_out(table.fight, "1").winner != "undecided"


def test_a_spell_attack_has_neither_a_weapons_long_range_nor_a_note_of_its_damage(tmp_path):
    desc = ["You flick a spark. Make a ranged spell attack. On a hit, the target takes 1d6 fire damage. It smokes."]
    spell = SPARK | {"desc": desc, "attack_type": "ranged", "dc": None, "area_of_effect": None}
    dart = {"name": "Dart", "desc": HIT.replace("reach 5", "range 10/30") + ".", "attack_bonus": 4}
    table = duel(tmp_path, newt(dart, special_abilities=[CASTING]), [spell])
    send(table, "place Newt F1", "Newt: dice 19 4 5")
    log = " ".join(log_of(table, "Newt: use Spark Ring on Ann"))
    assert ann(table) == (9, set())
    assert "It smokes." in log and "1d6" not in log and "bane" not in log


def test_the_manuals_picks_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book = [newt(name="Ogre Zombie"), newt(name="Goblin"), newt(name="Mage", special_abilities=[CASTING])]
    Path("monsters.json").write_text(json.dumps(book))
    Path("spells.json").write_text(json.dumps([SPARK]))
    manual = (Path(__file__).parents[4] / "docs/importing.md").read_text(encoding="utf-8")
    lines = re.findall(r"battleboard import (monsters\.json [^`\n]*--pick[^`\n]*)", manual)
    ford, tower = (CliRunner().invoke(import_files, line.split()).stderr for line in lines)
    assert "Guessed that 'Ogre' means Ogre Zombie." in ford and "Guessed that" not in tower
    assert "a list of 1 spell, for the other files to draw on" in tower
    assert len(encounter.parse(Path("ford.toml").read_text(encoding="utf-8"), "").figures) == 5
    assert "Spark Ring 2" in Path("tower.toml").read_text(encoding="utf-8")


def test_spells_without_a_list_are_the_gms(tmp_path):
    report = " ".join(map(str, imported(tmp_path, newt(special_abilities=[CASTING])).report))
    assert "leaves to the GM: Spark Ring" in report and "same command" in report


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ([newt(), {"name": "Eft", "hit_points": 3}], r"entry 2 \('Eft'\).*size"),
        (newt(hit_points="many"), "Newt.*hit_points"),
        (newt({"name": "Nip"}), r"actions #1, the key 'desc'"),
        (newt(size="Vast"), "Newt.*no size 'Vast'"),
        ([newt(), 7], "entry 2"),
        ([SPARK], "together with the monsters"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, content, said):
    with pytest.raises(Refusal, match=said):
        imported(tmp_path, content)


@pytest.mark.skipif(not os.environ.get("REAL_FILES"), reason="REAL_FILES names no folder")
def test_the_real_monsters_play_as_stated():
    scores, faults = bench.measure(Path(os.environ["REAL_FILES"]), fights=False)
    running, all_of_them = scores["attacks and saves that run by themselves"]
    assert not faults and running >= 0.95 * all_of_them
