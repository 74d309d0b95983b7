"""The Textual application on this machine's own terminal."""

from typing import TYPE_CHECKING, Any

from textual.binding import Binding
from textual.screen import Screen

from engine import Refusal
from engine.base.language import Language, voiced
from engine.base.messages import Text, msg, tr
from engine.model import GM_SEAT, Seat
from engine.table import Table
from tui.aids.pacer import Pacer
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.screens.board import BoardScreen
from tui.screens.seat_app import SeatApp

if TYPE_CHECKING:
    from tui.ssh.address import Address
    from tui.ssh.host import Host


class BattleboardApp(SeatApp, inherit_bindings=False):
    """Given a table it shows that one until told to quit; given none it begins at the start screen."""

    BINDINGS = [*SeatApp.BINDINGS, Binding("ctrl+z", "suspend_process", priority=True)]

    def __init__(
        self,
        table: Table | None = None,
        seat: Seat = GM_SEAT,
        plain: bool = False,
        light: bool = False,
        host: "Host | None" = None,
        language: Language | None = None,
        **textual: Any,
    ) -> None:
        super().__init__(table, seat, plain, light, language, **textual)
        self.host = host
        self._from_start = table is None
        self._pacer: Pacer | None = None

    def on_mount(self) -> None:
        self.app_suspend_signal.subscribe(self, lambda _: self.give_title_back(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self._resume())
        if not self.table:
            self.push_screen(self._start_screen())
        else:
            self._pacer = Pacer(self.table)

    def _resume(self) -> None:
        self.repaint_all()
        self._tell("")

    async def on_unmount(self) -> None:
        await self._close_table()

    def action_suspend_process(self) -> None:
        """Only if nobody else would be frozen with it."""
        if self.host and any(login.place for login in self.host.logins):
            self._tell(msg("Others are connected, and suspending would freeze their screens. Use another terminal."))
        else:
            super().action_suspend_process()

    def _start_screen(self) -> Screen[None]:
        from tui.screens.start import StartScreen

        return StartScreen(self._sit_down)

    def _sit_down(self, table: Table, guided: bool = False) -> None:
        self.table, self._pacer = table, Pacer(table)
        self.switch_screen(BoardScreen(table, self.seat, guided))

    async def _close_table(self) -> None:
        """Whatever this app opened itself."""
        if self._pacer:
            self._pacer.stop()
        if self.host:
            host, self.host = self.host, None
            await host.close()
        if self.table and self._from_start:
            self.table.close()

    async def _back_to_start(self) -> None:
        await self._close_table()
        self.switch_screen(self._start_screen())

    def leave_table(self) -> None:
        if self._from_start:
            self.call_next(self._back_to_start)
        else:
            self.exit()

    def welcome(self) -> str:
        if not self.host:
            return ""
        return tr(
            "The table is shared. S has the lines to send to your players. {warning}", warning=self.host.public.warning
        )

    def sharing_mode(self, ui: Controller) -> Mode:
        from tui.ssh.sharing import Sharing

        return Sharing(ui, self)

    async def start_sharing(self, address: "Address", public: "Address | None") -> None:
        from tui.ssh.host import Host
        from tui.ssh.queues import settle_heap
        from tui.ssh.screen import show_board

        assert self.table
        host = self.host or Host([self.table], show_board, self._tell)
        await host.listen(address, public)
        if not self.host:
            self.host = host
            self.table.sit(self.seat)
            settle_heap()

    def share(self, address: "Address", public: "Address | None" = None) -> None:
        async def attempt() -> None:
            try:
                await self.start_sharing(address, public)
                self._tell("")
            except Refusal as refusal:
                self._tell(refusal.message)

        self.call_next(attempt)

    def _tell(self, text: Text) -> None:
        """The host calls this from outside the seat's tasks."""
        if self.screen_stack and isinstance(self.screen, BoardScreen):
            with voiced(self.voice):
                self.screen.tell(str(text))

    async def run_shared(self, address: "Address", public: "Address | None") -> None:
        from tui.ssh.serving import on_signals

        await self.start_sharing(address, public)
        on_signals(self.exit)
        await self.run_async()
