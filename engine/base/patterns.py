"""Regular expressions that are compiled when first used, so that the program starts sooner."""

import re
from typing import Any, AnyStr, cast


class _Lazy:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Use its own methods: the functions of `re` don't take it."""
    return cast(re.Pattern[AnyStr], _Lazy(source, flags))
