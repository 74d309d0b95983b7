"""Editing the fight's book, and giving its abilities and traits to figures."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec.structs import replace

from engine.base.messages import Terms, msg
from engine.base.refusal import Refusal
from engine.base.text import excerpt
from engine.content import abilities, book, checking, shapes, writer
from engine.content.editing import DEFAULT, change_figure, put_typed, typed_value
from engine.kernel.command import Edit
from engine.kernel.play import Play
from engine.kernel.words import WORDS, Given, Word
from engine.model import books, resources
from engine.model.abilities import Ability, Trait
from engine.model.figure import Figure
from engine.model.state import Book, Fight
from engine.rules import harm

Kind = Literal["ability", "trait"]
KIND = Terms("entry", ("ability", "trait"))
_FIELD = {"ability": "abilities", "trait": "traits"}
"""Of a book, and of a figure."""


def _shelved(fight: Fight, kind: str) -> dict[str, Any]:
    return dict(getattr(fight.book, _FIELD[kind]))


def _held(play: Play, given: Given) -> list[str]:
    return [each.name for each in getattr(play.figure(given["target"]), _FIELD[given["sort"]])]


def _entries(play: Play, given: Given) -> list[str]:
    return [] if play.fight.veiled else list(_shelved(play.fight, given["sort"]))


_WHAT, _ONE = msg("ability or trait"), msg("an ability or a trait")
WORDS["ENTRY"] = Word(_WHAT, _entries, one=_ONE)
WORDS["HELD"] = Word(_WHAT, _held, one=_ONE)
WORDS["TITLE"] = Word(_WHAT, _entries, lambda word, play, given: word, one=_ONE)
WORDS["BOOK"] = Word(msg("book"), lambda play, given: book.shipped(), lambda word, play, given: word, one=msg("a book"))
WORDS["INCLUDED"] = Word(
    msg("book"), lambda play, given: () if play.fight.veiled else play.fight.book.includes, one=msg("a book")
)


def _settle(play: Play, before: Fight) -> None:
    checking.check_change(before, play.fight)
    for who in play.fight.figures:
        harm.refresh(play, who)


def _list(play: Play, who: str, kind: str, name: str, entry: Ability | Trait | None) -> None:
    figure = play.figure(who)
    listed = {each.name.casefold(): each for each in getattr(figure, _FIELD[kind])} | {name.casefold(): entry}
    change_figure(
        play, figure, writer.figure_table(replace(figure, **{_FIELD[kind]: tuple(filter(None, listed.values()))}))
    )


class Grant(Edit, frozen=True, tag="grant"):
    """Give a figure an ability or a trait of the book."""

    syntax = "grant target:NAME sort:ability|trait name:ENTRY"

    target: str
    sort: Kind
    name: str

    def run(self, play: Play) -> None:
        if not (entry := books.find(self.name, _shelved(play.fight, self.sort))):
            raise Refusal("The book has no {kind} {name}.", kind=KIND(self.sort), name=excerpt(self.name))
        _list(play, self.target, self.sort, self.name, entry)
        play.confide("edit.granted", self.target, name=entry.name)


class Revoke(Edit, frozen=True, tag="revoke"):
    """Take an ability or a trait from a figure."""

    syntax = "revoke target:NAME sort:ability|trait name:HELD"

    target: str
    sort: Kind
    name: str

    def run(self, play: Play) -> None:
        _list(play, self.target, self.sort, self.name, None)
        play.confide("edit.revoked", self.target, name=self.name)


class Define(Edit, frozen=True, tag="define"):
    """Write or change an ability or a trait of the book: a key and its value, or several as `{ key = value }`."""

    syntax = "define sort:ability|trait name:TITLE keys:TEXT"

    sort: Kind
    name: str
    keys: str

    def _table(self, old: Ability | Trait | None) -> dict[str, Any]:
        table = writer.entry_table(old) if old else {"name": self.name}
        if self.keys.startswith("{"):
            known = (Ability if self.sort == "ability" else Trait).__struct_encode_fields__
            table |= shapes.table(typed_value(self.keys), known, excerpt(self.keys))
            return {key: item for key, item in table.items() if item != DEFAULT or key == "name"}
        key, _, value = self.keys.partition(" ")
        if not (value := value.strip().removeprefix("=").strip()):
            raise Refusal("Give a key and its value, as in `range 5`, or several as { range = 5, uses = 1 }.")
        put_typed(table, key.lower().split("."), value, in_entry=True)
        return table

    def run(self, play: Play) -> None:
        before, field, shelved = play.fight, _FIELD[self.sort], _shelved(play.fight, self.sort)
        old = books.find(self.name, shelved)
        new: Any = (abilities.read_ability if self.sort == "ability" else abilities.read_trait)(self._table(old))
        if books.find(new.name, shelved) not in (None, old):
            raise Refusal("There is a {name} already. Choose another name.", name=new.name)

        def relisted(figure: Figure) -> Figure:
            return replace(figure, **{field: tuple(new if each == old else each for each in getattr(figure, field))})

        entries = books.overlaid({}, [*(new if each is old else each for each in shelved.values()), new])
        reserve = {name: relisted(figure) for name, figure in before.book.reserve.items()}
        play.update(book=replace(before.book, reserve=reserve, **{field: entries}))
        for figure in before.figures.values():
            if old in getattr(figure, field):
                change_figure(play, figure, writer.figure_table(relisted(figure)))
        _settle(play, before)
        play.confide("edit.defined", what=KIND(self.sort), name=new.name)


class Undefine(Edit, frozen=True, tag="undefine"):
    """Take an ability or a trait out of the book, once no figure lists it."""

    syntax = "undefine sort:ability|trait name:ENTRY"

    sort: Kind
    name: str

    def run(self, play: Play) -> None:
        before, field, shelved = play.fight, _FIELD[self.sort], _shelved(play.fight, self.sort)
        for figure in (*before.figures.values(), *before.book.reserve.values()):
            if any(each.name.casefold() == self.name.casefold() for each in getattr(figure, field)):
                raise Refusal("{who} has {name}. `revoke` it first.", who=figure, name=self.name)
        shelved.pop(self.name, None)
        play.update(book=replace(before.book, **{field: shelved}))
        _settle(play, before)
        play.confide("edit.undefined", what=KIND(self.sort), name=self.name)


def _include_path(play: Play) -> book.IncludePath:
    return book.IncludePath(play.files.place("."), play.files.root) if play.files else book.IncludePath()


class Include(Edit, frozen=True, tag="include"):
    """Bring in the abilities, traits and reserve of a shipped book or a file. The fight's own stay."""

    syntax = "include name:BOOK"

    name: str

    def run(self, play: Play) -> None:
        if not play.files and self.name.lower() not in book.shipped():
            return
        search = _include_path(play)
        brought, own = book.Reader(search).included([self.name], search), play.fight.book
        includes = tuple(dict.fromkeys((self.name, *own.includes)))
        shared = book.pooled(brought.shared, play.fight.shared)
        play.update(book=replace(books.merged(brought.book, own), includes=includes))
        play.fight = resources.sharing(play.fight, shared)
        play.confide("edit.included", name=self.name)


