"""What reaches a real terminal in small strokes is what a whole repaint would show."""

import random

import pytest

from tests.support.terminal import PROGRAM, Terminal

KEYS = ("a", "m", "tab", "enter", "enter", "right", "down", "space", "i", "L", "z", "p", "n", "u", "escape", "?")


def looks(terminal: Terminal) -> list[list[tuple[str, str, str]]]:
    """The ink of a blank doesn't show."""
    rows = (
        [terminal.screen.buffer[y][x] for x in range(terminal.screen.columns)] for y in range(terminal.screen.lines)
    )
    return [[(each.data, each.bg, each.fg * (each.data != " ")) for each in row] for row in rows]


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_strokes_leave_nothing_stale(size: tuple[int, int]) -> None:
    keys = random.Random(size[0]).choices(KEYS, k=60)
    with Terminal([PROGRAM, "play", "docks", "--seed", "1"], size, TEXTUAL_ANIMATIONS="none") as terminal:
        terminal.wait_for("quit")
        terminal.send(":edit Mira name 美拉\r:start\r")
        terminal.wait_for("美")
        for key in keys:
            terminal.send(key)
            terminal.settle(0.15 if key == "escape" else 0.02)
        for _ in range(4):
            terminal.send("escape")
            terminal.settle(0.15)
        terminal.send(":say over\r")
        terminal.wait_for("over")
        terminal.settle(1)
        stroked = looks(terminal)
        terminal.send("T")
        while looks(terminal)[0][0] == stroked[0][0]:
            assert terminal.read(60)
        terminal.send("T")
        while looks(terminal) != stroked:
            assert terminal.read(10), terminal.text
