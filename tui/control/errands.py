"""Clicks that name no seat, so that the rows which hold them can be shown at several."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from tui.text.values import Value

_clicker: ContextVar[object] = ContextVar("clicker")


class Errand(Value, frozen=True):
    """A call to the controller of whichever seat clicks."""

    method: Literal["touch", "touch_card", "go_to_next", "show_log"]
    given: tuple[object, ...] = ()

    def __call__(self) -> None:
        getattr(_clicker.get(), self.method)(*self.given)


@contextmanager
def running_errands(ui: object) -> Iterator[None]:
    token = _clicker.set(ui)
    try:
        yield
    finally:
        _clicker.reset(token)
