"""Plain turns by initiative (T1, T2)."""

from collections.abc import Iterable

from engine.actions import Effort, Payment
from engine.dice.rolls import roll_pool, stat_roll
from engine.display import Note, Panel
from engine.figure import Record
from engine.order.rota import HALVES, OneAtATime, Rota, by_initiative, no_action_left, spend_halves
from engine.play import Play
from engine.state import FigureStep, Step
from engine.systems import keys

ROLLED = "fight:initiative"
WOUND_UP = "fight:wound up "
"""Followed by the weapon's name; holds the turns spent on it."""


class RollInitiative(FigureStep, frozen=True, tag="turns.roll"):
    """T1: once a fight."""

    def run(self, play: Play) -> None:
        roll = roll_pool(play, stat_roll(play, self.who, "initiative", "reaction", "intuition"), glitches=False)
        play.show(roll)
        play.mark(self.who, ROLLED, max(1, roll.base + (roll.hits or 0)))


class LineUp(Record, Step, frozen=True, tag="turns.line_up"):
    def run(self, play: Play) -> None:
        initiative = {figure.name: _initiative(play, figure.name) for figure in play.fight.present}
        if unrolled := [name for name, value in initiative.items() if value is None]:
            play.then(*map(RollInitiative, unrolled), self)
        else:
            play.put_part(Rota("", by_initiative(play, {name: value or 0 for name, value in initiative.items()})))


def _initiative(play: Play, who: str) -> int | None:
    figure = play.figure(who)
    return figure.stats.get("initiative", figure.marks.get(ROLLED))


def _wound_up(play: Play, who: str) -> tuple[str, int]:
    marks = play.figure(who).marks.items()
    return next(((mark.removeprefix(WOUND_UP), turns) for mark, turns in marks if mark.startswith(WOUND_UP)), ("", 0))


class Turns(OneAtATime):
    name = "turns"
    summary = "Turns go by initiative, highest first, with one action each."
    reads = keys(stats="initiative reaction intuition")

    def round_begins(self, play: Play) -> None:
        play.then(LineUp())

    def pay(self, play: Play, who: str, effort: Effort) -> Payment:
        """T2, P5."""
        self.claim(play, who)
        if effort.size == "minor":
            return Payment()
        speed = effort.weapon.speed if effort.weapon else 1
        halved = effort.haste and speed == 1
        if not spend_halves(play, who, 1 if halved else 2):
            raise no_action_left(play, who, "action")
        readied, spent = _wound_up(play, who)
        play.mark(who, WOUND_UP + readied, 0)
        if effort.weapon:
            spent = spent + 1 if readied == effort.weapon.name else 1
            if spent < (needed := (speed + 1) // 2 if effort.haste else speed):
                play.mark(who, WOUND_UP + effort.weapon.name, spent)
                return Payment(f"the action, {spent} of {needed}", ready=False, share=needed - spent + 1)
        return Payment("half the action", share=0.5) if halved else Payment("the action")

    def brief(self, play: Play, who: str, known: bool) -> str:
        initiative = _initiative(play, who)
        return f"init {initiative}" if known and initiative is not None else ""

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        if known and who in self.acting(play):
            yield Note("Action", ("ready", "half left", "used")[play.figure(who).marks.get(HALVES, 0)])
        if readied := _wound_up(play, who)[0]:
            yield Note("Wound up", readied)
