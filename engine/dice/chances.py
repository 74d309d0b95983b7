"""Distributions of dice, computed rather than sampled. Exploding dice are followed until under 1e-14 is left."""

from collections import defaultdict
from functools import lru_cache
from math import comb

from engine.dice.expression import OPERATIONS, Expression, Term

Chances = tuple[float, ...]
"""The chance of 0, of 1, of 2 and so on."""
Spread = dict[int, float]
"""The same, for results that may be negative."""

NEGLIGIBLE = 1e-14
MOST_DICE, MOST_PIPS, MOST_KEPT_PIPS = 200, 1200, 240
MOST_PAIRS, MOST_RESULTS = 1_000_000, 10_000
"""Past these, no odds are given."""


class TooMany(Exception):
    """The dice are too many to work out in the blink of an eye."""


def _binomial(count: int, chance: float) -> list[float]:
    return [comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)]


def _explosions(count: int, sides: int) -> list[float]:
    """How many top faces show before `count` dice have each come to rest on another."""
    chances = [(1 - 1 / sides) ** count]
    while count and (len(chances) <= count or chances[-1] > NEGLIGIBLE / 10):
        chances.append(chances[-1] * (count + len(chances) - 1) / len(chances) / sides)
    return chances


@lru_cache(4096)
def hits(pool: int, needs: int = 5, explode: bool = False) -> Chances:
    """A pool of d6s. If sixes explode, the hits are those sixes plus the hits among the faces that end each die."""
    if pool > MOST_DICE:
        raise TooMany
    if not explode:
        return tuple(_binomial(pool, (7 - needs) / 6))
    ends, sixes = _binomial(pool, (6 - needs) / 5), _explosions(pool, 6)
    total = [0.0] * (len(ends) + len(sixes) - 1)
    for k, first in enumerate(ends):
        for j, second in enumerate(sixes, k):
            total[j] += first * second
    return tuple(total)


@lru_cache(4096)
def less(a: Chances, b: Chances) -> Chances:
    """`a` minus `b`, where anything below 0 counts as 0."""
    above = [sum(x * y for x, y in zip(a[k:], b, strict=False)) for k in range(1, len(a))]
    return (max(0.0, 1 - sum(above)), *above)


def _joined(sign: str, a: Spread, b: Spread) -> Spread:
    total: Spread = defaultdict(float)
    operation = OPERATIONS[sign]
    for x, p in a.items():
        for y, q in b.items():
            total[operation(x, y)] += p * q
    return total


def _kept(term: Term, sides: int, keep: int) -> Spread:
    """The score of the `keep` best of the term's dice, each showing 1 to `sides`: face by face, best first."""
    states: dict[tuple[int, int], float] = {(0, 0): 1.0}
    faces = range(1, sides + 1) if term.lowest else range(sides, 0, -1)
    for gone, face in enumerate(faces):
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (placed, score), chance in states.items():
            for count, share in enumerate(_binomial(term.number - placed, 1 / (sides - gone))):
                counted = max(0, min(count, keep - placed))
                following[placed + count, score + counted * term.score(face)] += chance * share
        states = following
    return {score: chance for (placed, score), chance in states.items() if placed == term.number}


def _plain(term: Term, sides: int, keep: int) -> Spread:
    if keep < term.number:
        return _kept(term, sides, keep)
    die: Spread = defaultdict(float)
    for face in range(1, sides + 1):
        die[term.score(face)] += 1 / sides
    total = {0: 1.0}
    for _ in range(term.number):
        total = _joined("+", total, die)
    return total


def _term(term: Term) -> Spread:
    if term.number * term.sides > (MOST_KEPT_PIPS if term.keep else MOST_PIPS):
        raise TooMany
    keep = term.keep or term.number
    if not term.explode:
        return _plain(term, term.sides, keep)
    total: Spread = defaultdict(float)
    rests: dict[int, Spread] = {}
    for tops, chance in enumerate(_explosions(term.number, term.sides)):
        counted = tops if term.keep is None else 0 if term.lowest else min(tops, keep)
        others = keep - counted if term.keep else keep
        rests[others] = rests.get(others) or _plain(term, term.sides - 1, others)
        for score, share in rests[others].items():
            total[score + counted * term.score(term.sides)] += chance * share
    return total


@lru_cache(256)
def spread(expression: Expression) -> Spread:
    if sum(term.number * term.sides for term in expression.terms) > MOST_PIPS:
        raise TooMany
    pairs = 0

    def join(sign: str, a: Spread, b: Spread) -> Spread:
        nonlocal pairs
        pairs += len(a) * len(b)
        if pairs > MOST_PAIRS:
            raise TooMany
        return _joined(sign, a, b)

    total = expression.fold(lambda term: {term: 1.0} if isinstance(term, int) else _term(term), join)
    if len(total) > MOST_RESULTS:
        raise TooMany
    return total
