"""The two kinds of command that are put to the table, and not to the rules."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from engine.kernel.command import Command, Role
from engine.kernel.play import Play
from engine.model.seats import Seat
from engine.referee.view import View

if TYPE_CHECKING:
    from engine.table.table import Table


class TableCommand(Command, frozen=True):
    """A command that stands outside the fight's history, so undo passes over it."""

    role: ClassVar[Role] = "anyone"
    mid_prompt = True

    def run(self, play: Play) -> None:
        """A rehearsal has nothing to try."""

    def run_at(self, table: "Table", seat: Seat) -> None:
        raise NotImplementedError

    @classmethod
    def run_together(cls, commands: Sequence[Self], table: "Table", seat: Seat) -> None:
        """One line, as it reads for each figure that it names."""
        for each in commands:
            each.run_at(table, seat)

    def reply(self, table: "Table") -> list[str]:
        """What only its giver is told."""
        return []


class Query(Command, frozen=True):
    """A question that only the asker gets an answer to. It leaves no trace."""

    role = "anyone"
    mid_prompt = True

    def run(self, play: Play) -> None:
        """A rehearsal has nothing to try."""

    def answer(self, view: View) -> list[str]:
        raise NotImplementedError
