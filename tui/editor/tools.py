"""The editor's drawing tools: which is in hand, what it lays, and the command that a stroke makes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.base.messages import Message, msg
from engine.commands import COMPASS, Border, Command, Paint, Room
from engine.grid import Cell


class Tool(NamedTuple):
    key: str
    label: Message
    heading: Message
    advice: Message


TOOLS = {
    "brush": Tool("b", msg("brush"), msg("Brush"), msg("Enter, click or drag. Space holds it down as you move.")),
    "line": Tool("l", msg("line"), msg("Line"), msg("Enter at each end, or drag.")),
    "rectangle": Tool("r", msg("rectangle"), msg("Rectangle"), msg("Enter at two corners, or drag.")),
    "fill": Tool("f", msg("fill"), msg("Fill"), msg("Enter or a click fills all the joined cells of the same kind.")),
    "room": Tool("o", msg("room"), msg("Room"), msg("Enter at two corners, or drag. Tab chooses solid or thin walls.")),
    "edge": Tool("e", msg("edge"), msg("Edge"), msg("Enter at each end (twice for one cell), or drag. Tab turns it.")),
}


@dataclass
class Toolbox:
    tool: str = "brush"
    ground: str = "wall"
    border: str = "wall"
    facing: str = "west"
    thin: bool = False
    stroke: list[Cell] = field(default_factory=list)
    """Where the tool went down, and for the brush every cell since."""

    @property
    def at_once(self) -> bool:
        """Whether one cell is all that the tool needs."""
        return self.tool in ("brush", "fill")

    def choose(self, setting: str, value: object) -> None:
        setattr(self, setting, value)
        if setting == "tool":
            self.lift()

    def turn(self) -> None:
        if self.tool == "room":
            self.thin = not self.thin
        elif self.tool == "edge":
            sides = list(COMPASS)
            self.facing = sides[(sides.index(self.facing) + 1) % len(sides)]

    def lift(self) -> None:
        self.stroke = []

    def move_to(self, cell: Cell) -> None:
        if self.stroke and self.tool == "brush":
            self.stroke.append(cell)

    def _side(self, first: Cell, last: Cell) -> str:
        """An edge runs the way that it is drawn, so a side that lies across the stroke gives way."""
        across, down = abs(last[0] - first[0]), abs(last[1] - first[1])
        if COMPASS[self.facing][0]:
            return {"west": "north", "east": "south"}[self.facing] if across > down else self.facing
        return {"north": "west", "south": "east"}[self.facing] if down > across else self.facing

    def command(self, here: Cell) -> Command:
        first = self.stroke[0] if self.stroke else here
        match self.tool:
            case "room":
                return Room(first, here, self.thin)
            case "edge":
                return Border(self.border, self._side(first, here), first, here)
            case "line" | "rectangle":
                return Paint(self.ground, self.tool, (first, here))
            case "fill":
                return Paint(self.ground, "fill", (here,))
        return Paint(self.ground, "line" if len(self.stroke) > 1 else "brush", tuple(self.stroke or [here]))
