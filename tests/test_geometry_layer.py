"""No rule does arithmetic on cells: that is for `engine.grid`, and for `engine.model.space`, its face to figures."""

import ast
from collections.abc import Iterator

import pytest

from tests.support import ROOT

RULES = ("model", "kernel", "rules", "common", "order", "combat", "tokens", "referee", "narration", "autopilot")
CELLS = {"at", "aim", "cell", "to", "goal", "centre", "corner", "near"}
COORDINATES = {"x", "y", "dx", "dy"}


def is_cell(node: ast.AST) -> bool:
    return getattr(node, "id", getattr(node, "attr", "")) in CELLS


def sums(source: str) -> Iterator[int]:
    """The lines that take a cell apart."""
    for node in ast.walk(ast.parse(source)):
        indexed = isinstance(node, ast.Subscript) and is_cell(node.value)
        unpacked = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple) and is_cell(node.value)
        named = isinstance(node, ast.Tuple) and len({getattr(each, "id", "") for each in node.elts} & COORDINATES) > 1
        measured = isinstance(node, ast.alias) and node.name in ("dist", "hypot")
        if indexed or unpacked or named or measured:
            yield node.lineno


@pytest.mark.parametrize("line", ["a.at[0] + 1", "left, top = cell", "for x, y in cells: ...", "from math import dist"])
def test_the_check_finds_a_cell_taken_apart(line) -> None:
    assert list(sums(line))


def test_no_rule_does_arithmetic_on_cells() -> None:
    paths = [path for package in RULES for path in (ROOT / "engine" / package).rglob("*.py")]
    paths.remove(ROOT / "engine/model/space.py")
    assert not [f"{path}:{line}" for path in paths for line in sums(path.read_text(encoding="utf-8"))]
