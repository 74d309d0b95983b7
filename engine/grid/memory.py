"""The map as it is remembered under fog. It holds nothing of ground that was never seen."""

from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_

from msgspec.structs import replace

from engine.grid.board import OPAQUE, Board
from engine.grid.cells import Cell, around, cell_name
from engine.grid.field import Field, holds
from engine.grid.screens import bits, screen_of
from engine.grid.sight import unwalled

_DIFFERENT = b"0" + b"1" * 255


def _differing(true: str, known: str) -> int:
    if true == known:
        return 0
    changes = int.from_bytes(true.encode(), "little") ^ int.from_bytes(known.encode(), "little")
    return int(changes.to_bytes(len(true), "big").translate(_DIFFERENT), 2)


def _faces(board: Board, shown: Field, cell: Cell) -> bool:
    return board.holds(cell) and holds(shown, cell) and board.terrain(cell) not in OPAQUE


def _news(memory: Board, board: Board, shown: Field) -> Iterator[Cell]:
    """The cells that are not as remembered, of those shown and the walls that face them."""
    flat, walls = ("0" * board.width,) * board.height, screen_of(board).walls
    for y, (true, known) in enumerate(zip(board.heights or flat, memory.heights or flat, strict=True)):
        if near := reduce(or_, shown[max(0, y - 1) : y + 2]):
            stale = _differing(board.rows[y], memory.rows[y]) | _differing(true, known)
            yield from ((x, y) for x in bits(stale & shown[y]))
            for x in bits(stale & walls[y] & ~shown[y] & (near | near << 1 | near >> 1)):
                if any(_faces(board, shown, each) and unwalled(board, each, (x, y)) for each in around((x, y))):
                    yield x, y


def _stairs(memory: Board, board: Board, shown: Field, found: Collection[Cell]) -> tuple[tuple[Cell, Cell], ...]:
    """V8. Stairs of which only one end is known lead from that cell to itself."""
    known = {end for end in board.flights if end in found or end in memory.flights or holds(shown, end)}
    flights = ([end for end in ends if end in known] for ends in board.stairs)
    return tuple(dict.fromkeys((ends[0], ends[-1]) for ends in flights if ends))


def learned(memory: Board, board: Board, shown: Field, trodden: Collection[Cell] = ()) -> Board:
    """With these cells as they are now, the walls and edges that face them, and the far end of any stairs trodden."""
    landings = [end for cell in trodden for end in board.flights.get(cell, ())]
    news = [*_news(memory, board, shown), *landings]
    stale = {pair for pair, _ in board.between.items() ^ memory.between.items()}
    edges = {pair: board.between.get(pair) for pair in sorted(stale) if _faces(board, shown, pair[0])}

    def remembered(true: tuple[Cell, ...], known: tuple[Cell, ...]) -> set[Cell]:
        return {cell for cell in true if holds(shown, cell)} | set(known).intersection(true)

    lamps = {cell_name(at): far for at, far in board.lanterns.items() if holds(shown, at)}
    lamps = {cell_name(at): far for at, far in memory.lanterns.items() if not holds(shown, at)} | lamps
    stairs = _stairs(memory, board, shown, landings)
    if (board.light, lamps, stairs) != (memory.light, memory.lamps, memory.stairs):
        memory = replace(memory, light=board.light, lamps=lamps, stairs=stairs)
    memory = memory.overlaid(remembered(board.rough, memory.rough), remembered(board.smoke, memory.smoke))
    memory = memory.painted({cell: board.terrain(cell) for cell in news})
    if news and (board.heights or memory.heights):
        memory = memory.raised({cell: board.ground(cell) for cell in news})
    return memory.edged(edges) if edges else memory
