"""The exact distribution of a formula."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from engine.dice.chances import MOST_PAIRS, Spread, TooMany, spread
from engine.dice.expression import Expression
from engine.formulas.trees import Dice, Formula, Name, Pool
from engine.formulas.values import bounded, operate


def _gathered(outcomes: Iterable[tuple[int, float]]) -> Spread:
    total: Spread = defaultdict(float)
    for result, chance in outcomes:
        if chance:
            total[result] += chance
    return dict(total)


def distribution(
    tree: Formula,
    name: Callable[[str, bool], int],
    pool: Callable[[int], Sequence[float]],
    rolled: Mapping[Dice, int] | None = None,
    charge: Callable[[int], None] = lambda pairs: None,
) -> Spread:
    """The chance of each result of `evaluate`, or `TooMany`.

    `name` is as in a `Scope`. `pool` gives the chances of 0, 1, 2… hits on so many dice. Terms in `rolled` have
    fallen already (F4). `charge` is told of the work before it is done.
    """
    pairs = 0

    def afford(more: int) -> None:
        nonlocal pairs
        charge(more)
        pairs += more
        if pairs > MOST_PAIRS:
            raise TooMany

    def whole(node: Formula) -> Spread:
        return _gathered((bounded(result), chance) for result, chance in part(node).items())

    def hits(count: int) -> Sequence[float]:
        afford(len(chances := pool(count) if count > 0 else (1.0,)))
        return chances

    def part(node: Formula) -> Spread:
        if isinstance(node, int):
            return {node: 1.0}
        if isinstance(node, Name):
            return {name(node.name, node.of_target): 1.0}
        if isinstance(node, Dice):
            return {rolled[node]: 1.0} if rolled and node in rolled else spread(Expression(node.term, ()))
        if isinstance(node, Pool):
            return _gathered((n, p * q) for count, p in whole(node.dice).items() for n, q in enumerate(hits(count)))
        left, right = part(node.left), part(node.right)
        afford(len(left) * len(right))
        return _gathered((operate(node.sign, a, b), p * q) for a, p in left.items() for b, q in right.items())

    return whole(tree)
