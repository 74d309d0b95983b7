"""Telling a file's format from its content."""

import codecs
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from engine import limits
from engine.files import encounter, shapes
from engine.files.charsets import read_text, unicode_form
from engine.files.figures import read_figure
from engine.files.importing import chummer, roster, sheet, textmap, uvtt, watabou
from engine.files.importing.pieces import Ground, ImportOptions, Piece, Recruit, check_crowd
from engine.files.reading import read_bytes
from engine.refusal import Refusal, at
from engine.text import clean

MAP_BYTES = 512 * 2**20
CHARACTER_BYTES = 16 * 2**20
FORMATS = "a Universal VTT map, a Watabou dungeon, a roster, a Chummer character, a text map or an encounter"
_FOREIGN = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "this is a workbook or an archive. Save the sheet as CSV, or unpack it.",
    (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"%PDF"): "this is a picture. Export the map as Universal VTT or JSON.",
    (b"\x1f\x8b",): "this is compressed. Unpack it first.",
    (b'{"crc"',): "this is a save. Open it with `battleboard play`.",
}
_TOML = re.compile(r"^[ \t]*(\[\[?[ \t]*(map|figure|rules)[ \t]*[].]|(title|map|figure)[ \t]*=)", re.I | re.M)


class _Outline(Struct):
    """The keys that tell the JSON formats apart. The decoder passes over an image without copying it."""

    resolution: Raw = Raw()
    line_of_sight: Raw = Raw()
    objects_line_of_sight: Raw = Raw()
    portals: Raw = Raw()
    rects: Raw = Raw()


def read_piece(path: Path, options: ImportOptions) -> Piece:
    head = read_bytes(path, 4096, whole=False)
    for starts, cause in _FOREIGN.items():
        if head.startswith(starts):
            raise Refusal(f"{path}: {cause}")
    if path.suffix.lower() in (".chum5", ".chum5lz"):
        raise Refusal(f"{path}: {chummer.WRONG_EDITION}")
    start = head.decode(unicode_form(head) or "utf-8", "ignore").lstrip("\ufeff \t\r\n")[:1]
    data = read_bytes(path, {"{": MAP_BYTES, "<": CHARACTER_BYTES}.get(start, limits.ENCOUNTER_BYTES))
    if start == "{" and len(data) > limits.ENCOUNTER_BYTES:
        with at(str(path)):
            return _json(_as_utf8(data), options)
    text, guess = read_text(data, str(path), options.encoding)
    with at(str(path)):
        piece = _json(text, options) if start == "{" else chummer.read(text) if start == "<" else _text(text, options)
    guessed = [f"Guessed that the text is in {guess}; --encoding names another."] * bool(guess)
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


def _json(data: str | memoryview, options: ImportOptions) -> Piece:
    try:
        outline = msgspec.json.decode(data, type=_Outline)
        drawing = (outline.line_of_sight, outline.objects_line_of_sight, outline.portals)
        if sum(map(len, drawing)) > uvtt.DRAWING_BYTES or len(outline.rects) > limits.ENCOUNTER_BYTES:
            raise Refusal(uvtt.TOO_INTRICATE)
        if outline.rects:
            return watabou.read(data)
        if outline.resolution or any(drawing):
            return uvtt.read(data, options.windows)
    except RecursionError:
        raise Refusal("brackets are nested far too deeply. Export the map again.") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"a value won't do: {clean(str(error))[:200]}. Export the map again.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"this is not valid JSON: {clean(str(error))[:200]}. Export the map again.") from None
    raise Refusal("this JSON is neither a Universal VTT map nor a Watabou dungeon. Export the map as one of those.")


def _text(text: str, options: ImportOptions) -> Piece:
    if not text.strip():
        raise Refusal(f"it is empty. Give {FORMATS}.")
    if "\0" in text:
        raise Refusal(f"this is not text. Give {FORMATS}.")
    if _TOML.search(text):
        return _encounter(encounter.read_toml(text))
    if table := sheet.read(text, options.delimiter, roster.column):
        return roster.read(table)
    if textmap.resembles(text):
        return textmap.read(text)
    raise Refusal(
        f"this is not {FORMATS}. A roster needs a header row with a column called 'name'; "
        "if its columns are parted by something unusual, give that with --delimiter."
    )


def _encounter(raw: dict[str, Any]) -> Piece:
    if [key.lower() for key in raw] == ["figure"]:
        entries = shapes.value(next(iter(raw.values())), list[Any], "[[figure]]")
        check_crowd(len(entries))
        return Piece("figures", recruits=[Recruit(read_figure(each, n)) for n, each in enumerate(entries, 1)])
    fight = encounter.build(raw, "")
    ground = Ground(fight.board, fight.notes, fog=fight.memory is not None)
    return Piece("an encounter", (), ground, [Recruit(each) for each in fight.figures.values()], fight.title, fight)
