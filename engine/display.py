"""Offered to house rules (docs/house-rules.md). What `panels` may show."""

from engine.model.display import CardRow, Columns, Count, Die, Gauge, Note, Panel

__all__ = ["CardRow", "Columns", "Count", "Die", "Gauge", "Note", "Panel"]
