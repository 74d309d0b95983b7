"""What the autopilot would do with the turn of a figure that the GM plays. It reads only frozen state."""

from msgspec import Struct

from engine.autopilot.pilot import Proposal, propose
from engine.base.refusal import Refusal
from engine.model.seats import GM_SEAT
from engine.model.squads import mates
from engine.model.state import Fight
from engine.referee.odds import Odds
from engine.referee.outlook import chances_of
from engine.referee.resolving import Preview
from engine.referee.view import View
from engine.rules.commands.movement import DoorCommand

MOVES, MATES = 3, 7
"""How far a turn is looked into, and for how many more of a squad."""


class Foreseen(Struct, frozen=True):
    proposal: Proposal
    view: View
    """The fight before the move."""
    seen: Preview
    odds: Odds | None


def _turn(fight: Fight, who: str, with_odds: bool) -> list[Foreseen]:
    """Up to its first roll, as what follows depends on that."""
    moves: list[Foreseen] = []
    while len(moves) < MOVES and (proposal := propose(fight, (who,))) and proposal.who == who:
        view = View(GM_SEAT, fight, tuple(fight.figures))
        try:
            seen = view.preview(proposal.command)
        except Refusal:
            break
        moves.append(Foreseen(proposal, view, seen, chances_of(view, seen) if with_odds else None))
        if seen.roll or not (seen.path or isinstance(proposal.command, DoorCommand)) or fight.prompt:
            break
        fight = seen.after
    return moves


def suggest(fight: Fight, who: str) -> list[Foreseen]:
    """The figure's moves, and then those of its squad as things stand now."""
    others = [] if fight.prompt else [each.id for each in mates(fight, fight.figures[who]) if each.id != who]
    return [move for each in (who, *others[:MATES]) for move in _turn(fight, each, each == who)]
