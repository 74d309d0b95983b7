"""Ordinary dice expressions: `2d6+3`, `4d6kh3`, `8d6>=5`, `3d6!`."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from engine import limits
from engine.refusal import Refusal
from engine.text import excerpt

Thrower = Callable[[int, int], list[int]]
"""Gives the faces of so many dice with so many sides."""

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_N = "[0-9]{1,9}"
_TERM = re.compile(
    rf"(?P<sign>[+-])(?:(?P<count>{_N})?d(?P<sides>{_N}|%)(?P<explode>!)?"
    rf"(?:(?P<keep>kh|kl|k|dh|dl)(?P<kept>{_N})?)?(?:(?P<test>>=|<=|>|<|=)(?P<goal>{_N}))?|(?P<flat>{_N}))"
)


class Term(NamedTuple):
    """Some dice of one kind. With a `test` it counts the faces that pass; without, it adds them."""

    sign: int
    number: int
    sides: int
    explode: bool = False
    keep: int | None = None
    lowest: bool = False
    test: str = ""
    goal: int = 0

    def score(self, face: int) -> int:
        return int(COMPARISONS[self.test](face, self.goal)) if self.test else face

    def value(self, faces: list[int]) -> int:
        return self.sign * sum(map(self.score, sorted(faces, reverse=not self.lowest)[: self.keep]))


class Expression(NamedTuple):
    terms: tuple[Term, ...]
    flat: int

    def roll(self, throw: Thrower) -> tuple[list[int], int]:
        """Every face rolled, and the result."""
        shown, total = [], self.flat
        for term in self.terms:
            faces = exploding(throw, term.number, term.sides, term.sides if term.explode else 0)
            shown += faces
            total += term.value(faces)
        return shown, total

    @property
    def typical(self) -> int:
        """About the mean, for a combat system that needs one number where the file gives dice."""
        total = float(self.flat)
        for term in self.terms:
            mean = sum(map(term.score, range(1, term.sides + 1))) / term.sides
            total += term.sign * mean * min(term.number, term.keep or term.number)
        return max(0, int(total))


def exploding(throw: Thrower, count: int, sides: int, again: int) -> list[int]:
    """Roll dice, and one more for each that shows `again`."""
    faces: list[int] = []
    while count and len(faces) < 10 * limits.DICE:
        batch = throw(count, sides)
        faces += batch
        count = batch.count(again)
    return faces


def _term(match: re.Match[str]) -> Term:
    count, sides = int(match["count"] or 1), 100 if match["sides"] == "%" else int(match["sides"])
    if not count or not 2 <= sides <= limits.SIDES:
        raise Refusal(f"Roll at least one die, of 2 to {limits.SIDES} sides.")
    rule, named = match["keep"], int(match["kept"] or 1)
    keep = None if not rule else count - named if rule.startswith("d") else named
    if keep is not None and not 1 <= keep <= count:
        raise Refusal(f"Of {count} dice, keep from 1 to {count}.")
    sign, lowest = (-1 if match["sign"] == "-" else 1), rule in ("kl", "dh")
    return Term(sign, count, sides, bool(match["explode"]), keep, lowest, match["test"] or "", int(match["goal"] or 0))


@lru_cache(256)
def parse_dice(text: str) -> Expression:
    if len(text) > limits.LINE:
        raise Refusal(f"That formula is too long. Keep it to {limits.LINE} characters.")
    rest = re.sub(r"\s*([-+<>=]+)\s*", r"\1", " ".join(text.lower().replace("−", "-").split()))
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    terms, flat, position = [], 0, 0
    while position < len(rest):
        if not (match := _TERM.match(rest, position)):
            raise Refusal(f"Can't read {excerpt(text)} as dice. Write it like 2d6+3, 4d6kh3, 8d6>=5 or 3d6!.")
        if match["flat"]:
            flat += int(match["sign"] + match["flat"])
        else:
            terms.append(_term(match))
        position = match.end()
    if sum(term.number for term in terms) > limits.DICE:
        raise Refusal(f"That is too many dice. Roll at most {limits.DICE} at once.")
    return Expression(tuple(terms), flat)
