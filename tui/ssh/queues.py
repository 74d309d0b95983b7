"""A table's queue: all that touches the table is done there, one thing at a time and in order."""

import asyncio
import gc
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any, TypeVar

T = TypeVar("T")
SWITCH_SECONDS = 0.0003
"""How long a busy thread keeps the interpreter from another. A reply waits this long after each system call."""


class Queue:
    """An event loop, to hand work to from any thread. This one is the loop that made it."""

    def __init__(self) -> None:
        self._loop, self._ident = asyncio.get_running_loop(), threading.get_ident()

    def post(self, act: Callable[..., object], *arguments: object) -> None:
        """At once from the queue's own thread, and otherwise after all that was posted before."""
        if threading.get_ident() == self._ident:
            act(*arguments)
            return
        with suppress(RuntimeError):  # it has been closed
            self._loop.call_soon_threadsafe(act, *arguments, context=Context())

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        if threading.get_ident() == self._ident:
            return await work
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    async def call(self, act: Callable[..., T], *arguments: object) -> T:
        async def work() -> T:
            return act(*arguments)

        return await self.run(work())

    async def close(self) -> None:
        """The loop is its maker's to end."""


class OwnQueue(Queue):
    """A loop in a thread of its own, so that neither its work nor its disk keeps any other loop waiting."""

    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._closing, begun = asyncio.Event(), threading.Event()

        async def live() -> None:
            Queue.__init__(self)
            begun.set()
            await self._closing.wait()

        loop = asyncio.new_event_loop()  # here, so that a lack of file handles is the caller's to hear of

        def work() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(live())

        self._thread = threading.Thread(target=work, daemon=True)
        self._thread.start()
        begun.wait()

    async def close(self) -> None:
        """What is under way is finished first."""
        self.post(self._closing.set)
        await asyncio.to_thread(self._thread.join)


def settle_heap() -> None:
    """A full collection over everything imported would freeze every seat at once."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(8_000, 1, 50)  # a collection stops every thread, so each is kept small, but few commands meet one
