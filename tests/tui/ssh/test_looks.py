"""The server remembers how each seat likes its screen."""

from tests.support import table_of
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
