"""Line mode for a seat without a terminal: for screen readers and bots."""

from collections.abc import AsyncIterator

from engine.base.messages import msg
from engine.table import LineSeat, Outcome
from tui.linemode import LineCutter, Printer
from tui.ssh import limits
from tui.ssh.pace import Pace
from tui.ssh.visit import Visit


async def _lines(visit: Visit) -> AsyncIterator[str]:
    cutter, pace, data = LineCutter(), Pace(limits.LINES_A_SECOND, limits.LINE_BURST), b"more"
    while data:
        for line in cutter.feed(data := await visit.read()):
            await pace.take()
            if visit.cut_off:
                return
            yield line


class LineVisitor:
    """Answers each command, and tells what other seats do as it happens."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._table = visit, visit.table
        self._seat = LineSeat(visit.table, visit.seat, language=visit.language)
        self._printer = Printer(self._seat, "json" in visit.manners)
        self._state = self._seat.report(Outcome([], []))["state"]
        self._told: int | None = len(visit.table.history.entries)
        """How much of the log has been sent; None while a command of our own runs."""
        self._fault: Exception | None = None

    def _write(self, text: str) -> None:
        if self._visit.channel.get_write_buffer_size() > limits.UNREAD_BYTES:
            self._visit.end(msg("Too much output went unread. Connect again."))
        elif text:
            self._visit.write(text)

    def _table_changed(self) -> None:
        """Called within another seat's command, which a fault here must not reach."""
        try:
            self._news()
        except Exception as error:
            self._fault = error
            self._visit.end()

    def _news(self) -> None:
        entries = self._table.history.entries
        if self._told is not None and self._told < len(entries):
            report, self._told = self._seat.report(Outcome(entries[self._told :], [])), len(entries)
            if report["log"] or report["state"] != self._state:
                self._write(self._printer.text(report | {"news": True}))
            self._state = report["state"]

    def _answer(self, line: str) -> None:
        if (word := line.strip().lower()) in ("json", "text"):
            self._printer, line = Printer(self._seat, word == "json"), "look"
        self._told = None
        try:
            reply = self._seat.send(line)
        finally:
            self._told = len(self._table.history.entries)
        if reply:
            self._state = reply["state"]
            self._write(self._printer.text(reply))

    async def run(self) -> None:
        self._write(self._printer.greeting())
        self._table.listeners.append(self._table_changed)
        try:
            async for line in _lines(self._visit):
                if line.strip().lower() == "quit":
                    break
                with self._table.waits.holding_moves():
                    self._answer(line)
        finally:
            self._table.listeners.remove(self._table_changed)
        if self._fault:
            raise self._fault
