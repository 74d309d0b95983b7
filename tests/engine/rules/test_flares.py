"""L1: lights that last for some rounds."""

from pathlib import Path

import pytest

from engine import Session
from engine.registry import PRESETS
from engine.table.table import Table
from tests.support import log_of, send, table_of

CELLAR = """
[map]
grid = "......#.."
light = "dark"
fog = true
lamps = { D1 = 1 }

[[figure]]
name = "Jack"
side = "heroes"
at = "A1"
stats = { light = 1, initiative = 40 }
abilities = [{ name = "Flare", cost = "free", range = 9, area = { size = 1 }, hit = "light 3 rounds 2" }]

[[figure]]
name = "Rat"
side = "foes"
at = "I1"
abilities = [{ name = "Flare", cost = "free", range = 9, area = { size = 1 }, hit = "light 3 rounds 2" }]

[rules]
"""


def cellar(*lines: str, preset: str = "plain") -> Table:
    return table_of(f'{CELLAR}preset = "{preset}"', *lines)


def until_round(table: Table, number: int) -> list[str]:
    log = []
    while table.fight.round < number:
        log += log_of(table, "next all")
    return log


def carried(table: Table) -> int:
    return table.fight.figures["Jack"].stats["light"]


@pytest.mark.parametrize("preset", PRESETS)
def test_l1_a_carried_light_goes_back_to_what_it_was(preset: str) -> None:
    table = cellar("start", 'apply "light 5 rounds 1; light 4 rounds 2" to Jack', preset=preset)
    until_round(table, 2)
    assert carried(table) == 4
    until_round(table, 3)
    assert carried(table) == 1
    send(table, "undo")
    assert carried(table) == 4


def test_l1_a_flare_burns_out_and_leaves_the_lamp_that_was_there() -> None:
    table = cellar("start", "Jack: use Flare at B1", "Jack: use Flare at D1")
    assert table.fight.board.lamps == {"B1": 3, "D1": 3}
    assert {"The light at B1 burns out.", "The lamp at D1 burns as it did before."} <= {*until_round(table, 3)}
    assert table.fight.board.lamps == {"D1": 1}


def test_l1_no_flare_outlasts_the_fight_and_the_gm_has_the_last_word() -> None:
    table = cellar("start", "Jack: use Flare at B1", "Jack: use Flare at C1", 'apply "light 0 rounds 9" to Jack')
    send(table, "lamp C1 3", "stat Jack light 2", "end")
    assert (table.fight.board.lamps, carried(table)) == ({"C1": 3, "D1": 1}, 2)


def test_l1_a_light_whose_bearer_is_gone_ends_quietly() -> None:
    table = cellar("start", 'apply "light 2 rounds 1" to Rat', "remove Rat")
    assert not any("light" in line for line in log_of(table, "end"))


def test_l4_players_are_not_told_of_a_flare_that_burns_out_unseen() -> None:
    table = cellar("start", "next", "Rat: use Flare at H1")
    assert "H1" in table.fight.board.lamps
    assert not any("H1" in line for line in log_of(table, "end", "Jack")) and "H1" not in table.fight.board.lamps


def test_l1_flares_burn_on_in_a_save(tmp_path: Path) -> None:
    (file := tmp_path / "cellar.toml").write_text(f'{CELLAR}preset = "plain"', encoding="utf-8")
    with Session(file, save=tmp_path / "cellar.save") as session:
        for line in ("start", "Jack: use Flare at B1", 'apply "light 4 rounds 1" to Jack'):
            session.send(line)
    with Session(tmp_path / "cellar.save") as session:
        assert {"The light at B1 burns out.", "Jack sheds bright light for 1 cell."} <= {*session.send("end")["log"]}
