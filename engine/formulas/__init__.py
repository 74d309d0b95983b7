"""The language of abilities and traits. Its nodes are in `trees`, and its verbs in `effects`."""

from engine.formulas.chances import distribution
from engine.formulas.effects import Effect, parse_effects
from engine.formulas.reader import parse_formula, parse_test
from engine.formulas.trees import names, rolls, walk
from engine.formulas.values import Scope, evaluate, holds

__all__ = [
    "Effect",
    "Scope",
    "distribution",
    "evaluate",
    "holds",
    "names",
    "parse_effects",
    "parse_formula",
    "parse_test",
    "rolls",
    "walk",
]
