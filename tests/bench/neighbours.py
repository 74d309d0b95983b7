"""What one table's heavy work costs another on the same server."""

import asyncio
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import asyncssh

from tests.bench.measure import SIZE, Row, encounter, resident, write
from tests.support.heavy import Case, cases
from tests.support.ssh import Guest, connect, lines_in
from tests.support.terminal import PROGRAM

BETWEEN = 0.011
"""Five seats take turns to ask, so each stays within the server's rate."""


class Seats:
    def __init__(self, folder: Path) -> None:
        printed = subprocess.run([PROGRAM, "invites", folder], capture_output=True, text=True, check=True).stdout
        found = [(seat, *re.findall(r"-p (\d+) (\w+)@", line)[0]) for seat, line in lines_in(printed)]
        second = [seat for seat, *_ in found].index("GM", 1)
        self.busy, self.quiet = found[:second], found[second:]
        self.connections: list[asyncssh.SSHClientConnection] = []

    async def _connect(self, place: tuple[str, ...]) -> asyncssh.SSHClientConnection:
        self.connections.append(await connect(int(place[1]), place[2]))
        return self.connections[-1]

    async def bot(self, place: tuple[str, ...]) -> asyncssh.SSHClientProcess:
        await ask(bot := await (await self._connect(place)).create_process("json"), "look")
        return bot

    async def screen(self, place: tuple[str, ...]) -> Guest:
        terminal = {"term_type": "xterm-256color", "term_size": SIZE, "encoding": None}
        _, guest = await (await self._connect(place)).create_session(lambda: Guest(None), **terminal)
        await guest.sees("quit")
        return guest


async def ask(bot: asyncssh.SSHClientProcess, line: str) -> float:
    """Milliseconds until its reply. Reading that is left out."""
    begun = time.perf_counter()
    bot.stdin.write(f"{line}\n")
    while '"news": true' in (reply := await bot.stdout.readline()):
        pass
    assert reply.startswith('{"ok": true'), reply[:300]
    return 1000 * (time.perf_counter() - begun)


async def _work(case: Case, gm: asyncssh.SSHClientProcess, screens: list[Guest]) -> None:
    async def settled() -> None:
        shown = None
        while shown != (shown := sum(len(each.raw) for each in screens)):
            await asyncio.sleep(0.3)
            await ask(gm, "measure A1 B1")

    for line in case.lines:
        await ask(gm, line)
    await settled()
    screens[0].send(case.keys)
    await settled()


async def _waits(folder: Path, case: Case) -> tuple[list[float], list[float]]:
    """The quiet table's replies while the other works, and before that."""
    seats = Seats(folder)
    askers = cycle([await seats.bot(place) for place in seats.quiet[:5]])
    screens, gm = [await seats.screen(place) for place in seats.busy[:2]], await seats.bot(seats.busy[0])

    async def during(work: asyncio.Future[None]) -> list[float]:
        waits = []
        while not work.done():
            waits.append(await ask(next(askers), "look A1"))
            await asyncio.sleep(BETWEEN)
        await work
        return waits

    await asyncio.sleep(0.5)
    idle = await during(asyncio.ensure_future(asyncio.sleep(1)))
    busy = await during(asyncio.ensure_future(_work(case, gm, screens)))
    for connection in seats.connections:
        connection.abort()
    return busy, idle


def rows(folder: Path) -> Iterator[Row]:
    worst, idle = [], []
    for name, case in cases().items():
        (tables := folder / name).mkdir()
        write(tables, "busy.toml", case.encounter)
        write(tables, "quiet.toml", encounter())
        with subprocess.Popen([PROGRAM, "serve", tables, "--port", "0"], stdout=subprocess.PIPE) as server:
            try:
                server.stdout.readline()
                before = resident(server.pid)
                busy, calm = asyncio.run(_waits(tables, case))
                grown = resident(server.pid) - before
            finally:
                server.terminate()
        print(f"{name}: the worst of {len(busy)} waits was {max(busy):.1f} ms; {grown:+.0f} MiB", file=sys.stderr)
        worst.append(max(busy))
        idle += calm
    yield Row("Another table's worst wait, during heavy work at one", "ms", [max(worst)], idle, 25)
