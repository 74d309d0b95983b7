"""Edge (D10): points of luck, under every rule set. Each combat system says what one does to a roll."""

from engine.base.messages import Phrase
from engine.base.refusal import Refusal
from engine.kernel.moments import Gaining, Moment, Restored, Spending, heeding
from engine.kernel.play import Play
from engine.kernel.systems import System, keys
from engine.model.actions import Attack, Response, Trial
from engine.model.extras import Extra, offer
from engine.model.figure import Figure
from engine.rules import gains

EDGE_SPENT = Phrase("combat.edge", "Edge")
WORD = offer(Extra("edge", ("attack", "area", "use", "test", "answer"), EDGE_SPENT, public=True, worth=0.1)).word
LENT = "round:lent edge"


def with_edge(on: Attack | Response | Trial) -> bool:
    return WORD in on.extras


def lend(play: Play, who: str, points: int) -> None:
    """C9: for this round only. A negative number takes a loan back."""
    play.add(who, WORD, points)
    play.mark(who, LENT, play.figure(who).marks.get(LENT, 0) + points)


def unspent_loan(figure: Figure) -> int:
    return min(figure.marks.get(LENT, 0), figure.values[WORD])


class Edge(System):
    name = "edge"
    summary = "A figure spends points of Edge on better rolls."
    reads = keys(stats="edge")
    lasting_values = (WORD,)

    def fresh_values(self, play: Play, figure: Figure) -> dict[str, int]:
        return {WORD: play.stat(figure, "edge")}

    @heeding(Spending, Gaining, Restored)
    def moment(self, play: Play, moment: Moment) -> None:
        """A point that is only lent goes first."""
        if isinstance(moment, Spending) and WORD in moment.extras:
            figure = play.figure(moment.who)
            if figure.values[WORD] < 1:
                raise Refusal("{who} has no Edge left. Leave out `edge`.", who=figure)
            play.add(figure.id, WORD, -1)
            play.mark(figure.id, LENT, max(0, figure.marks.get(LENT, 0) - 1))
            play.tell("edge", figure.id)
        elif isinstance(moment, Gaining) and moment.name == WORD:
            figure = play.figure(moment.who)
            gains.change(play, moment, play.stat(figure, "edge") + figure.marks.get(LENT, 0))
            play.mark(figure.id, LENT, unspent_loan(play.figure(figure.id)))
        elif isinstance(moment, Restored):
            play.add(moment.who, WORD, play.figure(moment.who).marks.get(LENT, 0))
