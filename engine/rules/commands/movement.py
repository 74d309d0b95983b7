"""Commands that move a figure or a door."""

from typing import ClassVar

from engine.base.refusal import Discovery, Refusal
from engine.grid.board import DOOR, OPEN_DOOR, SECRET_DOOR
from engine.grid.cells import Cell, around, cell_name, touching
from engine.grid.doors import Door, locked
from engine.grid.sight import in_contact
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.model.actions import Effort
from engine.model.figure import PRONE, Condition, Figure
from engine.model.space import at_hand
from engine.rules import conditions, turns, walking


def _minor_action(play: Play, who: str, verb: str, haste: bool, /, **facts: str) -> None:
    turns.perform_any_time(play, who, Effort(verb, "minor", haste=haste), verb, **facts)


class Journey(FigureCommand, frozen=True):
    """A command that takes a figure to a cell."""

    to: Cell

    @classmethod
    def prepare(cls, play: Play, who: str) -> walking.Budget:
        """Pay for setting out, and say how far the figure may go."""
        raise NotImplementedError

    @classmethod
    def ends_well(cls, play: Play, who: str, to: Cell) -> bool:
        return True

    @classmethod
    def budget(cls, play: Play, who: str) -> walking.Budget | None:
        """As `prepare`, but None where the rules refuse."""
        try:
            return cls.prepare(play, who) if cls.offered(play) else None
        except Refusal:
            return None

    @classmethod
    def destinations(cls, play: Play, who: str) -> walking.Reach | bool:
        """The cells that it could end on. True where there is no limit, and False where it can't set out."""
        if (budget := cls.budget(play := play.fork(), who)) is None or budget.left is None:
            return budget is not None
        ends_well = None if cls is Move else lambda at: cls.ends_well(play, who, at)
        return walking.Reach(play.fight, play.figure(who), budget, ends_well)


class Move(Journey, frozen=True, tag="move"):
    """Walk to a cell by the cheapest path (M5)."""

    syntax = "move to:CELL"

    @classmethod
    def prepare(cls, play: Play, who: str) -> walking.Budget:
        if not turns.at_liberty(play, who):
            play.order.claim(play, who)
        return walking.budget(play, who)

    def run(self, play: Play) -> None:
        path = walking.plan(play, self.who, self.to, self.prepare(play, self.who))
        walking.set_out(play, walking.Walk(self.who, path))


class Prone(FigureCommand, frozen=True, tag="prone"):
    """Drop to the ground (G11)."""

    syntax = "prone [haste]"

    haste: bool = False

    def run(self, play: Play) -> None:
        if play.figure(self.who).has(PRONE):
            raise Refusal("{who} is prone already. `stand` gets up.", who=play.named(self.who))
        _minor_action(play, self.who, "prone", self.haste)
        play.put(conditions.bearing(play.figure(self.who), Condition(PRONE)))


class Stand(FigureCommand, frozen=True, tag="stand"):
    """Get up from prone."""

    syntax = "stand [haste]"

    haste: bool = False

    def run(self, play: Play) -> None:
        if not play.figure(self.who).has(PRONE):
            raise Refusal("{who} is standing already.", who=play.named(self.who))
        _minor_action(play, self.who, "stand", self.haste)
        play.change(self.who, conditions=tuple(c for c in play.figure(self.who).conditions if c.label != PRONE))


class DoorCommand(FigureCommand, frozen=True):
    """M3. A door in a cell is named by that cell; one on an edge, by the cell on either side."""

    works_on: ClassVar[tuple[str, ...]]
    leaves: ClassVar[str]

    cell: Cell
    haste: bool = False

    def run(self, play: Play) -> None:
        figure, board, name = play.figure(self.who), play.fight.board, cell_name(self.cell)
        if not (door := self.door(play, figure)):
            if self.leaves == DOOR:
                raise Refusal("{who} is next to no open door at {at}. Step up to the door first.", who=figure, at=name)
            raise Refusal("{who} is next to no closed door at {at}. Step up to the door first.", who=figure, at=name)
        if self.leaves == DOOR and not self._doorway_clear(play, door):
            return
        _minor_action(play, self.who, self.syntax.split()[0], self.haste, at=name)
        if locked(board, door):
            raise Discovery("The door at {at} is locked. Find another way, or ask the GM.", at=name)
        if len(door) == 1:
            play.update(board=board.painted({door[0]: self.leaves}))
        else:
            play.update(board=board.edged({(door[0], door[1]): self.leaves}))

    @classmethod
    def beside(cls, play: Play, who: str) -> Cell | None:
        """Where the figure has a door that this command works on."""
        me = play.figure(who)
        cells = (near for cell in me.cells for near in (cell, *around(cell)))
        return next((cell for cell in cells if cls(who, cell).door(play, me)), None)

    def door(self, play: Play, figure: Figure) -> Door:
        """The cell that holds the door, or the two cells that it parts. Empty if there is none in reach."""
        board, cell = (play.known or play.fight).board, self.cell
        if board.terrain(cell) in self.works_on and any(in_contact(board, own, cell) for own in figure.cells):
            return (cell,) if at_hand(board, figure, cell) else ()
        edges = [(cell, other) for other in around(cell) if board.between.get((cell, other)) in self.works_on]
        edges = [edge for edge in edges if any(at_hand(board, figure, side) for side in edge)]
        for edge in sorted(edges, key=lambda edge: edge[1] not in figure.cells):
            for own in figure.cells:
                if all(touching(own, side) for side in edge) and any(in_contact(board, own, side) for side in edge):
                    return edge
        return ()

    def _doorway_clear(self, play: Play, door: Door) -> bool:
        inside = [other for other in play.fight.figures.values() if set(door) <= set(other.cells)]
        if seen := [other for other in inside if not other.hidden or other.id == self.who]:
            raise Refusal("{who} is in the doorway. Clear it first.", who=seen[0])
        for other in inside:
            walking.reveal(play, other.id)
        return not inside


class Open(DoorCommand, frozen=True, tag="open"):
    """Open a door next to the figure (M3)."""

    syntax = "open cell:CELL [haste]"
    works_on = (DOOR, SECRET_DOOR)
    leaves = OPEN_DOOR


class Close(DoorCommand, frozen=True, tag="close"):
    """Close a door next to the figure (M3)."""

    syntax = "close cell:CELL [haste]"
    works_on = (OPEN_DOOR,)
    leaves = DOOR
