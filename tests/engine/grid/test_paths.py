from itertools import pairwise
from random import Random

import pytest

from engine.grid.board import Board
from engine.grid.cells import DIAGONAL, UNIT, Cell, around, cell_name, distance, edge_name, parse_cell
from engine.grid.paths import Gait, search, step_length
from tests.support.boards import cells_of, random_board


def stride(board: Board, a: Cell, b: Cell, gait: Gait) -> int | None:
    """One step of a one-cell figure, straight from the text of M2 to M5 and G11."""

    def open_way(*way: Cell) -> bool:
        walled = any(board.edges.get(edge_name(*pair), "/") != "/" for pair in pairwise(way))
        return not walled and all(board.terrain(cell) not in "#+" for cell in way)

    diagonal = a[0] != b[0] and a[1] != b[1]
    ways = [(a, (a[0], b[1]), b), (a, (b[0], a[1]), b)] if diagonal else [(a, b)]
    if board.terrain(b) not in ".~/" or not all(open_way(*way) for way in ways):
        return None
    return (DIAGONAL[gait.diagonals] if diagonal else UNIT) + UNIT * ((board.terrain(b) == "~") + gait.crawling)


def slow_search(board: Board, start: Cell, gait: Gait, blocked: set[Cell]) -> dict[Cell, tuple[int, int]]:
    """The least length, and then steps, to each cell: improve until nothing changes."""
    best, before = {start: (0, 0)}, {}
    while best != before:
        before = dict(best)
        for cell, (length, steps) in before.items():
            for to in around(cell):
                if to not in blocked and (more := stride(board, cell, to, gait)):
                    best[to] = min(best.get(to, (length + more, steps + 1)), (length + more, steps + 1))
    return best


@pytest.mark.parametrize("diagonals", DIAGONAL)
@pytest.mark.parametrize("seed", range(6))
def test_M5_paths_agree_with_a_slow_search(diagonals: str, seed: int) -> None:
    random = Random(seed)
    board, gait = random_board(random), Gait(1, diagonals, crawling=seed % 3 == 0)
    start, *blocked = random.sample([cell for cell in cells_of(board) if board.terrain(cell) == "."], 3)
    best = slow_search(board, start, gait, set(blocked))
    assert search(board, start, gait, blocked).lengths == {cell: length for cell, (length, _) in best.items()}
    near = {cell for cell, (length, _) in best.items() if length <= 4 * UNIT}
    assert search(board, start, gait, blocked, 4 * UNIT).lengths.keys() == near
    for goal, wanted in best.items():
        path = search(board, start, gait, blocked, goal=goal).path(goal)
        assert (sum(stride(board, a, b, gait) for a, b in pairwise((start, *path))), len(path)) == wanted


def test_M9_a_large_figure_cannot_straddle_a_thin_wall() -> None:
    board = Board(("....",) * 2, {"C1-C2": "#"})
    assert step_length(board, (0, 0), (1, 0), Gait(size=2)) is None
    assert step_length(Board(board.rows), (0, 0), (1, 0), Gait(size=2)) == UNIT


@pytest.mark.parametrize(
    ("diagonals", "costs"), [("equal", [1, 2, 3, 4, 5]), ("alternate", [1, 3, 4, 6, 7]), ("euclid", [1, 3, 4, 6, 7])]
)
def test_M4_the_cost_of_diagonals(diagonals: str, costs: list[int]) -> None:
    assert [distance((0, 0), (n, n), diagonals) for n in range(1, 6)] == costs


def test_M1_every_cell_has_a_name_that_reads_back() -> None:
    assert [cell_name((x, 0)) for x in (0, 25, 26, 52)] == ["A1", "Z1", "AA1", "BA1"]
    assert all(parse_cell(cell_name((n, n)).lower()) == (n, n) for n in range(300))
