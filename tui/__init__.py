"""Battleboard's faces: the command line, the full-screen board and line mode. It holds no rules."""

__version__ = "0.1.0"
