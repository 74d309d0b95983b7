"""Each table works on a queue of its own."""

import asyncio
import threading

from engine.saves.journal import SaveFile
from engine.table.table import Table
from tests.support import encounter_file, table_of
from tests.support.ssh import hosted, until
from tests.support.terminal import PATIENCE
from tui.ssh import limits
from tui.ssh.queues import OwnQueue


async def test_a_table_that_waits_for_its_disk_shows_nothing_and_holds_up_no_other(tmp_path, monkeypatch):
    slow, other = Table.open(encounter_file(tmp_path), 1, tmp_path / "slow.jsonl"), table_of()
    reached, written, append = threading.Event(), threading.Event(), SaveFile.append

    def slowly(file, line):
        reached.set()
        written.wait(PATIENCE)
        append(file, line)

    async with hosted(slow, other, queue=OwnQueue) as hosting:
        jack, watcher = await hosting.bot("Jack"), await hosting.screen("watch")
        monkeypatch.setattr(SaveFile, "append", slowly)
        jack.send("say first\nsay second\nsay third\n")
        await until(reached.is_set)
        newcomer = await hosting.bot("Mira", other)
        assert (await newcomer.ask("say meanwhile"))["ok"]
        assert len(jack.replies()) == 1 and "first" not in watcher.text
        written.set()
        await watcher.sees("third")
        await until(lambda: len(jack.replies()) == 4)
        assert [each["log"] for each in jack.replies()[1:]] == [[f"Jack: {n}"] for n in ("first", "second", "third")]
    slow.close()


async def test_input_that_piles_up_behind_a_busy_table_is_all_read_in_order(monkeypatch):
    monkeypatch.setattr(limits, "BYTES_A_SECOND", 10**7)
    table, free = table_of(), threading.Event()
    async with hosted(table, queue=OwnQueue) as hosting:
        jack = await hosting.bot("Jack")
        hosting.host.queues[table].post(free.wait, PATIENCE)
        jack.send("".join(f"say {number}{' ' * 2000}\n" for number in range(60)))
        await until(lambda: hosting.visit("Jack")._paused)
        free.set()
        await until(lambda: len(jack.replies()) == 61)
        assert [each["log"] for each in jack.replies()[1:]] == [[f"Jack: {number}"] for number in range(60)]


async def test_resizing_removing_and_closing_cross_between_the_loops():
    table, threads = table_of(), set(threading.enumerate())
    async with hosted(table, queue=OwnQueue) as hosting:
        host, jack, mira = hosting.host, await hosting.screen("Jack"), await hosting.screen("Mira")
        jack.channel.change_terminal_size(120, 36)
        await until(lambda: b"\x1b[36;" in jack.raw)
        await host.queues[table].call(host.remove, table, "Jack")
        await jack.ends()
        assert b"removed you" in jack.raw
        await host.close()
        assert b"table is closed" in mira.raw and not table.seated
    await asyncio.get_running_loop().shutdown_default_executor()
    assert set(threading.enumerate()) <= threads
