"""Rows of spans as what a terminal is sent."""

from collections.abc import Hashable
from functools import lru_cache

from rich.cells import cached_cell_len
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style

from tui.text import map_styles, styles
from tui.text.spans import Row, Span

INKS = 4096
"""The most that a pen keeps. Height and light give the map far more roles than any one screen shows."""


class Ink(str):
    """The escape code of a style."""

    __slots__ = ("blank", "style")
    style: Style
    blank: Hashable
    """Equal for inks in which a space looks the same."""


class Pen(dict[str, Ink]):
    """The ink for each role, on one kind of terminal and over one ground."""

    def __init__(self, light: bool, depth: int, plain: bool, ground: str) -> None:
        self._light, self._depth, self._plain, self._ground = light, depth, plain, ground

    def __missing__(self, role: str) -> Ink:
        light, depth = self._light, self._depth
        if "/" in role:
            style = map_styles.style(role, light, depth)
        else:
            style = styles.style(f"{self._ground} {role}", light, depth == 4)
        style = styles.reduced(style, depth) if depth < 24 else style
        ink = Ink(f"\x1b[0;{style._make_ansi_codes(ColorSystem.TRUECOLOR)}m")
        marked = style.reverse or style.underline or style.strike
        if len(self) >= INKS:
            self.clear()
        ink.style, ink.blank = style, str(ink) if marked else style.bgcolor
        self[role] = ink
        return ink

    def _runs(self, row: Row, start: int, stop: int) -> list[str]:
        """Exactly these columns, as texts with a code before each change of ink.

        Each change costs some twenty bytes, so blanks join what is before them.
        """
        runs: list[str] = []
        x, last = 0, None
        for span in (*row, Span(" " * stop)):
            text = span.text
            left, x = x, x + (len(text) if text.isascii() else cached_cell_len(text))
            if x <= start or not text:
                continue
            if left < start or x > stop:
                text = _between(text, max(0, start - left), min(x, stop) - left, x - left)
            ink = self[span.role]
            if ink is not last and (last is None or not (ink == last or (text.isspace() and ink.blank == last.blank))):
                runs.append(last := ink)
            runs.append(text)
            if x >= stop:
                break
        return runs

    def _glyphs(self, text: str) -> str:
        return text.translate(styles.ASCII) if self._plain else text

    def codes(self, row: Row, start: int, stop: int) -> str:
        return self._glyphs("".join(self._runs(row, start, stop)))

    def segments(self, row: Row, start: int, stop: int) -> list[Segment]:
        found: list[Segment] = []
        for each in self._runs(row, start, stop):
            if isinstance(each, Ink):
                found.append(Segment("", each.style))
            else:
                found[-1] = Segment(found[-1].text + self._glyphs(each), found[-1].style)
        return found


def _between(text: str, start: int, stop: int, width: int) -> str:
    """Half of a wide character becomes a space."""
    if text.isascii() or (width == len(text) and all(cached_cell_len(char) == 1 for char in {*text})):
        return text[start:stop]
    return Segment(text).split_cells(stop)[0].split_cells(start)[1].text


pen_for = lru_cache(64)(Pen)
