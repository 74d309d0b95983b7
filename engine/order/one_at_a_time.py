"""What the orders share in which one figure acts at a time (T1, T5, P8)."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.kernel.systems import Order
from engine.model.display import Count
from engine.model.figure import DEFENDING, SURPRISED
from engine.model.records import Record
from engine.model.state import Part
from engine.rules import turns

HALVES = "turn:halves"
"""P5: how many halves of the turn's action are spent."""
STANCES = (DEFENDING, SURPRISED)
"""P8, T5: the marks that last until the figure's next turn."""


class TurnQueue(Record, Part, frozen=True, tag="rota"):
    current: str = ""
    waiting: tuple[str, ...] = ()


def spend_halves(play: Play, who: str, halves: int) -> bool:
    spent = play.figure(who).marks.get(HALVES, 0) + halves
    if spent <= 2:
        play.mark(who, HALVES, spent)
    return spent <= 2


class OneAtATime(Order):
    def acting(self, play: Play) -> tuple[str, ...]:
        current = play.part(TurnQueue).current
        return (current,) if current else ()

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
        if queue.current:
            if not play.figure(queue.current).present or self.spent(play, queue.current):
                self.finish(play, queue.current)
        elif queue.waiting:
            self.call(play, queue.waiting[0])

    def spent(self, play: Play, who: str) -> bool:
        """Whether the turn ends without a `pass`."""
        return False

    def call(self, play: Play, who: str) -> None:
        """Take a figure off the waiting list and, if it can act, start its turn."""
        present = play.figure(who).present
        play.put_part(
            TurnQueue(who if present else "", tuple(each for each in play.part(TurnQueue).waiting if each != who))
        )
        if present:
            self.begin(play, who)

    def begin(self, play: Play, who: str) -> None:
        for stance in STANCES:
            play.mark(who, stance, 0)
        play.tell("turn", who)
        turns.begin_turn(play, who)

    def finish(self, play: Play, who: str) -> None:
        play.put_part(replace(play.part(TurnQueue), current=""))
        turns.end_turn(play, who)

    def pass_turn(self, play: Play, who: str) -> None:
        if play.part(TurnQueue).current == who:
            turns.give_up_turn(play, who)
            self.finish(play, who)

    def join(self, play: Play, who: str) -> None:
        queue = play.part(TurnQueue)
        play.put_part(replace(queue, waiting=(who, *queue.waiting)))

    def leave(self, play: Play, who: str) -> None:
        play.put_part(_only(play.part(TurnQueue), play.fight.figures.keys() - {who}))

    def fight_ends(self, play: Play) -> None:
        play.put_part(TurnQueue())

    def defences(self, play: Play, who: str, offered: tuple[str, ...]) -> dict[str, Text]:
        return {} if SURPRISED in play.figure(who).marks else dict.fromkeys(offered, "")

    def count(self, play: Play) -> Count:
        waiting = [figure.name for figure in map(play.figure, play.part(TurnQueue).waiting) if figure.present]
        stops = (*map(play.fight.name_of, self.acting(play)), *waiting)
        current = 0 if len(stops) > len(waiting) else None
        return Count(stops, current, frozenset(range(len(stops))), waiting[0] if waiting else "")

    def public_parts(self, play: Play, seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        yield _only(play.part(TurnQueue), seen)


def _only(queue: TurnQueue, kept: Collection[str]) -> TurnQueue:
    return TurnQueue(
        queue.current if queue.current in kept else "", tuple(each for each in queue.waiting if each in kept)
    )
