"""What a formula comes to, and whether a test holds."""

import operator
from collections.abc import Callable
from typing import Protocol

from engine.base import limits
from engine.dice.expression import COMPARISONS
from engine.formulas.trees import Attack, Comparison, Dice, Fails, Formula, Is, Joined, Name, Not, Pool, Test

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else 0,
    "min": min,
    "max": max,
}
COMPARE: dict[str, Callable[[int, int], bool]] = {**COMPARISONS, "!=": operator.ne}


class Scope(Protocol):
    """Answers for the figures and the dice. `of_target` says that the text has `target`."""

    def name(self, name: str, of_target: bool, /) -> int: ...

    def dice(self, dice: Dice, /) -> int:
        """The term's result. The node is hashable, and differs for each term of a text (F4)."""

    def pool(self, count: int, /) -> int:
        """The hits of so many dice, which are at least 1 (F5)."""

    def has(self, label: str, of_target: bool, /) -> bool:
        """`is LABEL`."""

    def attack(self, kind: str, /) -> bool:
        """Whether the attack in hand is `melee`, or `ranged`."""

    def fails(self, roll: Formula, needs: int, once: bool, /) -> bool:
        """A save (A6). `roll` is not worked out, since it is in the names of the figure that saves."""


def operate(sign: str, left: int, right: int) -> int:
    """Division rounds down, and by 0 gives 0."""
    return max(-limits.WORKING, min(_OPERATIONS[sign](left, right), limits.WORKING))


def bounded(result: int) -> int:
    return max(-limits.NUMBER, min(result, limits.NUMBER))


def _worth(tree: Formula, scope: Scope) -> int:
    if isinstance(tree, int):
        return tree
    if isinstance(tree, Name):
        return scope.name(tree.name, tree.of_target)
    if isinstance(tree, Dice):
        return scope.dice(tree)
    if isinstance(tree, Pool):
        return scope.pool(count) if (count := evaluate(tree.dice, scope)) > 0 else 0
    return operate(tree.sign, _worth(tree.left, scope), _worth(tree.right, scope))


def evaluate(tree: Formula, scope: Scope) -> int:
    """F1, from left to right."""
    return bounded(_worth(tree, scope))


def holds(tree: Test, scope: Scope) -> bool:
    """F6. `and` and `or` stop as soon as the answer is known, so no needless save is rolled."""
    match tree:
        case Comparison():
            return COMPARE[tree.sign](_worth(tree.left, scope), _worth(tree.right, scope))
        case Joined():
            return (all if tree.word == "and" else any)(holds(part, scope) for part in tree.parts)
        case Is():
            return scope.has(tree.label, tree.of_target)
        case Attack():
            return scope.attack(tree.kind)
        case Not():
            return not holds(tree.test, scope)
        case Fails(roll, needs, once):
            return scope.fails(roll, evaluate(needs, scope), once)
