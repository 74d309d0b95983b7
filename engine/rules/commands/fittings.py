"""The GM's commands for locks (V9) and light (L1)."""

from typing import ClassVar

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import msg, msgc
from engine.base.refusal import Refusal
from engine.grid.board import Light
from engine.grid.cells import Cell, cell_name
from engine.grid.doors import closed_door, closed_doors_at, door_name, parse_door
from engine.grid.field import holds
from engine.kernel.command import Correction
from engine.kernel.play import Play
from engine.kernel.words import WORDS, Word, nothing
from engine.model import fog
from engine.rules.lamps import put_lamp

WORDS["EDGE"] = Word(
    msgc("between two cells", "edge"),
    nothing,
    lambda word, play, given: door_name(parse_door(word)),
    one=msg("an edge"),
)


class LockCommand(Correction, frozen=True):
    """A cell names the door in it, or else those on its sides. Players are told nothing."""

    locks: ClassVar[bool]

    door: Cell | str

    def run(self, play: Play) -> None:
        board, door = play.fight.board, parse_door(self.door) if isinstance(self.door, str) else (self.door,)
        doors = closed_doors_at(board, door[0]) if len(door) == 1 else [door] * closed_door(board, door)
        if not (names := set(map(door_name, doors))):
            raise Refusal("There is no closed door at {at}. Name a closed door's cell or edge.", at=door_name(door))
        locked = tuple(sorted(names.union(board.locked) if self.locks else set(board.locked) - names))
        if locked == board.locked and self.locks:
            raise Refusal("The door at {at} is locked already. `unlock` frees it.", at=door_name(door))
        if locked == board.locked:
            raise Refusal("The door at {at} is not locked.", at=door_name(door))
        play.update(board=replace(board, locked=locked))
        play.confide("locked" if self.locks else "unlocked", at=door_name(door))


class Lock(LockCommand, frozen=True, tag="lock"):
    """Lock a closed door, so that it refuses `open` (V9)."""

    syntax = "lock door:CELL|EDGE"
    locks = True


class Unlock(LockCommand, frozen=True, tag="unlock"):
    """Unlock a door (V9)."""

    syntax = "unlock door:CELL|EDGE"
    locks = False


class SetLight(Correction, frozen=True, tag="light"):
    """Set the light of the whole map, wherever no lamp gives better (L1)."""

    syntax = "light level:bright|dim|dark"

    level: Light

    def run(self, play: Play) -> None:
        play.update(board=replace(play.fight.board, light=self.level))
        play.tell(f"light.{self.level}")


class SetLamp(Correction, frozen=True, tag="lamp"):
    """Put a lamp on a cell: bright within this radius, and dim within twice that. 0 takes it away (L1)."""

    syntax = "lamp at:CELL radius:N"

    at: Cell
    radius: int

    def run(self, play: Play) -> None:
        name = cell_name(self.at)
        if self.radius > limits.LAMP_RADIUS:
            raise Refusal("A lamp's radius is at most {most}.", most=limits.LAMP_RADIUS)
        if not self.radius and name not in play.fight.board.lamps:
            raise Refusal("There is no lamp at {at}. Give a radius of 1 or more to light one.", at=name)
        seen = self._in_view(play)
        put_lamp(play, self.at, self.radius)
        tell = play.tell if seen or self._in_view(play) else play.confide
        tell("lamp.lit" if self.radius else "lamp.out", at=name, count=self.radius)

    def _in_view(self, play: Play) -> bool:
        return not play.fight.memory or holds(fog.lit(play.fight), self.at)
