"""A line being typed. Keys reach it in order and at once, which a focused widget can't promise."""

import re

from engine.base import limits
from tui.text.spans import Row, Span, tail

JOINERS = "\u200c\u200d"
"""Unseen, but part of the spelling of Persian words and of emoji."""


class EditLine:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self._before, self._after = text, ""

    @property
    def text(self) -> str:
        return self._before + self._after

    @property
    def before(self) -> str:
        """The text up to the cursor."""
        return self._before

    def insert(self, text: str) -> None:
        """Line breaks, tabs and unusual spaces still part the words around them."""
        kept = (char for char in re.sub(r"[^\S ]+", " ", text) if char.isprintable() or char in JOINERS)
        self._before += "".join(kept)[: limits.LINE + 1 - len(self.text)]

    def press(self, key: str) -> bool:
        """False if the key isn't one that edits."""
        before, after = self._before, self._after
        if len(key) == 1:
            self.insert(key)
            return True
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "ctrl+u": ("", after),
            "ctrl+w": (re.sub(r"\S+$", "", before.rstrip()), after),
        }
        self._before, self._after = edits.get(key, (before, after))
        return key in edits

    def row(self, width: int) -> Row:
        before = tail(self._before, max(1, width - 2))
        return [Span(before), Span(self._after[:1] or " ", "cursor"), Span(self._after[1:])]
