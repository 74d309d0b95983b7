"""Offered to house rules (docs/house-rules.md). The classes to subclass."""

from engine.kernel.systems import Combat, Order, System

__all__ = ["Combat", "Order", "System"]
