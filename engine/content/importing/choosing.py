"""What is taken of each file: which blocks of a book, how many of each figure, and on which side."""

import os
import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import msg, msgs
from engine.base.refusal import Refusal, at
from engine.base.text import excerpt, plain, some
from engine.content.importing.pieces import Entry, ImportOptions, Piece, check_crowd
from engine.content.importing.recognising import read_piece
from engine.model.figure import Side

Source = Path | tuple[Path, int]
"""A file, perhaps with how many of each of its figures are wanted."""


def counted(text: str) -> tuple[str, int]:
    """`Goblin:4` is four of Goblin."""
    if not (found := re.fullmatch(r"(.+?) *: *([0-9]{1,9})", text)):
        return text, 1
    if not 0 < int(found[2]) <= limits.FIGURES:
        raise Refusal("The count in {text} must be 1 to {most}.", text=excerpt(text, 80), most=limits.FIGURES)
    return found[1], int(found[2])


def source(path: Path) -> tuple[Path, int]:
    name, count = (path, 1) if os.path.exists(path) else counted(str(path))
    return Path(name), count


def read_all(paths: Sequence[Source], options: ImportOptions) -> list[tuple[Path, Piece, int]]:
    """Each file, what it holds, and its count."""
    named = [each if isinstance(each, tuple) else (each, 1) for each in paths]
    files, read = [path for path, _ in named], list[tuple[Path, Piece, int]]()
    for path, count in named:
        read.append((path, read_piece(path, options._replace(others=[each for each in files if each != path])), count))
        check_crowd(sum(len(piece.recruits) for _, piece, _ in read))
    return read


def chosen(paths: Sequence[Source], options: ImportOptions) -> list[tuple[Path, Piece]]:
    read = read_all(paths, options)
    offered = [entry for _, piece, _ in read for entry in piece.entries]
    picks = [(name, _found(name, offered), count) for name, count in map(counted, options.picks)]
    pieces = []
    for path, piece, count in read:
        with at(str(path)):
            wanted = [_picked(name, entry, number) for name, entry, number in picks if entry in piece.entries]
            if len(piece.entries) > 1 and not picks:
                raise Refusal(
                    msgs(
                        "this is a book of {count} block: {names}. Choose with --pick NAME, or at a table with "
                        "`import FILE pick NAME`. `battleboard import --bestiary FILE` adds them all to your bestiary.",
                        "this is a book of {count} blocks: {names}. Choose with --pick NAME, or at a table with "
                        "`import FILE pick NAME`. `battleboard import --bestiary FILE` adds them all to your bestiary.",
                        len(piece.entries),
                        names=some([entry.name for entry in piece.entries]),
                    )
                )
            piece = piece.taking(piece.entries if len(piece.entries) == 1 and not wanted else wanted)
            pieces.append((path, _sided(_multiplied(piece, count), options.side)))
    return pieces


def _found(name: str, offered: list[Entry]) -> Entry:
    """By its whole name, or by words that only one name has."""
    if not offered:
        raise Refusal("None of these files is a book of monsters, so there is no {name} to pick.", name=excerpt(name))
    by_name, wanted = {plain(entry.name): entry for entry in reversed(offered)}, plain(name).strip()
    holding = sorted((key for key in by_name if all(word in key for word in wanted.split())), key=len)
    if wanted in by_name or len(holding) == 1:
        return by_name.get(wanted) or by_name[holding[0]]
    near = holding or get_close_matches(wanted[:80], by_name, 4, 0.3) or sorted(by_name)
    names = [by_name[key].name for key in near[:8]]
    raise Refusal("No block is called {name}. Did you mean {names:or}?", name=excerpt(name), names=names)


def _picked(name: str, entry: Entry, count: int) -> Entry:
    """A part of a name may find another creature than was meant, so the report says which it found."""

    def build() -> Piece:
        piece = _multiplied(entry.build(), count)
        if plain(name).strip() == plain(entry.name):
            return piece
        guess = msg("Guessed that {name} means {block}.", name=excerpt(name), block=entry.name)
        return piece._replace(remarks=[guess, *piece.remarks])

    return entry._replace(build=build)


def _multiplied(piece: Piece, count: int) -> Piece:
    if count == 1:
        return piece
    if not piece.recruits:
        raise Refusal("it gives no figures, so it takes no count.")
    check_crowd(count * len(piece.recruits))
    recruits, listed = [], {}
    for recruit in piece.recruits:
        for number in range(1, count + 1):
            name = f"{recruit.figure.name[: limits.NAME - 4].rstrip()} {number}"
            recruits.append(recruit._replace(figure=recruit.figure.called(name, name)))
            listed[name] = piece.listed.get(recruit.figure.name, {})
    return piece._replace(recruits=recruits, listed=listed)


def _sided(piece: Piece, side: Side | None) -> Piece:
    """What its figures share goes with them."""
    if not side or not piece.recruits:
        return piece
    if piece.sided:
        return piece._replace(remarks=[*piece.remarks, msg("Kept the sides that it names.")])
    return piece._replace(
        recruits=[each._replace(figure=replace(each.figure, side=side)) for each in piece.recruits],
        shared={side: {name: each for pool in piece.shared.values() for name, each in pool.items()}}
        if piece.shared
        else {},
    )
