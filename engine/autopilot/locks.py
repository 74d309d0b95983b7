"""Which locks a side knows of (V9). Foes know their own doors; heroes learn by trying one, and remember."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.grid.board import Board
from engine.grid.doors import door_name
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.model.figure import Side
from engine.model.state import Fight
from engine.referee.view import View, staged
from engine.rules.commands.movement import Open

_TRIED = "fight:tried "
"""A mark, before the name of the door."""


def known_to(fight: Fight, side: Side) -> tuple[str, ...]:
    heroes = [figure for figure in fight.figures.values() if figure.hero] if fight.board.locked else []
    return tuple(
        name for name in fight.board.locked if side != "heroes" or any(_TRIED + name in each.marks for each in heroes)
    )


def _with_locks(board: Board, names: tuple[str, ...]) -> Board:
    variants = board.workings.variants
    if (key := f"locked {names}") not in variants:
        variants[key] = replace(board, locked=names)
    return variants[key]


def knowing(view: View, names: Collection[str]) -> View:
    if not names:
        return view
    board = _with_locks(view.fight.board, tuple(sorted({*view.fight.board.locked, *names})))
    return replace(view, fight=replace(view.fight, board=board))


def met_by(fight: Fight, view: View, command: Command) -> str:
    """The locked door that the command would be refused at, if any."""
    if not (fight.board.locked and isinstance(command, Open)):
        return ""
    name = door_name(command.door(staged(view), view.fight.figures[command.who]))
    return name if name in fight.board.locked else ""


def remember(play: Play, who: str, name: str) -> None:
    play.mark(who, _TRIED + name)
    play.tell("auto.locked", who, at=name)
