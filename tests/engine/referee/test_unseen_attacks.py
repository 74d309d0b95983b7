"""An attack with one end out of sight is told, and leaves no trace of the unseen on the attacker."""

import pytest

from engine.model.seats import GM_SEAT
from engine.registry import COMBATS, PRESETS
from engine.table.table import Table
from tests.engine.referee.test_out_of_sight import (
    ANN,
    CORNER,
    DUKE,
    IMP,
    JACK,
    WATCH,
    corner,
    everything,
    log,
    until_it_acts,
)
from tests.support import send, table_of

SLOW_DUKE = DUKE.replace("initiative = 20", "initiative = 1")
FAR_JACK = '[[figure]]\nname = "Jack"\nside = "heroes"\nat = "A1"\n'
SEEN_IMP = IMP.replace("G3", "G1")


def with_and_without_the_duke(*lines, others="", **rules):
    return [corner(others, duke, lines=["place Ann A1", *lines], **rules) for duke in (SLOW_DUKE, "")]


def test_a_weapon_does_not_break_on_the_unseen():
    lines = ("edit Ann weapons.1.durability 0", "start", "Ann: dice 1 1 1 6 5 5", "Ann: area F1")
    there, absent = with_and_without_the_duke(*lines, order="turns", combat="grit")
    assert any("[1 1 1 6 5 5" in line for line in log(there, GM_SEAT))
    assert everything(there) == everything(absent) and not there.fight.figures["Ann"].conditions


def test_a_critical_hit_on_the_unseen_gives_no_action():
    there, absent = with_and_without_the_duke("start heroes", "Ann: dice 10 10", "Ann: area F1", preset="heroic")
    assert any("tier 3" in line for line in log(there, GM_SEAT))
    assert everything(there) == everything(absent)


@pytest.mark.parametrize("combat", COMBATS)
def test_surges_edge_tokens_and_stamina_go_the_same_whoever_is_caught_unseen(combat):
    lines = ("stat Ann edge 2", "set Ann edge 2", "edit Ann weapons.1.skill 30", "start", "Ann: hero surges")
    rules = {"order": "turns", "combat": combat, "hero_tokens": True, "penalty_tokens": True}
    tables = [corner(duke, SEEN_IMP, lines=["place Ann A1", *lines], **rules) for duke in (SLOW_DUKE, "")]
    for table in tables:
        table.send("Ann: attack Imp haste edge surges 2")
    there, absent = tables
    assert there.fight.figures["Ann"] == absent.fight.figures["Ann"]
    assert any("2 surges" in line for line in log(there, ANN))
    assert any(line.startswith("Duke Traitor takes") for line in log(there, GM_SEAT))


def test_a_players_own_dice_are_kept_for_what_is_in_sight():
    lines = ("edit Ann dice table", "start", "Ann: dice 6 6 6 6 6 6 6 6 6", "Ann: area F1")
    there, absent = with_and_without_the_duke(*lines, order="turns", combat="hits")
    while there.fight.prompt:
        there.send("answer roll")
    assert there.fight.faces == absent.fight.faces == {"Ann": (6,) * 9}


@pytest.mark.parametrize("combat", COMBATS)
@pytest.mark.parametrize(("weapon", "verb"), [("pistol", "shoots"), ("knife", "strikes")])
def test_an_attack_on_the_unseen_is_told_without_its_target_or_result(combat, weapon, verb):
    arms = 'weapons = [{ name = "pistol", range = 9 }, { name = "knife", kind = "melee" }, '
    rules = f'[rules]\norder = "turns"\ncombat = "{combat}"\n'
    table = table_of(CORNER.replace("weapons = [", arms) + SLOW_DUKE + rules, "start")
    before = len(log(table, ANN))
    assert "unseen" not in " ".join(table.send(f"preview attack Duke with {weapon} anyway").reply)
    table.send(f"Ann: attack Duke with {weapon} anyway")
    told = log(table, ANN)[before:]
    assert told[0].startswith(f"Ann {verb} at something unseen with the {weapon} (")
    assert not [line for line in told if "Duke" in line or "miss" in line or "[" in line]
    assert log(table, WATCH)[before:] == told and "unseen" not in " ".join(log(table, GM_SEAT))


def attacked(table: Table, faces: str) -> None:
    until_it_acts(table, "Duke Traitor")
    send(table, "Ann: always defence dodge", "Ann: always damage accept", f"Duke: dice {faces}", "Duke: area F1")


@pytest.mark.parametrize("preset", PRESETS)
def test_an_attack_from_out_of_sight_is_told_once(preset):
    table = corner(DUKE, lines=["start"], preset=preset)
    attacked(table, "2 2")
    assert log(table, ANN).count("Ann is attacked from out of sight.") == 1
    assert "Ann is attacked from out of sight." not in log(table, GM_SEAT)


@pytest.mark.parametrize(("combat", "faces"), [("hits", "2 " * 20), ("grit", "2 " * 9), ("target", "1")])
def test_a_miss_from_out_of_sight_is_told(combat, faces):
    duke = DUKE.replace("skill = 9", "skill = 4")
    table = corner(duke, FAR_JACK, lines=["start", "hand Duke Jack"], order="turns", combat=combat)
    attacked(table, faces)
    assert "The attack misses Ann." in log(table, ANN) and "Duke" not in " ".join(log(table, ANN))
    for seat in (GM_SEAT, JACK):
        assert "Duke Traitor misses Ann." in log(table, seat)
        assert not {"The attack misses Ann.", "Ann is attacked from out of sight."} & set(log(table, seat))
