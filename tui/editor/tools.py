"""The editor's drawing tools: which is in hand, what it lays, and the command that a stroke makes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.base.messages import Message, msg, msgc
from engine.commands import COMPASS, Border, Command, Height, Lock, Paint, Room, SetLamp, Shape, Stairs, Unlock
from engine.grid import Board, Cell, closed_doors_at, door_name
from tui.input.keys import cycled


class Tool(NamedTuple):
    key: str
    label: Message
    heading: Message
    advice: Message


TOOLS = {
    "brush": Tool("b", msg("brush"), msg("Brush"), msg("Enter, click or drag. Space holds it down as you move.")),
    "line": Tool("l", msgc("map tool", "line"), msg("Line"), msg("Enter at each end, or drag.")),
    "rectangle": Tool("r", msg("rectangle"), msg("Rectangle"), msg("Enter at two corners, or drag.")),
    "fill": Tool("f", msg("fill"), msg("Fill"), msg("Enter or a click fills all the joined cells of the same kind.")),
    "room": Tool("o", msg("room"), msg("Room"), msg("Enter at two corners, or drag. Tab chooses solid or thin walls.")),
    "edge": Tool(
        "e",
        msgc("map tool", "edge"),
        msg("Edge"),
        msg("Enter at each end (twice for one cell), or drag. Tab turns it."),
    ),
    "stairs": Tool("S", msg("stairs"), msg("Stairs"), msg("Enter or a click at each end. To remove, once on an end.")),
    "lamp": Tool("p", msg("lamp"), msg("Lamp"), msg("Enter or a click. Bright within its radius, dim to twice that.")),
    "lock": Tool("K", msg("lock"), msg("Lock"), msg("Enter or a click on a door. Of several, Tab chooses the side.")),
}
PAINTERS = ("brush", "line", "rectangle", "fill")


@dataclass
class Toolbox:
    tool: str = "brush"
    ground: str = "wall"
    border: str = "wall"
    facing: str = "west"
    thin: bool = False
    relief: bool = False
    """Whether the painting tools lay heights, and not terrain."""
    height: int = 1
    radius: int = 3
    """Of a lamp. 0 takes one away."""
    removing: bool = False
    """Whether stairs and locks are taken away."""
    stroke: list[Cell] = field(default_factory=list)
    """Where the tool went down, and for the brush every cell since."""

    @property
    def at_once(self) -> bool:
        """Whether one cell is all that the tool needs."""
        return self.tool in ("brush", "fill", "lamp", "lock") or (self.tool == "stairs" and self.removing)

    @property
    def on_heights(self) -> bool:
        return self.relief and self.tool in PAINTERS

    @property
    def sided(self) -> bool:
        return self.tool in ("edge", "lock")

    def choose(self, setting: str, value: object) -> None:
        setattr(self, setting, value)
        if setting in ("tool", "removing"):
            self.lift()
        if setting == "tool":
            self.removing = False

    def paint_heights(self) -> None:
        """Or terrain again."""
        self.relief = not self.on_heights
        if self.tool not in PAINTERS:
            self.choose("tool", "brush")

    def turn(self) -> None:
        if self.tool == "room":
            self.thin = not self.thin
        elif self.sided:
            self.facing = cycled(list(COMPASS), self.facing)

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

    def _lock(self, board: Board, here: Cell) -> Command:
        """The door on the chosen side, or else any that is there."""
        (dx, dy), doors = COMPASS[self.facing], closed_doors_at(board, here)
        door = min(doors, key=lambda door: door[-1] != (here[0] + dx, here[1] + dy), default=(here,))
        return (Unlock if self.removing else Lock)(door[0] if len(door) == 1 else door_name(door))

    def _paint(self, shape: Shape, *cells: Cell) -> Command:
        return Height(self.height, shape, cells) if self.relief else Paint(self.ground, shape, cells)

    def command(self, board: Board, here: Cell) -> Command:
        first = self.stroke[0] if self.stroke else here
        match self.tool:
            case "room":
                return Room(first, here, self.thin)
            case "edge":
                return Border(self.border, self._side(first, here), first, here)
            case "stairs":
                return Stairs(here) if self.removing else Stairs(first, here)
            case "lamp":
                return SetLamp(here, self.radius)
            case "lock":
                return self._lock(board, here)
            case "line" | "rectangle":
                return self._paint(self.tool, first, here)
            case "fill":
                return self._paint("fill", here)
        return self._paint("line" if len(self.stroke) > 1 else "brush", *self.stroke or [here])
