"""Offered to house rules (docs/house-rules.md). Rolls and their modifiers."""

from engine.model.events import Modifier, Roll

__all__ = ["Modifier", "Roll"]
