"""One SSH session: what it may ask for, and its bytes in and out."""

import asyncio
import contextvars
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import asyncssh

from engine.base.language import Language, speaking
from engine.base.messages import Text
from engine.model import Seat
from engine.table import Table, catalogues
from tui.control.preferences import Preferences
from tui.ssh import limits
from tui.ssh.pace import Pace
from tui.ssh.queues import Queue

CHUNK = 256
BACKLOG = 8192
MANNERS = ("json", "text", "light", "ascii", "mono", "bring")
"""Only these and the languages' codes may follow the address. They choose a look, or send a character. None is run."""


class Visit(asyncssh.SSHServerSession[bytes]):
    """Refuses commands, subsystems and so file transfer. `serve` gives it a screen or line mode.

    The channel is on the server's loop, and `serve` on the table's `queue`. Only bytes and signals pass between them.
    """

    def __init__(
        self, table: Table, seat: Seat, queue: Queue, serve: Callable[["Visit"], Coroutine[Any, Any, None]]
    ) -> None:
        self.table, self.seat, self._serve = table, seat, serve
        self._queue, self._server, self._paused = queue, Queue(), False
        self.terminal: str | None = None
        self.size = (80, 24)
        self.manners: list[str] = []
        self.stalled = False
        """Whether the client has stopped reading."""
        self.on_resize: Callable[[], None] | None = None
        self.on_drain: Callable[[], None] | None = None
        self.language: Language | None = None
        self.farewell: Text = ""
        self.status = 0
        self.cut_off = False
        """Whether input that was already read is void: half a line from a dropped link is no command."""
        self.task: asyncio.Task[None] | None = None
        self._inbox, self._arrived, self._ended = bytearray(), asyncio.Event(), False
        self._pace = Pace(limits.BYTES_A_SECOND, limits.BYTES_A_SECOND)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan

    def pty_requested(self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object) -> bool:
        self.terminal = term_type
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = min(width or 80, limits.COLUMNS), min(height or 24, limits.ROWS)
        if on_resize := self.on_resize:
            self._queue.post(on_resize)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.manners = [word.lstrip("-") for word in command[:100].lower().split()]
        return len(command) <= 100 and set(self.manners) <= {*MANNERS, *catalogues.codes()}

    def choose_language(self, usual: Language | None) -> None:
        """Line mode is in English unless a word asks for another."""
        asked = next((word for word in reversed(self.manners) if word not in MANNERS), "")
        if self.terminal is None:
            self.language = catalogues.load(asked or catalogues.ENGLISH)
        else:
            liked = Preferences.of_seat(self.table.id, self.seat.name)
            self.language = liked.language(asked, self.channel.get_environment(), usual)

    def session_started(self) -> None:
        # A fresh context, or Textual would take the app of whichever seat ran last for this seat's own.
        self.task = self.task or asyncio.create_task(self._run(), context=contextvars.Context())

    async def _run(self) -> None:
        try:
            await self._queue.run(self._serve(self))
        finally:
            self.on_resize = self.on_drain = None
            if self.farewell:
                piped = self.terminal is None
                with speaking(self.language):
                    self.write(str(self.farewell) + ("\n" if piped else "\r\n"), aside=piped)
            with suppress(OSError):
                self.channel.exit(self.status)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._ended:
            self._inbox += data
            self._queue.post(self._arrived.set)
            if len(self._inbox) > BACKLOG:
                self._paused = True
                self.channel.pause_reading()
                self._read_on()  # the table may have taken it all meanwhile

    def _read_on(self) -> None:
        if self._paused and len(self._inbox) < BACKLOG and not self._ended:
            self._paused = False
            self.channel.resume_reading()

    def eof_received(self) -> bool:
        self._ended = True
        self._queue.post(self._arrived.set)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    def end(self, farewell: Text = "") -> None:
        """Drop any input that waits, so that the seat winds down at once."""
        self.farewell, self.cut_off = self.farewell or farewell, True
        self._inbox.clear()
        self.eof_received()

    @property
    def over(self) -> bool:
        return self._ended and not self._inbox

    async def read(self) -> bytes:
        """The next few bytes, at a limited rate. Empty at the end."""
        while not self._inbox and not self._ended:
            self._arrived.clear()
            await self._arrived.wait()
        await self._pace.take(min(CHUNK, len(self._inbox)))
        data = bytes(self._inbox[:CHUNK])
        del self._inbox[: len(data)]
        if self._paused:
            self._server.post(self._read_on)
        return data

    def write(self, text: str, aside: bool = False) -> None:
        self._server.post(self._send, text.encode(errors="replace"), aside)

    def _send(self, data: bytes, aside: bool) -> None:
        with suppress(OSError):
            (self.channel.write_stderr if aside else self.channel.write)(data)

    def pause_writing(self) -> None:
        self.stalled = True

    def resume_writing(self) -> None:
        self.stalled = False
        if on_drain := self.on_drain:
            self._queue.post(on_drain)
