"""What the map's shapes mean, shown by the map's own drawing."""

from engine.base.messages import Text, msg, tr
from engine.grid import DOOR, GROUND, OPEN_DOOR, TERRAIN, WALL, WINDOW
from tui.drawing import fates, ground, pages
from tui.drawing.canvas import Look
from tui.drawing.ground import BARE, Mark, tile
from tui.drawing.land import Ground
from tui.drawing.pieces import Piece
from tui.drawing.shots import SAFE
from tui.text.spans import Row, Span, beside, wrap

FLOOR = Ground(".")
NARROWEST = 34
Sample = tuple[Ground, Mark, Text]


def _samples() -> dict[Text, list[Sample]]:
    hero, foe = Piece(tr("Ja"), "heroes"), Piece(tr("Ja").upper(), "foes")
    pieces = {
        hero: msg("a hero, with its health"),
        foe: msg("a foe, in capitals"),
        hero._replace(health=0.4): msg("wounded"),
        hero._replace(tokens=2): msg("holds two penalty tokens"),
        hero._replace(acting=True): msg("must act"),
        hero._replace(selected=True): msg("selected"),
        foe._replace(fallen=True): msg("has fallen"),
        foe._replace(hidden=True): msg("hidden from the players"),
    }
    aiming = {
        Mark("·", "heroes", "reach"): msg("in reach of a move"),
        Mark("→", "bold", "path"): msg("the path of a move"),
        Mark("▲3", "bold", "path"): msg("a climb on that path, up by three"),
        Mark(ground.SHOT, "key"): msg("the line of fire"),
        Mark(piece=foe._replace(sign="×")): msg("the target"),
        Mark(piece=foe._replace(sign="!")): msg("has the shooter in contact"),
        SAFE: msg("a cell free of contact"),
        Mark("*", "key", "fire"): msg("in the area that is being aimed"),
        Mark(fates.SHOVED, "key"): msg("where a push or a pull would end"),
        Mark("▼3", "bold", "aimed"): msg("where it would end in a fall of three"),
    }
    return {
        msg("Figures"): [(FLOOR, Mark(piece=piece), text) for piece, text in pieces.items()],
        msg("Moving and aiming"): [(FLOOR, mark, text) for mark, text in aiming.items()],
        msg("Ground"): [
            *((Ground(kind), BARE, GROUND(name)) for kind, name in TERRAIN.items() if kind in ground.TERRAIN),
            (FLOOR._replace(west=WALL, south=WALL), BARE, msg("thin walls, between two cells")),
            (FLOOR._replace(west=DOOR), BARE, msg("a closed door in a thin wall")),
            (FLOOR._replace(west=OPEN_DOOR), BARE, msg("an open door in a thin wall")),
            (FLOOR._replace(west=WINDOW), BARE, msg("a window: it stops a blade, but not a shot")),
            (FLOOR._replace(smoke=True), BARE, msg("smoke")),
            (FLOOR._replace(remembered=True), BARE, msg("seen before, and out of sight now")),
            (FLOOR, Mark(region="zone"), msg("a zone, such as fire; the cursor on it names it")),
            (FLOOR, Mark(region="aura"), msg("within a figure's aura")),
        ],
        msg("Height and light"): [
            (
                FLOOR._replace(height=1, drops=(1, 1, 1), numbered=True),
                BARE,
                msg("raised ground, with its height: a step up"),
            ),
            (
                FLOOR._replace(height=4, drops=(2, 2, 2), numbered=True),
                BARE,
                msg("higher ground: a climb up, and a fall down"),
            ),
            (FLOOR, Mark(aloft=3), msg("on a piece, or next to it: flies three above the ground")),
            (FLOOR._replace(stairs="→H2"), BARE, msg("stairs, and the cell that they lead to")),
            (FLOOR._replace(light="bright", lamp=True), BARE, msg("a lamp, in its bright light")),
            (FLOOR._replace(light="dim"), BARE, msg("dim light: a bane on attacks into it")),
            (FLOOR._replace(light="dark"), BARE, msg("darkness: two banes")),
            (Ground(DOOR, locks=("terrain",)), BARE, msg("a locked door, which only the GM can tell")),
        ],
    }


def legend(width: int, look: Look) -> list[Row]:
    """At the map's zoom, or at a small one that has the same shapes."""
    look = look._replace(width=5, height=2) if look.height > 1 else look
    count = max(1, width // NARROWEST)
    column, rows = (width + 2) // count - 2, list[Row]()
    for title, samples in _samples().items():
        blocks = [
            [[], *beside(list(tile(under, mark, look)), wrap([Span(str(text))], column - look.width - 2, 0), 2)]
            for under, mark, text in samples
        ]
        rows += pages.section(title, pages.in_columns(blocks, column, count), width)
    return rows[1:]
