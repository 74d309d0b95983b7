"""A path before it is walked: its steps, its climbs and its stairs."""

from itertools import pairwise

from msgspec.structs import replace

from engine.grid import Board, Cell
from engine.model import Figure
from tui.drawing.ground import Mark
from tui.drawing.land import heading

Path = tuple[Cell, ...]


def _by_stairs(board: Board, start: Cell, end: Cell) -> bool:
    return end in board.flights.get(start, ())


def _rises(board: Board, walker: Figure, path: Path) -> dict[Cell, int]:
    """By the cell that each leads onto. A drop is below 0."""
    if not board.heights:
        return {}
    steps = pairwise((cell, replace(walker, at=cell).height(board)) for cell in (walker.at, *path))
    return {end: to - at for (start, at), (end, to) in steps if to != at and not _by_stairs(board, start, end)}


def path_marks(board: Board, walker: Figure, path: Path) -> dict[Cell, Mark]:
    steps = zip(path, path[1:] + path[-1:], strict=True)
    marks = {cell: Mark(heading(cell, to), "bold", "path") for cell, to in steps}
    for cell, rise in _rises(board, walker, path).items():
        marks[cell] = Mark(f"▲{rise}" if rise > 0 else f"▼{-rise}", "bold", "path")
    return marks
