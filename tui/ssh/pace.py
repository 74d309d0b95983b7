"""Holding one seat's input to a rate, so that it can't crowd out the others."""

import asyncio
import time


class Pace:
    def __init__(self, a_second: float, burst: float) -> None:
        self._rate, self._burst = a_second, burst
        self._credit, self._since = burst, time.monotonic()

    async def take(self, amount: float = 1) -> None:
        """Always yields to the loop, and waits if the credit is used up."""
        now = time.monotonic()
        self._credit = min(self._burst, self._credit + (now - self._since) * self._rate) - amount
        self._since = now
        await asyncio.sleep(max(0, -self._credit / self._rate))
