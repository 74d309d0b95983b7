"""Whether a move or an attack that was lined up ahead of a figure's turn still holds, by what its seat knows."""

from engine.base.messages import Text, msg
from engine.base.refusal import Refusal
from engine.grid.cells import cell_name
from engine.model.space import no_room
from engine.referee.view import View, staged
from engine.rules import turns
from engine.rules.commands.attack import Strike, obstacle
from engine.rules.commands.movement import Move


def is_due(view: View, who: str) -> bool:
    return who in view.acting and not view.fight.prompt


def _check_attack(view: View, attack: Strike) -> None:
    """Range and sight count only when the turn comes, as the target may yet walk up."""
    if not (target := view.fight.figures.get(attack.target)):
        raise Refusal("The target is no longer in sight.")
    if not target.active:
        raise Refusal("{who} is out of the fight.", who=target)


def _check_move(view: View, move: Move) -> None:
    me = view.fight.figures[move.who]
    if problem := no_room(view.fight, me, move.to):
        raise Refusal("{problem}.", problem=problem)
    if not view.way(me.id, me.at, move.to):
        raise Refusal("No way leads to {cell}.", cell=cell_name(move.to))


def why_not(view: View, command: Move | Strike) -> Text:
    """Empty while it holds. What it costs is known only when the turn comes, and the rules then decide."""
    try:
        if not view.fight.running or command.who not in view.mine:
            raise Refusal("There is no turn to wait for.")
        turns.able(staged(view), command.who)
        if isinstance(command, Strike):
            _check_attack(view, command)
        else:
            _check_move(view, command)
        if is_due(view, command.who):
            view.preview(command)
    except Refusal as refusal:
        return refusal.message
    return ""


def caution(view: View, command: Move | Strike) -> Text:
    """What would stop it if the turn came now."""
    play, me = staged(view), view.fight.figures[command.who]
    if isinstance(command, Move):
        far = len(view.way(me.id, me.at, command.to)) > play.pace(me)
        return msg("That is further than {who} walks in a turn.", who=me) if far else ""
    try:
        problem = obstacle(play, me, view.fight.figures[command.target], view.weapon_for(command))
    except Refusal as refusal:
        return refusal.message
    return msg("{problem}.", problem=problem) if problem else ""
