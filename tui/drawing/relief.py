"""Height and light in a cell's picture, and its stairs, lamp and locks."""

from tui.drawing.canvas import Canvas, Look
from tui.drawing.land import Ground

STAIRS, LAMP, LOCK = "≡", "☼", "⊠"
GLOOM = {"dim": ",", "dark": ";"}
"""Where there are no shades to tell the light by."""


def toned(colour: str, height: int, light: str) -> str:
    """The colour at this height and in this light."""
    return f"{colour}@{height}{light}" if height or light else colour


def slopes(canvas: Canvas, ground: Ground, look: Look) -> None:
    """A rim where the ground falls away, and its face to the south. All else is drawn over them."""
    (width, height, filled), (east, south, west) = look, ground.drops
    last, inks = height - 1, ("", "step", "rim")
    if not filled and ground.light in GLOOM:
        for row in range(last, -1, -2):
            canvas.write(0, row, " ".join(GLOOM[ground.light] * max(1, (width + 1) // 2 - 1)), "line")
    for row in range(height if filled or last else 0):
        for x, drop, char in ((0, west, "▏"), (width - 1, east, "▕")):
            if drop:
                canvas.write(x, row, char if filled else "┊", inks[drop])
    if south > 0 and filled and last:
        face = 1 if south == 1 else max(1, (2 * height + 1) // 3)
        canvas.fill(0, 2 * height - face, width, face, toned(("", "bank", "cliff")[south], 0, ground.light))
    elif south and (filled or last):
        canvas.write(0, last, ("▂" if south > 1 else "▁") * width, "cliff" if south > 1 else inks[abs(south)])


def digit(canvas: Canvas, ground: Ground, look: Look) -> None:
    """Where shades tell the height, only along its edges."""
    if ground.height and (ground.numbered or not look.filled):
        row = int(look.height == 2 and not look.filled)
        canvas.write(look.width - 1 - (look.width > 3), row, str(ground.height), "rim")


def fittings(canvas: Canvas, ground: Ground, look: Look, chosen: bool, cursor: bool) -> None:
    """Stairs stand out when they are on a path, or when the cursor is at either end."""
    width, height, filled = look
    if ground.stairs:
        arrow, name = ground.stairs[0], ground.stairs[1:]
        lead = arrow if height > 1 else STAIRS
        label = next((text for text in (lead + name, name * (height > 1)) if 0 < len(text) <= width), STAIRS + arrow)
        label = STAIRS if cursor and height == 1 else label
        for row in range(height):
            if filled and height > 1:
                canvas.fill(0, 2 * row, width, 1, "path" if cursor else "tread")
                canvas.fill(0, 2 * row + 1, width, 1, "riser")
            elif height > 1:
                canvas.write(0, row, STAIRS * width, "tread")
        canvas.write(
            0, height - 1, label.center(width), "bright", "riser" * filled, "bold" + " reverse" * (chosen or cursor)
        )
    if ground.lamp:
        if filled and width > 4:
            canvas.fill((width - 1) // 2 - 1, (height - 1) // 2 * 2, 3, 2, "flame")
        ink, paper = ("pip", "flame") if filled else ("key", "")
        canvas.write((width - 1) // 2, (height - 1) // 2, LAMP, ink, paper, "bold")


def locks(canvas: Canvas, ground: Ground, look: Look) -> None:
    middle, last, across = (look.height - 1) // 2, look.height - 1, look.width // 2
    places = {"terrain": (across, middle), "west": (0, middle), "south": (across if last else look.width - 1, last)}
    for side in ground.locks:
        canvas.write(*places[side], LOCK, "wound", "ink", "bold reverse")
