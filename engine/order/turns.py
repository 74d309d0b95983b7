"""Plain turns by initiative (T1, T2, T6 to T8)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, msg
from engine.base.refusal import Refusal
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool, roll_total, stat_roll
from engine.kernel.steps import FigureStep, Step
from engine.kernel.systems import keys
from engine.model.actions import Effort, Payment
from engine.model.display import Note, Panel
from engine.model.figure import DELAYING, Figure
from engine.model.options import Option
from engine.model.records import Record
from engine.model.squads import mates
from engine.order.one_at_a_time import HALVES, STANCES, OneAtATime, TurnQueue, spend_halves
from engine.order.ties import D20_INITIATIVE, best_member, by_initiative, leaders, roller, tell_ties, with_squads
from engine.rules import turns

SIMPLE_ACTION = Option("simple_action", bool, False, "A turn has a simple action beside its action (T8).")

ROLLED = "fight:initiative"
"""A mark can't be 0, so a result of 0 or less is held as one lower."""
SIMPLE_USED = "turn:simple action"
WOUND_UP = "fight:wound up "
"""Followed by the weapon's name; holds the turns spent on it."""
CUT_IN_ON = "turn:cut in on"
"""T6: the figure's turn has started once, and waits behind a delayed one."""
DROPPED = "turn:dropped "
"""Followed by a stance that ended as this turn started, and comes back if someone cuts in."""

ACTION = Phrase("cost.action", "the action")
SIMPLE = Phrase("cost.action.simple", "the simple action")
HALF_ACTION = Phrase("cost.action.half", "half the action")
WINDING_UP = Phrase("cost.action.windup", "the action, {spent} of {needed}")


class RollInitiative(FigureStep, frozen=True, tag="turns.roll"):
    """T1, T7: once a fight."""

    def run(self, play: Play) -> None:
        d20, best = play.option(D20_INITIATIVE), best_member(play, play.figure(self.who))
        plan = stat_roll(play, best.id, "initiative", *(("dexterity",) if d20 else ("reaction", "intuition")))
        plan = replace(plan, who=self.who, modifiers=play.bonuses(best, "initiative"))
        if d20:
            total = play.show(roll_total(play, replace(plan, formula="1d20"))).total or 0
        else:
            roll = play.show(roll_pool(play, plan, glitches=False))
            total = max(1, roll.base + (roll.hits or 0))
        for each in mates(play.fight, play.figure(self.who)):
            play.mark(each.id, ROLLED, total if total > 0 else total - 1)


class LineUp(Record, Step, frozen=True, tag="turns.line_up"):
    def run(self, play: Play) -> None:
        initiative = {who: _initiative(play, who) for who in leaders(play)}
        if unrolled := [roller(play, play.figure(who)) for who, value in initiative.items() if value is None]:
            play.then(*map(RollInitiative, unrolled), self)
        else:
            settled = {who: value or 0 for who, value in initiative.items()}
            play.put_part(TurnQueue("", with_squads(play, by_initiative(play, settled))))
            tell_ties(play, settled)


def _initiative(play: Play, who: str) -> int | None:
    """Q1: a squad keeps its one roll, whoever joins or leaves it."""
    figure = best_member(play, play.figure(who))
    if "initiative" in figure.stats:
        return figure.stats["initiative"] + play.bonus(figure, "initiative")
    held = max((each.marks[ROLLED] for each in mates(play.fight, figure) if ROLLED in each.marks), default=None)
    return held + 1 if held and held < 0 else held


def _wound_up(play: Play, who: str) -> tuple[str, int]:
    marks = play.figure(who).marks.items()
    return next(((mark.removeprefix(WOUND_UP), spent) for mark, spent in marks if mark.startswith(WOUND_UP)), ("", 0))


def _under_way(play: Play, who: str) -> bool:
    """Whether the figure, or its squad, has used some of its turn."""
    squad = mates(play.fight, play.figure(who))
    return any(mark in each.marks for each in squad for mark in (HALVES, SIMPLE_USED, play.order.walk_mark))


def _delaying(play: Play) -> tuple[str, ...]:
    return tuple(figure.id for figure in play.fight.present if DELAYING in figure.marks)


def _forget_turn(play: Play, who: str) -> None:
    play.mark(who, DELAYING, 0)
    play.mark(who, CUT_IN_ON, 0)


def _no_action_left(figure: Figure) -> Refusal:
    if figure.marks.get(HALVES) == 1:
        return Refusal("{who} has only half of its action left. Add `haste`, or `pass`.", who=figure)
    return Refusal("{who} has used its action. `pass` ends the turn.", who=figure)


class Delay(FigureCommand, frozen=True, tag="delay"):
    """Put off the turn, to `go` between later turns of this round (T6)."""

    syntax = "delay"
    needs = "turns"

    def run(self, play: Play) -> None:
        turns.fighting(play, self.who)
        play.order.claim(play, self.who)
        if (squad := play.figure(self.who).squad) and _under_way(play, self.who):
            raise Refusal("A member of {squad} has walked or acted, so the squad can no longer delay.", squad=squad)
        if _under_way(play, self.who):
            raise Refusal(
                "{who} has walked or acted, and can no longer delay. `pass` ends the turn.", who=play.named(self.who)
            )
        queue = play.part(TurnQueue)
        play.put_part(TurnQueue("", queue.waiting))
        for who in queue.acting:
            for stance in STANCES:
                play.mark(who, DROPPED + stance, 0)
            play.mark(who, DELAYING)
            play.tell("delay", who)


