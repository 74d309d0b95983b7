"""The GM's commands for what the players may see."""

from typing import Literal

from engine.base.refusal import Refusal
from engine.grid.board import DOOR, SECRET_DOOR
from engine.grid.brushes import rectangle, room
from engine.grid.cells import Cell, around, cell_name
from engine.grid.field import field_of
from engine.kernel.command import Correction
from engine.kernel.play import Play
from engine.model import fog
from engine.rules import harm, victory, walking


class Hide(Correction, frozen=True, tag="hide"):
    """Take a figure out of the players' sight and out of the order (M10)."""

    syntax = "hide target:NAME"

    target: str

    def run(self, play: Play) -> None:
        if play.figure(self.target).hidden:
            raise Refusal("{who} is hidden already.", who=play.named(self.target))
        play.order.leave(play, self.target)
        harm.take_hold(play, self.target)
        play.tell("hidden", self.target)
        play.mark(self.target, victory.WITHDRAWN, int(play.fight.running and not play.unseen(self.target)))
        play.change(self.target, hidden=True)


class Reveal(Correction, frozen=True, tag="reveal"):
    """Reveal a hidden figure (M10), the secret door at a cell, or under fog a room or a rectangle."""

    syntax = "reveal target:NAME|CELL [corner:CELL]"

    target: str | Cell
    corner: Cell | None = None

    def run(self, play: Play) -> None:
        if not isinstance(self.target, str):
            if self.corner or not self._secret_door(play, self.target):
                self._ground(play, self.target)
        elif play.figure(self.target).hidden:
            walking.reveal(play, self.target)
        else:
            raise Refusal("{who} is not hidden.", who=play.named(self.target))

    def _secret_door(self, play: Play, cell: Cell) -> bool:
        board = play.fight.board
        edges = [(cell, other) for other in around(cell) if board.between.get((cell, other)) == SECRET_DOOR]
        found = board.edged(dict.fromkeys(edges, DOOR))
        found = found.painted({cell: DOOR}) if board.terrain(cell) == SECRET_DOOR else found
        if found is not board:
            play.update(board=found)
            play.tell("secret_door", at=cell_name(cell))
        return found is not board

    def _ground(self, play: Play, cell: Cell) -> None:
        board, memory = play.fight.board, play.fight.memory
        if memory is None:
            raise Refusal("There is no secret door at {at}, and no fog to lift.", at=cell_name(cell))
        shown = field_of(board, rectangle(cell, self.corner) if self.corner else room(board, cell))
        play.update(memory=fog.learn(memory, board, shown))
        play.tell("unveiled", at=cell_name(cell))


class Fog(Correction, frozen=True, tag="fog"):
    """Turn fog of war on, so that the heroes forget all but what they see now, or off."""

    syntax = "fog setting:on|off"

    setting: Literal["on", "off"]

    def run(self, play: Play) -> None:
        play.update(memory=fog.blank_memory(play.fight.board) if self.setting == "on" else None)
        play.tell(f"fog.{self.setting}")