class Exclude(Edit, frozen=True, tag="exclude"):
    """Stop including a book. What the fight uses of it, or has changed, stays as the fight's own."""

    syntax = "exclude name:INCLUDED"

    name: str

    def run(self, play: Play) -> None:
        before, held = play.fight, play.fight.book
        if self.name not in held.includes:
            raise Refusal("The book does not include {name}.", name=excerpt(self.name))
        rest = tuple(name for name in held.includes if name != self.name)
        gone, staying = _brought(play, [self.name]), _brought(play, rest)
        play.update(book=replace(_without(before, gone.book, staying.book), includes=rest))
        play.fight = resources.sharing(play.fight, _unshared(play.fight, gone.shared, staying.shared))
        _settle(play, before)
        play.confide("edit.excluded", name=self.name)


def _brought(play: Play, names: Sequence[str]) -> book.Definitions:
    """A file that can no longer be read brings nothing."""
    search, found = _include_path(play), list[str]()
    for name in names:
        with suppress(Refusal):
            book.Reader(search).included([name], search)
            found.append(name)
    return book.Reader(search).included(found, search)


def _without(fight: Fight, gone: Book, staying: Book) -> Book:
    """An entry that `gone` had replaced in `staying` comes back."""
    held, dropped = fight.book, checking.entries(gone)
    figures = [*fight.figures.values(), *(each for each in held.reserve.values() if each not in dropped)]
    labels = {each.label for figure in figures for each in figure.conditions} | {zone.trait for zone in fight.zones}
    traits = [each for each in held.traits.values() if each not in dropped or each.name in labels]
    author = Figure(
        "", "neutral", (0, 0), abilities=tuple(each for each in held.abilities.values() if each not in dropped)
    )
    needed = books.needed(held, [*figures, author], traits)
    used = [
        *checking.entries(needed),
        *(each for one in (*figures, *needed.reserve.values()) for each in books.sources(one)),
    ]
    kept = {
        field: {name: each for name, each in getattr(held, field).items() if each not in dropped or each in used}
        for field in ("abilities", "traits", "reserve", "weapons")
    }
    for field, entries in kept.items():
        theirs = getattr(staying, field)
        entries |= {name: theirs[name] for name in getattr(held, field) if name not in entries and name in theirs}
    return replace(held, **kept)


def _unshared(fight: Fight, gone: abilities.Shared, staying: abilities.Shared) -> abilities.Shared:
    """Without the sides' resources that only `gone` gave, unless an ability or a trait still names them."""
    holders = (*fight.figures.values(), *fight.book.reserve.values())
    sources = [*fight.book.abilities.values(), *fight.book.traits.values()]
    words = str([*sources, *(each for figure in holders for each in books.sources(figure))]).casefold()
    pools = {
        side: {
            name: each
            for name, each in pool.items()
            if gone.get(side, {}).get(name) != each or name in staying.get(side, {}) or name in words
        }
        for side, pool in fight.shared.items()
    }
    return {side: pool for side, pool in pools.items() if pool}
