"""Reading what a file defines by name, and what the files that it includes define (A11)."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.base import limits
from engine.base.disk import decode, read_bytes
from engine.base.messages import msg, msgs
from engine.base.refusal import Refusal, at, hint
from engine.base.text import clean, excerpt
from engine.content import checking, shapes
from engine.content.abilities import Shared, check_distinct, read_ability, read_shared, read_trait
from engine.content.figures import read_figure, read_named_weapon
from engine.content.toml import read_toml
from engine.model.books import Entry, merged, overlaid, with_traits_of
from engine.model.state import Book, Stock

KEYS = ("include", "names", "ability", "trait", "weapon", "reserve")
SHIPPED = Path(__file__).parent / "books"


def top_table(raw: dict[str, Any]) -> dict[str, Any]:
    stocks = (kind.tag() for kind in Stock.__subclasses__())
    return shapes.table(raw, ("title", *stocks, "rules", "map", "shared", *KEYS, "figure"), msg("the top of the file"))


def is_book(raw: dict[str, Any]) -> bool:
    keys = {key.strip().lower() for key in raw}
    return bool(keys.intersection(KEYS)) and not keys & {"map", "figure"}


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}


class IncludePath(NamedTuple):
    """Where a file's includes are looked for. Without a folder there are only the shipped books."""

    folder: Path | None = None
    root: Path | None = None
    """The served folder, which they may not leave."""
    file: Path | None = None
    """The file itself, which they may not lead back to."""

    @classmethod
    def of(cls, path: Path, root: Path | None = None) -> "IncludePath":
        return cls(path.parent, root, Path(os.path.realpath(path)))

    def find(self, name: str) -> Path:
        if book := shipped().get(name.lower()):
            return book
        for each in (name, f"{name}.toml") if self.folder else ():
            assert self.folder
            path = Path(os.path.realpath(self.folder / (each if self.root else os.path.expanduser(each))))
            if self.root and not path.is_relative_to(os.path.realpath(self.root)):
                raise Refusal("{name} is outside the served folder. Copy it into the folder.", name=excerpt(name))
            if os.path.isfile(path):
                return path
        beside = [clean(path.name) for path in self.folder.glob("*.toml")] if self.folder else []
        raise Refusal(
            "there is no file {name} in this file's folder, and no shipped book of that name. {hint}",
            name=excerpt(name),
            hint=hint(name, [*shipped(), *sorted(beside)]),
        )


class Definitions(NamedTuple):
    book: Book = Book()
    names: frozenset[str] = frozenset()
    """Those that its files declare, which formulas may use though no figure has them."""
    origins: checking.Origins = {}
    shared: Shared = {}


def pooled(under: Shared, over: Shared) -> Shared:
    return {side: under.get(side, {}) | over.get(side, {}) for side in under | over}


def _check_includes(count: int) -> None:
    if count > limits.INCLUDES:
        raise Refusal(
            msgs(
                "at most {count} file can be included. Join some into one.",
                "at most {count} files can be included. Join some into one.",
                limits.INCLUDES,
            )
        )


def _tables(top: dict[str, Any], key: str) -> Iterable[tuple[int, Any]]:
    listed = top.get(key, [])
    if not isinstance(listed, list):
        raise Refusal("begin each {key} with [[{key}]], in double brackets.", key=key)
    return enumerate(listed[: limits.BOOK + 1], 1)


def _over(under: Mapping[str, Entry], own: list[Entry], key: str) -> dict[str, Entry]:
    check_distinct([entry.name for entry in own], f"[[{key}]]")
    return overlaid(under, own)


def _words(top: dict[str, Any], key: str) -> tuple[str, ...]:
    raw = top.get(key, [])
    words: tuple[str, ...] = shapes.value(
        [raw] if isinstance(raw, str) else raw, tuple[str, ...], msg("key '{key}'", key=key)
    )
    return words


class Reader:
    """Reads one file with all that it includes, each of them once."""

    def __init__(self, search: IncludePath) -> None:
        self._open = [search.file]
        self._read: dict[Path, Definitions] = {}
        self._bytes = 0

    def definitions(self, top: dict[str, Any], search: IncludePath) -> Definitions:
        under = self.included(_words(top, "include"), search)
        abilities = [read_ability(raw, number) for number, raw in _tables(top, "ability")]
        traits = [read_trait(raw, number) for number, raw in _tables(top, "trait")]
        weapons = [read_named_weapon(raw, "", number, under.book) for number, raw in _tables(top, "weapon")]
        book = replace(
            under.book,
            weapons=_over(under.book.weapons, weapons, "weapon"),
            abilities=_over(under.book.abilities, abilities, "ability"),
            traits=_over(under.book.traits, traits, "trait"),
        )
        reserve = [read_figure(raw, number, book, reserve=True) for number, raw in _tables(top, "reserve")]
        book = with_traits_of(replace(book, reserve=_over(book.reserve, reserve, "reserve")), reserve)
        own = {checking.key(entry) for entries in (abilities, traits, weapons, reserve) for entry in entries}
        origins = {key: file for key, file in under.origins.items() if key not in own}
        names = under.names | {name.casefold() for name in _words(top, "names")}
        return Definitions(book, names, origins, pooled(under.shared, read_shared(top.get("shared", {}))))

    def included(self, names: Iterable[str], search: IncludePath) -> Definitions:
        """A later one replaces what an earlier one has of the same name."""
        whole, names = Definitions(), tuple(dict.fromkeys(names))
        _check_includes(len(names))
        for name in names:
            with at(msg("include {name}", name=excerpt(name, limits.NAME))):
                part = self._file(search.find(name), search.root)
                origins = dict.fromkeys(map(checking.key, checking.entries(part.book)), name) | dict(part.origins)
                book, shared = merged(whole.book, part.book), pooled(whole.shared, part.shared)
                whole = Definitions(book, whole.names | part.names, {**whole.origins, **origins}, shared)
        return whole._replace(book=replace(whole.book, includes=names))

    def _file(self, path: Path, root: Path | None) -> Definitions:
        if path in self._open:
            raise Refusal("the files include each other in a loop. Remove one of the includes.")
        if path not in self._read:
            if len(self._open) > limits.INCLUDE_DEPTH:
                raise Refusal("includes go at most {most} deep. Name this one higher up.", most=limits.INCLUDE_DEPTH)
            _check_includes(len(self._read) + len(self._open))
            data = read_bytes(path, limits.ENCOUNTER_BYTES)
            self._bytes += len(data)
            if self._bytes > limits.ENCOUNTER_BYTES:
                raise Refusal(
                    "the included files come to more than {most} MiB. Include fewer.", most=limits.ENCOUNTER_BYTES >> 20
                )
            self._open.append(path)
            search = IncludePath() if path.parent == SHIPPED else IncludePath(path.parent, root)
            self._read[path] = self.definitions(top_table(read_toml(decode(data, path.name))), search)
            self._open.pop()
        return self._read[path]
