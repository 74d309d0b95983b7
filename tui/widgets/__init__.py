"""Widgets. Each draws with the Line API and repaints only what changed."""
