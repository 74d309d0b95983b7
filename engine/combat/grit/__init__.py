"""Grit combat (section R)."""
