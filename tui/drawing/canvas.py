"""A small picture of characters, each two square pixels high."""

from itertools import groupby, product
from typing import NamedTuple

from tui.text.spans import Row, Span


class Look(NamedTuple):
    """How many characters a cell takes, and what can be drawn in them."""

    width: int = 3
    height: int = 1
    filled: bool = True
    """Whether there are half blocks and shades enough to tell things by their fill. If not, glyphs tell them."""


class Glyph(NamedTuple):
    char: str
    ink: str
    paper: str = ""
    """If none, the colour of the pixels under it."""
    effects: str = ""


class Canvas:
    """Colours are names from `tui.text.map_styles`. Whatever falls outside is cut off."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        self.width, self.height = width, height
        self.pixels = [[colour] * width for _ in range(2 * height)]
        self.glyphs: dict[tuple[int, int], Glyph] = {}

    def fill(self, left: int, top: int, width: int, height: int, colour: str) -> None:
        """In pixels. It wipes the glyphs that it touches."""
        xs, ys = range(max(0, left), min(self.width, left + width)), range(max(0, top), top + height)
        for x, y in product(xs, ys):
            if y < 2 * self.height:
                self.pixels[y][x] = colour
                self.glyphs.pop((x, y // 2), None)

    def write(self, left: int, row: int, text: str, ink: str, paper: str = "", effects: str = "") -> None:
        for x, char in enumerate(text, left):
            self.glyphs[x, row] = Glyph(char, ink, paper, effects)

    def centre(self, text: str, ink: str, effects: str = "") -> None:
        self.write((self.width - len(text) + 1) // 2, (self.height - 1) // 2, text, ink, effects=effects)

    def _character(self, x: int, row: int) -> tuple[str, str]:
        upper, lower = self.pixels[2 * row][x], self.pixels[2 * row + 1][x]
        if glyph := self.glyphs.get((x, row)):
            return glyph.char, f"{glyph.ink}/{glyph.paper or upper}/{glyph.effects}"
        return (" ", f"/{upper}/") if upper == lower else ("▄", f"{lower}/{upper}/")

    def _row(self, row: int) -> Row:
        """A blank takes the role of a glyph on the same paper, since each change of role costs some forty bytes."""
        line = [self._character(x, row) for x in range(self.width)]
        inked = {
            f"/{role.split('/')[1]}/": role for char, role in line if char != " " and role.endswith(("/", "/bold"))
        }
        runs = groupby(line, lambda each: inked.get(each[1]) or each[1])
        return [Span("".join(char for char, _ in run), role) for role, run in runs]

    def rows(self) -> tuple[Row, ...]:
        return tuple(map(self._row, range(self.height)))
