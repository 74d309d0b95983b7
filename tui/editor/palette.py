"""The editor's side panel: tools, materials, and what else can be changed."""

from functools import partial
from typing import NamedTuple

from engine.base.messages import Text, msg, msgc, tr
from engine.commands import BORDERS, COMPASS, GROUNDS, HEIGHTS
from engine.grid import Board
from tui.drawing import ground
from tui.editor.tools import PAINTERS, TOOLS, Toolbox
from tui.input.keys import Action
from tui.text.spans import Act, Row, Span, fit, flow, rule

MATERIALS = {
    "floor": msg("floor"),
    "wall": msg("wall"),
    "difficult": msg("difficult"),
    "cover": msg("cover"),
    "good": msg("good cover"),
    "door": msg("door"),
    "open": msg("open door"),
    "secret": msg("secret"),
    "window": msg("window"),
    "none": msgc("no wall or door", "none"),
}
_EITHER = {"stairs": (msg("join"), msg("take away")), "lock": (msg("lock"), msg("unlock"))}
FACINGS = {"north": msg("north"), "east": msg("east"), "south": msg("south"), "west": msg("west")}


class Swatch(NamedTuple):
    key: str
    name: str
    chosen: bool
    choose: Act
    glyph: Span | None = None

    @property
    def row(self) -> Row:
        key = [Span(f"{self.key} ", "key", self.choose)] * bool(self.key)
        glyph = [self.glyph._replace(click=self.choose), Span(" ")] if self.glyph else []
        return [*key, *glyph, Span(self.name, "chosen" * self.chosen, self.choose)]


def _swatch(box: Toolbox, setting: str, value: object, name: Text, key: str = "", glyph: Span | None = None) -> Swatch:
    return Swatch(key, str(name), getattr(box, setting) == value, partial(box.choose, setting, value), glyph)


def tools(box: Toolbox) -> list[Swatch]:
    swatches = [_swatch(box, "tool", name, tool.label, tool.key) for name, tool in TOOLS.items()]
    swatches.insert(len(PAINTERS), Swatch("H", tr("height"), box.on_heights, box.paint_heights))
    return swatches


def materials(box: Toolbox) -> list[Swatch]:
    """What the tool in hand can lay."""
    if box.tool == "lamp":
        radii = (_swatch(box, "radius", n, msg("radius {n}", n=n), str(n)) for n in range(1, 10))
        return [*radii, _swatch(box, "radius", 0, msg("take away"), "0")]
    if box.on_heights:
        return [_swatch(box, "height", n, msg("height {n}", n=n), str(n)) for n in HEIGHTS]
    if box.tool in _EITHER:
        return [_swatch(box, "removing", bool(n), name, str(n + 1)) for n, name in enumerate(_EITHER[box.tool])]
    if box.tool == "room":
        return [
            _swatch(box, "thin", False, msg("solid walls"), "1"),
            _swatch(box, "thin", True, msg("thin walls"), "2"),
        ]
    if box.tool == "edge":
        setting = "border"
        glyphs = {name: Span(ground.FLAT_EDGES.get(kind or "", "   "), "door") for name, kind in BORDERS.items()}
    else:
        setting = "ground"
        glyphs = {name: Span(*ground.TERRAIN.get(kind, (" . ", "dim"))) for name, kind in GROUNDS.items()}
    return [
        _swatch(box, setting, name, MATERIALS[name], str(key), glyph)
        for key, (name, glyph) in enumerate(glyphs.items(), 1)
    ]


def panel(box: Toolbox, board: Board, others: list[Action], width: int) -> list[Row]:
    laid = [fit(each.row, width // 2) for each in materials(box)]
    half = len(laid) // 2
    sides = [_swatch(box, "facing", side, FACINGS[side]).row for side in COMPASS if box.sided]
    return [
        rule(width, Span(tr("Editor"), "heading"), Span(f" {board.width}×{board.height}", "dim")),
        *flow((each.row for each in tools(box)), width),
        *(left + right for left, right in zip(laid[:half], laid[half:], strict=True)),
        *flow([[Span(tr("side"), "dim")], *sides] if sides else [], width),
        rule(width),
        *flow((Swatch(each.key, each.label, False, each.run).row for each in others if each.ready), width),
    ]
