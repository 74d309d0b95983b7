"""The whole of a map that is too large to show, in a few characters."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.grid import DIFFICULT, UNSEEN, WALL, Board, Cell, parse_cell
from tui.drawing.canvas import Canvas
from tui.drawing.land import Land
from tui.drawing.pieces import SIDES
from tui.drawing.relief import GLOOM, LAMP, STAIRS, toned
from tui.text.spans import Row

COLOURS = {WALL: ("shadow", "fence"), UNSEEN: ("mist", "shadow"), DIFFICULT: ("water", "ripple")}
"""Outside the window, and in it."""
FLOOR = ("floor", "cursor")
DOTS = {"heroes": "•", "foes": "×", "neutral": "○"}


class Window(NamedTuple):
    """The cells that show."""

    xs: range
    ys: range

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.xs and cell[1] in self.ys


class Overview(NamedTuple):
    width: int
    height: int
    scale: float
    """Cells to a pixel."""

    @classmethod
    def within(cls, board: Board, width: int, height: int) -> "Overview":
        scale = max(1, board.width / width, board.height / (2 * height))
        return cls(max(1, round(board.width / scale)), max(1, round(board.height / scale / 2)), scale)

    def cell_at(self, x: int, row: int) -> Cell:
        return int((x + 0.5) * self.scale), int((2 * row + 1) * self.scale)

    def _pixel(self, cell: Cell) -> tuple[int, int]:
        return min(self.width - 1, int(cell[0] / self.scale)), min(2 * self.height - 1, int(cell[1] / self.scale))

    def rows(self, land: Land, window: Window, sides: Mapping[Cell, str], filled: bool) -> tuple[Row, ...]:
        """`sides` has the side of each figure that is up."""
        canvas, scale, board = Canvas(self.width, self.height, "paper"), self.scale, land.board
        left, top = self._pixel((window.xs[0], window.ys[0]))
        right, bottom = self._pixel((window.xs[-1], window.ys[-1]))
        for y in range(0, 2 * self.height, 1 if filled else 2):
            down = min(board.height - 1, int((y + 0.5) * scale))
            for x in range(self.width):
                across = min(board.width - 1, int((x + 0.5) * scale))
                terrain = board.rows[down][across]
                height, light = (0, "") if land.plain or terrain in (WALL, UNSEEN) else land.tone((across, down))
                inside = left <= x <= right and top - (not filled) <= y <= bottom
                if filled:
                    canvas.pixels[y][x] = toned(COLOURS.get(terrain, FLOOR)[inside], height, light)
                else:
                    floor = str(height) if height else GLOOM.get(light, " " if inside else "·")
                    char = {WALL: "#", UNSEEN: "░"}.get(terrain, floor)
                    canvas.write(x, y // 2, char, "dim", effects="reverse" * inside)
        spots = [(parse_cell(name), LAMP, "flame") for name in board.lamps]
        spots += [(cell, STAIRS, "tread") for cell in board.flights if board.terrain(cell) != UNSEEN]
        heroes_last = sorted(sides.items(), key=lambda each: each[1] == "heroes")
        for cell, char, colour in [*spots, *((cell, DOTS[side], SIDES[side]) for cell, side in heroes_last)]:
            x, y = self._pixel(cell)
            if filled:
                canvas.pixels[y][x] = colour
            else:
                canvas.write(x, y // 2, char, colour, effects=canvas.glyphs[x, y // 2].effects)
        return canvas.rows()
