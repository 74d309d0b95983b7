"""Alternating sides (T3 to T5)."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, msg
from engine.base.refusal import Refusal
from engine.kernel.moments import Moment, Outcome
from engine.kernel.play import Play
from engine.kernel.rolls import roll_total
from engine.kernel.steps import Step
from engine.model.actions import Effort, Payment
from engine.model.display import Count, Note, Panel
from engine.model.events import Roll
from engine.model.figure import SURPRISED, Figure, Side
from engine.model.records import Record
from engine.model.squads import in_squads, together
from engine.model.state import GM, Part
from engine.model.terms import SIDE
from engine.order.one_at_a_time import HALVES, OneAtATime, TurnQueue, places, spend_halves

MANOEUVRED = "turn:manoeuvre"
HEROES_OPEN_ON = 6
OTHER: dict[Side, Side] = {"heroes": "foes", "foes": "heroes"}

MANOEUVRE = Phrase("cost.manoeuvre", "the manoeuvre")
MAIN_ACTION = Phrase("cost.main_action", "the main action")
HALF_MAIN_ACTION = Phrase("cost.main_action.half", "half the main action")


class Alternation(Record, Part, frozen=True, tag="sides"):
    opener: Side | None = None
    picking: Side = "heroes"
    cutting_in: tuple[str, ...] = ()
    """M10: revealed figures, who take the next turns."""
    acted: tuple[str, ...] = ()
    ambushers: Side | None = None
    """T5: the side that picks next, whoever's pick it would have been."""


class OpenRound(Record, Step, frozen=True, tag="sides.open"):
    def run(self, play: Play) -> None:
        opener, ambushers = play.part(Alternation).opener, play.part(Alternation).ambushers
        if play.fight.round == 1:
            surprised = {figure.side for figure in play.fight.present if SURPRISED in figure.marks} & OTHER.keys()
            opener = OTHER[surprised.pop()] if len(surprised) == 1 else opener
        if opener is None:
            roll = play.show(roll_total(play, Roll(GM, "initiative", formula="1d10")))
            opener = "heroes" if (roll.total or 0) >= HEROES_OPEN_ON else "foes"
        play.put_part(Alternation(opener, ambushers or opener))
        play.put_part(TurnQueue("", in_squads(play.fight, [figure.id for figure in play.fight.present])))
        play.tell("sides.open", side=SIDE(ambushers or opener))


def _no_action_left(figure: Figure, manoeuvre: bool) -> Refusal:
    half = figure.marks.get(HALVES) == 1
    if half and manoeuvre:
        return Refusal(
            "{who} has only half of its manoeuvre and its main action left. Add `haste`, or `pass`.", who=figure
        )
    if half:
        return Refusal("{who} has only half of its main action left. Add `haste`, or `pass`.", who=figure)
    if manoeuvre:
        return Refusal("{who} has used its manoeuvre and its main action. `pass` ends the turn.", who=figure)
    return Refusal("{who} has used its main action. `pass` ends the turn.", who=figure)


