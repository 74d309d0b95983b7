"""Ordinary dice expressions: `2d6+3`, `4d6kh3`, `8d6>=5`, `3d6!`, `(2d6+3)/2`."""

import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from engine.base import limits
from engine.base.messages import msgs
from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal
from engine.base.text import excerpt

T = TypeVar("T")
Thrower = Callable[[int, int], list[int]]
"""Gives the faces of so many dice with so many sides."""

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
LARGEST = 10**15
_MOST_FACES = 10 * limits.DICE
_N = "[0-9]{1,9}"
_TERM = lazy_pattern(
    rf"(?P<count>{_N})?d(?P<sides>{_N}|%)(?P<explode>!)?"
    rf"(?:(?P<keep>kh|kl|k|dh|dl)(?P<kept>{_N})?)?(?:(?P<test>>=|<=|>|<|=)(?P<goal>{_N}))?|(?P<flat>{_N})"
)
_SPELLINGS = str.maketrans("−–×÷кд", "--*/dd")
_LABEL = lazy_pattern(r"""\s+(?![dдк][0-9%])(?=[^\W\d]|["'\[«“])""", re.I)
_MORE_DICE = lazy_pattern(
    r"^(?:[xх]\s*[0-9(]|(?:k[hl]?|d[hl])[0-9]*\b)|\b[0-9]*[dдк][0-9%]|(?:[+*]|\s[-−/])\s*[0-9(]", re.I
)


class Term(NamedTuple):
    """Some dice of one kind. With a `test` it counts the faces that pass; without, it adds them."""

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
        return sum(map(self.score, sorted(faces, reverse=not self.lowest)[: self.keep]))

    @property
    def mean(self) -> Fraction:
        """Roughly: it takes no account of which dice are kept, or of those that explode."""
        return Fraction(sum(map(self.score, range(1, self.sides + 1))), self.sides) * (self.keep or self.number)

    @property
    def bounds(self) -> tuple[int, int]:
        fewest = self.keep or self.number
        most = self.keep or self.number + _MOST_FACES * self.explode
        return (0, most) if self.test else (fewest, most * self.sides)


