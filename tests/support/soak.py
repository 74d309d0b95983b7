"""What the soak tests share. With SOAK=1 they run at length; without, a short version runs with the other tests."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from tests.support.terminal import PATIENCE

T = TypeVar("T")
AT_LENGTH = bool(os.environ.get("SOAK"))
SEED = int(os.environ.get("SOAK_SEED", "1"))


def sized(short: T, long: T) -> T:
    return long if AT_LENGTH else short


def tell(line: str) -> None:
    if AT_LENGTH:
        print(f"\n{line}", flush=True)


class Hang(BaseException):
    """No handler in the program catches it."""


@contextmanager
def no_hang(seconds: float = PATIENCE / 3) -> Iterator[None]:
    """Counts this process's own processor time, so a loaded machine doesn't trip it."""

    def interrupt(*_: object) -> None:
        raise Hang(f"still working after {seconds} s")

    previous = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
