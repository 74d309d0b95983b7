"""Modes: what the keys, the map and the preview mean at this moment."""
