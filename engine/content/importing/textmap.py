"""A map typed as text, in our terrain letters or something like them."""

import re

from engine.base.refusal import Refusal
from engine.base.text import excerpt, some
from engine.content.encounter import read_grid
from engine.content.importing.pieces import Ground, Piece, check_size
from engine.grid.board import FLOOR, TERRAIN, WALL, Board

_LIKE_WALL = "|-X" + "".join(map(chr, range(0x2500, 0x2594)))
_LIKE_FLOOR = "·_"
_DRAWN = frozenset((*TERRAIN, *_LIKE_WALL, *_LIKE_FLOOR))


def resembles(text: str) -> bool:
    """Whether most lines are mostly map."""
    lines = [marks for line in text[:100_000].split("\n") if (marks := "".join(line.split()))]
    return 2 * sum(3 * sum(mark in _DRAWN for mark in marks) >= 2 * len(marks) for marks in lines) > len(lines)


def read(text: str) -> Piece:
    rows = [row.rstrip().replace("\xa0", " ") for row in text.strip("\n").split("\n")]
    remarks = []
    for end in (0, -1):
        while rows and (not rows[end] or (re.search(r"[^\W_XoOS]{3}", rows[end]) and not resembles(rows[end]))):
            if words := rows.pop(end):
                remarks.append(f"Dropped the line {excerpt(words)}, which is no part of the map.")
            if len(remarks) > 20:
                raise Refusal("there is too much writing round the map. Keep only its rows.")
    if tabbed := [number for number, row in enumerate(rows, 1) if "\t" in row]:
        raise Refusal(f"row {tabbed[0]} of the map has a tab, whose width is unclear. Use one character a cell.")
    check_size(max(map(len, rows), default=0), len(rows))
    used = set().union(*rows)
    meanings = {mark: WALL if mark in _LIKE_WALL else FLOOR for mark in sorted(used - {*TERRAIN, " "})}
    if " " in used and not used & {FLOOR, *_LIKE_FLOOR}:
        meanings[" "] = FLOOR
    for kind in (WALL, FLOOR):
        if marks := [repr(mark) for mark, meaning in meanings.items() if meaning == kind]:
            remarks.append(f"Guessed {TERRAIN[kind]} for {some(marks)}.")
    grid = "\n".join(rows).translate({ord(mark): kind for mark, kind in meanings.items()})
    return Piece("a text map", remarks, Ground(Board(read_grid(grid))))
