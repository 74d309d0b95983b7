"""A Textual app on an SSH session. It leans on private names of Textual."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from engine import Refusal
from engine.base.messages import msg
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.input.keyreader import KeyReader, lenient_decoder
from tui.screens.seat_app import SeatApp
from tui.ssh import limits
from tui.ssh.address import Address
from tui.ssh.host import Host
from tui.ssh.pace import Pace
from tui.ssh.sharing import Sharing
from tui.ssh.visit import Visit
from tui.text.terminals import Capabilities, capabilities

# The second screen, the mouse's buttons and moves, marked pastes; no cursor and no wrapping.
ENTER = "\x1b[?1049h\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1049l"
FRAME_SECONDS = 0.05
RESIZE_SECONDS = 0.1
HOVER_SECONDS = 0.15
"""Of the places that the mouse passes in this time, only the last is answered."""


class SshDriver(Driver):
    def __init__(self, app: "RemoteApp", **options: Any) -> None:
        super().__init__(app, **options)
        self._visit = app.visit
        self._reader: asyncio.Task[None] | None = None
        self._resizing: asyncio.TimerHandle | None = None
        self._hovering: asyncio.TimerHandle | None = None
        self._hover: events.MouseMove | None = None
        self._dropped = False
        self._unsent = ""
        self._sending: asyncio.TimerHandle | None = None

    def write(self, data: str) -> None:
        """A title or a bell waits for the frame that follows it, since each packet has its price."""
        self._unsent += data
        self._sending = self._sending or self._loop.call_later(FRAME_SECONDS, self.flush)

    def flush(self) -> None:
        """Frames are dropped while the client isn't reading, and the whole screen is sent once it is."""
        if self._sending:
            self._sending.cancel()
        data, self._unsent, self._sending = self._unsent, "", None
        if data and self._visit.stalled:
            self._dropped = True
        elif data:
            self._visit.write(data)

    def _drained(self) -> None:
        if self._dropped:
            self._dropped = False
            self._app.call_later(cast(RemoteApp, self._app).repaint_all)

    def _resized(self) -> None:
        self._resizing = self._resizing or self._loop.call_later(RESIZE_SECONDS, self._send_size)

    def _send_size(self) -> None:
        self._resizing, size = None, Size(*self._visit.size)
        self._app.post_message(events.Resize(size, size))

    def _hovered(self, event: events.MouseMove) -> None:
        self._hover = event
        self._hovering = self._hovering or self._loop.call_later(HOVER_SECONDS, self._send_hover)

    def _send_hover(self) -> None:
        event, self._hover, self._hovering = self._hover, None, None
        if event:
            self.process_message(event)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def start_application_mode(self) -> None:
        self._visit.write(ENTER)
        self._visit.on_resize, self._visit.on_drain = self._resized, self._drained
        self._send_size()
        self._reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        decode = lenient_decoder("utf-8")().decode
        reader, pace = KeyReader(), Pace(limits.KEYS_A_SECOND, limits.KEY_BURST)
        while not self._visit.over:
            try:
                # A lone Esc is known for one only when nothing has followed it.
                async with asyncio.timeout(reader.patience):
                    found = list(reader.feed(decode(await self._visit.read())))
            except TimeoutError:
                found = list(reader.tick())
            for event in found:
                if isinstance(event, events.MouseMove) and not event.button:
                    self._hovered(event)
                elif isinstance(event, events.Key | events.MouseEvent | events.Paste) and not self._visit.cut_off:
                    self._hover = None
                    await pace.take()
                    self.process_message(event)
        self._app.exit()

    def disable_input(self) -> None:
        for pending in (self._reader, self._resizing, self._hovering):
            if pending:
                pending.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        cast(RemoteApp, self._app).give_title_back()
        self.flush()
        self._visit.write(LEAVE)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open on the server."""


class RemoteApp(SeatApp):
    def __init__(self, visit: Visit, host: Host, complain: Callable[[BaseException], None]) -> None:
        self.visit, self._complain = visit, complain
        self.host: Host | None = host
        plain, light = "ascii" in visit.manners, "light" in visit.manners
        super().__init__(visit.table, visit.seat, plain, light, visit.language, driver_class=SshDriver)

    def sharing_mode(self, ui: Controller) -> Mode:
        return Sharing(ui, self)

    def share(self, address: Address, public: Address | None = None) -> None:
        raise Refusal("Only the GM can do that.")

    def terminal_abilities(self) -> Capabilities:
        found = capabilities(self.visit.terminal or "", self.visit.channel.get_environment())
        return found._replace(depth=0) if "mono" in self.visit.manners else found

    def fluent(self) -> bool:
        return super().fluent() and not self.visit.stalled

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print the local variables on the server."""
        self._complain(error)
        self.visit.farewell = msg("Your screen ran into a fault. The fight is safe: connect again.")
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None: ...


async def show_board(visit: Visit, host: Host) -> None:
    app = RemoteApp(visit, host, host.complain)
    try:
        await app.run_async(size=visit.size)
    finally:
        visit.language = app.language
        # Each of these caches would keep the app in memory.
        XTermParser._parse_extended_key.cache_clear()
        StylesCache.get_inner_outer.cache_clear()
