"""One seat's trouble stays its own."""

import asyncio
import gc
import weakref
from random import Random

import pytest

from tests.support import table_of
from tests.support.ssh import hosted, until
from tui.screens.board import BoardScreen
from tui.ssh import limits, pace, screen
from tui.ssh.lines import LineVisitor
from tui.ssh.screen import LEAVE


async def test_split_utf8_garbage_and_a_lone_escape():
    async with hosted(table_of()) as hosting:
        jack, mira = await hosting.screen("Jack"), await hosting.bot("Mira")
        jack.send("'Gr", "ü".encode()[:1])
        await jack.sees("say Gr")
        jack.send("ü".encode()[1:], b"\xff\xfe", "n", "enter")
        await mira.sees("Jack: Grün")
        jack.send(":unsent")
        await jack.sees("unsent")
        jack.send("escape")
        await jack.sees("unsent", shown=False)
        jack.send(b"\x1b[<0;0;0M\x1b[<99999999;1;1M\x1b[<0;99999;99999m\x1b[1114112;1u\x1b[55296u\x1b[;;;~\x1b[?1;2$y")
        jack.send(b"\x1b[48;9999;9999;1;1t\x1b[<0;-5;-5M", bytes(range(128, 256)), "'still here", "enter")
        await mira.sees("Jack: still here")
        assert not jack.closed


async def test_garbage_in_line_mode_and_on_the_port():
    async with hosted(table_of()) as hosting:
        jack, noise = await hosting.bot("Jack"), Random(1).randbytes(2000)
        _, writer = await asyncio.open_connection(*hosting.host.listening)
        writer.write(b"SSH-2.0-noise\r\n" + noise)
        writer.close()
        jack.send(noise, b"\n", b"x" * 17_000, b"\nsay \x1b[2Jdone\n")
        await jack.sees("done")
        *_, long, said = jack.replies()
        assert "too long" in long["error"] and said["ok"] and "\x1b" not in said["log"][0]


async def test_half_a_line_from_a_dropped_link_is_no_command():
    async with hosted(table_of()) as hosting:
        gm = await hosting.bot("GM")
        gm.send("look\ndamage Jack 1")
        await until(lambda: len(gm.replies()) == 2)
        gm.connection.abort()
        await until(lambda: not hosting.table.seated)
        assert not hosting.table.history.done


@pytest.mark.parametrize(
    ("size", "flood"), [((80, 24), b"\x1b[C\x1b[D"), ((80, 24), b"\x1b[200~"), (None, b"look\n")], ids=str
)
async def test_a_flood_is_held_back_while_others_play(size, flood):
    async with hosted(table_of()) as hosting:
        jack, mira = await hosting.screen("Jack") if size else await hosting.bot("Jack"), await hosting.bot("Mira")
        jack.send(flood * 1_000_000)
        had = len(jack.raw)
        for number in range(3):
            assert (await mira.ask(f"say {number}"))["ok"]
        await until(lambda: len(jack.raw) > had)
        assert jack.channel.get_write_buffer_size() > 2**21


async def test_pace_allows_a_burst_and_then_the_rate(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(pace.time, "monotonic", lambda: sum(waits))
        patch.setattr(pace.asyncio, "sleep", sleep)
        limit = pace.Pace(4, 2)
        for _ in range(5):
            await limit.take()
    assert waits == [0, 0, 0.25, 0.25, 0.25]


async def test_a_stalled_screen_loses_frames_and_is_repainted():
    async with hosted(table_of()) as hosting:
        jack, mira = await hosting.screen("Jack", window=2048), await hosting.screen("Mira")
        visit = hosting.visit("Jack")
        visit.channel.set_write_buffer_limits(1024)
        jack.channel.pause_reading()

        async def chat(text):
            mira.send(f"'{text}", "enter")
            await mira.sees(f"Mi  “{text}”")

        while not visit.stalled:
            await chat(f"number {len(hosting.table.history.entries)}")
        queued = visit.channel.get_write_buffer_size()
        for text in ("one more", "the last"):
            await chat(text)
        assert visit.channel.get_write_buffer_size() <= queued
        jack.channel.resume_reading()
        await jack.sees("Mi  “the last”")


async def test_a_stalled_line_client_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 5000)
    async with hosted(table_of()) as hosting:
        jack, mira = await hosting.join("Jack", window=1024), await hosting.bot("Mira")
        jack.channel.pause_reading()
        for _ in range(12):
            await mira.ask("say " + "word " * 200)
        await until(lambda: "Jack" not in hosting.table.seated)
        jack.channel.resume_reading()
        await jack.sees("went unread")


async def test_a_huge_window_is_clamped_and_a_tiny_one_survived():
    async with hosted(table_of()) as hosting:
        jack = await hosting.join("Jack", (60_000, 60_000))
        await until(lambda: b"quit" in jack.raw)
        assert hosting.visit("Jack").size == (limits.COLUMNS, limits.ROWS)
        jack = await hosting.join("Mira", (1, 1))
        await until(lambda: jack.raw)
        jack.channel.change_terminal_size(90, 30)
        await until(lambda: b"quit" in jack.raw)


async def test_a_crashing_seat_ends_alone_and_tells_no_secret(monkeypatch, capfd):
    def crash(*_):
        raise ValueError("a secret")

    async with hosted(table_of(), faults=2) as hosting:
        gm, jack, mira = await hosting.screen("GM"), await hosting.screen("Jack"), await hosting.join("Mira")
        await mira.sees("Skirmish")
        with monkeypatch.context() as patch:
            patch.setattr(BoardScreen, "_cycle_colours", crash)
            patch.setattr(LineVisitor, "_news", crash)
            jack.send("C")
            await jack.ends()
            await mira.ends()
        assert LEAVE.encode() + b"Your screen ran into a fault" in jack.raw and "fault" in mira.text
        await (await hosting.bot("Jack")).ask("say back again")
        await gm.sees("back again")
        assert "secret" not in "".join([*hosting.faults, *capfd.readouterr(), jack.raw.decode(), mira.text])


async def test_a_dead_link_is_noticed(monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.05)
    async with hosted(table_of()) as hosting:
        jack = await hosting.bot("Jack")
        jack.connection._transport.pause_reading()
        await until(lambda: not hosting.host.logins and not hosting.table.seated)


async def test_a_hundred_joins_and_leaves_leave_no_app(monkeypatch):
    apps, begin = [], screen.RemoteApp.__init__

    def noted(app, *arguments):
        apps.append(weakref.ref(app))
        begin(app, *arguments)

    monkeypatch.setattr(screen.RemoteApp, "__init__", noted)
    async with hosted(table_of()) as hosting:
        listeners = len(hosting.table.listeners)

        async def come_and_go(number):
            guest = await hosting.join(("GM", "Jack", "Mira", "watch")[number % 4], (40, 12))
            if number % 5:
                await until(lambda: len(guest.raw) > 1000)
            if number % 3:
                guest.connection.abort()
            else:
                guest.send("\x1b[1;5C", "q")
                await guest.ends()
                guest.connection.close()

        for first in range(0, 100, 4):
            await asyncio.gather(*map(come_and_go, range(first, first + 4)))
        await until(lambda: not hosting.host.logins and not hosting.table.seated)
        await until(lambda: gc.collect() >= 0 and not any(app() for app in apps))
        assert len(apps) == 100 and len(hosting.table.listeners) == listeners
