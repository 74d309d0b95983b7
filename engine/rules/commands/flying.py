"""Taking off, changing height and landing (V7)."""

from msgspec.structs import replace

from engine.base.messages import msgs
from engine.base.refusal import Refusal
from engine.grid.cells import UNIT
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.model.figure import PRONE, Figure
from engine.model.space import clearance
from engine.rules import falling, turns, walking
from engine.rules.commands.movement import Move


def _length(play: Play, figure: Figure, height: int) -> int:
    return abs(height - clearance(play.fight, figure)) * UNIT


class Fly(FigureCommand, frozen=True, tag="fly"):
    """Rise or sink to this height above the ground, at 1 a cell out of the walk. `fly 0` lands (V7)."""

    syntax = "fly height:N"

    height: int

    def run(self, play: Play) -> None:
        figure = play.figure(self.who)
        if not figure.flies:
            raise Refusal("{who} can't fly. Only a figure with `flies = true` can.", who=figure)
        allowed, length = Move.prepare(play, self.who), _length(play, figure, self.height)
        turns.permit(play, self.who, "move")
        if figure.has(PRONE):
            raise Refusal("{who} is prone and can't fly. `stand` first.", who=figure)
        if not length and (self.height or not figure.aloft):
            raise Refusal("{who} is at that height already. Choose another.", who=figure)
        if not allowed.allows(length):
            raise Refusal(
                msgs(
                    "That height is {count} cell of flying away, and {who} has {left} left.",
                    "That height is {count} cells of flying away, and {who} has {left} left.",
                    allowed.cost(length),
                    who=figure,
                    left=allowed.left or 0,
                )
            )
        walking.set_out(play, Soar(self.who, self.height))


class Soar(FigureStep, frozen=True, tag="soar"):
    height: int
    passed: bool = False
    """Whether others have had their chance to react."""

    def run(self, play: Play) -> None:
        fight, figure = play.fight, play.figure(self.who)
        allowed, length = walking.budget(play, self.who), _length(play, figure, self.height)
        if not (figure.can_fly and allowed.allows(length)):
            play.tell("lost", self.who)
            return
        level = fight.board.ground(figure.at, figure.size) + self.height
        watched = fight.running and not (self.passed or figure.hidden)
        if watched and (reactions := play.combat.provoked(play, figure, replace(figure, aloft=level))):
            play.then(*reactions, replace(self, passed=True))
            return
        spent = {"cells": walking.CELLS(count=allowed.cost(length))}
        play.tell("flew" if self.height else "alighted", self.who, spent, count=self.height)
        walking.spend(play, self.who, allowed, length)
        falling.take_level(play, self.who, level)
