"""Repeatable chance."""

from struct import unpack

try:  # Python's own: `hashlib` loads OpenSSL, which also takes longer over so few bytes
    from _sha3 import shake_128  # type: ignore[import-not-found]
except ImportError:
    from hashlib import shake_128


class Chance:
    """Numbers keyed by the table's seed, the roller and how often that roller has rolled.

    One figure's rolls never change another's. `drawn` holds the new counts: the table keeps them when it
    accepts the command, and undo never rewinds them.
    """

    def __init__(self, seed: str, counts: dict[str, int] | None = None) -> None:
        self._seed = seed
        self._counts = counts or {}
        self.drawn: dict[str, int] = {}

    def roll(self, roller: str, count: int, sides: int) -> list[int]:
        nth = (self.drawn.get(roller) or self._counts.get(roller, 0)) + 1
        self.drawn = {**self.drawn, roller: nth}  # a new one, as a step that has to wait goes back to the old
        noise = shake_128(f"{self._seed}\n{roller}\n{nth}".encode()).digest(8 * count)
        return [number % sides + 1 for number in unpack(f"<{count}Q", noise)]
