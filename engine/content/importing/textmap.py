"""A map typed as text, in our terrain letters or something like them."""

import re

from engine.base.messages import msg
from engine.base.refusal import Refusal
from engine.base.text import excerpt, some
from engine.content.encounter import read_grid
from engine.content.importing.pieces import Ground, Piece, check_size
from engine.content.kinds import LIKE_FLOOR, LIKE_WALL, TEXT_MAP, resembles_map
from engine.grid.board import FLOOR, GROUND, TERRAIN, WALL, Board

UP, DOWN = "<>"
"""Floor, with stairs that may be joined to another map's."""


def read(text: str) -> Piece:
    rows = [row.rstrip().replace("\xa0", " ") for row in text.strip("\n").split("\n")]
    remarks = []
    for end in (0, -1):
        while rows and (not rows[end] or (re.search(r"[^\W_XoOS]{3}", rows[end]) and not resembles_map(rows[end]))):
            if words := rows.pop(end):
                remarks.append(msg("Dropped the line {text}, which is no part of the map.", text=excerpt(words)))
            if len(remarks) > 20:
                raise Refusal("there is too much writing round the map. Keep only its rows.")
    if tabbed := [number for number, row in enumerate(rows, 1) if "\t" in row]:
        raise Refusal(
            "row {row} of the map has a tab, whose width is unclear. Use one character a cell.", row=tabbed[0]
        )
    check_size(max(map(len, rows), default=0), len(rows))
    used = set().union(*rows)
    meanings = {mark: WALL if mark in LIKE_WALL else FLOOR for mark in sorted(used - {*TERRAIN, " "})}
    if " " in used and not used & {FLOOR, *LIKE_FLOOR}:
        meanings[" "] = FLOOR
    for kind in (WALL, FLOOR):
        if marks := [repr(mark) for mark, meaning in meanings.items() if meaning == kind]:
            remarks.append(msg("Guessed {ground} for {marks}.", ground=GROUND(TERRAIN[kind]), marks=some(marks)))
    grid = "\n".join(rows).translate({ord(mark): kind for mark, kind in meanings.items()})
    ups, downs = (
        [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == way] for way in (UP, DOWN)
    )
    return Piece(TEXT_MAP, remarks, Ground(Board(read_grid(grid)), ups=ups, downs=downs))
