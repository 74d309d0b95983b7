"""A Universal VTT map's lights. What can't be read of them is never a reason to refuse the map."""

import re
from collections.abc import Sequence
from math import dist, floor
from typing import Any

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, msg, msgs
from engine.content.importing.tracing import Point
from engine.grid.board import OPAQUE, Board, Light
from engine.grid.cells import Cell, around, cell_name

USUAL_RADIUS = 2
"""Of a light with no range."""
_KEPT_BRIGHT: dict[Light, Message] = {
    "dim": msg("The file's light is dim, and the board stays bright. To take it, add --light, or `light` at a table."),
    "dark": msg(
        "The file's light is dark, and the board stays bright. To take it, add --light, or `light` at a table."
    ),
}
_TAKEN: dict[Light, Message] = {
    "bright": msg("The file's light is bright. For a night scene, set `light` in the editor or under [map]."),
    "dim": msg("Took the file's light: the map is dim."),
    "dark": msg("Took the file's light: the map is dark."),
}


def ambient(environment: Any) -> Light:
    """By the thirds of its ARGB colour's brightness."""
    colour = environment.get("ambient_light") if isinstance(environment, dict) else None
    if not (found := re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(colour), re.I)):
        return "bright"
    red, green, blue = bytes.fromhex(found[1])
    share = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
    return "bright" if share > 2 / 3 else "dim" if share > 1 / 3 else "dark"


def _radius(reach: Any) -> int:
    """A light's range is where it fades out, which is twice a lamp's radius. One with a range of 0 is off."""
    if not isinstance(reach, int | float):
        return USUAL_RADIUS
    return max(1, floor(min(reach, 2 * limits.LAMP_RADIUS) / 2 + 0.5)) if reach > 0 else 0


def _stand(board: Board, point: Point) -> Cell | None:
    """A torch on a wall may lie in the wall's cell, and then goes to the nearest open one."""
    cell = floor(point[0]), floor(point[1])
    near = (each for each in (cell, *around(cell)) if board.holds(cell) and board.terrain(each) not in OPAQUE)
    return min(near, key=lambda each: dist(point, (each[0] + 0.5, each[1] + 0.5)), default=None)


def lighted(
    board: Board, lights: Sequence[tuple[Point, Any]], level: Light, darken: bool, remarks: list[Message]
) -> Board:
    """Each light is a place and a range. Lamps never darken a map, so they come unasked."""
    lamps, dropped = dict[str, int](), 0
    for point, reach in lights:
        if (radius := _radius(reach)) and len(lamps) < limits.LAMPS and (cell := _stand(board, point)):
            lamps[cell_name(cell)] = max(radius, lamps.get(cell_name(cell), 0))
        else:
            dropped += 1
    if lamps:
        remarks.append(msgs("Took its lights as {count} lamp.", "Took its lights as {count} lamps.", len(lamps)))
    if dropped:
        line = msg("Dropped {number} of the lights: off, outside the crop, walled in, or past the limit of {most}.")
        remarks.append(line.filled(number=dropped, most=limits.LAMPS))
    if darken or lamps or level != "bright":
        remarks.append(_TAKEN[level] if darken or level == "bright" else _KEPT_BRIGHT[level])
    return replace(board, lamps=lamps, light=level if darken else "bright")
