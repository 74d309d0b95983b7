"""Offered to house rules (docs/house-rules.md). How a rule forbids something."""

from engine.base.refusal import Refusal

__all__ = ["Refusal"]
