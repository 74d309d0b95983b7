"""Running a server from the command line, with a board on this terminal or without."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from engine.base.messages import tr
from engine.table import Table
from tui.aids.pacer import Pacer
from tui.ssh.address import Address
from tui.ssh.host import Host, to_stderr
from tui.ssh.keyring import seat_lines
from tui.ssh.queues import OwnQueue, settle_heap
from tui.ssh.screen import show_board


def on_signals(act: Callable[[], object]) -> None:
    """A hang-up that is being ignored, as under nohup, stays ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError, NotImplementedError):
            if name != "SIGHUP" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), act)


def _announce(host: Host) -> None:
    """Invites go to a terminal only: anywhere else is likely to be a log."""
    lines = [tr("Listening on {address}. Host key {key}", address=str(host.listening), key=host.key.get_fingerprint())]
    for table in host.tables:
        facts = {"title": table.fight.title, "path": str(table.path)}
        stage = (
            tr("{title}, continued at step {step}, saved in {path}", step=len(table.history.done), **facts)
            if any(entry.line.command for entry in table.history.entries)
            else tr("{title}, a new fight, saved in {path}", **facts)
        )
        invites = {table.fight.name_of(seat): line for seat, line in host.lines(table).items()}
        lines += ["", stage, *[str(table.notice)] * bool(table.notice), *seat_lines(invites) * sys.stdout.isatty()]
    lines += ["", host.public.warning] * host.public.local
    lines.append(
        tr("Ctrl+C closes the table.") if sys.stdout.isatty() else tr("`battleboard invites FILE` prints the invites.")
    )
    print(*lines, sep="\n", flush=True)


async def serve(tables: list[Table], address: Address, public: Address | None) -> None:
    host, stop = Host(tables, show_board, queue=OwnQueue), asyncio.Event()
    await host.listen(address, public)
    on_signals(stop.set)
    settle_heap()
    _announce(host)
    for table in tables:
        table.alarms.append(to_stderr)
    pacers = {queue: await queue.call(Pacer, table) for table, queue in host.queues.items()}
    await stop.wait()
    for queue, pacer in pacers.items():
        queue.post(pacer.stop)
    await host.close()
    for table in tables:
        table.close()
