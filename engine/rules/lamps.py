"""Lighting a lamp on the map, or putting it out (L1)."""

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import msgs
from engine.base.refusal import Refusal
from engine.grid.cells import Cell, cell_name
from engine.kernel.play import Play


def put_lamp(play: Play, at: Cell, radius: int) -> None:
    """A radius of 0 takes it away."""
    board, name = play.fight.board, cell_name(at)
    lamps = {cell: far for cell, far in (board.lamps | {name: radius}).items() if far}
    if len(lamps) > limits.LAMPS:
        raise Refusal(
            msgs(
                "A map has at most {count} lamp. Put one out first, with `lamp CELL 0`.",
                "A map has at most {count} lamps. Put one out first, with `lamp CELL 0`.",
                limits.LAMPS,
            )
        )
    if lamps != board.lamps:
        play.update(board=replace(board, lamps=lamps))
