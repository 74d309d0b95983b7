"""The map's cells at any zoom: the ground, its edges, and what is laid over them."""

from functools import lru_cache

from engine.grid import COVER, DIFFICULT, DOOR, GOOD_COVER, OPEN_DOOR, SECRET_DOOR, UNSEEN, WALL, WINDOW, Cell
from tui.drawing import pieces, relief
from tui.drawing.canvas import Canvas, Look
from tui.drawing.land import HEADINGS, SOLID, Ground
from tui.text.spans import Row
from tui.text.values import Value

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
"""At the smallest zoom, and in a legend."""
SIDE_EDGES = {WALL: "▏", DOOR: "┋", OPEN_DOOR: "/", WINDOW: "║", SECRET_DOOR: "§"}
FLAT_EDGES = {WALL: "───", DOOR: "╍╍╍", OPEN_DOOR: " / ", WINDOW: "═══", SECRET_DOOR: "─§─"}
EDGE_COLOURS = {WALL: "fence", DOOR: "door", OPEN_DOOR: "door", WINDOW: "glass", SECRET_DOOR: "token"}
EDGE_EFFECTS = {DOOR: "bold reverse", OPEN_DOOR: "bold"}
REGIONS = {"zone": '"', "aura": "°"}
INKS = {"heroes": "hero", "foes": "foe", "neutral": "good"} | {
    name: name for name in ("key", "good", "harm", "token", "dim", "door")
}
CHEQUERED = ("floor", "past", "water", "reach", "safe")
WIDE_TINTS = ("reach", "safe")
"""They cover so much of the map that water, smoke and zones keep their own fill under them."""
ARROWS = frozenset(HEADINGS) - {"•"}
SHOT = "•"
PLAIN_SIGNS = {SHOT: "●", "*": "**"}
"""Without fills a small dot is lost among the others, and in ASCII a large one is a star."""


class Mark(Value, frozen=True):
    """What is laid over a cell's ground."""

    text: str = ""
    """A character or two for the middle of the cell. A piece hides it."""
    role: str = ""
    tint: str = ""
    """One of reach, path, fire and safe."""
    cursor: bool = False
    region: str = ""
    """One of `REGIONS`."""
    piece: pieces.Piece | None = None
    part: Cell = (0, 0)
    """Which cell of a large piece this is."""
    nudge: tuple[float, float] = (0, 0)
    """How far the text lies from the middle, in cells."""
    aloft: int = 0
    """How high the figure on the next cell flies. It shows where a piece has no room to say so."""
    beckoning: bool = False
    """Whether the stairs under the cursor lead here."""


BARE = Mark()


