"""Adding whole books to the user's bestiary: a folder for each, with a file for each block and an index."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from engine.base import disk, library
from engine.base.messages import Message, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.content import book_index, writer
from engine.content.book import IncludePath
from engine.content.book_index import Card
from engine.content.importing.choosing import read_all
from engine.content.importing.combining import assemble
from engine.content.importing.pieces import Entry, ImportOptions, Piece, unused

Progress = Callable[[Path, Sequence[Entry]], Iterable[Entry]]
"""Goes through a book's blocks, showing how far it has got."""


def add_to_bestiary(paths: Sequence[Path], options: ImportOptions, kept: Path, progress: Progress) -> list[Message]:
    """A block at fault is reported, and the rest are added. One that its book brought before is replaced."""
    books = [(path, piece, entries) for path, piece, _ in read_all(paths, options) if (entries := _entries(piece))]
    if not books:
        raise Refusal("None of these files holds figures, so there is nothing to add to the bestiary.")
    report = []
    for path, piece, entries in books:
        folder, added, taken = kept / library.slug(path.stem), 0, set[str]()
        cards = {card.name: card for card in book_index.cards(folder)}
        for entry in progress(path, entries):
            name = unused(entry.name, taken)
            file = cards[name].file if name in cards else _free_file(name, cards.values())
            try:
                fight = assemble([(path, _called(piece.taking([entry]), name))], options).fight
            except Refusal as refusal:
                line = msg("{file}: Left out {name}: {why}", file=clean(path.name), name=name, why=refusal.message)
                report.append(line)
                continue
            disk.write_new(folder / file, writer.dumps(fight, IncludePath.of(folder / file)), overwrite=True)
            cards[name], added = Card(name, file, entry.level, entry.role, fight.rules.combat), added + 1
        if not added:
            raise Refusal(report[-1])
        book_index.write_cards(folder, cards.values())
        done = msgs("Added {count} block to {folder}.", "Added {count} blocks to {folder}.", added, folder=str(folder))
        report.append(msg("{file}: {line}", file=clean(path.name), line=done))
    return report


def _entries(piece: Piece) -> Sequence[Entry]:
    """A file that is no book gives each of its figures."""
    return piece.entries or [
        Entry(each.figure.name, "", "", partial(Piece, piece.kind, recruits=[each._replace(placed=False)]))
        for each in piece.recruits
    ]


def _called(piece: Piece, name: str) -> Piece:
    """With only the figure that was added last."""
    last = piece.recruits[-1]
    return piece._replace(ground=None, title=name, recruits=[last._replace(figure=last.figure.called(name, name))])


def _free_file(name: str, cards: Iterable[Card]) -> str:
    taken, stem = {card.file for card in cards}, library.slug(name)
    return next(file for n in range(len(taken) + 1) if (file := f"{stem}{f'-{n + 1}' * bool(n)}.toml") not in taken)
