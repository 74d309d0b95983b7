"""Screens: where widgets are laid out and keys arrive."""
