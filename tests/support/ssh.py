"""Servers on loopback, and clients for them: `hosted` works in this process, `Server` runs the real programs."""

import asyncio
import json
import re
import shutil
import subprocess
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import asyncssh
import pyte
import pytest

from engine.table.table import Table
from tests.support.terminal import KEYS, PATIENCE, PROGRAM, Terminal
from tui.ssh.address import LOOPBACK, Address
from tui.ssh.host import Host
from tui.ssh.keyring import Keyring
from tui.ssh.queues import Queue
from tui.ssh.screen import show_board
from tui.ssh.visit import Visit

needs_client = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is not installed")


async def until(holds: Callable[[], object], explain: Callable[[], str] = str) -> None:
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end, explain()
        await asyncio.sleep(0.005)


async def connect(port: int, name: str, **options: Any) -> asyncssh.SSHClientConnection:
    """It reads nothing of the user's: no configuration, keys, agent or known hosts."""
    bare = {"config": None, "known_hosts": None, "client_keys": None, "agent_path": None, "gss_host": None}
    return await asyncssh.connect(LOOPBACK, port, username=name, **bare | options)


def rang(raw: bytearray) -> bool:
    """Whether the bell was rung. The same byte also ends a command to the terminal."""
    return b"\a" in re.sub(rb"\x1b\][^\a]*\a", b"", raw)


class Guest(asyncssh.SSHClientSession[bytes]):
    """One session. `raw` holds every byte that it was sent."""

    connection: asyncssh.SSHClientConnection

    def __init__(self, size: tuple[int, int] | None) -> None:
        self.raw, self.closed, self._size, self._taken = bytearray(), False, size, 0
        self._screen = pyte.Screen(*map(min, size or (1, 1), (400, 120)))
        self._stream = pyte.ByteStream(self._screen)

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.channel = chan

    def data_received(self, data: bytes, datatype: object) -> None:
        self.raw += data

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True

    @property
    def text(self) -> str:
        """What the screen shows now, or without a terminal all that was printed."""
        if not self._size:
            return self.raw.decode(errors="replace")
        self._stream.feed(bytes(self.raw[self._taken :]))
        self._taken = len(self.raw)
        return "\n".join(self._screen.display)

    def send(self, *keys: str | bytes) -> None:
        """Press keys named in KEYS, and type anything else."""
        self.channel.write(b"".join(key if isinstance(key, bytes) else KEYS.get(key, key).encode() for key in keys))

    async def sees(self, text: str, shown: bool = True) -> None:
        seen, end = -1, time.monotonic() + PATIENCE
        while seen == len(self.raw) or (text in self.text) != shown:
            assert not self.closed and time.monotonic() < end, f"{self.text}\n{text!r} shown: {not shown}"
            seen = len(self.raw)
            await asyncio.sleep(0.005)

    async def ends(self) -> None:
        await until(lambda: self.closed, lambda: self.text)

    def replies(self, news: bool = False) -> list[dict[str, Any]]:
        """In JSON line mode: the answers to its own commands, or else what it was told of others'."""
        return [each for each in map(json.loads, self.raw.split(b"\n")[:-1]) if ("news" in each) == news]

    async def ask(self, line: str) -> dict[str, Any]:
        had = len(self.replies())
        self.send(f"{line}\n")
        await until(lambda: self.closed or len(self.replies()) > had, lambda: self.text)
        return self.replies()[had]


