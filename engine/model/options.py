"""Settings under `[rules]`."""

from typing import Any, NamedTuple


class Option(NamedTuple):
    name: str
    shape: Any
    """The type that msgspec checks a value against."""
    default: Any
    summary: str
