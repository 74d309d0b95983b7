"""Whose move it is among the figures on autopilot, and what their side can see."""

from collections.abc import Collection
from functools import cache, partial
from typing import NamedTuple

from engine.autopilot import locks, reasons, tactics, thrift
from engine.base.messages import Text
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.model import fog
from engine.model.figure import Figure, Side
from engine.model.seats import Seat
from engine.model.space import in_sight
from engine.model.state import Fight
from engine.referee import secrecy
from engine.referee.resolving import stage
from engine.referee.view import View
from engine.rules.commands.deeds import Go, Pass
from engine.rules.commands.flow import Next

LAST_ROUND = 100
"""With nobody but the autopilot playing, it stops after this round."""


class Proposal(NamedTuple):
    command: Command
    who: str = ""
    reason: Text = ""
    known: Fight | None = None
    """What the side knew, for planning paths on."""
    tried: tuple[str, ...] = ()
    """The doors that the figure has just found locked."""

    def prepare(self, play: Play) -> None:
        play.known = self.known
        for name in self.tried:
            locks.remember(play, self.who, name)

    @property
    def instead(self) -> "Proposal":
        """What to do if what the side didn't know gets the command refused."""
        return Proposal(Pass(self.who), self.who, tried=self.tried)


def _spots(fight: Fight, me: Figure, other: Figure) -> bool:
    return in_sight(fight, me, other) and (fight.board.light != "dark" or fog.makes_out(fight, me, other))


def side_view(play: Play, side: Side) -> View:
    """The heroes know what a player does. Others know their own ground, and under fog only those in their sight."""
    fight = play.fight
    own = [figure for figure in fight.figures.values() if figure.side == side]
    known = {figure.id for figure in own}
    if side == "heroes":
        seen = secrecy.known_fight(play, known)
    else:
        others = [each for each in fight.figures.values() if not each.hidden and each.id not in known]
        sighted = [
            each.id for each in others if not fight.memory or any(me.active and _spots(fight, me, each) for me in own)
        ]
        seen = secrecy.known_fight(play, known, sighted, fog.public_board(fight.board))
    looks = {who: secrecy.appearance(play, fight.figures[who])[1] for who in seen.figures if who not in known}
    return locks.knowing(View(Seat(side), seen, tuple(known), looks), locks.known_to(fight, side))


def _turn(fight: Fight, view: View, who: str) -> Proposal:
    """Trying a locked door costs nothing, so the figure thinks again."""
    tried: tuple[str, ...] = ()
    while name := locks.met_by(fight, view, (advice := tactics.advise(view, who)).command):
        view, tried = locks.knowing(view, [name]), (*tried, name)
    return Proposal(advice.command, who, advice.reason, view.fight, tried)


def propose(
    fight: Fight, piloted: Collection[str], stalled: bool = False, borrowed: Collection[str] = ()
) -> Proposal | None:
    """The autopilot's next move, or None if the table waits for a person.

    `stalled`: its last came to nothing. It is thrifty with the heroes among the `borrowed`.
    """
    if not fight.running or not piloted:
        return None
    play, prompt = stage(fight), fight.prompt
    spared = [who for who in borrowed if who in fight.figures and fight.figures[who].hero]
    view_of = cache(partial(side_view, play))

    def view_for(who: str) -> View:
        view = view_of(fight.figures[who].side)
        return thrift.sparing(view, who) if who in spared and who in view.fight.figures else view

    if prompt:
        if prompt.who not in piloted or prompt.who not in fight.figures:
            return None
        view = view_for(prompt.who)
        shown = view.fight.prompt
        advice = thrift.on_tokens(play, prompt) if prompt.who in spared else None
        advice = advice or tactics.answer(view, shown if shown and shown.choices else prompt)
        return Proposal(advice.command, prompt.who, advice.reason, view.fight)
    if fight.decided:
        return None
    if late := next((who for who in play.order.stepping_in(play) if who in piloted), None):
        return Proposal(Go(late), late, reasons.WAITED())
    acting = play.order.acting(play)
    for figure in fight.present:
        if figure.id in piloted and figure.id not in acting and play.order.in_reserve(play, figure.id):
            view = view_for(figure.id)
            if seized := tactics.seize(view, figure.id):
                return Proposal(seized.command, figure.id, seized.reason, view.fight)
    if ours := [who for who in acting if who in piloted]:
        view = view_of(fight.figures[ours[0]].side)
        who = tactics.most_pressing(view, [who for who in ours if who in view.mine])
        return Proposal(Pass(who), who, "", view.fight) if stalled else _turn(fight, view_for(who), who)
    alone = all(figure.id in piloted or figure.side == "neutral" for figure in fight.present)
    return Proposal(Next()) if alone and fight.round < LAST_ROUND + bool(acting) else None
