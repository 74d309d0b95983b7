"""Bursts, lines and cones."""

import pytest

from engine import Refusal
from engine.grid.cells import cell_name, parse_cell
from engine.model import areas
from engine.model.abilities import Area
from engine.model.seats import Seat
from engine.registry import COMBATS
from engine.table.table import Table
from tests.support import refusal, send, table_of
from tests.support.player import RandomPlayer
from tests.support.screen import Bench

YARD = '''
figure = [
  { name = "Mage", side = "heroes", at = "A3", stats = { initiative = 99 }, weapons = [
    { name = "bomb", range = 8, damage = 4, area = { shape = "burst", size = 1 } },
  ] },
  { name = "Friend", side = "heroes", at = "D2" },
  { name = "Foe", side = "foes", at = "E3" },
  { name = "Lurker", side = "foes", at = "E4", hidden = true },
  { name = "Safe", side = "foes", at = "F3" },
]

[map]
grid = """
........
........
........
........
........
"""
walls = ["E1-F1", "E2-F2", "E3-F3", "E4-F4", "E5-F5"]

[rules]
order = "turns"
'''


def covered(table: Table, area: Area, aim: str) -> set[str]:
    return set(map(cell_name, areas.covered(table.fight, table.fight.figures["Mage"], area, parse_cell(aim))))


def test_a_weapons_area_reads_from_a_file() -> None:
    assert table_of(YARD).fight.figures["Mage"].weapons[0].area == Area("burst", 1)
    with pytest.raises(Refusal, match="shape"):
        table_of(YARD.replace('"burst"', '"ring"'))


@pytest.mark.parametrize(
    ("area", "aim", "cells"),
    [
        (Area("burst", 1), "C3", "B2 C2 D2 B3 C3 D3 B4 C4 D4"),
        (Area("burst", 1), "E3", "D2 E2 D3 E3 D4 E4"),
        (Area("line", 2), "E3", "B3 C3"),
        (Area("line", 7), "B3", "B3 C3 D3 E3"),
        (Area("cone", 2), "C3", "B2 B3 B4 C1 C2 C3 C4 C5"),
    ],
)
def test_shapes(area: Area, aim: str, cells: str) -> None:
    assert covered(table_of(YARD), area, aim) == set(cells.split())


@pytest.mark.parametrize("shape", ["burst", "line", "cone"])
def test_walls_and_closed_doors_stop_an_area(shape: str) -> None:
    for edge, passes in (("wall", False), ("door", False), ("open", True)):
        assert ("F3" in covered(table_of(YARD, f"edge {edge} east E3"), Area(shape, 7), "E3")) == passes


@pytest.mark.parametrize("combat", COMBATS)
def test_an_area_resolves_against_everyone_caught_and_reveals_the_hidden(combat: str) -> None:
    table = table_of(f'{YARD}combat = "{combat}"', "start")
    begun = len(table.history.entries)
    send(table, "Mage: area E3")
    while table.fight.prompt:
        table.submit(RandomPlayer(table, 1).onward())
    events = [event for entry in table.history.entries[begun:] for event in entry.events]
    assert sum(bool(event.roll and event.roll.purpose == "attack") for event in events) == 3
    assert not table.fight.figures["Lurker"].hidden and table.view().look("Safe") == "unhurt"


def test_a_burst_is_not_thrown_through_a_wall() -> None:
    assert refusal(table_of(YARD, "start"), "Mage: area G3")


@pytest.mark.parametrize("seat", ["GM", "Mage"])
def test_aiming_shows_who_is_caught_and_marks_allies(seat: str) -> None:
    bench = Bench(table_of(YARD, "start"), Seat(seat))
    bench.press("B")
    bench.steer_to(parse_cell("E3"))
    assert bench.ui.mode.signs() == {"Friend": "!", "Foe": "×"} | ({"Lurker": "×"} if seat == "GM" else {})
    assert "Friend (ally!)" in bench.text and bench.offers("shape") == (seat == "GM")
    bench.press("enter")
    assert not bench.ui.table.fight.figures["Lurker"].hidden
