"""What a seat keeps of its work, so that a repaint does only what is new."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from engine import Refusal
from engine.base.language import spoken
from engine.commands import Command
from engine.referee import Preview, View

T = TypeVar("T")
REMEMBERED = 500
_UNKNOWN: Any = object()


class Memory:
    def __init__(self, view: View) -> None:
        self.view = view
        self._memory: dict[Hashable, Any] = {}
        self._kept: dict[Hashable, Any] = {}

    def _forget_state(self) -> None:
        self._memory.clear()

    def _forget_all(self) -> None:
        self._memory.clear()
        self._kept.clear()

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work something out once for each state of the fight."""
        found: T = self._memory.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            if len(self._memory) > REMEMBERED:
                self._memory.clear()
            found = self._memory[key] = work_out()
        return found

    def share(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work something out once for all the seats that know the same fight and read the same language.

        The key holds all else that it rests on, and its clicks are errands.
        """
        shared = self.view.once(("screens", spoken()), dict[Hashable, Any])
        if key not in shared:
            if len(shared) > REMEMBERED:
                shared.clear()
            shared[key] = work_out()
        found: T = shared[key]
        return found

    def reuse(self, key: Hashable, basis: object, work_out: Callable[[], T]) -> T:
        """Keep something from one state to the next, for as long as all that it rests on is equal."""
        kept: tuple[object, T] | None = self._kept.get(key)
        if not kept or kept[0] != basis:
            if len(self._kept) > REMEMBERED:
                self._kept.clear()
            kept = self._kept[key] = basis, work_out()
        return kept[1]

    def foresee(self, command: Command) -> Preview | Refusal:
        def rehearse() -> Preview | Refusal:
            try:
                return self.view.preview(command)
            except Refusal as refusal:
                return refusal.with_traceback(None)

        return self.remember(command, rehearse)

    def allows(self, command: Command) -> bool:
        return isinstance(self.foresee(command), Preview)
