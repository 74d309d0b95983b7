"""Formulas (F1) and tests (F6) as frozen trees."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from engine.dice.expression import Term


class Node(Struct, frozen=True):
    """Any part of a formula, a test or an effect, but a bare number."""


class Name(Node, frozen=True):
    """F2. It is in lower case, however it was written."""

    name: str
    of_target: bool = False


class Dice(Node, frozen=True):
    """F4: `source` and `place` tell one dice term from another that reads the same."""

    term: Term
    source: str
    place: int
    written: str


class Pool(Node, frozen=True):
    """F5."""

    dice: "Formula"


class Operation(Node, frozen=True):
    sign: str
    """One of `+ - * /`, `min` and `max`."""
    left: "Formula"
    right: "Formula"


Formula = int | Name | Dice | Pool | Operation


class Comparison(Node, frozen=True):
    sign: str
    left: Formula
    right: Formula


class Joined(Node, frozen=True):
    word: Literal["and", "or"]
    parts: "tuple[Test, ...]"


class Not(Node, frozen=True):
    test: "Test"


class Is(Node, frozen=True):
    label: str
    of_target: bool = False


class Attack(Node, frozen=True):
    kind: Literal["melee", "ranged"]


class Fails(Node, frozen=True):
    roll: Formula
    """In the own names of the figure that saves."""
    needs: Formula
    once: bool = False
    """`failed`: the like tests of one use share a roll."""


Test = Comparison | Joined | Not | Is | Attack | Fails
Tree = Node | int | tuple[Node, ...]


def walk(tree: object) -> Iterator[Node]:
    """Every node of a formula, a test or some effects."""
    if isinstance(tree, Node):
        yield tree
        tree = astuple(tree)
    if type(tree) is tuple:
        for part in tree:
            yield from walk(part)


def names(tree: Tree) -> tuple[str, ...]:
    """Each name in it once, without `target.`."""
    return tuple(dict.fromkeys(node.name for node in walk(tree) if isinstance(node, Name)))


def rolls(tree: Tree) -> bool:
    """Whether working it out may take dice."""
    return any(isinstance(node, Dice | Pool | Fails) for node in walk(tree))
