"""The map's cells as text, at two zooms: 3×1 characters a cell, and 4×2 with a lattice for the edges."""

from typing import NamedTuple

from engine.grid import COVER, DIFFICULT, DOOR, GOOD_COVER, OPEN_DOOR, SECRET_DOOR, UNSEEN, WALL, WINDOW, Board, Cell
from tui.text.spans import Row, Span

TERRAIN = {
    WALL: ("███", "wall"),
    UNSEEN: ("░░░", "fog"),
    DIFFICULT: (" ~~", "dim"),
    COVER: (" ▄▄", "cover"),
    GOOD_COVER: (" ▓▓", "cover"),
    DOOR: ("[+]", "door bold"),
    OPEN_DOOR: ("[/]", "door"),
    SECRET_DOOR: ("█§█", "wall"),
}
SIDE_EDGES = {WALL: "│", DOOR: "┋", OPEN_DOOR: "'", WINDOW: "║", SECRET_DOOR: "§"}
FLAT_EDGES = {WALL: "───", DOOR: "╍╍╍", OPEN_DOOR: "' '", WINDOW: "═══", SECRET_DOOR: "─§─"}
EDGE_ROLES = {WALL: "text", DOOR: "door bold", OPEN_DOOR: "door", WINDOW: "heroes", SECRET_DOOR: "token"}
CORNERS = "·───│┘└┴│┐┌┬│┤├┼"
"""Indexed by the edges that meet: 1 west, 2 east, 4 north, 8 south."""


class Mark(NamedTuple):
    """What is laid over a cell's ground."""

    text: str = ""
    """Three characters of a figure; or one, which shows only on bare floor or before the terrain."""
    role: str = ""
    tint: str = ""
    cursor: bool = False


BARE = Mark()
REMEMBERED = Mark(tint="past")
"""Under fog, ground that is out of sight now."""


def _face(board: Board, cell: Cell, mark: Mark, chequered: bool = True) -> tuple[str, str, str]:
    """A cell's three characters, their role, and the role of the ground under them."""
    terrain = board.terrain(cell)
    text, role = TERRAIN.get(terrain, ("   ", "dim"))
    if len(mark.text) > 1:
        text, role = mark.text, mark.role
    elif mark.text and terrain not in TERRAIN:
        text, role = f" {mark.text} ", mark.role
    elif mark.text and text[0] == " ":
        text = mark.text + text[1:]
    tint = mark.tint or "floor"
    bare = terrain == UNSEEN or not (chequered or mark.tint)
    ground = "" if bare else f"on-{tint}{'2' * (chequered and tint in ('floor', 'reach') and sum(cell) % 2)}"
    if mark.cursor:
        return "[#]" if terrain == WALL else text, f"{role if len(mark.text) > 1 else 'text'} cursor", ground
    return text, role, ground


def small_cell(board: Board, cell: Cell, mark: Mark) -> Row:
    """A bar for an edge to the west, and an underline for one to the south."""
    (x, y), (text, role, ground) = cell, _face(board, cell, mark)
    west, south = board.between.get((cell, (x - 1, y))), board.between.get((cell, (x, y + 1)))
    if south and not text.strip(" ·") and not mark.cursor:
        text, role = text if south == WALL else " " + FLAT_EDGES[south][:2], EDGE_ROLES[south]
    if south and south != OPEN_DOOR:
        ground += " under"
    if not west:
        return [Span(text, f"{ground} {role}")]
    bar = "▏" if west == WALL else SIDE_EDGES[west]
    return [Span(bar, f"{ground} {EDGE_ROLES[west]}"), Span(text[1:], f"{ground} {role}")]


def _solid(board: Board, *cells: Cell) -> bool:
    return all(board.terrain(cell) in (WALL, SECRET_DOOR) for cell in cells)


def large_cell(board: Board, cell: Cell, mark: Mark, lattice: bool) -> Row:
    """The lattice line above the cell, or the line through it. Each begins with what lies to the west."""
    (x, y), between = cell, board.between
    west, north, corner = (x - 1, y), (x, y - 1), (x - 1, y - 1)
    if not lattice:
        text, role, ground = _face(board, cell, mark, chequered=False)
        edge = between.get((cell, west))
        side = Span(SIDE_EDGES[edge], EDGE_ROLES[edge]) if edge else Span(" ")
        return [Span("█", "wall") if _solid(board, cell, west) else side, Span(text, f"{ground} {role}")]
    if _solid(board, cell, north):
        top = Span("███", "wall")
    else:
        top = Span(FLAT_EDGES[edge], EDGE_ROLES[edge]) if (edge := between.get((cell, north))) else Span("   ")
    if _solid(board, cell, west, north, corner):
        return [Span("█", "wall"), top]
    arms = ((west, corner), (cell, north), (corner, north), (cell, west))
    meeting = sum(1 << bit for bit, pair in enumerate(arms) if pair in between)
    unseen = board.terrain(cell) == UNSEEN and not meeting
    return [Span(" " if unseen else CORNERS[meeting], "text" if meeting else "line"), top]
