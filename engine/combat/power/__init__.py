"""Power-roll combat (section W)."""
