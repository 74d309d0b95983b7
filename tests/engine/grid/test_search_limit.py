from engine.base import limits
from engine.grid.board import Board
from engine.grid.paths import Gait, search


def test_the_search_for_a_walled_in_goal_gives_up_at_the_limit() -> None:
    board = Board(("." * 150,) * 150).painted(dict.fromkeys([(148, 149), (148, 148), (149, 148)], "#"))
    assert len(search(board, (0, 0), Gait(), goal=(149, 149)).lengths) == limits.CELLS_SEARCHED
    assert len(search(board, (0, 0), Gait(), goal=(147, 149)).path((147, 149))) == 149
