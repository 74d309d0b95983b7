"""Telling a file's format from its content."""

import codecs
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from engine.base import limits
from engine.base.charsets import read_text, unicode_form
from engine.base.disk import read_bytes
from engine.base.messages import msg
from engine.base.refusal import Refusal, at
from engine.content import encounter, kinds, shapes
from engine.content.book import IncludePath, is_book
from engine.content.figures import read_figure
from engine.content.importing import chummer, roster, sheet, srd, steel, textmap, uvtt, watabou
from engine.content.importing.pieces import Ground, ImportOptions, Piece, Recruit, check_crowd
from engine.content.parse_errors import explained
from engine.content.toml import read_toml

MAP_BYTES = 512 * 2**20
CHARACTER_BYTES = 16 * 2**20
FORMATS = (kinds.UVTT, kinds.WATABOU, kinds.ROSTER, kinds.CHUMMER, kinds.TEXT_MAP, msg("an encounter"))
_STEEL = r'"(free_strike|feature_type)"\s*:|"type"\s*:\s*"statblock"'
_OTHER_JSON = msg(
    "this JSON is not a Universal VTT map, a Watabou dungeon, a Steel Compendium file, "
    "or monsters or spells of the 5th edition SRD. Give one of those."
)
_OTHER_TEXT = msg(
    "this is not {formats:or}. A roster needs a header row with a column called 'name'; "
    "if its columns are parted by something unusual, give that with --delimiter.",
    formats=FORMATS,
)


class _Outline(Struct):
    """The keys that tell the JSON formats apart. The decoder passes over an image without copying it."""

    resolution: Raw = Raw()
    line_of_sight: Raw = Raw()
    objects_line_of_sight: Raw = Raw()
    portals: Raw = Raw()
    rects: Raw = Raw()


def read_piece(path: Path, options: ImportOptions) -> Piece:
    head = read_bytes(path, 4096, whole=False)
    if kinds.is_workbook(path, head):
        from engine.content.importing import workbook

        data = read_bytes(path, workbook.BYTES)
        with at(str(path)):
            return workbook.read(data, options.side)
    with at(str(path)):
        kinds.check_start(path, head)
    start = head.decode(unicode_form(head) or "utf-8", "ignore").lstrip("\ufeff \t\r\n")
    start = "{" if re.match(r"\[\s*\{", start) else start[:1]
    data = read_bytes(path, {"{": MAP_BYTES, "<": CHARACTER_BYTES}.get(start, limits.ENCOUNTER_BYTES))
    large = start == "{" and len(data) > limits.ENCOUNTER_BYTES
    text, guess = ("", None) if large else read_text(data, str(path), options.encoding)
    with at(str(path)):
        if start == "{":
            piece = _json(_as_utf8(data) if large else text, options)
        else:
            piece = chummer.read(text) if start == "<" else _text(text, options, path)
        if not piece:
            kinds.check_kind(path, data)
            raise Refusal(_OTHER_JSON if start == "{" else _OTHER_TEXT)
    guessed = [msg("Guessed that the text is in {encoding}; --encoding names another.", encoding=guess or "")] * bool(
        guess
    )
    return piece._replace(remarks=[*guessed, *piece.remarks])


def _as_utf8(data: bytes) -> memoryview:
    """A large file is never held as a string, which may take four bytes a character."""
    if (form := unicode_form(data)) in (None, "utf-8"):
        return memoryview(data)[len(codecs.BOM_UTF8) if form else 0 :]
    assert form
    recoded = bytearray()
    for text in codecs.iterdecode((data[i : i + 2**20] for i in range(0, len(data), 2**20)), form, "replace"):
        recoded += text.encode()
    return memoryview(recoded)


def _json(data: str | memoryview, options: ImportOptions) -> Piece | None:
    try:
        if isinstance(data, str) and re.search(_STEEL, data):
            return steel.read(msgspec.json.decode(data))
        outline = msgspec.json.decode(data, type=_Outline | list[Raw])
        if isinstance(outline, list):
            return srd.read(data, options)
        drawing = (outline.line_of_sight, outline.objects_line_of_sight, outline.portals)
        if sum(map(len, drawing)) > uvtt.DRAWING_BYTES or len(outline.rects) > limits.ENCOUNTER_BYTES:
            raise Refusal(uvtt.TOO_INTRICATE)
        if outline.rects:
            return watabou.read(data, options.locks)
        if outline.resolution or any(drawing):
            return uvtt.read(data, options)
        return srd.read(data, options)
    except RecursionError:
        raise Refusal("brackets are nested far too deeply. Export or download it again.") from None
    except msgspec.ValidationError as error:
        raise Refusal("a value won't do: {why}. Export or download it again.", why=explained(error)) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("this is not valid JSON: {why}. Export or download it again.", why=explained(error)) from None


def _text(text: str, options: ImportOptions, path: Path) -> Piece | None:
    if not text.strip():
        raise Refusal("it is empty. Give {formats:or}.", formats=FORMATS)
    if "\0" in text:
        raise Refusal("this is not text. Give {formats:or}.", formats=FORMATS)
    if kinds.ENCOUNTER.search(text):
        return _encounter(read_toml(text), IncludePath.of(path, options.root))
    if table := sheet.read(text, options.delimiter, roster.column):
        return roster.read(table, options.side)
    return textmap.read(text) if kinds.resembles_map(text) else None


def _encounter(raw: dict[str, Any], search: IncludePath) -> Piece:
    if is_book(raw):
        room = encounter.read_book(raw, search)[0]
        return Piece(msg("a book"), book=room.book, shared=room.shared)
    if [key.lower() for key in raw] == ["figure"]:
        entries = shapes.value(next(iter(raw.values())), list[Any], "[[figure]]")
        check_crowd(len(entries))
        figures = [Recruit(read_figure(each, n)) for n, each in enumerate(entries, 1)]
        return Piece(msg("figures"), recruits=figures, sided=True)
    fight = encounter.build(raw, "", search)
    ground = Ground(fight.board, fight.notes, fog=fight.memory is not None)
    recruits = [Recruit(each) for each in fight.figures.values()]
    return Piece(
        msg("an encounter"), (), ground, recruits, fight.title, fight, fight.book, shared=fight.shared, sided=True
    )
