"""Values that are worked out when they are first asked for."""

import sys
from typing import TYPE_CHECKING, TypeVar

__all__ = ["Memo", "cached_property"]

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A cache that drops its older half when it is full. Threads may share one, if they read each entry once."""

    __slots__ = ("_most",)

    def __init__(self, most: int) -> None:
        self._most = most

    def keep(self, key: K, value: V) -> V:
        if len(self) >= self._most:
            for old in list(self)[: self._most // 2]:
                self.pop(old, None)
        self[key] = value
        return value


if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property:
        """Python 3.11's own holds one lock for all instances, so that one table would wait for another's work."""

        def __init__(self, func):
            self.func, self.__doc__ = func, func.__doc__

        def __set_name__(self, owner, name):
            self._name = name

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self._name] = self.func(instance)
            return value
