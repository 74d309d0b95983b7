"""What the readers of all formats take and give."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, msgs
from engine.base.refusal import Refusal
from engine.content.abilities import Shared
from engine.content.book import pooled
from engine.grid.board import Board
from engine.grid.cells import Cell
from engine.model import books
from engine.model.figure import Figure, Side
from engine.model.state import Book, Fight


class ImportOptions(NamedTuple):
    preset: str | None = None
    title: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    windows: bool = False
    """Whether a Universal VTT portal that is not closed is a window, rather than an open door."""
    root: Path | None = None
    """The served folder, which an include may not leave."""
    others: Sequence[Path] = ()
    """The other files of the same import, for a reader that draws on them. `combine` fills it in."""
    side: Side | None = None
    """For the figures of files that name no sides."""
    picks: Sequence[str] = ()
    """The blocks to take from books. A count may follow a name, as in `Goblin:4`."""
    outdoors: bool = False
    """Whether what lies outside a Universal VTT map's walls is known to be floor."""
    light: bool = False
    """Whether a Universal VTT map may make the board dim or dark."""
    locks: bool = False
    """Whether a Watabou dungeon's portcullises, steel doors and doors with a keyhole are locked."""
    beside: bool = False
    """Whether maps join the board of the fight as further floors, rather than replace it."""
    sheets_only: bool = False
    """Whether only the figures are wanted, so that the report says nothing of a board or of places on it."""


class Ground(NamedTuple):
    board: Board
    notes: dict[str, str] = {}
    entrance: Cell | None = None
    fog: bool = False
    ups: Sequence[Cell] = ()
    """Stairs that lead up and off the map."""
    downs: Sequence[Cell] = ()


class Recruit(NamedTuple):
    figure: Figure
    placed: bool = True
    """Whether the file says where it stands."""


class Entry(NamedTuple):
    """One block of a book of monsters. It is read in full only when it is chosen."""

    name: str
    level: str
    role: str
    build: Callable[[], "Piece"]


class Piece(NamedTuple):
    """What one file holds."""

    kind: Message
    remarks: Sequence[Message] = ()
    ground: Ground | None = None
    recruits: Sequence[Recruit] = ()
    title: str = ""
    encounter: Fight | None = None
    book: Book = Book()
    listed: dict[str, dict[str, list[str]]] = {}
    """The `abilities` and `traits` that a roster names for each figure. Another file may define them."""
    shared: Shared = {}
    """The resources that its sides share."""
    preset: str | None = None
    """The rules that it is made for."""
    entries: Sequence[Entry] = ()
    sided: bool = False
    """Whether the file says which side each figure is on."""
    consulted: bool = False
    """Whether it is there for other files to draw on, and gives nothing itself."""

    def taking(self, entries: Iterable[Entry]) -> "Piece":
        """With all that these entries hold, and no entries left to choose."""
        whole = self._replace(entries=())
        for part in (entry.build() for entry in entries):
            check_crowd(len(whole.recruits) + len(part.recruits))
            whole = whole._replace(
                remarks=[*whole.remarks, *(line for line in part.remarks if line not in whole.remarks)],
                recruits=[*whole.recruits, *part.recruits],
                book=joined(whole.book, part.book),
                shared=pooled(part.shared, whole.shared),
                preset=whole.preset or part.preset,
            )
        return whole


def joined(first: Book, second: Book) -> Book:
    """Where both define a name, the first holds."""
    return replace(books.merged(second, first), includes=tuple(dict.fromkeys((*second.includes, *first.includes))))


def check_size(width: int, height: int) -> None:
    if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
        raise Refusal(
            "the map is {width}×{height} cells, and must be 1 to {most} each way. Crop it.",
            width=width,
            height=height,
            most=limits.MAP_SIDE,
        )


def check_crowd(count: int) -> None:
    if count > limits.FIGURES:
        raise Refusal(
            msgs(
                "that makes {count} figure, and the limit is {most}. Remove some.",
                "that makes {count} figures, and the limit is {most}. Remove some.",
                count,
                most=limits.FIGURES,
            )
        )


def unused(name: str, taken: set[str]) -> str:
    """The name, or else the first free one of "Thug 2", "Thug 3"… It is added to `taken`, which is case-folded."""
    stem, _, last = name.rpartition(" ")
    stem, number = stem if stem and last.isdigit() else name, 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem[: limits.NAME - 4].rstrip()} {number}"
    taken.add(name.casefold())
    return name
