"""What the orders share in which one figure, or one squad, acts at a time (T1, T5, P8, Q1)."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.kernel.systems import Order
from engine.model.display import Count, Stop
from engine.model.figure import DEFENDING, SURPRISED
from engine.model.records import Record
from engine.model.squads import mates, together
from engine.model.state import Part
from engine.rules import turns

HALVES = "turn:halves"
"""P5: how many halves of the turn's action are spent."""
STANCES = (DEFENDING, SURPRISED)
"""P8, T5: the marks that last until the figure's next turn."""


class TurnQueue(Record, Part, frozen=True, tag="rota"):
    current: str = ""
    waiting: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()
    """Q1: the others of the current figure's squad who have yet to finish this turn."""

    @classmethod
    def of(cls, acting: Sequence[str], waiting: Iterable[str]) -> "TurnQueue":
        return cls(acting[0] if acting else "", tuple(waiting), tuple(acting[1:]))

    @property
    def acting(self) -> tuple[str, ...]:
        return (self.current, *self.beside) if self.current else ()


def spend_halves(play: Play, who: str, halves: int) -> bool:
    spent = play.figure(who).marks.get(HALVES, 0) + halves
    if spent <= 2:
        play.mark(who, HALVES, spent)
    return spent <= 2


class OneAtATime(Order):
    def acting(self, play: Play) -> tuple[str, ...]:
        return play.part(TurnQueue).acting

    def claim(self, play: Play, who: str) -> None:
        acting = self.acting(play)
        if not acting and play.fight.phase == "pause":
            raise Refusal("The round is over. The GM starts the new one with `next`.")
        if not acting:
            raise Refusal("It is not {who}'s turn.", who=play.named(who))
        if who not in acting:
            raise Refusal(
                "It is not {who}'s turn. {acting:or} is to act.", who=play.named(who), acting=map(play.named, acting)
            )

    def advance(self, play: Play) -> None:
        queue = play.part(TurnQueue)
        for who in queue.acting:
            if not play.figure(who).present or self.spent(play, who):
                self.finish(play, who)
                return
        if queue.waiting and not queue.current:
            self.call(play, queue.waiting[0])

    def spent(self, play: Play, who: str) -> bool:
        """Whether the turn ends without a `pass`."""
        return False

    def call(self, play: Play, who: str) -> None:
        """Take a figure and its squad off the waiting list, and start the turn of those who can act."""
        figure, waiting = play.figure(who), play.part(TurnQueue).waiting
        called = [who]
        if figure.squad:
            called = [each for each in (*waiting, *[who] * (who not in waiting)) if together(figure, play.figure(each))]
        acting = [each for each in called if play.figure(each).present]
        play.put_part(TurnQueue.of(acting, [each for each in waiting if each not in called]))
        for each in acting:
            self.begin(play, each)

    def begin(self, play: Play, who: str) -> None:
        for stance in STANCES:
            play.mark(who, stance, 0)
        play.tell("turn", who)
        turns.begin_turn(play, who)

    def finish(self, play: Play, who: str) -> None:
        queue = play.part(TurnQueue)
        play.put_part(TurnQueue.of([each for each in queue.acting if each != who], queue.waiting))
        turns.end_turn(play, who)

    def pass_turn(self, play: Play, who: str) -> None:
        if who in play.part(TurnQueue).acting:
            turns.give_up_turn(play, who)
            self.finish(play, who)

    def join(self, play: Play, who: str) -> None:
        queue = play.part(TurnQueue)
        squad = {each.id for each in mates(play.fight, play.figure(who))} - {who}
        if not squad:
            self.cut_in(play, who)
        elif not squad.isdisjoint(queue.acting):
            play.put_part(replace(queue, beside=(*queue.beside, who)))
            self.begin(play, who)
        elif at := max((at for at, each in enumerate(queue.waiting, 1) if each in squad), default=0):
            play.put_part(replace(queue, waiting=(*queue.waiting[:at], who, *queue.waiting[at:])))

    def cut_in(self, play: Play, who: str) -> None:
        """M10: give the next turn to a figure that has no squad in the fight to wait for."""
        queue = play.part(TurnQueue)
        play.put_part(replace(queue, waiting=(who, *queue.waiting)))

    def leave(self, play: Play, who: str) -> None:
        play.put_part(_only(play.part(TurnQueue), play.fight.figures.keys() - {who}))

    def fight_ends(self, play: Play) -> None:
        play.put_part(TurnQueue())

    def defences(self, play: Play, who: str, offered: tuple[str, ...]) -> dict[str, Text]:
        return {} if SURPRISED in play.figure(who).marks else dict.fromkeys(offered, "")

    def count(self, play: Play) -> Count:
        return Count.of(places(play, self.acting(play)), places(play, play.part(TurnQueue).waiting))

    def public_parts(self, play: Play, seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        yield _only(play.part(TurnQueue), seen)


def places(play: Play, ids: Iterable[str]) -> list[Stop]:
    """A stop for each of these figures that is in the fight. A squad shares one, under its own name."""
    groups: dict[tuple[str, str, str], list[str]] = {}
    for figure in map(play.figure, ids):
        if figure.present:
            groups.setdefault((figure.squad or "", figure.side, "" if figure.squad else figure.id), []).append(
                figure.id
            )
    return [(squad, tuple(who)) for (squad, _, _), who in groups.items()]


def _only(queue: TurnQueue, kept: Collection[str]) -> TurnQueue:
    return TurnQueue.of([who for who in queue.acting if who in kept], (who for who in queue.waiting if who in kept))