class Expression(NamedTuple):
    """`first`, and then each operation in turn. Division rounds down."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def fold(self, leaf: Callable[[Term | int], T], join: Callable[[str, T, T], T]) -> T:
        """Work it out from left to right, given what dice and numbers are worth and how two worths combine."""

        def worth(node: Node) -> T:
            return node.fold(leaf, join) if isinstance(node, Expression) else leaf(node)

        result = worth(self.first)
        for sign, node in self.rest:
            result = join(sign, result, worth(node))
        return result

    def roll(self, throw: Thrower) -> tuple[list[int], int]:
        """Every face rolled, and the result."""
        shown: list[int] = []

        def rolled(term: Term | int) -> int:
            if isinstance(term, int):
                return term
            shown.extend(faces := exploding(throw, term.number, term.sides, term.sides if term.explode else 0))
            return term.value(faces)

        return shown, self.fold(rolled, lambda sign, a, b: int(OPERATIONS[sign](a, b)))

    @property
    def terms(self) -> list[Term]:
        return self.fold(lambda term: [] if isinstance(term, int) else [term], lambda sign, a, b: a + b)

    @property
    def bounds(self) -> tuple[int, int]:
        """No result lies outside these."""
        return self.fold(lambda term: (term, term) if isinstance(term, int) else term.bounds, _joined_bounds)

    @property
    def typical(self) -> int:
        """About the mean, for a combat system that needs one number where the file gives dice."""
        mean: Fraction = self.fold(
            lambda term: Fraction(term) if isinstance(term, int) else term.mean,
            lambda sign, a, b: Fraction(a, b or 1) if sign == "/" else Fraction(OPERATIONS[sign](a, b)),
        )
        return max(0, int(mean))


Node = Expression | Term | int


def _joined_bounds(sign: str, a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    if sign == "/" and b[0] <= 0 <= b[1]:
        raise Refusal("That could divide by 0. Divide by something that is never 0.")
    corners = [OPERATIONS[sign](x, y) for x in a for y in b]
    if max(map(abs, corners)) > LARGEST:
        raise Refusal("That could come to a number of more than 15 digits. Multiply by less.")
    return min(corners), max(corners)


def exploding(throw: Thrower, count: int, sides: int, again: int) -> list[int]:
    """Roll dice, and one more for each that shows `again`."""
    faces: list[int] = []
    while count and len(faces) < _MOST_FACES:
        batch = throw(count, sides)
        faces += batch
        count = batch.count(again)
    return faces


def _term(match: re.Match[str]) -> Term:
    count, sides = int(match["count"] or 1), 100 if match["sides"] == "%" else int(match["sides"])
    if not count or not 2 <= sides <= limits.SIDES:
        raise Refusal(
            msgs(
                "Roll at least one die, of 2 to {count} side.",
                "Roll at least one die, of 2 to {count} sides.",
                limits.SIDES,
            )
        )
    rule, named = match["keep"], int(match["kept"] or 1)
    keep = None if not rule else count - named if rule.startswith("d") else named
    if keep is not None and not 1 <= keep <= count:
        raise Refusal(
            msgs("Of {count} die, keep from 1 to {count}.", "Of {count} dice, keep from 1 to {count}.", count)
        )
    lowest = rule in ("kl", "dh")
    return Term(count, sides, bool(match["explode"]), keep, lowest, match["test"] or "", int(match["goal"] or 0))


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._rest = re.sub(r" ?([-+*/()<>=]) ?", r"\1", " ".join(text.lower().translate(_SPELLINGS).split()))

    def whole(self) -> Expression:
        expression = self._sum(0)
        if self._rest:
            raise self._puzzled()
        return expression

    def _puzzled(self) -> Refusal:
        return Refusal(
            "Can't read {text} as dice. Write it like 2d6+3, 4d6kh3, 8d6>=5 or (3d6!+1)*2.", text=excerpt(self._text)
        )

    def _take(self, signs: str) -> str:
        sign = self._rest[:1] if self._rest[:1] in signs else ""
        self._rest = self._rest[len(sign) :]
        return sign

    def _sum(self, depth: int) -> Expression:
        if depth > limits.NESTING:
            raise Refusal("Brackets go at most {most} deep. Leave some out.", most=limits.NESTING)
        parts = [(self._take("+-") or "+", self._product(depth))]
        while sign := self._take("+-"):
            parts.append((sign, self._product(depth)))
        return Expression(0, tuple(parts))

    def _product(self, depth: int) -> Node:
        first, parts = self._operand(depth), []
        while sign := self._take("*/"):
            parts.append((sign, self._operand(depth)))
        return Expression(first, tuple(parts)) if parts else first

    def _operand(self, depth: int) -> Node:
        if self._take("("):
            inner = self._sum(depth + 1)
            if self._take(")"):
                return inner
        elif match := _TERM.match(self._rest):
            self._rest = self._rest[match.end() :]
            return int(match["flat"]) if match["flat"] else _term(match)
        raise self._puzzled()


def check_length(text: str) -> None:
    if len(text) > limits.LINE:
        raise Refusal(
            msgs(
                "That formula is too long. Keep it to {count} character.",
                "That formula is too long. Keep it to {count} characters.",
                limits.LINE,
            )
        )


@lru_cache(256)
def parse_dice(text: str) -> Expression:
    check_length(text)
    expression = _Reader(text).whole()
    if sum(term.number for term in expression.terms) > limits.DICE:
        raise Refusal("That is too many dice. Roll at most {most} at once.", most=limits.DICE)
    _ = expression.bounds  # refuses what could divide by 0 or grow too large
    return expression


def split_label(text: str) -> tuple[str, str]:
    """`1d20+5 to spot` is a formula and a label. Dice among the label's words would go unrolled, so are refused."""
    formula, label = [*_LABEL.split(text, maxsplit=1), ""][:2]
    if _MORE_DICE.search(label):
        raise Refusal(
            "{label} looks like more of the dice. Put the label last, as in `2d6*2+1d4 fire`.", label=excerpt(label)
        )
    return formula, label
