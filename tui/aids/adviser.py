"""Works out the autopilot's suggestion for the GM's screen in a thread, once the screen has been drawn."""

import asyncio
from collections.abc import Callable

from tui.control.controller import Controller

PATIENCE = 0.1


class Adviser:
    def __init__(self, ui: Controller, done: Callable[[], object]) -> None:
        self._ui, self._done = ui, done
        self._task: asyncio.Task[None] | None = None

    def follow(self) -> None:
        """One is worked out at a time."""
        if not self._task and (who := self._ui.advised) and self._ui.table.pilot.suggested(who) is None:
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        await asyncio.sleep(PATIENCE)
        if who := self._ui.advised:
            await asyncio.to_thread(self._ui.table.pilot.suggest, who)
        self._task = None
        self._done()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
