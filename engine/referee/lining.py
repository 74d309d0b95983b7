"""Whether what was lined up ahead of a figure's turn still holds, by what its seat knows."""

from contextlib import suppress

from engine.base.messages import Text, msg
from engine.base.refusal import Refusal
from engine.grid.cells import cell_name
from engine.model.abilities import Ability
from engine.model.figure import Weapon
from engine.model.space import no_room
from engine.referee.approach import way_there
from engine.referee.view import View, staged
from engine.rules import turns
from engine.rules.commands.attack import Strike, obstacle
from engine.rules.commands.movement import Move
from engine.rules.commands.use import Use

Planned = Move | Strike | Use


def is_due(view: View, who: str) -> bool:
    return who in view.acting and not view.fight.prompt


def may_wait(view: View, who: str) -> bool:
    """Whether the figure's turn is yet to be picked, though it might be now."""
    return (play := staged(view)).order.may_go_later(play, who)


def _targets(command: Strike | Use) -> tuple[str, ...]:
    return (command.target,) if isinstance(command, Strike) else command.targets


def _means(view: View, command: Strike | Use) -> Weapon | Ability:
    return view.weapon_for(command) if isinstance(command, Strike) else command.means(staged(view))


def _check_aim(view: View, command: Strike | Use) -> None:
    """Range and sight count only when the turn comes, as the target may yet walk up. An ally may be helped up."""
    me = view.fight.figures[command.who]
    if isinstance(command, Use):
        command.means(staged(view))
    for who in _targets(command):
        if not (target := view.fight.figures.get(who)):
            raise Refusal("The target is no longer in sight.")
        if not target.active and (isinstance(command, Strike) or me.opposes(target)):
            raise Refusal("{who} is out of the fight.", who=target)


def first_step(view: View, command: Planned) -> Move | None:
    """The walk that brings its target into reach, if the turn can pay for both."""
    if isinstance(command, Move) or len(targets := _targets(command)) != 1 or not is_due(view, command.who):
        return None
    with suppress(Refusal):
        if (way := way_there(view, command.who, targets[0], _means(view, command))) and way.arrives:
            view.supposing(view.preview(walk := Move(command.who, way.to))).preview(command)
            return walk
    return None


def _check_move(view: View, move: Move) -> None:
    me = view.fight.figures[move.who]
    if problem := no_room(view.fight, me, move.to):
        raise Refusal("{problem}.", problem=problem)
    if not view.way(me.id, me.at, move.to):
        raise Refusal("No way leads to {cell}.", cell=cell_name(move.to))


def why_not(view: View, command: Planned) -> Text:
    """Empty while it holds. What it costs is known only when the turn comes, and the rules then decide."""
    try:
        if not view.fight.running or command.who not in view.mine:
            raise Refusal("There is no turn to wait for.")
        turns.able(staged(view), command.who)
        if isinstance(command, Move):
            _check_move(view, command)
        else:
            _check_aim(view, command)
        if is_due(view, command.who) and not may_wait(view, command.who) and not first_step(view, command):
            view.preview(command)
    except Refusal as refusal:
        return refusal.message
    return ""


def caution(view: View, command: Planned) -> Text:
    """What would stop it if the turn came now."""
    play, me = staged(view), view.fight.figures[command.who]
    if isinstance(command, Move):
        far = len(view.way(me.id, me.at, command.to)) > play.pace(me)
        return msg("That is further than {who} walks in a turn.", who=me) if far else ""
    try:
        if isinstance(command, Strike):
            problem = obstacle(play, me, view.fight.figures[command.target], view.weapon_for(command))
            return msg("{problem}.", problem=problem) if problem else ""
        if isinstance(means := command.means(play), Ability):
            command.sweep(play, means)
    except Refusal as refusal:
        return refusal.message
    return ""
