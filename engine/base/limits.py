"""Sizes past which input is refused. docs/limits.md states them for users."""

MAP_SIDE = 300
FIGURES = 300
FIGURE_SIZE = 10
AREA = 30
STAIRS = 1000
LAMPS = 500
LAMP_RADIUS = 30
CELLS_SEARCHED = 10_000
PARTY = 24
SHEET = 60_000
"""Letters in a player's own sheet, written out."""
BROUGHT_BYTES = 2**20
WEAPONS = 30
LISTED = 100
"""Of one figure's abilities, traits, skills or resources."""
BOOK = 1000
"""Of a fight's abilities, traits or reserve figures."""
INCLUDES = 50
INCLUDE_DEPTH = 8
NAME = 60
NUMBER = 999
DICE = 1000
SIDES = 1000
CARDS_DRAWN = 54
FOG_EYES = 128
LINE = 4000
NESTING = 20
TERMS = 100
EFFECTS = 30
CHAIN = 20
EFFECTS_RUN = 3000
ZONES = 100
SUMMONED = 100
WORKING = 1_000_000
TABLES = 200_000
ENCOUNTER_BYTES = 4 * 2**20
SAVE_BYTES = 256 * 2**20
SAVE_LINES = 200_000
SAVE_LINE_BYTES = 16 * 2**20
