"""Styled text, and what a terminal can show of it."""