class Sides(OneAtATime):
    name = "sides"
    summary = "Heroes and foes take turns about, each side picking who goes."
    lessons = (
        (
            "Sides",
            "Any figure marked ▶ may take its side's turn: select it and act. It has a main action, a manoeuvre "
            "and a walk, and p hands over to the other side.",
        ),
    )

    def opening_side(self, play: Play, side: Side) -> None:
        play.put_part(Alternation(side))

    def round_begins(self, play: Play) -> None:
        play.then(OpenRound())

    def _to_pick_from(self, play: Play, first: Side) -> tuple[str, ...]:
        waiting = [figure for figure in map(play.figure, play.part(TurnQueue).waiting) if figure.present]
        groups = (tuple(each.id for each in waiting if each.side == side) for side in (first, OTHER[first], "neutral"))
        return next(filter(None, groups), ())

    def acting(self, play: Play) -> tuple[str, ...]:
        if play.fight.veiled or play.part(TurnQueue).current:
            return super().acting(play) or play.part(Alternation).cutting_in
        sides = play.part(Alternation)
        return self._to_pick_from(play, sides.ambushers or sides.picking)

    def ambush(self, play: Play, names: Sequence[str]) -> None:
        surprised = {play.figure(name).side for name in names} & OTHER.keys()
        if len(surprised) == 1:
            play.put_part(replace(play.part(Alternation), ambushers=OTHER[surprised.pop()]))

    def begin(self, play: Play, who: str) -> None:
        if play.part(Alternation).ambushers:
            play.put_part(replace(play.part(Alternation), ambushers=None))
        super().begin(play, who)

    def advance(self, play: Play) -> None:
        sides = play.part(Alternation)
        if play.part(TurnQueue).current:
            super().advance(play)
        elif sides.cutting_in:
            play.put_part(replace(sides, cutting_in=sides.cutting_in[1:]))
            self.call(play, sides.cutting_in[0])

    def claim(self, play: Play, who: str) -> None:
        super().claim(play, who)
        if not play.part(TurnQueue).current:
            self.call(play, who)

    def pass_turn(self, play: Play, who: str) -> None:
        if not play.part(TurnQueue).current and who in play.part(TurnQueue).waiting:
            self.call(play, who)
        super().pass_turn(play, who)

    def finish(self, play: Play, who: str) -> None:
        sides = play.part(Alternation)
        play.put_part(
            replace(sides, picking=OTHER.get(play.figure(who).side, sides.picking), acted=(*sides.acted, who))
        )
        super().finish(play, who)

    def pay(self, play: Play, who: str, effort: Effort) -> Payment:
        """T4, P5."""
        self.claim(play, who)
        manoeuvre = effort.small
        if manoeuvre and MANOEUVRED not in play.figure(who).marks:
            play.mark(who, MANOEUVRED)
            return Payment(MANOEUVRE())
        if not spend_halves(play, who, 1 if effort.haste else 2):
            raise _no_action_left(play.figure(who), manoeuvre)
        return Payment(HALF_MAIN_ACTION(), share=0.5) if effort.haste else Payment(MAIN_ACTION())

    def has_manoeuvre(self, play: Play, who: str) -> bool:
        return who not in play.part(TurnQueue).acting or MANOEUVRED not in play.figure(who).marks

    def may_go_later(self, play: Play, who: str) -> bool:
        return who in play.part(TurnQueue).waiting

    def moment(self, play: Play, moment: Moment) -> None:
        """W1."""
        who = moment.who
        if isinstance(moment, Outcome) and moment.kind == "critical hit" and who in play.part(TurnQueue).acting:
            spend_halves(play, who, -2)
            play.tell("sides.again", who)

    def join(self, play: Play, who: str) -> None:
        figure, queue = play.figure(who), play.part(TurnQueue)
        if any(together(figure, play.figure(each)) for each in play.part(Alternation).cutting_in):
            play.put_part(replace(queue, waiting=(*queue.waiting, who)))
        else:
            super().join(play, who)

    def cut_in(self, play: Play, who: str) -> None:
        sides = play.part(Alternation)
        play.put_part(replace(sides, cutting_in=(*sides.cutting_in, who)))

    def leave(self, play: Play, who: str) -> None:
        if who in play.part(TurnQueue).acting:
            self.finish(play, who)
        super().leave(play, who)
        play.put_part(_only(play.part(Alternation), play.fight.figures.keys() - {who}))

    def fight_ends(self, play: Play) -> None:
        super().fight_ends(play)
        play.put_part(Alternation())

    def count(self, play: Play) -> Count:
        """After the revealed, the sides pick in turn: each has one stop, with all whom it could pick."""
        acting, queue, sides = self.acting(play), play.part(TurnQueue), play.part(Alternation)
        side = play.figure(acting[0]).side if acting else sides.picking
        label = SIDE(side) if queue.current else msg("{side} pick", side=SIDE(side))
        later = places(play, (who for who in sides.cutting_in if who not in acting))
        last = play.figure(later[-1][1][0]).side if later else side
        first = sides.ambushers if queue.current and sides.ambushers else OTHER.get(last, "heroes")
        waiting = [each for each in map(play.figure, queue.waiting) if each.present and each.id not in acting]
        for each in (first, OTHER[first], "neutral"):
            if who := tuple(figure.id for figure in waiting if figure.side == each):
                later.append((msg("{side} pick", side=SIDE(each)), who))
        return Count.of([(label, acting)] if acting else [], later)

    def brief(self, play: Play, who: str, known: bool) -> Text:
        return msg("acted") if who in play.part(Alternation).acted else ""

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        marks = play.figure(who).marks if who in play.part(TurnQueue).acting else {}
        if known and who in self.acting(play):
            main = {2: msg("used"), 1: msg("half left"), 0: msg("ready")}.get(
                marks.get(HALVES, 0), msg("more than one")
            )
            yield Note(msg("Main action"), main, 2 - marks.get(HALVES, 0))
            used = MANOEUVRED in marks
            yield Note(msg("Manoeuvre"), msg("used") if used else msg("ready"), 0 if used else 2)
        elif who in play.part(Alternation).acted:
            yield Note(msg("Turn"), msg("has acted this round"))

    def public_parts(self, play: Play, seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        """Who may go next can depend on figures out of sight, so players are told it outright."""
        yield from super().public_parts(play, seen, known)
        sides = play.part(Alternation)
        yield _only(Alternation(sides.opener, sides.picking, self.acting(play), sides.acted), seen)


def _only(sides: Alternation, names: Collection[str]) -> Alternation:
    cutting_in, acted = (tuple(who for who in group if who in names) for group in (sides.cutting_in, sides.acted))
    return replace(sides, cutting_in=cutting_in, acted=acted)
