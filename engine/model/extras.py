"""Words that rule systems add to the core's commands, at the place where a syntax says `[extras]`."""

from typing import NamedTuple

from engine.base.messages import Message, Phrase
from engine.model.figure import Figure

Extras = tuple[str, ...]
"""The words given, sorted. One that takes a number is there so many times."""


class Extra(NamedTuple):
    word: str
    verbs: tuple[str, ...]
    """The commands that take it."""
    shown: Phrase
    """Called with a `count`."""
    most: int = 1
    """Above 1, a number follows the word."""
    public: bool = False
    """Whether the target of an attack can tell that it was added."""
    worth: float = 0
    """The autopilot adds all that a figure holds to an attack that is worth more than this."""
    needs: tuple[str, Message] | None = None
    """The switch that it belongs to, and the refusal where that is off."""

    def held(self, figure: Figure) -> int:
        """How many the figure could add, out of its current value of the same name."""
        return min(self.most, figure.values.get(self.word, 0))


EXTRAS: dict[str, Extra] = {}


def offer(extra: Extra) -> Extra:
    """Make a word part of the language."""
    EXTRAS[extra.word] = extra
    given = int if extra.most > 1 else bool
    setattr(WithExtras, extra.word, property(lambda holder: given(holder.extras.count(extra.word))))
    return extra


def extras_of(verb: str) -> list[Extra]:
    return [extra for extra in EXTRAS.values() if verb in extra.verbs]


def with_extra(extras: Extras, word: str, count: int) -> Extras:
    return tuple(sorted([each for each in extras if each != word] + [word] * count))


class WithExtras:
    """Lets a house rule read each word as an attribute."""

    __slots__ = ()
