"""Who is here, away or dropped, and the bell and the title that say whose turn it is."""

import re

from tests.support.screen import sample
from tests.support.ssh import hosted, rang, until
from tests.support.terminal import PROGRAM, Terminal
from tui.aids.turn_alert import KEEP, RESTORE, titled


def titles(raw) -> list[str]:
    return re.findall("\x1b]2;(.*?)\x1b", raw.decode(errors="replace"))


async def test_everyone_sees_who_comes_drops_and_leaves_and_undo_passes_over_it():
    async with hosted(sample("docks", "damage Jack 1")) as hosting:
        table, gm = hosting.table, await hosting.screen("GM")
        bot, mira = await hosting.bot("watch"), await hosting.screen("Mira")
        jack = await hosting.screen("Jack")
        await mira.sees("Jack is here.")
        assert "GM" in mira.text.splitlines()[0] and "Jack" in mira.text.splitlines()[0]
        jack.connection.abort()
        for each in (gm, mira):
            await each.sees("Jack (dropped)")
            await each.sees("Jack has lost")
        assert "Jack: dropped" in (await bot.ask("who"))["log"] and not bot.replies(news=True)
        mira.send("q")
        await gm.sees("Mira has left.")
        await hosting.screen("Jack")
        await gm.sees("(dropped)", shown=False)
        gm.send("u")
        await until(lambda: table.fight == table.history.first)


async def test_one_key_puts_a_hero_on_autopilot_and_one_brings_the_player_back():
    async with hosted(sample("docks")) as hosting:
        table, gm, jack = hosting.table, await hosting.screen("GM"), await hosting.screen("Jack")
        gm.send("Z")
        await jack.sees("Z brings you back")
        await gm.sees("Jack (on autopilot)")
        assert table.pilot.piloted == {"Jack"}
        assert (await (await hosting.bot("Mira")).ask("away Jack"))["error"] == "Only the GM can do that."
        jack.send("Z")
        await gm.sees("Jack is back.")
        assert not table.pilot.piloted and table.held("Jack")


async def test_the_log_can_be_spared():
    async with hosted(sample("docks", "brisk off presence")) as hosting:
        await hosting.screen("Jack")
        assert len(hosting.table.history.entries) == 1


async def test_the_bell_and_the_title_say_your_turn_and_the_title_comes_back():
    async with hosted(sample("docks", "deal Jack AS", "deal Mira 2S")) as hosting:
        jack, mira = await hosting.screen("Jack"), await hosting.screen("Mira")
        assert titles(jack.raw) == ["Night at the docks"] and not rang(jack.raw)
        hosting.table.send("start")
        await until(lambda: rang(jack.raw) and titles(jack.raw)[-1] == "Your turn - Night at the docks")
        await mira.sees("Round 1")
        assert titles(mira.raw) == ["Night at the docks"] and not rang(mira.raw)
        mira.send(b"\a")
        await until(lambda: RESTORE.encode() in mira.raw)
        jack.send("q")
        await jack.ends()
        assert jack.raw.count(KEEP.encode()) == 1 == jack.raw.count(RESTORE.encode())


async def test_the_gm_can_silence_the_table():
    async with hosted(sample("docks", "deal Jack AS", "brisk off bell")) as hosting:
        jack = await hosting.screen("Jack")
        hosting.table.send("start")
        await jack.sees("Round 1")
        assert not titles(jack.raw) and not rang(jack.raw)


def test_the_title_is_set_and_restored_on_this_machine_too():
    with Terminal([PROGRAM, "play", "docks"], (80, 24)) as terminal:
        terminal.wait_for("q quit")
        terminal.send("enter")
        terminal.wait_for("Round 1")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert titles(terminal.raw) == ["Night at the docks", "Your turn - Night at the docks", ""]
    assert RESTORE.encode() in terminal.raw


def test_no_text_can_end_a_title():
    assert titled("a\a\x1b]0;b\x9c\n\u202eé" + "x" * 200, False) == "\x1b]2;a]0;bé" + "x" * 74 + "\x1b\\"
    assert titled("Ж", True) == "\x1b]2;?\x1b\\"
