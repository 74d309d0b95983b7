"""The registry of verbs, and what each is given to work with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from engine.base.messages import Phrase, Text
from engine.base.refusal import Refusal
from engine.formulas import Effect, evaluate
from engine.formulas.trees import Formula
from engine.kernel.play import Play
from engine.model.actions import Cause
from engine.rules.effects.scope import Scope

E = TypeVar("E", bound=Effect)
NO_ROOM_TO_RISE = Phrase("skipped.rise", "{who} has no free cell to get up on, and stays down.")


class Landing(NamedTuple):
    """One effect as it lands on one figure."""

    cause: Cause
    on: str
    scope: Scope
    half: bool = False
    """A7."""

    def value(self, formula: Formula) -> int:
        """A verb works out all its amounts before it changes anything, as a roll makes it start again."""
        return evaluate(formula, self.scope)


VERBS: dict[type[Effect], Callable[[Play, Any, Landing], None]] = {}


def verb(kind: type[E]) -> Callable[[Callable[[Play, E, Landing], None]], Callable[[Play, E, Landing], None]]:
    """Register what an effect does."""

    def register(does: Callable[[Play, E, Landing], None]) -> Callable[[Play, E, Landing], None]:
        VERBS[kind] = does
        return does

    return register


def skip(play: Play, who: str, why: Text) -> None:
    """An effect that can't happen is told, and the action goes on."""
    play.tell("effect.skipped", who, why=why)


@contextmanager
def if_it_can_rise(play: Play, who: str) -> Iterator[None]:
    """G2: what would bring a figure back into action is taken back if the board has no room for it."""
    before, told = play.fight, len(play.events)
    try:
        yield
    except Refusal:
        play.fight = before
        del play.events[told:]
        skip(play, who, NO_ROOM_TO_RISE(who=play.named(who)))
