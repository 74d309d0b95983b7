"""Sizes past which input is refused. docs/limits.md states them for users."""

MAP_SIDE = 300
FIGURES = 300
FIGURE_SIZE = 10
AREA = 30
WEAPONS = 30
NAME = 60
NUMBER = 999
DICE = 1000
SIDES = 1000
LINE = 4000
NESTING = 20
ENCOUNTER_BYTES = 4 * 2**20
SAVE_BYTES = 256 * 2**20
