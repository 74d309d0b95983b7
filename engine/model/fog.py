"""Fog of war: what the heroes see now, and the map as they remember it."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import msgs
from engine.base.refusal import Refusal
from engine.grid.board import SECRET_DOOR, UNSEEN, WALL, Board
from engine.grid.cells import Cell, cell_name
from engine.grid.field import Field, field_of, field_of_view, holds, union
from engine.grid.light import seen_in_the_dark, side_by_side
from engine.grid.memory import learned
from engine.model import lighting, stats
from engine.model.figure import Figure
from engine.model.space import in_sight, stood_on
from engine.model.state import Fight


def public_board(board: Board) -> Board:
    """Secret doors are walls."""
    variants = board.workings.variants
    if "public" not in variants:
        rows = tuple(row.replace(SECRET_DOOR, WALL) for row in board.rows)
        edges = {name: WALL if kind == SECRET_DOOR else kind for name, kind in sorted(board.edges.items())}
        variants["public"] = replace(board, rows=rows, edges=edges, locked=())
    return variants["public"]


def blank_memory(board: Board) -> Board:
    return Board((UNSEEN * board.width,) * board.height)


def _eyes(fight: Fight) -> list[Figure]:
    return [figure for figure in fight.figures.values() if figure.side == "heroes" and figure.status != "dead"]


def _fields(fight: Fight, eyes: Iterable[Figure]) -> Iterator[Field]:
    for figure in eyes:
        for cell in figure.cells:
            yield field_of_view(fight.board, cell, figure.body(fight.board))


def seen_by(fight: Fight, eyes: Collection[Figure]) -> Field:
    """L4: the cells that these figures see."""
    board = fight.board
    if board.light != "dark" or not (glow := lighting.glow(fight)):
        return union(board, _fields(fight, eyes))
    return seen_in_the_dark(board, tuple([(each.body(board), each.vision == "dark") for each in eyes]), glow.lit)


def makes_out(fight: Fight, eye: Figure, figure: Figure) -> bool:
    """L4: whether darkness leaves the figure to be seen, if it is in this one's sight."""
    near = side_by_side(eye.body(fight.board), figure.body(fight.board))
    return near or lighting.light_on(fight, figure, eye.vision) != "dark"


def check_eyes(fight: Fight) -> None:
    """Each cell that a hero covers costs a sweep of the map."""
    eyes = sum(figure.size**2 for figure in fight.figures.values() if figure.side == "heroes")
    if eyes > limits.FOG_EYES:
        raise Refusal(
            msgs(
                "The heroes cover {count} cell, and under fog the limit is {most}. Have fewer or smaller heroes, or "
                "no fog.",
                "The heroes cover {count} cells, and under fog the limit is {most}. Have fewer or smaller heroes, or "
                "no fog.",
                eyes,
                most=limits.FOG_EYES,
            )
        )


def lit(fight: Fight) -> Field:
    check_eyes(fight)
    return seen_by(fight, _eyes(fight))


def visible(fight: Fight, figure: Figure) -> bool:
    """Whether the players can see a figure (M10)."""
    if figure.side == "heroes" or figure.hidden or fight.memory is None:
        return figure.side == "heroes" or not figure.hidden
    if fight.board.light == "dark":
        return any(makes_out(fight, hero, figure) and in_sight(fight, hero, figure) for hero in _eyes(fight))
    if fight.board.heights:
        return any(in_sight(fight, hero, figure) for hero in _eyes(fight))
    for hero in fight.figures.values():  # nearly always settled by the first cell of each
        if hero.side == "heroes" and hero.status != "dead" and holds(field_of_view(fight.board, hero.at), figure.at):
            return True
    cells = figure.cells
    return any(holds(field, cell) for field in _fields(fight, _eyes(fight)) for cell in cells)


class Lookout:
    """`visible`, with the last answer kept: one event after another is about the same figure in the same scene."""

    _last: tuple[Fight, Figure, bool] | None = None

    def sees(self, fight: Fight, figure: Figure) -> bool:
        if self._last:
            then, about, seen = self._last
            same_ground = then.board is fight.board and then.memory is fight.memory and then.rules is fight.rules
            if about is figure and then.figures is fight.figures and same_ground:
                return seen
        self._last = fight, figure, (seen := visible(fight, figure))
        return seen


def in_view(fight: Fight, figures: Iterable[Figure]) -> list[str]:
    field = fight.memory and lit(fight)

    def shows(figure: Figure) -> bool:
        """One of size 1 on the ground is seen exactly when its cell is."""
        if not field or figure.hero or figure.hidden or figure.size > 1 or figure.aloft:
            return visible(fight, figure)
        return holds(field, figure.at)

    return [each.id for each in figures if shows(each)]


def withheld(fight: Fight) -> bool:
    """Whether the open prompt is the GM's, as it would tell its figure's player of someone out of sight."""
    if not (fight.prompt and fight.steps and fight.steps[0].figures[:1] == (fight.prompt.who,)):
        return False
    return not all(visible(fight, fight.figures[name]) for name in fight.steps[0].aimed_at if name in fight.figures)


def learn(memory: Board, board: Board, shown: Field, trodden: Collection[Cell] = ()) -> Board:
    return learned(memory, public_board(board), shown, trodden)


def _under_giants(fight: Fight) -> list[Cell]:
    """V4: a large figure may show above ground that hides its cells, and then tells how high they are."""
    large = (each for each in fight.figures.values() if each.size > 1 and not each.aloft and fight.board.heights)
    return [cell for each in large if visible(fight, each) for cell in each.cells]


def looked_around(fight: Fight, memory: Board) -> Board:
    """The memory with all that the heroes see now. A lamp that has gone out is missed even in the dark."""
    board = fight.board
    trodden = [cell for hero in _eyes(fight) for cell in stood_on(board, hero, hero.at)] if board.stairs else ()
    memory = learn(memory, board, union(board, (lit(fight), field_of(board, _under_giants(fight)))), trodden)
    if gone := memory.lanterns.keys() - fight.board.lanterns.keys():
        field = union(memory, _fields(fight, _eyes(fight)))
        lamps = {cell_name(at): far for at, far in memory.lanterns.items() if not (at in gone and holds(field, at))}
        return memory if lamps == memory.lamps else replace(memory, lamps=lamps)
    return memory


def _stands_as(was: Figure, new: Figure) -> bool:
    return (
        was.at == new.at
        and was.aloft == new.aloft
        and was.size == new.size
        and was.hidden == new.hidden
        and was.side == new.side
        and (was.status == "dead") == (new.status == "dead")
        and was.vision == new.vision
        and was.stats.get(stats.LIGHT) == new.stats.get(stats.LIGHT)
    )


def shifted(before: Fight, after: Fight) -> list[Figure]:
    """The figures that have come, moved, grown or died, gone in or out of hiding, or changed their lamp or vision."""
    old = before.figures
    return [
        new
        for name, new in after.figures.items()
        if name not in old or not (old[name] is new or _stands_as(old[name], new))
    ]
