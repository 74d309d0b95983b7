"""What is left to do of an action, as data that a save can hold."""

from typing import TYPE_CHECKING

from engine.model.records import Record
from engine.model.state import Pending

if TYPE_CHECKING:
    from engine.kernel.play import Play


class Step(Pending):
    """A step either runs to its end or, when it must wait for an answer, leaves no trace and later runs again.

    So whatever the table should see before a question belongs in an earlier step.
    """

    __slots__ = ()

    def run(self, play: "Play") -> None:
        raise NotImplementedError


class FigureStep(Record, Step, frozen=True):
    who: str

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.who,)
