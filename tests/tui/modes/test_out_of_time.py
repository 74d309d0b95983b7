"""A defender whose time runs out, and one whose odds can't tell the choices apart."""

import pytest

from engine.model.seats import GM_SEAT
from tests.tui.modes.test_waits import ANN, asked, log, opened, seat, shown

SURE = "Thug: attack Ann with gun mod +9"


@pytest.mark.parametrize("once", ["on", "off"])
def test_the_clock_runs_once_for_an_attack_and_spends_nothing(tmp_path, once) -> None:
    lines = f"brisk {once} once", "clock prompts 5", "award 2", "Ann: always resist ask"
    table = opened(tmp_path, *lines, ann="stats = { extra_physical = 30, edge = 2 }")
    seat(table, GM_SEAT, ANN)
    table.send("set Ann physical 4")
    table.send(SURE)
    tokens = table.view().pool.tokens
    assert all(table.clock.tick() for _ in range(5)) and (asked(table) is None) == (once == "on")
    assert (table.view().pool.tokens, table.fight.figures["Ann"].values["edge"]) == (tokens, 2)
    assert log(table).count("Ann is out of time") == 1


def test_a_heal_that_would_save_the_hero_is_still_asked_about(tmp_path) -> None:
    table = opened(
        tmp_path,
        "clock prompts 5",
        "award 2",
        ann="stats = { extra_physical = 30, reaction = 20, pain_tolerance = 99 }",
    )
    seat(table, GM_SEAT, ANN)
    table.send("set Ann physical 39")
    table.send("edit Thug weapons.1.damage 2")
    table.send("Thug: attack Ann with gun mod +12")
    assert asked(table) == ("Ann", "defence")
    assert all(table.clock.tick() for _ in range(5)) and asked(table) == ("Ann", "damage")


def test_a_guess_that_makes_all_defences_alike_is_not_shown_as_odds(tmp_path) -> None:
    table = opened(tmp_path, "edit Thug stats.agility 14", "set Thug tokens 4")
    gm, ann = seat(table, GM_SEAT, ANN)
    table.send("Thug: attack Ann with gun")
    assert asked(table) == ("Ann", "defence")
    assert "No odds" in shown(ann) and "Is hit" not in ann.text and "dodge" in ann.text
    table.send("away", ANN)
    assert "Is hit" in shown(gm) and "No odds" not in gm.text