class Hosting:
    """`table` is the first of the host's. `faults` holds what the server would have printed."""

    def __init__(self, *tables: Table, queue: type[Queue] = Queue) -> None:
        self.table, self.faults = tables[0], list[str]()
        self.host = Host(list(tables), show_board, self.faults.append, queue)
        self.connections: list[asyncssh.SSHClientConnection] = []

    def invite(self, seat: str, table: Table | None = None) -> str:
        return Keyring((table or self.table).id).invites([seat])[seat].secret

    def visit(self, seat: str) -> Visit:
        """The server's side of the seat's newest session."""
        return self.host.at_seat(self.table, seat)[-1].visit

    async def knock(self, name: str, **options: Any) -> asyncssh.SSHClientConnection:
        self.connections.append(connection := await connect(self.host.listening.port, name, **options))
        return connection

    async def join(
        self, seat: str, size: tuple[int, int] | None = None, table: Table | None = None, **session: Any
    ) -> Guest:
        """With a `size` it has a terminal. It doesn't wait for any output."""
        connection, guest = await self.knock(self.invite(seat, table)), Guest(size)
        terminal = {"term_type": "xterm-256color", "term_size": size} if size else {}
        await connection.create_session(lambda: guest, encoding=None, **terminal | session)
        guest.connection = connection
        return guest

    async def screen(self, seat: str, size: tuple[int, int] = (80, 24), **session: Any) -> Guest:
        guest = await self.join(seat, size, **session)
        await guest.sees("quit")
        return guest

    async def bot(self, seat: str, table: Table | None = None) -> Guest:
        guest = await self.join(seat, table=table, command="json")
        await guest.ask("look")
        return guest


@asynccontextmanager
async def hosted(*tables: Table, faults: int = 0, queue: type[Queue] = Queue) -> AsyncIterator[Hosting]:
    """A server on a free port. So many of its seats, and no more, must have crashed by the end.

    A test may touch the tables as it likes, unless they are on another `queue`.
    """
    hosting = Hosting(*tables, queue=queue)
    await hosting.host.listen(Address(LOOPBACK, 0))
    try:
        yield hosting
    finally:
        for connection in hosting.connections:
            connection.abort()
        await hosting.host.close()
    assert len(hosting.faults) == faults, hosting.faults


def lines_in(text: str) -> list[tuple[str, str]]:
    """Each seat with its line, from what `serve` or `invites` printed."""
    return re.findall(r"^(\S.*?) +(ssh -p \d+ [a-z2-7]+@\S+)", text, re.MULTILINE)


def output(*argv: str | Path, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(argv, input=given, capture_output=True, text=True, timeout=PATIENCE)


def ssh_argv(line: str, folder: Path, *flags: str) -> list[str]:
    """A seat's line for an OpenSSH that uses nothing of the user's, and keeps its known hosts in the folder."""
    options = (
        f"UserKnownHostsFile={folder / 'known_hosts'}",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        "IdentityAgent=none",
        "IdentityFile=none",
        "BatchMode=yes",
        "LogLevel=ERROR",
    )
    return ["ssh", "-F", "/dev/null", *(f"-o{option}" for option in options), *flags, *line.split()[1:]]


class Neighbour(Terminal):
    """One of several terminals. Reading any reads them all, since a program whose output is unread stops."""

    def __init__(self, company: list[Terminal], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.company = company
        company.append(self)

    def __exit__(self, *_: object) -> None:
        self.company.remove(self)
        super().__exit__()

    def read(self, seconds: float) -> bool:
        others = [Terminal.read(other, 0) for other in self.company if other is not self]
        return super().read(0 if any(others) else seconds)


class Server(Neighbour):
    """`battleboard serve` on a pty, on a free port unless the arguments name one."""

    def __init__(self, folder: Path, *arguments: str | Path) -> None:
        super().__init__([], [PROGRAM, "serve", "--port", "0", *arguments], (200, 40), folder)
        self.folder = folder
        try:
            self.wait_for("Ctrl+C closes")
        except BaseException:
            self.__exit__()
            raise
        self.lines = dict(lines_in(self.text))
        self.port = int(self.lines["GM"].split()[2])

    def join(self, seat: str, size: tuple[int, int] = (80, 24), **env: str) -> Terminal:
        return Neighbour(self.company, ssh_argv(self.lines[seat], self.folder), size, **env)
