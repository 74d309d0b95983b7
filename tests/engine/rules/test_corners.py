"""Abilities at their edges: saves in mid-effect, natural 20s, the limits, and what random play has found."""

from contextlib import closing
from pathlib import Path

import pytest

from engine.base import limits
from engine.model.seats import Seat
from engine.referee import report
from engine.table.table import Table
from tests.support import encounter_file, log_of, send, table_of
from tests.support.inventor import written

GRID = "............\n" * 10


def arena(rules: str, *abilities: dict, traits: tuple[dict, ...] = ()) -> str:
    """Mira goes first, and has the abilities."""
    mira = {"name": "Mira", "side": "heroes", "at": "A1", "stats": {"initiative": 9}, "abilities": list(abilities)}
    ogre = {"name": "Ogre", "side": "foes", "at": "B1", "stats": {"initiative": 1, "health": 99, "defence": 10}}
    return written({"map": {"grid": GRID}, "trait": list(traits), "figure": [mira, ogre]}, rules + "\n")


def lost(table: Table) -> int:
    return 99 - table.fight.figures["Ogre"].values["health"]


def test_a_save_reopened_in_mid_effect_keeps_the_dice_and_does_the_rest_once(tmp_path: Path) -> None:
    bolt = {"name": "Bolt", "hit": "damage 1d6 + 1d4; slide 1; damage 1", "after": "shield 2"}
    path, source = tmp_path / "fight.jsonl", encounter_file(tmp_path, arena('preset = "plain"\ndice = "table"', bolt))
    Table.open(source, 1, path).close()
    for line in ("start", "use Bolt on Ogre", "answer 5", "answer 2", "undo", "answer 3", "answer C2"):
        with closing(Table.open(path)) as table:
            send(table, line)
    assert (lost(table), table.fight.figures["Ogre"].at, table.fight.figures["Mira"].shield) == (9, (2, 1), 2)
    assert not table.fight.steps


@pytest.mark.parametrize(
    ("preset", "faces", "damage"),
    [("d20", "20 5 2 4", 5 + 2 + 3), ("d20", "19 5 4", 5 + 3), ("plain", "20 5 4", 5 + 3)],
)
def test_N3_a_natural_20_doubles_the_dice_of_damage_and_no_others(preset: str, faces: str, damage: int) -> None:
    smite = {"name": "Smite", "roll": 0, "hit": "damage 1d6 + 3; self shield 1d4"}
    table = table_of(arena(f'preset = "{preset}"', smite), "start", f"Mira: dice {faces}", "Mira: use Smite on Ogre")
    assert (lost(table), table.fight.figures["Mira"].shield) == (damage, 4)


@pytest.mark.parametrize(
    ("trait", "faces", "damage"),
    [
        ({"on": "hit", "do": "target damage 1d6 + 1"}, "20 5 2", (3 + 5 + 2 + 1, 0)),
        ({"on": "hit", "do": "target damage 1d6 + 1"}, "19 5 2", (3 + 5 + 1, 0)),
        ({"on": "hit", "do": "self damage 1d6"}, "20 5 2", (3, 5)),
        ({"on": "hurt", "do": "target damage 1d2"}, "20 2 1", (3 + 2, 1)),
    ],
)
def test_N2_a_natural_20_doubles_what_a_trait_adds_to_the_hit_and_nothing_that_answers_it(
    trait: dict, faces: str, damage: tuple[int, int]
) -> None:
    smite = {"name": "Smite", "roll": 0, "hit": "damage 3"}
    source = arena('preset = "d20"', smite, traits=({"name": "edge case", "everyone": True, **trait},))
    table = table_of(source, "start", f"Mira: dice {faces}", "Ogre: dice 1 2", "Mira: use Smite on Ogre")
    assert (lost(table), 10 - table.fight.figures["Mira"].values["health"]) == damage


def test_a_chain_of_traits_stops_at_the_limit_and_says_so_once() -> None:
    links = tuple(
        {"name": f"t{n}", "on": "hurt", "do": f"cure t{n}; condition t{n + 1}; damage 1"}
        for n in range(limits.CHAIN + 5)
    )
    table = table_of(arena('preset = "plain"', traits=links), "condition Ogre t0")
    told = log_of(table, 'apply "damage 1" to Ogre')
    assert lost(table) == 1 + limits.CHAIN and sum("limit" in line for line in told) == 1
    assert not table.fight.steps


def test_E9_zones_stop_at_the_limit_and_one_that_is_there_can_be_renewed() -> None:
    mire = {"name": "Mire", "range": 20, "hit": "zone mud; self shield 1"}
    table = table_of(arena('preset = "plain"', mire, traits=({"name": "mud", "difficult": True},)))
    lines = [f"Mira: use Mire at {column}{row}" for row in range(2, 11) for column in "ABCDEFGHIJKL"]
    send(table, *lines[: limits.ZONES])
    refused = "No zone is made: the board can hold no more."
    assert refused in log_of(table, lines[limits.ZONES]) and refused not in log_of(table, lines[0])
    assert len(table.fight.zones) == limits.ZONES


@pytest.mark.parametrize("preset", ["plain", "d20", "cards"])
def test_Q1_a_squad_rolls_initiative_in_sight_when_its_best_member_is_not(preset: str) -> None:
    def rat(name: str, at: str, quickness: int) -> dict:
        stats = {"reaction": quickness, "dexterity": quickness}
        return {"name": name, "side": "foes", "at": at, "squad": "Rats", "stats": stats}

    def told(*rats: dict) -> list[str]:
        figures = [{"name": "Mira", "side": "heroes", "at": "A1"}, *rats]
        keys = {"map": {"grid": "...#..\n...#..\n", "fog": True}, "figure": figures}
        table = table_of(written(keys, f'preset = "{preset}"'))
        lines = log_of(table, "start", "Mira")
        assert "King" not in table.view(Seat("Mira")).fight.figures
        return lines

    alone = told(rat("Runt", "C1", 8))
    assert any(line.startswith("Runt rolls initiative") for line in alone)
    assert told(rat("Runt", "C1", 1), rat("King", "F1", 8)) == alone


@pytest.mark.parametrize("name", ["might", "action"])
def test_K2_a_bonus_to_initiative_does_not_wait_on_the_points_that_it_deals(name: str) -> None:
    def dealt(bonus: str) -> list:
        keen = {"name": "keen", "everyone": True, "initiative": bonus}
        table = table_of(arena('preset = "points"', traits=(keen,)))
        before = report.state(table.view())["figures"]
        send(table, "start")
        return [before, report.state(table.view())["figures"]]

    assert dealt(f"3 + {name}") == dealt("3") != dealt("0")
