"""Battleboard's rules engine. The names in `__all__` are kept working; all else here may change."""

from engine.refusal import Refusal
from engine.session import Session

__all__ = ["Refusal", "Session"]
