"""Editing what a fight holds off the board: its reserve, and the resources that a side shares."""

from msgspec import to_builtins
from msgspec.structs import replace

from engine.base.messages import Terms, msg
from engine.content import abilities, checking, writer
from engine.content.editing import put_typed
from engine.content.figures import read_figure
from engine.kernel.command import Edit
from engine.kernel.play import Play
from engine.kernel.words import WORDS, Word
from engine.model import books, resources
from engine.model.figure import Side

KIND = Terms("entry", ("reserve figure", "resource"))
WORDS["RESERVED"] = Word(
    msg("reserve figure"),
    lambda play, given: () if play.fight.veiled else play.fight.book.reserve,
    one=msg("a reserve figure"),
)


class Reserve(Edit, frozen=True, tag="reserve"):
    """Put a copy of a figure in the reserve, for `summon` and `add`."""

    syntax = "reserve target:NAME"

    target: str

    def run(self, play: Play) -> None:
        book = play.fight.book
        copy = read_figure(writer.entry_table(play.figure(self.target)), book=book, reserve=True)
        play.update(book=replace(book, reserve=books.overlaid(book.reserve, [copy])))
        play.confide("edit.defined", what=KIND("reserve figure"), name=copy.name)


class Unreserve(Edit, frozen=True, tag="unreserve"):
    """Take a figure out of the reserve, once nothing summons it."""

    syntax = "unreserve name:RESERVED"

    name: str

    def run(self, play: Play) -> None:
        before = play.fight
        kept = {name: figure for name, figure in before.book.reserve.items() if name != self.name}
        play.update(book=replace(before.book, reserve=kept))
        checking.check_change(before, play.fight)
        play.confide("edit.undefined", what=KIND("reserve figure"), name=self.name)


class Supply(Edit, frozen=True, tag="supply"):
    """Write or change a resource that a side shares, such as malice or malice.max. `default` clears it."""

    syntax = "supply side:heroes|foes|neutral key:WORD value:TEXT"

    side: Side
    key: str
    value: str

    def run(self, play: Play) -> None:
        before, path = play.fight, self.key.lower().split(".")
        old = before.shared.get(self.side, {})
        table = {name: {"start": each.start} | to_builtins(each) for name, each in old.items()}
        put_typed(table, path, self.value, in_entry=True)
        pool = abilities.read_resources(table, f"[shared.{self.side}]")
        play.fight = resources.sharing(before, before.shared | {self.side: pool})
        checking.check_change(before, play.fight)
        play.confide("edit.defined" if path[0] in pool else "edit.undefined", what=KIND("resource"), name=path[0])
