"""Random play keeps the invariants, whatever the rules."""

from contextlib import closing
from pathlib import Path
from zlib import crc32

import pytest

from engine.registry import PRESETS
from engine.saves import save
from engine.saves.history import KEPT_STATES
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, send, table_of
from tests.support.invariants import check_no_dead_end, check_waiting, play_checked
from tests.support.player import RandomPlayer, rule_sets

STRANGERS = """
[[figure]]
name = "Gritty"
side = "foes"
at = "A2"
stats = { health = 14, stamina = 9, constitution = 2, strength = 4, load = 5, carry = 6 }
armour = { protection = 1, durability = 0, penalty = 1, min_strength = 5, weight = 2 }
weapons = [{ name = "maul", heft = "heavy", bonus = { strength = "1/2" }, durability = 0, guard = { block = 1 } }]

[[figure]]
name = "Mighty"
side = "heroes"
at = "A1"
stats = { might = 2, agility = -1, stamina = 12, recoveries = 1 }
weapons = [{ name = "flail", stat = "might", tiers = [3, 6, 9], effect = { condition = "slowed" } }]

[[figure]]
name = "Plain"
side = "neutral"
at = "C1"
stats = { health = 8, defence = 12, initiative = 14 }
weapons = [{ name = "dart", range = 6, roll = "1d20+4", damage = "1d6-1" }]

[rules]
"""
MOTLEY = SKIRMISH.replace("[rules]\n", STRANGERS)
"""Figures written for each of the combat systems, all within reach of one another."""

either_dice = pytest.mark.parametrize("dice", ["board", "table"])


def test_no_combination_is_left_out() -> None:
    assert len({repr(table_of(SKIRMISH + rules).fight.rules) for rules in rule_sets().values()}) >= 64


@pytest.mark.parametrize("name", rule_sets())
def test_every_combination_plays_with_figures_of_every_system(name: str) -> None:
    seed = crc32(name.encode())
    table = table_of(f'{MOTLEY}{rule_sets()[name]}dice = "{("board", "table")[seed % 2]}"', "start", seed=seed)
    play_checked(RandomPlayer(table, seed, corrections=False), 45)
    play_checked(player := RandomPlayer(table, seed), 35)
    for _ in range(60):
        player.step()
        check_waiting(table)
    check_no_dead_end(player)


@pytest.mark.parametrize("preset", PRESETS)
@either_dice
def test_G5_invariants_hold_whatever_the_gm_corrects(preset: str, dice: str) -> None:
    play_checked(RandomPlayer(table_of(f'{SKIRMISH}preset = "{preset}"\ndice = "{dice}"'), 0), 100)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_same_seed_and_commands_give_the_same_fight(preset: str) -> None:
    text = f'{SKIRMISH}preset = "{preset}"'
    player = RandomPlayer(table_of(text), 3)
    lines = [player.line() for _ in range(80)]
    assert table_of(text, *lines).fight == player.table.fight


@pytest.mark.parametrize("preset", PRESETS)
@either_dice
def test_a_save_holds_every_state(tmp_path: Path, preset: str, dice: str) -> None:
    path = tmp_path / "fight.jsonl"
    source = encounter_file(tmp_path, f'{SKIRMISH}preset = "{preset}"\ndice = "{dice}"')
    with closing(Table.open(source, 5, path)) as table:
        player, states = RandomPlayer(table, 5), [table.fight]
        while len(states) < KEPT_STATES + 12:
            player.step()
            if player.random.random() < 0.05:
                send(table, "undo")
                continue
            states.append(table.fight)
            if len(states) % 50 in (0, 1, 2):
                assert save.read(path).history.fight == table.fight
        log = [entry.events for entry in table.history.entries]
    with closing(Table.open(path)) as table:
        assert [entry.events for entry in table.history.entries] == log
        for state in states[:0:-1]:
            assert table.fight == state and list(table.fight.figures) == list(state.figures)
            send(table, "undo")
        assert table.fight == states[0]
        send(table, *["redo"] * (len(states) - 1))
        assert table.fight == states[-1]
