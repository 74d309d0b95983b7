"""Offered to house rules (docs/house-rules.md). What hooks are told."""

from engine.model.actions import Attack, Blow, Effort, Forecast, Occasion, Payment, Trial, Verdict

__all__ = ["Attack", "Blow", "Effort", "Forecast", "Occasion", "Payment", "Trial", "Verdict"]
