"""Steel Compendium files, in made-up blocks."""

import json
import os
from pathlib import Path

import pytest

from engine.autopilot.pilot import propose
from engine.base.refusal import Refusal
from engine.content import cautions, encounter, writer
from engine.content.importing.combining import combine
from engine.content.importing.steel.clauses import Scene, read_tier
from engine.content.importing.steel.reach import read_reach
from engine.referee.resolving import stage
from engine.tools.files import import_encounter
from tests.bench.imports import steel as bench
from tests.support import refusal, send, table_of


def ability(name, *effects, **keys):
    usual = {"usage": "Main action", "distance": "Melee 1", "target": "One creature"}
    return {"feature_type": "ability", "name": name, "effects": list(effects)} | usual | keys


def rolled(*tiers, roll="Power Roll + 2"):
    return {"roll": roll} | {f"tier{number}": tier for number, tier in enumerate(tiers, 1)}


def block(name, *features, **keys):
    numbers = {"speed": 5, "stability": 0, "free_strike": 2} | dict.fromkeys(bench.HERO, 1)
    usual = {"type": "statblock", "level": 1, "ancestry": ["Newt"], "stamina": "30", "size": "1M"}
    return {"name": name, "features": list(features)} | numbers | usual | keys


NIP = ability("Nip", rolled("1 damage", "3 damage", "4 damage"), target="One creature per minion")
EFT = block("Eft", NIP, roles=["Minion Brute"], stamina="4", with_captain="+1 damage bonus to strikes")
KING = block(
    "Newt King",
    ability(
        "Lash",
        rolled("3 acid damage", "5 acid damage; push 2", "7 acid damage; slide 1; M < 1 slowed (save ends)"),
        {"cost": "2 Malice", "effect": "The target is dazed (EoT)."},
        distance="Melee 2",
        cost="1 Malice",
    ),
    ability(
        "Slip",
        {"effect": "The king halves the damage."},
        usage="Triggered action",
        distance="Self",
        target="Self",
        trigger="The king takes damage.",
    ),
    ability("Spit", {"effect": "The target takes 2 damage."}, usage="Triggered action", trigger="A bell rings."),
    *(
        ability(f"Croak {n}", {"effect": "The pond boils."}, ability_type=f"Villain Action {n}", distance="Self")
        for n in (1, 2)
    ),
    immunities=["Fire 2", "Damage 1"],
    weaknesses=["Cold 3"],
)


def saved(folder, raw, name="newts"):
    (path := folder / f"{name}.json").write_text(json.dumps(raw))
    return path


def table_with(folder, blocks, cells):
    fight = combine([saved(folder, each, number) for number, each in enumerate(blocks)]).fight
    hero = (
        '[[figure]]\nname = "Ann"\nside = "heroes"\nat = "D4"\nstats = { stamina = 50 }\nweapons = [{ name = "axe" }]'
    )
    table = table_of(writer.dumps(fight) + hero)
    assert not cautions.likely_mistakes(table.fight)
    send(table, *(f'place "{each.name}" {at}' for each, at in zip(fight.figures.values(), cells, strict=True)))
    return table


def stamina(table, who="Ann"):
    return table.fight.figures[who].values["stamina"]


def acting(table):
    play = stage(table.fight)
    return play.order.acting(play)


def start(table, side):
    send(table, "start")
    while not any(table.fight.figures[who].side == side for who in acting(table)):
        send(table, f'"{acting(table)[0]}": pass')


@pytest.mark.parametrize(
    ("tier", "effects"),
    [
        ("2 + M or A cold damage; Pull 3", "damage 2 + max(might, agility) cold; pull 3"),
        ("push 1, prone and weakened (EoT)", "push 1; condition prone; condition weakened turn"),
        ("R < −1 the target is soaked (save ends)", "if target.reason < -1: condition soaked save"),
        ("dazed and the target is soaked (EoT)", "condition dazed turn; condition soaked turn"),
        ("the newt shifts up to 2 squares", "self step 2"),
        ("dazed or prone", 'gm "dazed or prone"'),
        ("push 2, or the newt sings", 'gm "push 2, or the newt sings"'),
        ("prone and wet through", 'condition prone; gm "prone and wet through"'),
        ("4 damage for each eye", 'gm "4 damage for each eye"'),
    ],
)
def test_a_clause_runs_or_is_told(tier, effects):
    assert read_tier(tier, Scene("Newt King")) == (effects, "gm " not in effects)


@pytest.mark.parametrize(
    ("distance", "target", "keys"),
    [
        ("Melee 1 or ranged 5", "Two enemies", {"range": 5, "reach": 1, "targets": 2, "affects": "enemies"}),
        ("3 burst", "Each ally in the area", {"area": {"shape": "around", "size": 3}, "affects": "allies"}),
        ("3 cube within 10", "Each creature in the area", {"range": 10, "area": {"shape": "cube", "size": 3}}),
        ("6 x 2 line within 1", "Each creature in the area", {"area": {"shape": "line", "size": 6, "width": 2}}),
    ],
)
def test_distance_and_target(distance, target, keys):
    assert read_reach(distance, target, True) == (keys, True)


