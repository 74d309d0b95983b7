"""The format of a save: JSON Lines, checksummed. docs/saves.md describes it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from engine.base import limits
from engine.base.disk import read_bytes
from engine.base.library import SUFFIX, is_marked
from engine.base.messages import Message, Text, joined, msg, msgs
from engine.base.refusal import Refusal, at
from engine.model.state import Fight
from engine.saves import codec
from engine.saves.history import Entry, History, Line
from engine.saves.migrations import VERSION
from engine.saves.structure import readable, sound

FORMAT = "battleboard"
_SEAL = len(b'{"crc":"00000000",')
_LINE = msgspec.json.Decoder(Line)


class Header(Struct, frozen=True, omit_defaults=True):
    format: str
    version: int
    """The newest format that any line may be in."""
    id: str
    seed: str
    state: Raw
    begun_in: int = 1
    """The format of `state`."""


class Contents(NamedTuple):
    header: Header
    history: History
    good: bytes
    """The lines that were read."""
    checksum: int
    notice: Text


class Damaged(Refusal):
    """`good` holds the lines before the damage."""

    def __init__(self, path: Path, number: int, good: bytes, fault: Message | None = None) -> None:
        fault = fault or msg("{file}: line {number} is damaged.", file=str(path), number=number)
        cure = (
            msg(
                "The file has not been touched. `battleboard recover {file}` writes a copy up to there.", file=str(path)
            )
            if good
            else msg("The file has not been touched. Restore it from a backup.")
        )
        super().__init__(joined(fault, cure))
        self.good = good


def is_save(path: Path, start: bytes) -> bool:
    return path.suffix == SUFFIX or start.lstrip()[:1] == b"{" or b'"format":"battleboard"' in start[:80]


def header_of(table_id: str, seed: str, fight: Fight) -> Header:
    return Header(FORMAT, VERSION, table_id, seed, codec.encode(fight), VERSION)


def sealed(records: Iterable[Header | Line], checksum: int = 0) -> tuple[bytes, int]:
    """Lines, and the last one's checksum. Each continues the one before, so a lost or swapped line shows too."""
    lines = []
    for record in records:
        body = msgspec.json.encode(record)[1:]
        if _SEAL + len(body) >= limits.SAVE_LINE_BYTES:
            raise Refusal("That makes the fight too large to save. Remove some figures, notes or walls.")
        checksum = crc32(body, checksum)
        lines.append(b'{"crc":"%08x",%b\n' % (checksum, body))
    return b"".join(lines), checksum


def _check_version(path: Path, first: bytes) -> None:
    if not is_marked(first):
        raise Refusal(
            "{file} is not a Battleboard save, or its first line is damaged. Give an encounter or a save.",
            file=str(path),
        )
    version = re.search(rb'"version": ?([0-9]{1,9})', first[:200])
    if version and int(version[1]) > VERSION:
        raise Refusal(
            "{file} is in format {theirs}, newer than this program's {ours}. "
            "Upgrade Battleboard to open it. The file has not been touched.",
            file=str(path),
            theirs=int(version[1]),
            ours=VERSION,
        )


def _lines(path: Path, data: bytes) -> Iterator[tuple[memoryview, int]]:
    """Each line without its line end, and where the next begins. Nothing is copied."""
    view, start, number = memoryview(data), 0, 0
    while start < len(data):
        end = data.find(b"\n", start) % (len(data) + 1)
        if (number := number + 1) > limits.SAVE_LINES:
            fault = msgs(
                "{file}: line {number} is past the limit of {count} line.",
                "{file}: line {number} is past the limit of {count} lines.",
                limits.SAVE_LINES,
                file=str(path),
                number=number,
            )
            raise Damaged(path, number, data[:start], fault)
        if end - start > limits.SAVE_LINE_BYTES:
            size = limits.SAVE_LINE_BYTES // 2**20
            fault = msg(
                "{file}: line {number} is past the limit of {size} MiB.", file=str(path), number=number, size=size
            )
            raise Damaged(path, number, data[:start], fault)
        yield view[start : end - data.endswith(b"\r", start, end)], end + 1
        start = end + 1


def parse(path: Path, data: bytes) -> Contents:
    """Read a save's bytes. A torn last line is left out, with a notice; any other damage is refused."""
    _check_version(path, data[:200].partition(b"\n")[0])
    header, history, checksum, length = None, None, 0, 0
    notice: Text = ""
    for number, (body, end) in enumerate(_lines(path, data), 1):
        seal = crc32(body[_SEAL:], checksum)
        if body[:_SEAL] != b'{"crc":"%08x",' % seal:
            if end <= len(data) or history is None:
                raise Damaged(path, number, data[:length])
            notice = msg(
                "The last line of {file} was cut short and is dropped. The fight resumes just before it.",
                file=path.name,
            )
            break
        try:
            if header is None or history is None:
                header = msgspec.json.decode(body, type=Header)
                if not 0 < header.begun_in <= header.version <= VERSION:
                    raise Damaged(path, number, b"")
                history = History(codec.decode_fight(header.state, header.begun_in), (header.state, header.begun_in))
            elif 0 < (line := _LINE.decode(body)).version <= header.version:
                history.add(Entry(line))
            else:
                raise Damaged(path, number, data[:length])
        except codec.MALFORMED:
            raise Damaged(path, number, data[:length]) from None
        checksum, length = seal, end
    assert header and history
    with at(str(path)):
        with readable():
            sound(history.first)
        history.fight_after(len(history.done))
    return Contents(header, history, data[:length], checksum, notice)


def read(path: Path) -> Contents:
    """Without locking or changing the file."""
    return parse(path, read_bytes(path, limits.SAVE_BYTES))
