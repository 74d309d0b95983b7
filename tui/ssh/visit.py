"""One SSH session: what it may ask for, and its bytes in and out."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from contextlib import suppress

import asyncssh

from engine.base import catalogues
from engine.base.language import Language, speaking
from engine.base.messages import Text
from engine.model import Seat
from engine.table import Table
from tui.control.preferences import Preferences
from tui.ssh import limits
from tui.ssh.pace import Pace

CHUNK = 256
BACKLOG = 8192
MANNERS = ("json", "text", "light", "ascii", "mono")
"""Only these and the languages' codes may follow the address. They choose a look; nothing is ever executed."""


class Visit(asyncssh.SSHServerSession[bytes]):
    """Refuses commands, subsystems and so file transfer. `serve` gives it a screen or line mode."""

    def __init__(self, table: Table, seat: Seat, serve: Callable[["Visit"], Awaitable[None]]) -> None:
        self.table, self.seat, self._serve = table, seat, serve
        self.terminal: str | None = None
        self.size = (80, 24)
        self.manners: list[str] = []
        self.stalled = False
        """Whether the client has stopped reading."""
        self.on_resize: Callable[[], None] | None = None
        self.on_drain: Callable[[], None] | None = None
        self.language: Language | None = None
        self.farewell: Text = ""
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
        if self.on_resize:
            self.on_resize()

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
            await self._serve(self)
        finally:
            self.on_resize = self.on_drain = None
            if self.farewell:
                piped = self.terminal is None
                with speaking(self.language):
                    self.write(str(self.farewell) + ("\n" if piped else "\r\n"), aside=piped)
            with suppress(OSError):
                self.channel.exit(0)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._ended:
            self._inbox += data
            self._arrived.set()
            if len(self._inbox) > BACKLOG:
                self.channel.pause_reading()

    def eof_received(self) -> bool:
        self._ended = True
        self._arrived.set()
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
        data, self._inbox[:CHUNK] = bytes(self._inbox[:CHUNK]), b""
        if len(self._inbox) < BACKLOG and not self._ended:
            self.channel.resume_reading()
        return data

    def write(self, text: str, aside: bool = False) -> None:
        with suppress(OSError):
            (self.channel.write_stderr if aside else self.channel.write)(text.encode(errors="replace"))

    def pause_writing(self) -> None:
        self.stalled = True

    def resume_writing(self) -> None:
        self.stalled = False
        if self.on_drain:
            self.on_drain()
