"""Steel Compendium files, for Draw Steel: a stat block, a book of them, or a list of abilities."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, Text, joined, msg
from engine.base.text import excerpt
from engine.content.abilities import name_in, read_ability, read_trait
from engine.content.book import Definitions, IncludePath, Reader
from engine.content.figures import read_figure
from engine.content.importing.pieces import Entry, Piece, Recruit, unused
from engine.content.importing.steel import blocks
from engine.content.importing.steel.clauses import NEXT_STRIKE
from engine.content.importing.steel.features import Made, is_ability, make_ability, make_trait, short
from engine.content.importing.steel.source import Block, Feature, Heading, bare, shaped
from engine.model.books import overlaid
from engine.model.state import Book

PRESET = "heroic"
_BLOCK = msg("a Steel Compendium stat block")
_MALICE = msg("Malice starts at 0. Under [shared.foes], set its start to the heroes' victories.")


class _Lists(Struct):
    monsters: list[Any] | None = None
    features: list[Any] = []


def read(raw: Any) -> Piece:
    if isinstance(raw, list):
        raw = {
            "features" if all(isinstance(each, dict) and "feature_type" in each for each in raw) else "monsters": raw
        }
    if "feature_type" in raw:
        return _abilities([raw])
    if raw.get("type") == "statblock" or "free_strike" in raw:
        return _block(raw, 1)
    lists = shaped(raw, _Lists, msg("the top of the file"))
    if lists.monsters is None:
        return _abilities(lists.features)
    entries = []
    for number, each in enumerate(lists.monsters, 1):
        head = shaped(each, Heading, _place(each, number))
        role = bare(", ".join(head.roles or ()))
        entries.append(Entry(short(head.name), bare(str(head.level or 0)), role, partial(_block, each, number)))
    return Piece(msg("a Steel Compendium book"), preset=PRESET, entries=entries)


def _called(raw: Any, number: int) -> str | int:
    return excerpt(name, limits.NAME) if isinstance(name := name_in(raw, number), str) else name


def _place(raw: Any, number: int) -> Message:
    return msg("stat block {name}", name=_called(raw, number))


@cache
def _shipped(name: str) -> Definitions:
    return Reader(IncludePath()).included((name,), IncludePath())


def _features(listed: list[Any], user: str, owner: Text) -> tuple[list[Made], list[Made]]:
    """The abilities and the traits."""
    abilities, traits, taken = list[Made](), list[Made](), {blocks.FREE_STRIKE} if user else set[str]()
    for number, raw in enumerate(listed, 1):
        place = msg("feature {name}", name=_called(raw, number))
        feature = shaped(raw, Feature, msg("{place}, {table}", place=owner, table=place) if owner else place)
        made = (make_ability if is_ability(feature) else make_trait)(feature, user)
        made.table["name"] = unused(made.table["name"], taken)
        (abilities if is_ability(feature) else traits).append(made)
    return abilities, traits


def _conditions(book: Book, abilities: list[Made]) -> Book:
    """The book, with the conditions that these abilities need beyond its own."""
    names, written = {NEXT_STRIKE.format(word): word for word in ("edge", "bane")}, str(abilities)
    tables = [{"name": name, "attack": word, "on": "hit", "do": f"cure {name}"} for name, word in names.items()]
    needed = [read_trait(table) for table in tables if f"condition {table['name']}" in written]
    return replace(book, traits=overlaid(book.traits, needed)) if needed else book


def _shares(made: list[Made], more: tuple[Text, ...] = ()) -> Iterator[Message]:
    def names(runs: bool, leaves: bool) -> list[Text]:
        return [each.table["name"] for each in made if (each.runs, each.leaves) == (runs, leaves)]

    if whole := names(True, False):
        yield msg("The board runs {names}.", names=whole)
    if partly := names(True, True):
        yield msg("It runs part of {names}, and tells the GM the rest.", names=partly)
    if left := [*names(False, True), *more]:
        yield msg("The GM runs {names}.", names=left)


def _block(raw: Any, number: int) -> Piece:
    block = shaped(raw, Block, place := _place(raw, number))
    abilities, traits = _features(block.features, short(block.name), place)
    figure = read_figure(blocks.figure_table(block, abilities, traits, place))
    movement = (msg("its movement ({ways})", ways=bare(block.movement)),) * bool(bare(block.movement))
    report = msg("{who}: {line}", who=figure.name, line=joined(*_shares(abilities + traits, movement)))
    malice = _shipped("malice")
    return Piece(
        _BLOCK,
        [_MALICE, *[report] * bool(abilities or traits or movement)],
        recruits=[Recruit(figure, placed=False)],
        book=_conditions(malice.book, abilities),
        shared=malice.shared,
        preset=PRESET,
    )


def _abilities(listed: list[Any]) -> Piece:
    abilities, traits = _features(listed, "", "")
    book = _conditions(_shipped("power").book, abilities)
    own = [read_ability(each.table) for each in abilities]
    book = replace(
        book,
        abilities=overlaid(book.abilities, own),
        traits=overlaid(book.traits, (read_trait(each.table) for each in traits)),
    )
    remarks = list(_shares(abilities + traits))
    if spent := sorted({name for each in own for name in each.spend}):
        remarks.append(msg("Give a figure the resources that its abilities spend: {names}.", names=spent))
    return Piece(msg("Steel Compendium abilities"), remarks, book=book, preset=PRESET)
