"""What the screen's own frozen data is made of."""

from typing import TYPE_CHECKING, Any, Self

from msgspec import Struct


class Value(Struct, frozen=True):
    """A named tuple that is no tuple. A repaint makes thousands, and these take a quarter of the time."""

    if TYPE_CHECKING:

        def _replace(self, **changes: Any) -> Self: ...

    else:
        _replace = Struct.__replace__
