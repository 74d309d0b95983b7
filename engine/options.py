"""Offered to house rules (docs/house-rules.md). Settings under `[rules]`."""

from engine.model.options import Option

__all__ = ["Option"]
