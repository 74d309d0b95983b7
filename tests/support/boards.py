"""Random maps."""

from random import Random

from engine.grid.board import Board
from engine.grid.cells import Cell, edge_name


def random_board(random: Random, width: int = 8, height: int = 7) -> Board:
    rows = tuple("".join(random.choices(".~#o+/", (24, 6, 3, 1, 1, 1), k=width)) for _ in range(height))
    edges = {}
    for _ in range(8):
        x, y = random.randrange(width - 1), random.randrange(height - 1)
        edges[edge_name((x, y), random.choice([(x + 1, y), (x, y + 1)]))] = random.choice("##+/=")
    return Board(rows, edges)


def cells_of(board: Board) -> list[Cell]:
    return [(x, y) for y in range(board.height) for x in range(board.width)]
