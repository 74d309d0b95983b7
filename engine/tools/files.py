"""Checking, importing, exporting and recovering files, and the way to parties."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from engine.base import disk, library, limits
from engine.base.charsets import read_text
from engine.base.disk import read_bytes
from engine.base.messages import Text, msg
from engine.base.refusal import Refusal, at
from engine.content import book, comments, encounter, kinds, writer
from engine.content.cautions import likely_mistakes, negative_damage
from engine.content.importing import ImportOptions, combine
from engine.content.importing.choosing import source
from engine.content.importing.to_bestiary import Progress, add_to_bestiary
from engine.content.toml import read_toml
from engine.model.state import Fight
from engine.saves import journal
from engine.table.peeking import is_save, peek
from engine.tools import parties as parties
from engine.tools.export import markdown


class Checked(NamedTuple):
    fight: Fight
    steps: int | None
    """None for an encounter."""
    remarks: Sequence[Text] = ()
    warnings: Sequence[Text] = ()
    is_book: bool = False
    is_party: bool = False


class Made(NamedTuple):
    """A text to print or to write, and what there is to say about it."""

    text: str
    remarks: Sequence[Text] = ()
    warnings: Sequence[Text] = ()


def check(path: Path, party: Path | None = None) -> Checked:
    if party or kinds.is_party(path):
        if not party:
            return Checked(parties.load(path).camp, None, is_party=True)
        return Checked(fight := parties.joined(path, party), None, warnings=likely_mistakes(fight))
    if is_save(path):
        table = peek(path)
        return Checked(table.fight, len(table.history.done), [table.notice])
    with kinds.encounter_wanted(path):
        text, guess = read_text(read_bytes(path, limits.ENCOUNTER_BYTES), str(path))
        with at(str(path)):
            raw, search = read_toml(text), book.IncludePath.of(path)
            if book.is_book(raw):
                fight, unknown = encounter.read_book(raw, search)
                return Checked(fight, None, warnings=unknown, is_book=True)
            fight = encounter.build(raw, path.stem, search)
    if faults := list(negative_damage(fight)):
        raise Refusal("{path}: {faults: }", path=str(path), faults=faults)
    guessed = [msg("the text was read as {guess}. Save the file as UTF-8 to be sure.", guess=guess)] if guess else []
    return Checked(fight, None, warnings=[*guessed, *likely_mistakes(fight)])


def recover(path: Path, output: Path | None) -> tuple[Path, int]:
    """The copy of a damaged save, and how many steps it has."""
    copy = output or path.with_stem(f"{path.stem}-recovered")
    return copy, journal.recover(path, copy)


def import_encounter(files: tuple[Path, ...], output: Path | None, force: bool, **options: Any) -> Made:
    """An encounter that is both read and written keeps its comments."""
    sources = [source(file) for file in files]
    updated = output if output and any(_same(output, file) for file, _ in sources) else None
    if updated and not _is_encounter(updated):
        raise Refusal(
            "{path} is one of the files to import. Write the encounter to another, such as OUT.toml.", path=str(output)
        )
    _check_free(output, force)
    fight, report = imported = combine(sources, ImportOptions(**options))
    text = writer.dumps(fight, book.IncludePath.of(output) if output else book.IncludePath(), imported.as_book)
    text = comments.kept_from(updated, text) if updated else text
    if len(text.encode()) > limits.ENCOUNTER_BYTES:
        raise Refusal("The encounter would be too large a file to open again. Import a part of the map.")
    return Made(text, report, [] if imported.as_book else likely_mistakes(fight))


def import_bestiary(files: tuple[Path, ...], progress: Progress, **options: Any) -> Sequence[Text]:
    return add_to_bestiary(files, ImportOptions(**options), library.own_folder("bestiary").absolute(), progress)


def export_report(name: str, gm: bool, output: Path | None, force: bool) -> Made:
    path = library.locate(name)
    if not is_save(path):
        raise Refusal(
            "{path} is not a save, so it has no log. Give the {suffix} file that playing made.",
            path=name,
            suffix=library.SUFFIX,
        )
    if output and _same(output, path):
        raise Refusal("{path} is the save itself. Write the report to another file.", path=str(output))
    _check_free(output, force)
    table = peek(path)
    return Made(markdown(table, gm), [table.notice])


def _same(one: Path, other: Path) -> bool:
    return os.path.exists(one) and os.path.exists(other) and one.samefile(other)


def _is_encounter(path: Path) -> bool:
    with suppress(Refusal):
        return bool(encounter.load(path))
    return False


def _check_free(output: Path | None, force: bool) -> None:
    if output:
        disk.check_replaceable(output)
    if output and not force and os.path.isfile(output):
        raise Refusal("{path} exists already. Choose another name, or add --force to overwrite it.", path=str(output))
