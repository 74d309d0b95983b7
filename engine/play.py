"""Offered to house rules (docs/house-rules.md). The fight as a rule reads and changes it."""

from engine.kernel.play import Play

__all__ = ["Play"]
