"""The Textual application: one seat's screen."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.binding import Binding
from textual.screen import Screen

from engine import Refusal
from engine.model.seats import GM_SEAT, Seat
from engine.table.table import Table
from tui.aids.pilot import Pacer
from tui.screens.board import BoardScreen
from tui.text import styles
from tui.widgets.shared_app import SharedApp

if TYPE_CHECKING:
    from tui.ssh.address import Address
    from tui.ssh.host import Host


class BattleboardApp(SharedApp, inherit_bindings=False):
    """Given a table it shows that one until told to quit; given none it begins at the start screen."""

    TITLE = "Battleboard"
    CSS_PATH = Path(__file__).with_name("battleboard.tcss")
    ENABLE_COMMAND_PALETTE = False  # the board has its own, made from the same actions as its footer
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", priority=True), Binding("ctrl+z", "suspend_process", priority=True)]

    def __init__(
        self,
        table: Table | None = None,
        seat: Seat = GM_SEAT,
        plain: bool = False,
        light: bool = False,
        host: "Host | None" = None,
        **textual: Any,
    ) -> None:
        super().__init__(plain, **textual)
        self.table, self.seat, self.host = table, seat, host
        self._from_start = table is None
        self._pacer: Pacer | None = None
        for theme in (styles.theme(light=False), styles.theme(light=True)):
            self.register_theme(theme)
        self.theme = styles.theme(light).name

    def get_default_screen(self) -> Screen[Any]:
        return BoardScreen(self.table, self.seat) if self.table else super().get_default_screen()

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.repaint_all())
        if not self.table:
            self.push_screen(self._start_screen())
        elif not self.seat.remote:
            self._pacer = Pacer(self.table)

    async def on_unmount(self) -> None:
        await self._close_table()

    def action_suspend_process(self) -> None:
        """Only a local board, and only if nobody else would be frozen with it."""
        if self.seat.remote:
            return
        if self.host and any(door.place for door in self.host.doors):
            self._tell("Others are connected, and suspending would freeze their screens. Use another terminal.")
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
        if self.host and not self.seat.remote:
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

    async def start_sharing(self, address: "Address", public: "Address | None") -> None:
        from tui.ssh.host import Host, settle_heap

        assert self.table
        host = self.host or Host([self.table], self._tell)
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
                self._tell(str(refusal))

        self.call_next(attempt)

    def _tell(self, text: str) -> None:
        if self.screen_stack and isinstance(self.screen, BoardScreen):
            self.screen.tell(text)

    def toggle_theme(self) -> None:
        self.theme = styles.theme(light=self.current_theme.dark).name
        self.repaint_all()

    def toggle_ascii(self) -> None:
        self.glyphs.enabled = not self.glyphs.enabled
        self.repaint_all()

    def cycle_colours(self) -> str:
        depths = list(styles.DEPTHS)
        self.palette = styles.Palette(depths[(depths.index(self.palette.depth) + 1) % len(depths)])
        self.repaint_all()
        return styles.DEPTHS[self.palette.depth]
