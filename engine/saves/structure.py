"""Whether a state from a save makes sense. Checksums catch accidents; this catches what another program wrote."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.base import limits
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.content.encounter import read_rules
from engine.dice.expression import parse_dice
from engine.grid.board import EDGES, TERRAIN, UNSEEN, Board
from engine.kernel.play import Play
from engine.model import fog, stats
from engine.model.figure import Figure
from engine.model.seats import GM_SEAT
from engine.model.state import GM, Fight
from engine.referee import report
from engine.referee.view import View
from engine.rules import harm


@contextmanager
def readable() -> Iterator[None]:
    """Whatever goes wrong while a saved state is built or tried is the fault of the file."""
    try:
        yield
    except Exception as error:
        cause = clean(str(error))[:200] or type(error).__name__
        raise Refusal(f"The save holds a state that can't be read ({cause}). Try a newer Battleboard.") from None


def _need(holds: object, what: str) -> None:
    if not holds:
        raise Refusal(f"{what} makes no sense")


def _check_board(board: Board, width: int, height: int, unseen: str = "") -> None:
    _need(0 < min(width, height) <= max(width, height) <= limits.MAP_SIDE, "the map's size")
    _need(len(board.rows) == height and set(map(len, board.rows)) == {width}, "the map's shape")
    _need(set("".join(board.rows)) <= {*TERRAIN, *unseen}, "the terrain")
    _need(set(board.edges.values()) <= set(EDGES) and all(board.holds(a) for a, _ in board.between), "a thin wall")


def _check_figure(play: Play, name: str, figure: Figure) -> None:
    board, (x, y), size = play.fight.board, figure.at, figure.size
    _need(name and figure.id == name, "a figure's name")
    _need(0 < size <= limits.FIGURE_SIZE and board.holds((x, y)) and board.holds((x + size - 1, y + size - 1)), name)
    _need(all(stats.lowest(key, -limits.NUMBER) <= n <= limits.NUMBER for key, n in figure.stats.items()), name)
    _need(figure.values.keys() >= harm.fresh_values(play, figure).keys(), name)
    for weapon in figure.weapons:
        for formula in (weapon.damage, weapon.roll):
            if isinstance(formula, str):
                parse_dice(formula)


def sound(fight: Fight) -> Fight:
    """The same fight. Each rule system's own part of it is tried by showing it."""
    read_rules(fight.rules.options)
    _check_board(fight.board, fight.board.width, fight.board.height)
    if fight.memory:
        _check_board(fight.memory, fight.board.width, fight.board.height, UNSEEN)
        fog.check_eyes(fight)
    _need(len(fight.figures) <= limits.FIGURES, "the number of figures")
    _need(all(key == part.tag() for key, part in fight.parts.items()), "a rule's own state")
    view = View(GM_SEAT, fight, tuple(fight.figures))
    _need({*view.awaited} <= {*fight.figures, GM}, "who is to act")
    for name, figure in fight.figures.items():
        _check_figure(view.play, name, figure)
        view.panels(name)
    report.state(view)
    return fight
