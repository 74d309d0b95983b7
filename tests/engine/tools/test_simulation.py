"""`battleboard simulate`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from engine import Refusal
from engine.table.table import Table
from engine.tools import simulation
from tests.support import SKIRMISH, duel, encounter_file, send, table_of
from tui.cli.simulating import simulate

QUICK = f'{SKIRMISH}preset = "tempo"'


def report(path: Path, *arguments: str) -> str:
    result = CliRunner().invoke(simulate, [str(path), "--seed", "3", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_a_seed_gives_the_same_report_on_any_number_of_cores(tmp_path: Path) -> None:
    one, two = (report(encounter_file(tmp_path, QUICK), "-n", "7", "--json", "--jobs", jobs) for jobs in "12")
    found = json.loads(one)
    assert one == two
    assert found["fights"] == sum(found["wins"].values()) == sum(found["rounds"].values()) == 7
    assert list(found["wins"]) == ["heroes", "foes", "undecided"] and found["mean_rounds"] >= 1
    figures = found["figures"].values()
    assert sum(each["damage_dealt"] - each["damage_taken"] for each in figures) == pytest.approx(0)


def test_set_runs_side_by_side(tmp_path: Path) -> None:
    arguments = encounter_file(tmp_path, QUICK), "-n", "2", "--jobs", "1", "--set", "foes.agility=40"
    found, text = json.loads(report(*arguments, "--json")), report(*arguments)
    assert found["variant"]["set"] == ["foes.agility=40"] and found["variant"]["figures"] != found["figures"]
    assert all(words in text for words in ("as in the file", "foes.agility=40", "95%", "Rounds", "Mira"))


def test_what_set_can_change() -> None:
    fight = table_of().fight
    assert "penalty_tokens" not in simulation.varied(fight, "penalty_tokens=false").rules.switches
    assert simulation.varied(fight, "rules.visibility=murky").rules.options["visibility"] == "murky"
    assert [each.stats.get("body") for each in simulation.varied(fight, "old.body=9").figures.values()] == [
        4,
        None,
        9,
        7,
    ]


@pytest.mark.parametrize("setting", ["body", "boddy=3", "Nobody.body=3", "Jack.body=many", "visibility=pink", "=1"])
def test_a_bad_setting_is_refused(setting: str) -> None:
    with pytest.raises(Refusal, match="--set"):
        simulation.varied(table_of().fight, setting)


def test_a_running_fight_goes_on_from_an_open_question() -> None:
    table = Table(duel.skirmish('preset = "heroic"\ndice = "table"', ("sword",)))
    send(table, "start")
    assert table.fight.prompt
    assert simulation.play_out(table.fight, "1").winner != "undecided"


def test_the_interval_is_wilsons() -> None:
    assert simulation.wilson(70, 100) == pytest.approx((0.6042, 0.7811), abs=1e-4)


@pytest.mark.parametrize("order", ["turns", "points", "cards", "sides"])
def test_those_too_hurt_to_roll_do_not_fight_for_ever(order: str) -> None:
    fight = duel.skirmish(f'combat = "grit"\norder = "{order}"', ("sword",))
    hurt = {
        who: replace(each, values=each.values | {"health": 5}, weapons=(replace(each.weapons[0], skill=2),))
        for who, each in fight.figures.items()
    }
    result = simulation.play_out(replace(fight, figures=hurt), "1")
    assert result.winner != "undecided" and len(result.down) == 1


def test_those_who_rest_as_fast_as_they_tire_do_not_either() -> None:
    fight = duel.skirmish('combat = "grit"\norder = "turns"', ("sword",))
    assert simulation.play_out(fight, "25").winner != "undecided"
