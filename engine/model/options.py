"""Settings under `[rules]`."""

from typing import Any, NamedTuple


class Option(NamedTuple):
    name: str
    shape: Any
    """The type that msgspec checks a value against."""
    default: Any
    summary: str
    reads: tuple[str, ...] = ()
    """The keys of a figure that matter only while it is on."""