def test_forced_dice_give_what_the_tiers_state(tmp_path):
    test = {"effect": "Each target makes an **Agility test**."} | rolled(
        "9 damage; prone", "5 damage", "No effect", roll=None
    )
    counts, wrong = bench.count([saved(tmp_path, {"monsters": [KING, block("Toad", ability("Belch", test))]})])
    assert (counts["all run"], counts["all"], wrong) == (10, 10, [])


def test_A16_a_long_melee_strike_has_no_bane_and_more_malice_buys_more(tmp_path):
    table = table_with(tmp_path, [KING], ["E4"])
    send(table, 'set "Newt King" malice 3')
    outcome = table.send('"Newt King": use Lash on Ann extra 1')
    assert "contact" not in str(outcome.entries)
    assert table.fight.figures["Ann"].has("dazed")
    assert "malice" in refusal(table, '"Newt King": use Lash on Ann')


def test_immunity_weakness_and_a_triggered_action(tmp_path):
    table = table_with(tmp_path, [KING], ["E4"])
    send(table, 'apply "damage 6 cold" to "Newt King" by Ann', "answer Slip")
    assert stamina(table, "Newt King") == 30 - (6 + 3 - 1) // 2


def test_A17_villain_and_triggered_actions_come_out_of_turn_once_a_round(tmp_path):
    table = table_with(tmp_path, [KING], ["E4"])
    start(table, "heroes")
    send(table, '"Newt King": use "Croak 1"', '"Newt King": use Spit on Ann')
    assert stamina(table) == 48
    assert "villain" in refusal(table, '"Newt King": use "Croak 2"')
    assert "no reaction left" in refusal(table, '"Newt King": use Spit on Ann')


@pytest.mark.parametrize("led", [False, True])
def test_Q4_three_minions_attack_as_one_and_a_captain_adds_its_bonus(tmp_path, led):
    flat = EFT | {"features": [NIP | {"effects": [rolled(*["3 damage"] * 3)]}]}
    table = table_with(tmp_path, [flat] * 4 + [KING] * led, ["C3", "D3", "E3", "C4"] + ["H6"] * led)
    assert {each.squad for each in table.fight.figures.values() if not each.hero} == {"Eft squad"}
    start(table, "foes")
    send(table, '"Eft squad": use Nip on Ann')
    assert stamina(table) == 50 - (3 + led) - 2 - 2


def test_Q3_the_autopilot_sends_no_fourth_minion_to_join(tmp_path):
    strong = EFT | {"free_strike": 1, "stamina": "90", "features": [NIP | {"effects": [rolled(*["9 damage"] * 3)]}]}
    table = table_with(tmp_path, [strong] * 5, ["C3", "D3", "E3", "C4", "E4"])
    start(table, "foes")
    send(table, *(f'"{name}": use Nip on Ann' for name in ("Eft", "Eft 2", "Eft 3")))
    assert stamina(table) == 50 - 9 - 1 - 1
    assert "At most 3" in refusal(table, '"Eft 4": use Nip on Ann')
    proposal = propose(table.fight, ["Eft 4"])
    assert proposal
    assert "Nip" not in str(proposal.command)


def test_heroes_abilities_make_a_book_to_include(tmp_path):
    smite = ability("Smite", rolled(*["2 + M damage; P < WEAK, prone"] * 3, roll="Power Roll + Might"), cost="3 Zeal")
    made = import_encounter((saved(tmp_path, {"features": [smite]}),), None, False)
    assert "[map]" not in made.text
    (tmp_path / "book.toml").write_text(made.text)
    (path := tmp_path / "fight.toml").write_text('include = ["book.toml"]\n' + bench.ARENA)
    assert encounter.load(path).book.abilities["Smite"].spend == {"zeal": 3}


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        ({key: item for key, item in EFT.items() if key != "speed"}, "Eft.*speed"),
        (EFT | {"stamina": "lots"}, "Eft.*stamina"),
        (EFT | {"features": [{"name": "Nip", "feature_type": "ability"}]}, "Eft.*Nip.*effects"),
        ({"monsters": [EFT, 7]}, "stat block 2"),
    ],
)
def test_a_malformed_file_is_refused_with_the_place(tmp_path, raw, words):
    with pytest.raises(Refusal, match=words):
        combine([saved(tmp_path, raw)])


@pytest.mark.skipif("REAL_FILES" not in os.environ, reason="REAL_FILES names no folder")
def test_the_real_files():
    assert not bench.measure(Path(os.environ["REAL_FILES"]), fights=False)[1]
