"""Fog of war."""

from random import Random

import pytest

from engine.content import encounter
from engine.grid.board import UNSEEN
from engine.grid.cells import parse_cell
from engine.grid.field import field_of_view, holds
from engine.grid.sight import sees
from engine.model.seats import Seat
from engine.referee.resolving import stage
from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, refusal, send, table_of
from tests.support.boards import cells_of, random_board
from tests.support.screen import Bench

JACK = Seat("Jack")
CELLAR = '''
[map]
fog = true
grid = """
...#...#..
...+.~.#.o
...#...#..
"""
secret_doors = ["A2-A3"]

[[figure]]
name = "Jack"
side = "heroes"
at = "C2"

[[figure]]
name = "Rat"
side = "foes"
at = "G2"
'''


def ground(table, name):
    return table.view(JACK).fight.board.terrain(parse_cell(name))


def told(table, line):
    return " ".join(LineSeat(table, viewer=JACK).send(line)["log"])


@pytest.mark.parametrize("seed", range(20))
def test_the_field_of_view_is_what_sees_sees(seed):
    random = Random(seed)
    board = random_board(random, random.randint(2, 16), random.randint(2, 12))
    for eye in random.choices(cells_of(board), k=25):
        field = field_of_view(board, eye)
        assert [cell for cell in cells_of(board) if holds(field, cell) != sees(board, eye, cell)] == [], eye


def test_ground_is_remembered_and_figures_are_not():
    table = table_of(CELLAR)
    assert (ground(table, "D2"), ground(table, "F2")) == ("+", UNSEEN) and not told(table, "Rat: prone")
    assert "Rat comes into view at G2" in told(table, "Jack: open D2")
    assert "Rat is out of sight" in told(table, "Jack: close D2")
    view = table.view(JACK)
    assert ground(table, "F2") == "~" and not holds(view.lit, parse_cell("F2")) and list(view.fight.figures) == ["Jack"]
    send(table, "undo", "undo")
    assert ground(table, "F2") == UNSEEN


def test_what_changes_out_of_sight_is_remembered_as_it_was():
    table = table_of(CELLAR.replace("...#...#..\n...+.~.#", "...#...#..\n...+.~.+"), "Jack: open D2", "Jack: close D2")
    assert not told(table, "Rat: open H2") and ground(table, "H2") == "+"


def test_the_gm_reveals_a_room_a_rectangle_and_a_secret_door():
    table = table_of(CELLAR, "reveal F1")
    assert (ground(table, "F2"), ground(table, "J2")) == ("~", UNSEEN) and "Rat" not in table.view(JACK).fight.figures
    send(table, "reveal J1 J2")
    assert (ground(table, "J2"), ground(table, "J3")) == ("o", UNSEEN)
    assert "door" not in told(table, "look A2")
    send(table, "reveal A2")
    assert "door to the south" in told(table, "look A2")


def test_fog_is_lifted_and_comes_down_afresh():
    table = table_of(CELLAR, "fog off")
    assert ground(table, "J2") == "o" and "Rat" in table.view(JACK).fight.figures
    assert "no fog" in refusal(table, "reveal J2")
    send(table, "fog on")
    assert table.fight.memory == encounter.parse(CELLAR, "cellar").memory


def test_the_memory_is_saved(tmp_path):
    table = Table.open(encounter_file(tmp_path, CELLAR), keep=True)
    send(table, "Jack: open D2", "Jack: close D2")
    table.close()
    again = Table.open(table.path)
    again.close()
    assert again.fight.memory == table.fight.memory and ground(again, "F2") == "~"


def test_the_gm_looks_through_a_players_eyes():
    bench = Bench(table_of(CELLAR))
    assert "Rat" in bench.text
    bench.press("V")
    if bench.ui.eyes != JACK:
        bench.press(*"Jack", "enter")
    assert bench.ui.view is bench.ui.table.view(JACK) and "Rat" not in bench.text


def test_who_is_seen_follows_each_change_within_one_command() -> None:
    play = stage(table_of(SKIRMISH, "remove Mira", "place Jack F3", "place Old Thug H3", "fog on").fight)
    assert play.audience("Old Thug") == "gm"
    play.update(board=play.fight.board.painted({parse_cell("G3"): "/"}))
    assert play.audience("Old Thug") == "veiled"
    play.change("Jack", at=parse_cell("F4"))
    play.change("Old Thug", at=parse_cell("H4"))
    assert play.audience("Old Thug") == "gm"
    play.change("Jack", at=parse_cell("I4"))
    assert play.audience("Old Thug") == "veiled"
    play.change("Jack", at=parse_cell("F4"))
    assert play.audience("Old Thug") == "gm"
    play.update(memory=None)
    assert play.audience("Old Thug") == "veiled"
