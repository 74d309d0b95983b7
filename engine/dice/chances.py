"""Distributions of dice, computed rather than sampled. Exploding dice are followed until under 1e-14 is left."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import mul, sub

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
    above = [sum(map(mul, a[k:], b)) for k in range(1, len(a))]
    return (max(0.0, 1 - sum(above)), *above)


def _sum(a: Spread, b: Spread) -> Spread:
    xs = [a.get(n, 0.0) for n in range(min(a), max(a) + 1)]
    ys = [b.get(n, 0.0) for n in range(max(b), min(b) - 1, -1)]
    sums = (sum(map(mul, xs[max(0, k) :], ys[max(0, -k) :])) for k in range(1 - len(ys), len(xs)))
    return {total: chance for total, chance in enumerate(sums, min(a) + min(b)) if chance}


def _joined(sign: str, a: Spread, b: Spread) -> Spread:
    if sign in "+-" and all(20 < len(each) > (max(each) - min(each)) / 2 for each in (a, b)):  # long, with few gaps
        return _sum(a, b if sign == "+" else {-n: chance for n, chance in b.items()})
    total: Spread = defaultdict(float)
    operation = OPERATIONS[sign]
    for x, p in a.items():
        for y, q in b.items():
            total[operation(x, y)] += p * q
    return total


def _kept(term: Term, sides: int, keeps: range) -> dict[int, Spread]:
    """The score of the best of the term's dice, each showing 1 to `sides`, for each number that may be kept.

    It goes face by face, best first. Once enough dice are placed, it doesn't matter how the rest fall.
    """
    found: dict[int, Spread] = {keep: defaultdict(float) if keep else {0: 1.0} for keep in keeps}
    states: dict[int, Spread] = {0: {0: 1.0}}
    for gone, face in enumerate(range(1, sides + 1) if term.lowest else range(sides, 0, -1)):
        following: dict[int, Spread] = defaultdict(lambda: defaultdict(float))
        for placed, scores in states.items():
            shares, worth = _binomial(term.number - placed, 1 / (sides - gone)), term.score(face)
            at_least = list(accumulate(reversed(shares)))[::-1]
            for keep in range(max(placed + 1, keeps.start), keeps.stop):
                _add(found[keep], scores, (keep - placed) * worth, at_least[keep - placed])
            for count, share in enumerate(shares[: keeps[-1] - placed]):
                if share:
                    _add(following[placed + count], scores, count * worth, share)
        states = following
    return found


def _add(total: Spread, scores: Spread, more: int, share: float) -> None:
    for score, chance in scores.items():
        total[score + more] += chance * share


def _all(term: Term, sides: int) -> Spread:
    """The score of all the term's dice. A sum's ways are counted in whole numbers, where nothing is lost."""
    if term.test:
        passing = sum(map(term.score, range(1, sides + 1))) / sides
        return {count: chance for count, chance in enumerate(_binomial(term.number, passing)) if chance}
    ways, edge, every = [1], [0] * (sides - 1), sides**term.number
    for _ in range(term.number):
        sums = [0, *accumulate(edge + ways + edge)]
        ways = list(map(sub, sums[sides:], sums))
    return {total: count / every for total, count in enumerate(ways, term.number)}


@lru_cache(256)
def _term(term: Term) -> Spread:
    if term.number * term.sides > (MOST_KEPT_PIPS if term.keep else MOST_PIPS):
        raise TooMany
    keep, sides = term.keep, term.sides - term.explode
    if not term.explode:
        return _kept(term, sides, range(keep, keep + 1))[keep] if keep else _all(term, sides)
    # The top faces come first among the highest, and never among the lowest.
    rests = _kept(term, sides, range(keep * term.lowest, keep + 1)) if keep else {0: _all(term, sides)}
    total: Spread = defaultdict(float)
    for tops, chance in enumerate(_explosions(term.number, term.sides)):
        counted = tops if keep is None else 0 if term.lowest else min(tops, keep)
        _add(total, rests[keep - counted if keep else 0], counted * term.score(term.sides), chance)
    return total


def spread(expression: Expression) -> Spread:
    if (found := _spread(expression)) is None:
        raise TooMany
    return found


@lru_cache(256)
def _spread(expression: Expression) -> Spread | None:
    """That the dice are too many is remembered too, as it can take as long to find out."""
    if sum(term.number * term.sides for term in expression.terms) > MOST_PIPS:
        return None
    pairs = 0

    def join(sign: str, a: Spread, b: Spread) -> Spread:
        nonlocal pairs
        pairs += len(a) * len(b)
        if pairs > MOST_PAIRS:
            raise TooMany
        return _joined(sign, a, b)

    try:
        total = expression.fold(lambda term: {term: 1.0} if isinstance(term, int) else _term(term), join)
    except TooMany:
        return None
    return total if len(total) <= MOST_RESULTS else None
