"""Whether a state from a save holds together: its sizes, names and references. No rule is asked.

Checksums catch accidents; this catches what another program wrote.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from string import digits

from msgspec import convert
from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.dice.expression import parse_dice
from engine.grid.board import EDGES, FLOOR, TERRAIN, UNSEEN, Board
from engine.grid.doors import parse_door
from engine.model import books, fog, resources, stats
from engine.model.abilities import Resource
from engine.model.figure import Figure
from engine.model.state import GM, Book, Fight, Rules
from engine.registry import COMBATS, ORDERS, SWITCHES, all_options

_ROOM = Board((FLOOR * limits.FIGURE_SIZE,) * limits.FIGURE_SIZE)
"""Where the reserve waits."""


@contextmanager
def readable() -> Iterator[None]:
    """Whatever goes wrong while a saved state is built or tried is the fault of the file."""
    try:
        yield
    except Exception as error:
        cause: Text = error.message if isinstance(error, Refusal) else clean(str(error))[:200] or type(error).__name__
        raise Refusal(
            "The save holds a state that can't be read ({cause}). Try a newer Battleboard.", cause=cause
        ) from None


def need(holds: object, key: str) -> None:
    """`key` is the place in the stored state."""
    if not holds:
        raise Refusal("`{key}` makes no sense", key=clean(key)[:200])


def _check_rules(rules: Rules) -> None:
    need(rules.order in ORDERS and rules.combat in COMBATS and {*rules.switches} <= SWITCHES.keys(), "rules")
    options = all_options()
    for name, value in rules.options.items():
        need(name in options, f"rules.options.{name}")
        convert(value, options[name].shape)


def _check_board(key: str, board: Board, width: int, height: int, unseen: str = "") -> None:
    need(0 < min(width, height) <= max(width, height) <= limits.MAP_SIDE, key)
    need(len(board.rows) == height and set(map(len, board.rows)) == {width}, f"{key}.rows")
    need(set("".join(board.rows)) <= {*TERRAIN, *unseen}, f"{key}.rows")
    need(set(board.edges.values()) <= set(EDGES) and all(board.holds(a) for a, _ in board.between), f"{key}.edges")
    sloping = len(board.heights) == height and set(map(len, board.heights)) == {width}
    need(not board.heights or (sloping and set("".join(board.heights)) <= set(digits)), f"{key}.heights")
    need(len(board.stairs) <= limits.STAIRS and all(map(board.holds, board.flights)), f"{key}.stairs")
    need(len(board.lamps) <= limits.LAMPS, f"{key}.lamps")
    need(all(board.holds(at) and 0 < far <= limits.LAMP_RADIUS for at, far in board.lanterns.items()), f"{key}.lamps")
    need(all(board.holds(cell) for name in board.locked for cell in parse_door(name)), f"{key}.locked")


def _check_figure(board: Board, who: str, figure: Figure) -> None:
    key = f"figures.{who}"
    need(who and figure.id == who, key)
    need(0 < figure.size <= limits.FIGURE_SIZE and all(map(board.holds, figure.cells)) and figure.aloft >= 0, key)
    need(all(stats.lowest(stat, -limits.NUMBER) <= n <= limits.NUMBER for stat, n in figure.stats.items()), key)
    for weapon in figure.weapons:
        for formula in weapon.formulas.values():
            parse_dice(formula)
    _check_supplies(key, figure)


def _check_sources(sources: Iterable[books.Source]) -> None:
    for passage in (passage for source in sources for passage in books.passages(source)):
        next(passage.nodes, None)


def _check_left(key: str, left: dict[str, int], pool: dict[str, Resource]) -> None:
    need(all(name in pool and 0 <= amount <= resources.most(pool[name]) for name, amount in left.items()), key)


def _check_supplies(key: str, figure: Figure) -> None:
    need(max(map(len, (figure.abilities, figure.traits))) <= limits.BOOK, key)
    need(all(abs(rating) <= limits.NUMBER for rating in figure.skills.values()), f"{key}.skills")
    need(min((figure.shield, *figure.fired.values(), *figure.used.values())) >= 0, key)
    _check_left(f"{key}.left", figure.left, figure.resources)
    _check_sources(books.sources(figure))


def _check_book(book: Book) -> None:
    for key in ("abilities", "traits", "weapons", "reserve"):
        named = getattr(book, key)
        need(len(named) <= limits.BOOK and all(name == entry.name for name, entry in named.items()), f"book.{key}")
    _check_sources((*book.abilities.values(), *book.traits.values(), *book.weapons.values()))
    for figure in book.reserve.values():
        _check_figure(_ROOM, figure.id, figure)


def sound(fight: Fight) -> Fight:
    """The same fight, unless it is refused."""
    board = fight.board
    _check_rules(fight.rules)
    _check_board("board", board, board.width, board.height)
    if fight.memory:
        _check_board("memory", fight.memory, board.width, board.height, UNSEEN)
        fog.check_eyes(fight)
    need(len(fight.figures) <= limits.FIGURES, "figures")
    need(all(key == part.tag() for key, part in fight.parts.items()), "parts")
    need(not fight.prompt or fight.prompt.who in {*fight.figures, GM}, "prompt.who")
    for who, figure in fight.figures.items():
        _check_figure(board, who, figure)
    need(max(len(fight.coming), len(fight.starts)) <= limits.FIGURES, "coming")
    for figure in (each.figure for each in fight.coming):
        _check_figure(_ROOM, figure.id, replace(figure, at=(0, 0)))
    _check_book(fight.book)
    for side, left in fight.shared_left.items():
        _check_left(f"shared_left.{side}", left, fight.shared.get(side, {}))
    need(
        all(zone.trait and zone.rounds >= 0 and len(zone.cells) <= limits.MAP_SIDE**2 for zone in fight.zones), "zones"
    )
    return fight
