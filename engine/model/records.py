"""What all stored data is made of."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.base import limits

Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Weight = Annotated[float, Meta(ge=0, le=limits.NUMBER)]
Quarters = Annotated[float, Meta(ge=0.25, le=limits.NUMBER, multiple_of=0.25)]


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Frozen data that a save can hold. It can form no cycle, so the garbage collector need not follow it."""
