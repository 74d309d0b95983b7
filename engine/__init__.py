"""Battleboard's rules engine. The names in `__all__` are kept working; all else here may change."""

from engine.base.refusal import Refusal  # isort: skip  (first, since a house rule may import it from here)
from engine import commands  # noqa: F401  (importing them defines the language)
from engine.table.session import Session

__all__ = ["Refusal", "Session"]
