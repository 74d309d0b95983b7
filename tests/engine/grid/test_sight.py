from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from engine.grid.board import Board
from engine.grid.cells import Cell
from engine.grid.sight import cover_at, in_contact, line, sees
from tests.support.boards import cells_of, random_board


def crosses_inside(a: Cell, b: Cell, cell: Cell) -> bool:
    """Whether some stretch of the segment is within half a cell of this one's centre on both axes."""
    low, high = Fraction(0), Fraction(1)
    for start, end, centre in zip(a, b, cell, strict=True):
        if start == end != centre:
            return False
        if start != end:
            enters, leaves = sorted(Fraction(2 * (centre - start) + side, 2 * (end - start)) for side in (-1, 1))
            low, high = max(low, enters), min(high, leaves)
    return low < high


@pytest.mark.parametrize("seed", range(10))
def test_M7_sight_and_contact_are_mutual(seed: int) -> None:
    board = random_board(Random(seed))
    for a, b in combinations(cells_of(board), 2):
        assert sees(board, a, b) == sees(board, b, a)
        assert in_contact(board, a, b) == in_contact(board, b, a)


def test_a_line_holds_exactly_the_cells_whose_inside_it_crosses() -> None:
    cells = list(product(range(-5, 6), repeat=2))
    for end in cells:
        assert set(line((0, 0), end)) == {cell for cell in cells if crosses_inside((0, 0), end, cell)}


@pytest.mark.parametrize(
    ("board", "clear"),
    [
        (Board((".#.", "...", "...")), True),
        (Board((".#.", "#..", "...")), False),
        (Board((".+.", "#..", "...")), False),
        (Board(("...", ".O.", "...")), True),
        (Board(("...",) * 3, {"A1-B1": "#"}), True),
        (Board(("...",) * 3, {"A1-B1": "#", "A2-B2": "#"}), False),
        (Board(("...",) * 3, {"A1-B1": "#", "A1-A2": "="}), True),
    ],
)
def test_M7_a_line_grazes_one_wall_but_never_slips_between_two(board: Board, clear: bool) -> None:
    assert sees(board, (0, 0), (2, 2)) == clear


@pytest.mark.parametrize(
    ("rows", "seen_from", "level"),
    [
        ((".o...",), (4, 0), 1),
        ((".O...",), (4, 0), 2),
        (("..o..",), (4, 0), 0),
        ((".o.", "...", "..."), (2, 2), 0),
        (("...", ".o.", "..."), (2, 1), 1),
    ],
)
def test_M8_cover_is_crossed_and_next_to_the_figure(rows: tuple[str, ...], seen_from: Cell, level: int) -> None:
    assert cover_at(Board(rows), (0, 0), seen_from) == level
