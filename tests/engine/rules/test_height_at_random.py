"""Random play on uneven ground, under fog, with fliers and shoves."""

from contextlib import closing
from pathlib import Path

import pytest

from engine.grid.board import UNSEEN
from engine.grid.paths import fits
from engine.model import fog
from engine.model.seats import Seat
from engine.registry import PRESETS
from engine.saves import save
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, send
from tests.support.boards import cells_of
from tests.support.invariants import play_checked
from tests.support.player import RandomPlayer

GROUND = '''fog = true
heights = """
000330055
010330055
000110000
000020000
400000001
"""
stairs = ["A1-I1", "A5-A4"]
'''
SHOVES = """abilities = [
  { name = "Gust", range = 6, hit = "push 2; push 2 up" },
  { name = "Drag", range = 6, hit = "slide 2" },
]
"""
HILLS = (
    SKIRMISH.replace("walls =", GROUND + "walls =")
    .replace('at = "B2"\n', 'at = "B2"\nflies = true\n' + SHOVES)
    .replace('at = "B1"\n', 'at = "B1"\nflies = true\n' + SHOVES)
    .replace('at = "A5"\n', 'at = "A5"\nclimbs = true\n')
)


@pytest.mark.parametrize("preset", PRESETS)
def test_height_holds_through_random_play_undo_and_saves(tmp_path: Path, preset: str) -> None:
    path = tmp_path / "fight.jsonl"
    with closing(Table.open(encounter_file(tmp_path, f'{HILLS}preset = "{preset}"'), 2, path)) as table:
        send(table, "Jack: fly 3", '"Old Thug": fly 2', "start")
        player = RandomPlayer(table, len(preset))
        for _ in range(25):
            play_checked(player, 1)
            fight, known = table.fight, table.view(Seat("Jack")).fight.board
            for figure in fight.figures.values():
                assert fits(fight.board, figure.at, figure.size)
                assert not figure.aloft or (figure.can_fly and figure.aloft == figure.height(fight.board))
            unseen = [cell for cell in cells_of(known) if known.terrain(cell) == UNSEEN]
            assert not any(known.ground(cell) or cell in known.flights for cell in unseen)
            assert fog.in_view(fight, fight.present) == [each.id for each in fight.present if fog.visible(fight, each)]
        assert save.read(path).history.fight == table.fight