class Turns(OneAtATime):
    name = "turns"
    summary = "Turns go by initiative, highest first, with one action each."
    reads = keys(stats="initiative reaction intuition")
    options = (D20_INITIATIVE, SIMPLE_ACTION)
    lessons = (("Delay", "D puts off a figure's turn. Between later turns, select the figure and press G to go."),)

    def round_begins(self, play: Play) -> None:
        for who in play.fight.figures:
            _forget_turn(play, who)
        play.then(LineUp())

    def begin(self, play: Play, who: str) -> None:
        marks = play.figure(who).marks
        if CUT_IN_ON in marks:
            for stance in (CUT_IN_ON, *STANCES):
                play.mark(who, stance, 0)
            play.tell("turn", who)
        else:
            super().begin(play, who)
        for stance in STANCES:
            play.mark(who, DROPPED + stance, marks.get(stance, 0))

    def claim(self, play: Play, who: str) -> None:
        if DELAYING in play.figure(who).marks:
            raise Refusal("{who} is delaying. `go` takes the turn, between those of others.", who=play.named(who))
        super().claim(play, who)

    def stepping_in(self, play: Play) -> tuple[str, ...]:
        current = play.part(TurnQueue).current
        return () if current and _under_way(play, current) else _delaying(play)

    def go(self, play: Play, who: str) -> None:
        """T6."""
        if DELAYING not in play.figure(who).marks:
            self.claim(play, who)
            return
        if who not in self.stepping_in(play):
            raise Refusal("Another turn is under way. {who} can `go` when it is over.", who=play.named(who))
        queue = play.part(TurnQueue)
        for each in queue.acting:
            marks = play.figure(each).marks
            play.mark(each, CUT_IN_ON)
            for stance in STANCES:
                play.mark(each, stance, marks.get(stance) or marks.get(DROPPED + stance, 0))
        going = [each.id for each in mates(play.fight, play.figure(who)) if DELAYING in each.marks]
        play.put_part(TurnQueue.of(going, (*queue.acting, *queue.waiting)))
        for each in going:
            play.mark(each, DELAYING, 0)
            play.tell("go", each)

    def join(self, play: Play, who: str) -> None:
        if any(DELAYING in each.marks for each in mates(play.fight, play.figure(who))):
            super().begin(play, who)
            play.mark(who, DELAYING)
        else:
            super().join(play, who)

    def pass_turn(self, play: Play, who: str) -> None:
        if DELAYING in play.figure(who).marks:
            _forget_turn(play, who)
            turns.give_up_turn(play, who)
            turns.end_turn(play, who)
        else:
            super().pass_turn(play, who)

    def leave(self, play: Play, who: str) -> None:
        _forget_turn(play, who)
        super().leave(play, who)

    def pay(self, play: Play, who: str, effort: Effort) -> Payment:
        """T2, T8, P5."""
        self.claim(play, who)
        if effort.size == "minor":
            return Payment()
        if effort.small and self.has_manoeuvre(play, who):
            play.mark(who, SIMPLE_USED)
            return Payment(SIMPLE())
        speed = effort.weapon.speed if effort.weapon else 1
        halved = effort.haste and speed == 1
        if not spend_halves(play, who, 1 if halved else 2):
            raise _no_action_left(play.figure(who))
        readied, spent = _wound_up(play, who)
        play.mark(who, WOUND_UP + readied, 0)
        if effort.weapon:
            spent = spent + 1 if readied == effort.weapon.name else 1
            if spent < (needed := (speed + 1) // 2 if effort.haste else speed):
                play.mark(who, WOUND_UP + effort.weapon.name, spent)
                return Payment(WINDING_UP(spent=spent, needed=needed), ready=False, share=needed - spent + 1)
        return Payment(HALF_ACTION(), share=0.5) if halved else Payment(ACTION())

    def has_manoeuvre(self, play: Play, who: str) -> bool:
        return play.option(SIMPLE_ACTION) and SIMPLE_USED not in play.figure(who).marks

    def brief(self, play: Play, who: str, known: bool) -> Text:
        initiative = _initiative(play, who)
        if DELAYING in play.figure(who).marks:
            return msg("delays")
        return msg("initiative {initiative}", initiative=initiative) if known and initiative is not None else ""

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        if known and who in self.acting(play):
            spent = play.figure(who).marks.get(HALVES, 0)
            yield Note(msg("Action"), (msg("ready"), msg("half left"), msg("used"))[spent], 2 - spent)
            if play.option(SIMPLE_ACTION):
                ready = self.has_manoeuvre(play, who)
                yield Note(msg("Simple action"), msg("ready") if ready else msg("used"), 2 * ready)
        if readied := _wound_up(play, who)[0]:
            yield Note(msg("Wound up"), readied)
