"""What the d20 of a roll shows by itself, and the doubled dice of a critical hit."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal
from engine.dice.chances import spread
from engine.dice.expression import Expression, Node, Term, exploding, parse_dice

_DICE = lazy_pattern(
    r"(?P<count>[0-9]*)(?P<die>[dдк](?:[0-9]+|%)!?)(?P<keep>(?:k[hl]?|d[hl])[0-9]*)?(?P<test>\s*[<>=]=?\s*[0-9]+)?",
    re.I,
)


def _d20(expression: Expression) -> Term | None:
    """The first term that comes to the face of one d20, as `1d20` and `2d20kh1` do."""
    single = (term for term in expression.terms if (term.keep or term.number) == 1)
    return next((term for term in single if term.sides == 20 and not (term.explode or term.test)), None)


def natural(formula: str, faces: Sequence[int]) -> int:
    """The d20 that counts among the faces that the formula has rolled, or 0 if it has none."""
    expression, rest = parse_dice(formula), iter(faces)
    d20 = _d20(expression)
    for term in expression.terms:
        own = exploding(lambda count, _: list(islice(rest, count)), term.number, term.sides, term.sides * term.explode)
        if term is d20:
            return term.value(own)
    return 0


def _fixed(expression: Expression, term: Term, face: int) -> Expression:
    def fixed(node: Node) -> Node:
        return face if node is term else _fixed(node, term, face) if isinstance(node, Expression) else node

    return Expression(fixed(expression.first), tuple((sign, fixed(node)) for sign, node in expression.rest))


@lru_cache(1024)
def hit_chances(formula: str, needs: int) -> tuple[float, float]:
    """The chances of an ordinary hit and of a natural 20, where a natural 1 always misses."""

    def reaches(expression: Expression) -> float:
        return sum(chance for total, chance in spread(expression).items() if total >= needs)

    expression = parse_dice(formula)
    if not (d20 := _d20(expression)):
        return reaches(expression), 0.0
    faces = spread(Expression(d20, ()))
    return sum(faces[face] * reaches(_fixed(expression, d20, face)) for face in range(2, 20)), faces[20]


@lru_cache(256)
def by_natural(formula: str) -> dict[tuple[int, tuple[int, ...]], float]:
    """The chance of each total, with faces that have its `natural`. Without a d20, the total stands for the faces."""
    expression = parse_dice(formula)
    if not (d20 := _d20(expression)):
        return {(total, (total,)): chance for total, chance in spread(expression).items()}
    return {
        (total, tuple(face if term is d20 else 1 for term in expression.terms for _ in range(term.number))): p * q
        for face, p in spread(Expression(d20, ())).items()
        for total, q in spread(_fixed(expression, d20, face)).items()
    }


def doubled(formula: str) -> str:
    """With each of its dice rolled twice. Where that is past the limits, each counts twice."""

    def twice(term: re.Match[str]) -> str:
        if term["keep"]:
            return f"({term[0]}+{term[0]})"
        return f"{2 * int(term['count'] or 1)}{term['die']}{term['test'] or ''}"

    for text in (_DICE.sub(twice, formula), _DICE.sub(r"(\g<0>*2)", formula)):
        try:
            parse_dice(text)
        except Refusal:
            continue
        return text
    return formula
