"""A character that a player sends. It is read from its bytes alone, so it reaches no file and learns of none."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from engine.base import limits
from engine.base.charsets import read_text
from engine.base.messages import Text, msg, tr
from engine.base.refusal import Refusal
from engine.content import book, kinds, writer
from engine.content.importing import chummer, roster, sheet
from engine.content.importing.combining import assemble
from engine.content.importing.pieces import ImportOptions
from engine.content.party import reading, revising
from engine.content.toml import read_toml
from engine.model import books
from engine.model.abilities import Trait
from engine.model.figure import Figure
from engine.model.seats import WATCH
from engine.model.state import Book, Fight

_KEYS = {"party", "id", "kept", "hero", "figure", *book.KEYS} - {"include"}


class Offer(Struct, frozen=True):
    hero: Figure
    book: Book
    """What its abilities name."""
    remarks: tuple[Text, ...] = ()

    @property
    def written(self) -> str:
        """All that the GM would be accepting."""
        named: dict[str, Iterable[Trait | Figure]] = {
            "trait": self.book.traits.values(),
            "reserve": self.book.reserve.values(),
        }
        raw = {key: [writer.entry_table(each) for each in entries] for key, entries in named.items()}
        return revising.dumps(raw | {"hero": [writer.entry_table(self.hero)]}).strip()


def _from_toml(text: str) -> Fight:
    raw = {key.strip().lower(): item for key, item in read_toml(text).items()}
    if raw.keys() - _KEYS:
        raise Refusal(
            "A character can't include other files, or hold rules or a map. "
            "Send one [[hero]], with its abilities and traits written out."
        )
    heroes = raw.pop("figure", None) or raw.get("hero", [])
    return reading.build(raw | {"party": "", "hero": heroes}, book.IncludePath()).camp


def read_again(written: str, remarks: tuple[str, ...]) -> Offer | None:
    """One that a save holds. None if it no longer passes."""
    with suppress(Refusal):
        return replace(read_offer(written.encode()), remarks=remarks)
    return None


def read_offer(data: bytes) -> Offer:
    if len(data) > limits.BROUGHT_BYTES:
        raise Refusal("That is too large: the limit for a character is {most} MiB.", most=limits.BROUGHT_BYTES >> 20)
    if data.startswith(b"PK\3\4"):
        raise Refusal("That is a workbook or an archive. Send a roster as CSV, with one row.")
    text, remarks = read_text(data, name := tr("character")).text, list[Text]()
    if text.lstrip().startswith("<"):
        fight, report = assemble([(Path(name), chummer.read(text))], ImportOptions(sheets_only=True))
        found = list(fight.figures.values())
        remarks += [*report, *(msg("Left out the companion {who}.", who=each) for each in found[1:])]
        del found[1:]
    elif kinds.ENCOUNTER.search(text) or "[[hero]]" in text.lower():
        found = list((fight := _from_toml(text)).figures.values())
    elif "\0" not in text and (table := sheet.read(text, None, roster.column)):
        if len((piece := roster.read(table, "heroes")).recruits) > 1:
            raise Refusal("Send one character at a time.")
        fight, report = assemble([(Path(name), piece)], ImportOptions(sheets_only=True))
        found, remarks = list(fight.figures.values()), [*report]
    else:
        raise Refusal("That is no character. Send a Chummer file, a roster of one row, or one [[hero]] in TOML.")
    if len(found) != 1:
        raise Refusal("Send one character at a time.")
    if found[0].name.lower() == WATCH:
        raise Refusal("{place}: that is the name of a seat at the table. Choose another.", place=found[0].name)
    hero = replace(found[0], side="heroes", own_id="", hidden=False, squad="", values={}, status="ok", conditions=())
    if any(trait.everyone for trait in hero.traits):
        raise Refusal("A character can't bring a trait that everyone has. Remove the key 'everyone'.")
    offer = Offer(replace(hero, left={}, fired={}), books.joined_by(Book(), [hero], fight.book), tuple(remarks))
    if len(offer.written) > limits.SHEET:
        raise Refusal("That sheet is too long: written out, its limit is {most} letters.", most=limits.SHEET)
    return offer