@lru_cache(4096)
def tile(ground: Ground, mark: Mark, look: Look) -> tuple[Row, ...]:
    stone = _stone(mark, look)
    canvas = Canvas(look.width, look.height, _paper(ground, mark._replace(tint="reach") if stone else mark, look))
    if not (mark.piece and mark.piece.halo):
        _weather(canvas, ground, mark, look)
        (_shapes if look.filled and look.height > 1 else _glyphs)(canvas, ground, look)
        if not mark.piece:
            if len(mark.text) < 2:  # next to a climb's own number it would read as one with it
                relief.digit(canvas, ground, look)
            relief.fittings(canvas, ground, look, mark.beckoning or mark.tint == "path", mark.cursor)
    fitted = (ground.lamp or ground.stairs) if mark.tint == "reach" else ground.stairs and mark.text in HEADINGS
    if mark.text and not mark.piece and not fitted:
        if stone:
            canvas.fill(1, (look.height - 1) // 2 * 2, look.width - 2, 2, "path")
        _sign(canvas, ground, mark, look)
    if look.filled and look.height > 1:
        _thick_edges(canvas, ground)
    else:
        _thin_edges(canvas, ground, bool(mark.piece))
    if ground.locks:
        relief.locks(canvas, ground, look)
    if mark.piece:
        pieces.draw(canvas, mark.piece, mark.part, look)
    elif mark.aloft and look.height < 3:
        pieces.altitude(canvas, mark.aloft, 1, look.height - 1)
    if look.height == 1 and ground.south not in ("", OPEN_DOOR):
        _underline(canvas, EDGE_COLOURS[ground.south])
    if mark.cursor:
        _cursor(canvas, mark, look, bool(ground.stairs and not mark.piece))
    return canvas.rows()


def _stone(mark: Mark, look: Look) -> bool:
    """A path is a row of stepping stones, so that a new one repaints little. Its end is a whole cell."""
    return mark.tint == "path" and look.height > 1 and not mark.cursor and mark.text in ARROWS


def _paper(ground: Ground, mark: Mark, look: Look) -> str:
    halo = mark.piece.halo if mark.piece else ""
    if halo and (look.filled or halo in ("aimed", "fire")):
        return halo
    if mark.cursor and look.filled and mark.tint in ("", "reach"):
        return "cursor"
    if ground.terrain in SOLID and not mark.tint:
        return "shadow" if ground.remembered else "wall"
    if ground.terrain == UNSEEN:
        return mark.tint or "unseen"
    bare = "past" if ground.remembered else "water" if ground.terrain == DIFFICULT else "floor"
    own = "smoke" * ground.smoke or "zone" * (mark.region == "zone") or "water" * (bare == "water")
    tint = "" if ground.light and mark.tint == "reach" else mark.tint  # its dots do, and the light stays true
    name = own if own and tint in ("", *WIDE_TINTS) else tint or mark.region or bare
    chequered = name + "2" * (ground.odd and name in CHEQUERED)
    return relief.toned(chequered, ground.height, ground.light) if name != tint or name == "reach" else chequered


def _weather(canvas: Canvas, ground: Ground, mark: Mark, look: Look) -> None:
    """What lies flat: height, light, fog, smoke, water, zones and auras."""
    width, height, _ = look
    if ground.terrain in SOLID:
        return
    if not look.filled and height > 1:
        canvas.write(0, height - 1, "·", "line")
    if ground.light or any(ground.drops):
        relief.slopes(canvas, ground, look)
    if ground.terrain == UNSEEN or ground.smoke:
        for row in range(height):
            canvas.write(0, row, ("▒" if ground.smoke else "░") * width, "fume" if ground.smoke else "mist")
    elif not look.filled and ground.remembered:
        canvas.write(0, height - 1, "░" * min(3, height * 2 - 1), "line")
    if ground.terrain == DIFFICULT and height > 1:
        ripples = "~~" if width < 6 else " ".join("~" * (width // 2 - 1))
        for row in range(height - 1, -1, -2):
            if not (mark.text and row == (height - 1) // 2):
                canvas.write(1 + (width > 4 and (ground.odd + row // 2) % 2), row, ripples, "ripple")
    if mark.region and not ground.smoke:
        pattern = REGIONS[mark.region] * (max(1, width - 2) if mark.region == "zone" else 1)
        canvas.write(width - len(pattern) - (width > 4), 0, pattern, "token")


def _shapes(canvas: Canvas, ground: Ground, look: Look) -> None:
    """What stands on the ground, in pixels."""
    width, deep, terrain = look.width, 2 * look.height, ground.terrain
    inner = max(min(3, width - 1), width - 2)
    if terrain in SOLID:
        if not ground.walled_south:
            foot = max(1, deep // 3)
            canvas.fill(0, deep - foot, width, foot, "mist" if ground.remembered else "shadow")
        if terrain == SECRET_DOOR:
            canvas.centre("§", "token", "bold")
    elif terrain in (COVER, GOOD_COVER):
        top = deep // 2 - (deep == 4) if terrain == COVER else int(deep > 4)
        canvas.fill(1, top, inner, deep - 1 - top, relief.toned("wood", 0, ground.light))
        canvas.fill(1, deep - 2, inner, 1, relief.toned("wood2", 0, ground.light))
    elif terrain == DOOR:
        thick, top = 2 * max(1, width // 4), (look.height - 1) // 2 * 2
        if ground.walled_south:
            canvas.fill((width - thick + 1) // 2, 0, thick, deep, "door")
        else:
            canvas.fill(0, top, width, thick, "door")
        canvas.centre("•", "ink")
    elif terrain == OPEN_DOOR and ground.walled_south:  # its leaf swung aside, and a dashed sill
        for row in range(1, look.height):
            canvas.write(width // 2, row, "┆", "door")
        canvas.fill(width // 2, 0, width, 1, "door")
    elif terrain == OPEN_DOOR:
        canvas.write(1, (look.height - 1) // 2, "╌" * (width - 1), "door")
        canvas.fill(0, (look.height - 1) // 2 * 2, 1, deep, "door")


def _glyphs(canvas: Canvas, ground: Ground, look: Look) -> None:
    """The same, where there is no room for pixels or no means to show them."""
    (width, height, filled), terrain = look, ground.terrain
    if terrain in SOLID:
        for row in range(0 if filled else height):
            canvas.write(0, row, "█" * width, "shadow" if ground.remembered else "wall")
        if terrain == SECRET_DOOR:
            canvas.centre("§", "token", "bold")
    elif terrain in (COVER, GOOD_COVER):
        middle = (height - 1) // 2
        for row in [middle] if terrain == COVER else range(height > 3, max(middle + 1, height - 1)):
            canvas.write(1, row, TERRAIN[terrain][0][1] * max(2, width - 2), "wood")
    elif terrain == DOOR and height > 1:
        for row in range(height):
            canvas.write(0, row, "+" * width, "door", effects="bold")
    elif terrain in (DOOR, OPEN_DOOR):
        canvas.write(0, (height - 1) // 2, f"[{terrain.center(width - 2)}]", "door", effects="bold")
    elif terrain == DIFFICULT and height == 1:
        canvas.write(1, 0, "~~", "ripple")


def _sign(canvas: Canvas, ground: Ground, mark: Mark, look: Look) -> None:
    words = mark.role.split()
    ink = next((INKS[word] for word in words if word in INKS), "bright")
    text, effects = mark.text[: look.width], "bold" * ("bold" in words or "key" in words)
    if not look.filled and mark.tint == "reach" and look.height > 1:
        text *= 2  # to tell it from the dots at the corners
    if not look.filled:
        text = PLAIN_SIGNS.get(text, text)
    if look.height == 1 and ground.terrain in TERRAIN and len(mark.text) == 1:
        canvas.write(0, 0, text[0], ink, effects=effects)
    elif mark.text == SHOT:
        x, row = (min(size - 1, int((0.49 + by) * size)) for by, size in zip(mark.nudge, look[:2], strict=True))
        canvas.write(x, row, text, ink, effects=effects)
    else:
        canvas.write((look.width - len(text)) // 2, (look.height - 1) // 2, text, ink, effects=effects)


def _thick_edges(canvas: Canvas, ground: Ground) -> None:
    """A door or a window sits between two posts, and an open door leaves only a dashed sill."""
    width, deep, last = canvas.width, 2 * canvas.height, canvas.height - 1
    if (kind := ground.west) == OPEN_DOOR:
        for row in range(last):
            canvas.write(0, row, "┆", "door", effects="bold")
    elif kind:
        canvas.fill(0, 0, 1, deep, EDGE_COLOURS[kind])
        if kind != WALL:
            canvas.write(0, last // 2, SIDE_EDGES[kind], "ink" if kind == DOOR else "pip")
    if (kind := ground.south) in (WINDOW, OPEN_DOOR):
        canvas.write(1, last, ("═" if kind == WINDOW else "╌") * (width - 1), EDGE_COLOURS[kind])
    elif kind:
        canvas.fill(0, deep - 1, width, 1, EDGE_COLOURS[kind])
        if kind == DOOR:
            canvas.fill(width // 2, deep - 1, 1, 1, "wood2")
    if ground.west or ground.south or ground.post:
        canvas.fill(0, deep - 1, 1, 1, "fence")


def _thin_edges(canvas: Canvas, ground: Ground, taken: bool) -> None:
    """A closed door is in reverse, to stand out from its wall, unless it would then run together with a piece."""
    last = canvas.height - 1
    if (kind := ground.south) and (last or (kind != WALL and not canvas.glyphs)):
        ends, middle = FLAT_EDGES[kind][0], FLAT_EDGES[kind][1]
        line = middle.center(canvas.width) if kind == OPEN_DOOR else ends + middle * (canvas.width - 2) + ends
        effects = EDGE_EFFECTS.get(kind, "") if last else "bold" * (kind in EDGE_EFFECTS)  # or it fills the cell
        canvas.write(0, last, line, EDGE_COLOURS[kind], effects=effects)
    if kind := ground.west:
        effects = "bold" * (kind in EDGE_EFFECTS) if taken else EDGE_EFFECTS.get(kind, "")
        for row in [last // 2] if kind == OPEN_DOOR else range(canvas.height):
            char = "│" if last and kind == WALL else SIDE_EDGES[kind]
            canvas.write(0, row, char, EDGE_COLOURS[kind], effects=effects)
    if last and (ground.west or ground.south or ground.post):
        corner = "┼" if ground.post or (ground.west and ground.south) else "│" if ground.west else "─"
        canvas.write(0, last, corner, "fence")


def _underline(canvas: Canvas, colour: str) -> None:
    for x in range(canvas.width):
        char, ink, paper, effects = canvas.glyphs.get((x, 0), (" ", colour, "", ""))
        canvas.write(x, 0, char, ink, paper, f"{effects} underline")


def _cursor(canvas: Canvas, mark: Mark, look: Look, labelled: bool) -> None:
    """Brackets at the corners, which give way to what a piece says, and to a label on the last row."""
    right, last = look.width - 1, look.height - 1
    ink = mark.piece.halo_ink if mark.piece and look.filled else "bright"
    if mark.piece and mark.piece.size > 1 and mark.piece.sign and mark.part == (0, 0):
        return  # all of it is marked already
    if mark.piece and mark.piece.size == 1 and not look.filled and not last:
        for x in (1, 2):  # the smallest piece has no corner to spare, and is turned inside out
            if under := canvas.glyphs.get((x, 0)):
                toggled = " ".join(sorted({*under.effects.split()} ^ {"reverse"}))
                canvas.write(x, 0, under.char, under.ink, under.paper, toggled)
        return
    if mark.piece and mark.piece.badge and look.filled and look.width * mark.piece.size < 6:
        return  # one corner would be left, and read as a letter
    places = ((0, 0), (right, 0), (0, last), (right, last))[: 2 if labelled else 4]
    corners = dict(zip(places, "┌┐└┘" if look.filled else "┏┓┗┛", strict=False))
    for (x, row), char in (corners if last else {(0, 0): "[", (right, 0): "]"}).items():
        under = canvas.glyphs.get((x, row))
        body = look.filled and x == right and canvas.pixels[2 * row][x] != canvas.pixels[-1][0]
        body |= bool(mark.piece and mark.piece.size > 1) and canvas.pixels[2 * row][x] != canvas.pixels[2 * row + 1][x]
        if mark.piece and mark.piece.size > 1 and under and under.char == " ":
            canvas.write(x, row, char, under.ink, under.paper, under.effects)
        elif not (mark.piece and (body or (under and (under.paper or "bold" in under.effects)))):
            canvas.write(x, row, char, ink, effects="bold" if look.filled or last else "bold reverse")
