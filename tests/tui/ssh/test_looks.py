"""The server remembers how each seat likes its screen."""

from tests.support import table_of
from tests.support.screen import sample
from tests.support.ssh import hosted, until
from tui.control.preferences import Preferences


async def test_a_seat_comes_back_to_its_own_glyphs():
    async with hosted(table_of()) as hosting:
        first = await hosting.screen("Jack")
        first.send("A")
        await until(lambda: Preferences.of_seat(hosting.table.id, "Jack").now.ascii)
        jack, mira = await hosting.screen("Jack"), await hosting.screen("Mira")
        for guest in (jack, mira):
            await guest.sees("quit")
        assert jack.raw.isascii() and not mira.raw.isascii()
        assert not Preferences.local().path.exists()


async def test_the_cell_under_the_mouse_is_named_and_those_passed_on_the_way_are_not():
    async with hosted(sample("docks")) as hosting:
        gm = await hosting.screen("GM")
        await gm.sees("quit")
        assert b"\x1b[?1003h" in gm.raw
        row, line = next(each for each in enumerate(gm.text.splitlines(), 1) if " A  B  C " in each[1])
        first, last = line.index("B") + 1, line.index("G") + 1
        gm.send(f"\x1b[<35;{first};{row + 1}M")
        await gm.sees("B1 wall")
        before = len(gm.raw)
        gm.send("".join(f"\x1b[<35;{x};{row + 1}M" for x in [*range(first, last + 1)] * 20))
        await gm.sees("G1 wall")
        assert len(gm.raw) - before < 1000
