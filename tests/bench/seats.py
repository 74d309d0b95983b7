"""Six seats over real SSH, against one screen shared by tmux; and what a seat costs in memory."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tests.bench.measure import OPENING, SIZE, Row, drain, encounter, resident, response, write
from tests.bench.screens import type_lines
from tests.support.terminal import PROGRAM, Terminal

ATTACKS, FURTHER = 25, 10
SSH = [
    "ssh",
    "-F",
    "/dev/null",
    *(f"-o{each}" for each in ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR")),
]
STILL = {"TEXTUAL_ANIMATIONS": "none"}
"""What is timed ends with the last byte, so motion is off on both sides."""


def _attack(player: Terminal, gm: Terminal, everyone: list[Terminal]) -> float:
    player.send("a")
    drain(everyone, 0.2)
    taken = response("enter", player, everyone)[0]
    gm.send("u")
    drain(everyone, 0.3)
    return taken


def _serve(stack: ExitStack, file: Path) -> tuple[Terminal, dict[str, list[str]]]:
    argv = [PROGRAM, "serve", file, "--port", "0", "--seed", "1", "--new"]
    server = stack.enter_context(Terminal(argv, SIZE, **STILL))
    server.wait_for("Ctrl+C")
    return server, {seat: line.split() for seat, line in re.findall(r"(\w+) +ssh (-p \d+ \S+)", server.text)}


def rows(folder: Path) -> Iterator[Row]:
    usual = write(folder, "usual.toml", encounter())
    tmux = ["tmux", "-S", str(folder / "tmux"), "-f", "/dev/null"]
    with ExitStack() as stack:

        def screen(argv: list) -> Terminal:
            terminal = stack.enter_context(Terminal(argv, SIZE, TMUX="", **STILL))
            terminal.wait_for("quit")
            return terminal

        server, lines = _serve(stack, usual)
        seats = [screen([*SSH, *line]) for line in lines.values()]
        stack.callback(subprocess.run, [*tmux, "kill-server"], check=False)
        shared = [screen([*tmux, "new", str(PROGRAM), "play", str(usual), "--seed", "1"])]
        shared += [screen([*tmux, "attach"]) for _ in range(5)]
        for gm in (seats[0], shared[0]):
            type_lines(gm, *OPENING)
        times = [(_attack(seats[1], seats[0], seats), _attack(shared[0], shared[0], shared)) for _ in range(ATTACKS)]
        yield Row("An attack, until the last of 6 seats shows it", "ms", *zip(*times, strict=True), 2)

        server, lines = _serve(stack, usual)  # a fresh one, with no freed memory to reuse
        screen([*SSH, *lines["GM"]])
        before = resident(server.process.pid)
        drain([screen([*SSH, *lines["watch"]]) for _ in range(FURTHER)], 0.5)
        each = (resident(server.process.pid) - before) / FURTHER
        alone = screen([PROGRAM, "play", usual])
        yield Row("Memory for each further seat", "MiB", [each], [resident(alone.process.pid)], 1 / 6)
