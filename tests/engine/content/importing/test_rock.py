"""What lies outside a drawn map's walls."""

from pathlib import Path

from engine.content.cautions import likely_mistakes
from engine.content.importing import combine
from engine.grid.board import DOOR, FLOOR, WALL
from engine.grid.regions import region
from tests.engine.content.importing.test_maps import Line, imported, vtt

ROOM: Line = [(3, 3), (11, 3), (11, 11), (3, 11), (3, 3)]


def test_rock_is_solid_and_figures_leave_it(tmp_path: Path) -> None:
    assert imported(tmp_path, vtt([ROOM]), outdoors=True).fight.board.terrain((0, 0)) == FLOOR
    (crew := tmp_path / "crew.csv").write_text("name,side,at,weapon\nA,heroes,A1,axe\nB,foes,N14,axe\nC,foes,,axe\n")
    fight = combine([tmp_path / "map.dat", crew]).fight
    assert fight.board.rows == ("#" * 14,) * 3 + ("###........###",) * 8 + ("#" * 14,) * 3
    assert not fight.board.edges and not list(likely_mistakes(fight))


def test_the_ground_round_a_house_or_a_boulder_is_floor(tmp_path: Path) -> None:
    house = vtt([[(5, 3), *ROOM[1:], (4, 3)]], [[(4, 3), (5, 3)]])
    for drawn in (house, vtt([[(3, 3), (5, 3), (5, 5), (3, 5), (3, 3)]]), vtt([[(7, 0), (7, 14)]])):
        assert WALL not in "".join(imported(tmp_path, drawn).fight.board.rows)


def test_a_winding_passage_between_the_centres_stays_open(tmp_path: Path) -> None:
    north: Line = [(1, 1), (5, 1), (5, 2.7), (7.3, 2.7), (7.3, 6.7), (10, 6.7), (10, 6), (13, 6), (13, 9)]
    south: Line = [(13, 9), (10, 9), (10, 7.3), (6.7, 7.3), (6.7, 3.3), (5, 3.3), (5, 8), (1, 8), (1, 1)]
    board = imported(tmp_path, vtt([north, south])).fight.board
    assert (11, 7) in region(board, (2, 2)) and board.terrain((9, 2)) == board.terrain((0, 13)) == WALL


def test_a_door_on_the_rim_stays(tmp_path: Path) -> None:
    board = imported(tmp_path, vtt([], [[(0, 4), (0, 5)], [(6, 14), (8, 14)]])).fight.board
    assert [board.terrain(cell) for cell in ((0, 4), (6, 13), (7, 13), (8, 13))] == [DOOR, DOOR, DOOR, FLOOR]
