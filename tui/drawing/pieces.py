"""A figure as a solid piece, with its label, wounds and tokens."""

from math import ceil

from engine.grid import Cell
from tui.drawing.canvas import Canvas, Look
from tui.text.values import Value

SIDES = {"heroes": "hero", "foes": "foe", "neutral": "good"}
LEVELS = "▂▃▅▆"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺"


class Piece(Value, frozen=True):
    label: str
    side: str
    size: int = 1
    health: float = 1
    """The share that is left."""
    tokens: int = 0
    fallen: bool = False
    hidden: bool = False
    acting: bool = False
    selected: bool = False
    struck: bool = False
    """While damage flashes."""
    sign: str = ""
    """What a mode says of it, such as that it is the target."""
    aloft: int = 0
    """How high above the ground it flies."""

    @property
    def halo(self) -> str:
        """The colour of the ground round it, if it stands out."""
        if self.sign:
            return "aimed" if self.sign == "×" else "fire"
        if self.selected:
            return "acting" if self.acting else "selected"
        return "waiting" if self.acting else ""

    @property
    def halo_ink(self) -> str:
        return {"acting": "pip", "selected": "ink", "waiting": "key"}.get(self.halo, "bright")

    @property
    def badge(self) -> str:
        return "*" if self.struck else self.sign or "†" * self.fallen or "▸" * self.acting or "?" * self.hidden

    @property
    def colour(self) -> str:
        return "wound" if self.struck else "dim" if self.hidden else SIDES[self.side]

    @property
    def health_colour(self) -> str:
        return "health" if self.health > 0.5 else "wound"


def draw(canvas: Canvas, piece: Piece, part: Cell, look: Look) -> None:
    """One cell of it: `part` says which, from the top left."""
    wide, high = look.width * piece.size, look.height * piece.size
    x, y = -part[0] * look.width, -part[1] * look.height
    left, width = x + 1, wide - (2 if wide > 5 else 1)
    row = y + (high - 1) // 2
    counted = piece.tokens and not piece.fallen and high > 1
    bar = width - bool(counted and 3 < wide <= 5)
    if piece.fallen:
        canvas.fill(left, 2 * row, width, 2, "fallen")
    elif look.filled and high > 1:
        top, bottom = 2 * y + (high > 2), 2 * (y + high) - 2
        canvas.fill(left, top, width, bottom - top, piece.colour)
        canvas.fill(left, bottom, width, 1, "lost")
        canvas.fill(left, bottom, _share(piece, bar), 1, piece.health_colour)
    elif high > 1:
        for line in range(y + (high > 3), y + high - 1):
            canvas.write(left, line, " " * width, piece.colour, "ink", "reverse")
        canvas.write(left, y + high - 1, "·" * width, "dim")
        canvas.write(left, y + high - 1, "━" * _share(piece, bar), piece.health_colour)
    _label(canvas, piece, left, row, width, look)
    if counted:  # off the label's row, where it would read as part of a label
        _tokens(canvas, piece, x + (wide - 1) * (wide > 3), y if row > y else y + high - 1)
    if piece.aloft and (row > y or piece.size > 1):
        altitude(canvas, piece.aloft, left, y if row > y else y + high - 1)
    elif piece.aloft and high > 1 and (wide > 3 or not counted):
        canvas.write(x, y + 1, "↑", piece.halo_ink if piece.halo and look.filled else "glass", effects="bold")
    if piece.selected and not look.filled and width < 4:
        canvas.write(x, row, piece.badge or "[", "bright", effects="bold reverse")
    elif piece.badge:
        canvas.write(x, row, piece.badge, piece.halo_ink if look.filled else "bright", effects="bold")
    elif high == 1 and wide == 3:
        _gist(canvas, piece, x, row)


def _share(piece: Piece, width: int) -> int:
    """Any wound shows, and so does any life."""
    return width if piece.health >= 1 else min(width - 1, ceil(piece.health * width))


def _label(canvas: Canvas, piece: Piece, left: int, row: int, width: int, look: Look) -> None:
    framed = piece.selected and width >= len(piece.label) + 2 and not look.filled
    text = f"[{piece.label}]" if framed else piece.label
    start, underline = left + (width - len(text)) // 2, " underline" * (piece.selected and not framed and width < 4)
    if piece.fallen:
        canvas.write(start, row, text, "dim", "fallen", "strike" + underline)
    else:
        canvas.write(start, row, text, piece.colour, "ink", "bold reverse" + underline)


def altitude(canvas: Canvas, height: int, x: int, row: int) -> None:
    text = f"↑{height}"
    canvas.write(min(x, canvas.width - len(text)), row, text, "glass", "ink", "bold")


def _tokens(canvas: Canvas, piece: Piece, x: int, row: int) -> None:
    canvas.write(x, row, str(piece.tokens) if piece.tokens < 10 else "+", "ivory", "pip", "bold reverse")


def _gist(canvas: Canvas, piece: Piece, x: int, row: int) -> None:
    """The smallest piece has one character for all that there is to say. A small digit is no part of a label."""
    if piece.tokens:
        canvas.write(x, row, RAISED[min(10, piece.tokens)], "bright")
    elif piece.health < 1:
        canvas.write(x, row, LEVELS[int(piece.health * len(LEVELS))], piece.health_colour)
    elif piece.aloft:
        canvas.write(x, row, "↑", "glass")
