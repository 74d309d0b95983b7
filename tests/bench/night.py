"""The usual table with heights and ten lamps in the dark, against the flat and bright one."""

from collections.abc import Iterator
from pathlib import Path

from engine.content import encounter as encounters
from engine.grid.cells import cell_name
from engine.model.seats import Seat
from engine.table.table import Table
from tests.bench.measure import OPENING, SIZE, Row, drain, encounter, response, timed, write
from tests.bench.screens import KEYS, aim_afresh, type_lines
from tests.support.terminal import PROGRAM, Terminal

LAMPS = ((6, 4), (15, 3), (14, 9), (4, 10), (26, 4), (34, 8), (6, 16), (15, 20), (26, 17), (34, 21))
WALK = [cell_name((x if n % 2 else 15 - x, y)) for n, y in enumerate((1, 2, 4, 5), 1) for x in range(4, 12)]
"""Onto a new cell each time, so that nothing seen from it is remembered."""
MOST = 1.3


def by_night() -> str:
    """Every room has a platform of height 3, with a step up to it."""

    def height(x: int, y: int) -> str:
        return "0" if not 3 <= y % 12 <= 7 else "3" if 14 <= x % 20 <= 17 else "1" if x % 20 == 13 else "0"

    heights = "".join("".join(height(x, y) for x in range(40)) + "\n" for y in range(25))
    lamps = ", ".join(f"{cell_name(at)} = 3" for at in LAMPS)
    return encounter().replace(
        "[map]\n", f'[map]\nlight = "dark"\nlamps = {{ {lamps} }}\nheights = """\n{heights}"""\n'
    )


def _move(table: Table, to: str) -> None:
    table.send(f"Hero1: move {to}")
    for seat in ("GM", "Hero1"):
        assert table.view(Seat(seat)).light or table.fight.board.light == "bright"


def in_the_engine(laps: int = 4) -> Row:
    times: tuple[list[float], list[float]] = [], []
    for _ in range(laps):
        tables = [Table(encounters.parse(text, "benchmark"), 1) for text in (by_night(), encounter())]
        for table in tables:
            for line in ("stat Hero1 walk 99", *OPENING):
                table.send(line)
        for to in WALK:
            for table, taken in zip(tables, times, strict=True):
                taken.append(timed(lambda: _move(table, to)))  # noqa: B023
    return Row("The same move in the engine alone, with two seats' views", "ms", *times, MOST)


def rows(folder: Path) -> Iterator[Row]:
    files = write(folder, "night.toml", by_night()), write(folder, "usual.toml", encounter())
    keys, moves = ([], []), ([], [])
    with (
        Terminal([PROGRAM, "play", files[0], "--seed", "1"], SIZE, TEXTUAL_ANIMATIONS="none") as night,
        Terminal([PROGRAM, "play", files[1], "--seed", "1"], SIZE, TEXTUAL_ANIMATIONS="none") as flat,
    ):
        for board in (night, flat):
            board.wait_for("quit")
            type_lines(board, *OPENING)
        for number in range(KEYS):
            for board, taken in zip((night, flat), keys, strict=True):
                aim_afresh(board, number)
                taken.append(response("right", board)[0])
                for _ in range(2):
                    response("escape", board)
        for board in (night, flat):
            type_lines(board, "end")  # outside a fight, a figure may walk for ever
        for to in WALK:
            for board, taken in zip((night, flat), moves, strict=True):
                board.send(f":Hero1: move {to}")
                drain([board], 0.15, patience=30)
                taken.append(response("enter", board)[0])
    yield Row("Cursor key, with heights and ten lamps against flat and bright", "ms", *keys, MOST)
    yield Row("A move to repaint, likewise", "ms", *moves, MOST)
    yield in_the_engine()
