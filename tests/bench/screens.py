"""One screen on a pty: starting, moving the cursor while aiming, and the bytes that it sends."""

import select
import sys
import time
from collections.abc import Iterator
from os import read
from pathlib import Path

from tests.bench.measure import OPENING, SIZE, Row, drain, encounter, response, write
from tests.support.terminal import PROGRAM, Terminal

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
STARTS, KEYS = 41, 40


def first_frame(argv: list[str | Path]) -> float:
    """Both programs show the word `quit`; the board has it on its last line."""
    begun, seen = time.perf_counter(), b""
    with Terminal(argv, SIZE) as terminal:
        while b"quit" not in seen:
            assert select.select([terminal.fileno()], [], [], 30)[0]
            seen += read(terminal.fileno(), 65536)
        return 1000 * (time.perf_counter() - begun)


def type_lines(terminal: Terminal, *lines: str) -> None:
    for line in lines:
        terminal.send(f":{line}\r")
        drain([terminal], 0.15, patience=30)


def aim_afresh(board: Terminal, number: int) -> None:
    """A changed stat makes a new state, so that no preview is remembered from before."""
    board.send(f":stat Hero1 agility {3 + number % 7}\r", "a")
    drain([board], 0.15, patience=30)


def rows(folder: Path) -> Iterator[Row]:
    usual, vast = write(folder, "usual.toml", encounter()), write(folder, "vast.toml", encounter(200, 200, 120))
    starts = [(first_frame([PROGRAM, "play", usual]), first_frame(BASELINE)) for _ in range(STARTS)]
    yield Row("Start to first frame", "ms", *zip(*starts, strict=True), 1.4)

    plain, small, large = list[float](), list[tuple[float, int]](), list[tuple[float, int]]()
    with (
        Terminal(BASELINE, SIZE) as baseline,
        Terminal([PROGRAM, "play", usual, "--seed", "1"], SIZE) as first,
        Terminal([PROGRAM, "play", vast, "--seed", "1"], SIZE) as second,
    ):
        for terminal in (baseline, first, second):
            terminal.wait_for("quit")
        for board in (first, second):
            type_lines(board, *OPENING)
        for number in range(KEYS):
            plain.append(response("right", baseline)[0])
            for board, samples in ((first, small), (second, large)):
                aim_afresh(board, number)
                samples.append(response("right", board))
                for _ in range(2):  # out of aiming, and the cursor back home
                    response("escape", board)
        walking = [
            response(key, first)[1] for key in ("right", "right", "right", "down", "left", "left", "left", "up") * 3
        ]
        idle = drain([first], 3)[1]
    times = [ms for ms, _ in small]
    yield Row("Cursor key to repaint, aiming at a new target", "ms", times, plain, 2)
    yield Row("The same, 200×200 with 120 figures", "ms", [ms for ms, _ in large], times, 1.5)
    yield Row("Bytes for a cursor move, aiming", "B", [count for _, count in small], (), 3072)
    yield Row("Bytes for a cursor move, choosing a path", "B", walking, (), 3072)
    yield Row("Bytes in 3 s idle", "B", [idle], (), 0)
