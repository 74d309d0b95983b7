"""Flying the autopilot at a readable pace and winding the clock, without ever holding up a screen."""

import asyncio
import contextvars
from contextlib import suppress

from engine import Refusal
from engine.table import Table

SECONDS_A_MOVE = 0.9
TICK = 1.0


class Pacer:
    """One for a table, kept by whatever opened it. Moves are worked out in a thread."""

    def __init__(self, table: Table) -> None:
        self._table, self._changed = table, asyncio.Event()
        self._changed.set()
        table.listeners.append(self._changed.set)
        self._task = asyncio.create_task(self._run(), context=contextvars.Context())
        self._ticker = asyncio.create_task(self._keep_time(), context=contextvars.Context())

    def stop(self) -> None:
        self._task.cancel()
        self._ticker.cancel()
        with suppress(ValueError):
            self._table.listeners.remove(self._changed.set)

    async def _keep_time(self) -> None:
        table = self._table
        while True:
            await asyncio.sleep(TICK)
            with suppress(Refusal):
                if table.clock.tick():
                    table.announce()

    async def _run(self) -> None:
        table, pilot = self._table, self._table.pilot
        while await self._changed.wait():
            self._changed.clear()
            if not pilot.piloted or not (pilot.ready or await asyncio.to_thread(pilot.proposal)):
                continue
            if pilot.free:
                await asyncio.sleep(SECONDS_A_MOVE)
            with suppress(Refusal):  # a full disk, which the next command from a person will report
                if pilot.free and (proposal := pilot.ready):
                    pilot.fly(proposal)
                elif not self._changed.is_set():
                    table.announce()  # so that the GM's screen shows the move that waits
                    self._changed.clear()
