"""The save file: JSON Lines, checksummed, appended and synced. docs/saves.md describes the format."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from engine import limits
from engine.files import codec
from engine.files.reading import os_refusal, read_bytes
from engine.files.soundness import readable, sound
from engine.history import Entry, History, Line
from engine.refusal import Refusal, at
from engine.state import Fight

FORMAT, VERSION = "battleboard", 1
SUFFIX = ".jsonl"
_SEAL = len(b'{"crc":"00000000",')
_LINE = msgspec.json.Decoder(Line)


class Header(Struct, frozen=True):
    format: str
    version: int
    id: str
    seed: str
    state: Raw


class Contents(NamedTuple):
    header: Header
    history: History
    good: bytes
    """The lines that were read."""
    checksum: int
    notice: str


class Damaged(Refusal):
    """`good` holds the lines before the damage."""

    def __init__(self, path: Path, number: int, good: bytes, fault: str = "is damaged") -> None:
        cure = f"`battleboard recover {path}` writes a copy up to there." if good else "Restore it from a backup."
        super().__init__(f"{path}: line {number} {fault}. The file has not been touched. {cure}")
        self.good = good


def is_save(path: Path, start: bytes) -> bool:
    return path.suffix == SUFFIX or start.lstrip()[:1] == b"{" or b'"format":"battleboard"' in start[:80]


def _sealed(record: Struct, previous: int) -> tuple[bytes, int]:
    """Each checksum continues the one before, so a lost or swapped line shows too."""
    body = msgspec.json.encode(record)[1:]
    if _SEAL + len(body) >= limits.SAVE_LINE_BYTES:
        raise Refusal("That makes the fight too large to save. Remove some figures, notes or walls.")
    checksum = crc32(body, previous)
    return b'{"crc":"%08x",%b\n' % (checksum, body), checksum


def _check_version(path: Path, first: bytes) -> None:
    if b'"format":"battleboard"' not in first[:200].replace(b" ", b"") and not first.startswith(b'{"crc"'):
        raise Refusal(f"{path} is not a Battleboard save, or its first line is damaged. Give an encounter or a save.")
    version = re.search(rb'"version": ?([0-9]{1,9})', first[:200])
    if version and int(version[1]) > VERSION:
        newer = f"format {int(version[1])}, newer than this program's {VERSION}"
        raise Refusal(f"{path} is in {newer}. Upgrade Battleboard to open it. The file has not been touched.")


def _lines(path: Path, data: bytes) -> Iterator[tuple[memoryview, int]]:
    """Each line without its line end, and where the next begins. Nothing is copied."""
    view, start, number = memoryview(data), 0, 0
    while start < len(data):
        end = data.find(b"\n", start) % (len(data) + 1)
        if (number := number + 1) > limits.SAVE_LINES:
            raise Damaged(path, number, data[:start], f"is past the limit of {limits.SAVE_LINES} lines")
        if end - start > limits.SAVE_LINE_BYTES:
            raise Damaged(path, number, data[:start], f"is past the limit of {limits.SAVE_LINE_BYTES // 2**20} MiB")
        yield view[start : end - data.endswith(b"\r", start, end)], end + 1
        start = end + 1


def parse(path: Path, data: bytes) -> Contents:
    """Read a save's bytes. A torn last line is left out, with a notice; any other damage is refused."""
    _check_version(path, data[:200].partition(b"\n")[0])
    header, history, checksum, length, notice = None, None, 0, 0, ""
    for number, (body, end) in enumerate(_lines(path, data), 1):
        sealed = crc32(body[_SEAL:], checksum)
        if body[:_SEAL] != b'{"crc":"%08x",' % sealed:
            if end <= len(data) or history is None:
                raise Damaged(path, number, data[:length])
            notice = f"The last line of {path.name} was cut short and is dropped. The fight resumes just before it."
            break
        try:
            if history is None:
                header = msgspec.json.decode(body, type=Header)
                history = History(codec.decode_fight(header.state))
            else:
                history.add(Entry(_LINE.decode(body)))
        except (msgspec.MsgspecError, IndexError, RecursionError, UnicodeError, TypeError, MemoryError):
            raise Damaged(path, number, data[:length]) from None
        checksum, length = sealed, end
    assert header and history
    with at(str(path)):
        with readable():
            sound(history.first)
        history.fight_after(len(history.done))
    return Contents(header, history, data[:length], checksum, notice)


def read(path: Path) -> Contents:
    """Without locking or changing the file."""
    return parse(path, read_bytes(path, limits.SAVE_BYTES))


class SaveFile:
    """A save that this program alone may append to."""

    def __init__(self, path: Path, mode: str) -> None:
        self.path = path
        try:
            self._file = FileIO(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))
        except FileExistsError:
            raise Refusal(f"{path} exists already. Open that file to continue it, or save elsewhere.") from None
        except OSError as error:
            raise os_refusal(path, error) from None
        if not _lock(self._file):
            self._file.close()
            raise Refusal(f"{path} is open in another Battleboard. Close that one first.")
        self._length = self._checksum = self._count = 0
        self._untidy = False
        """Whether the file may hold bytes past its last good line."""
        self._unended = False

    @classmethod
    def create(cls, path: Path, table_id: str, seed: str, fight: Fight) -> "SaveFile":
        return cls.holding(path, *_sealed(Header(FORMAT, VERSION, table_id, seed, codec.encode(fight)), 0))

    @classmethod
    def holding(cls, path: Path, data: bytes, checksum: int) -> "SaveFile":
        """A new file with these lines in it."""
        save = cls(path, "x+")
        try:
            save._write(data, checksum)
        except Refusal:
            save.close()
            path.unlink()
            raise
        _sync_folder(path.parent)
        return save

    @classmethod
    def resume(cls, path: Path) -> tuple["SaveFile", Contents]:
        save = cls(path, "r+")
        try:
            contents = read(path) if os.name == "posix" else parse(path, save._file.readall())
        except Refusal:
            save.close()
            raise
        save._length, save._checksum = len(contents.good), contents.checksum
        save._count = 1 + len(contents.history.entries)
        save._untidy, save._unended = bool(contents.notice), not contents.good.endswith(b"\n")
        return save, contents

    def append(self, line: Line) -> None:
        """The line is on disk when this returns. If it can't be, the file stays as it was."""
        self._write(*_sealed(line, self._checksum))

    def _write(self, data: bytes, checksum: int) -> None:
        count, data = self._count + data.count(b"\n"), b"\n" * self._unended + data
        if self._length + len(data) > limits.SAVE_BYTES or count > limits.SAVE_LINES:
            raise Refusal(f"{self.path.name} has reached the largest size of a save. Begin a new one.")
        try:
            if self._untidy:
                self._file.truncate(self._length)
            self._untidy = True
            self._file.seek(self._length)
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            os.fsync(self._file.fileno())
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._length)
            cure = "The command was not carried out. Free some disk space and try again."
            raise Refusal(f"Can't write to {self.path.name}: {error.strerror}. {cure}") from None
        self._length, self._checksum, self._count = self._length + len(data), checksum, count
        self._untidy = self._unended = False

    def close(self) -> None:
        self._file.close()


def _lock(file: FileIO) -> bool:
    """False if another program holds the file. The lock goes when the file is closed, or the process dies."""
    if sys.platform == "win32":
        import portalocker

        with suppress(portalocker.LockException):
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
            return True
    else:
        import fcntl

        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


def _sync_folder(folder: Path) -> None:
    """So that a new file's name survives a power cut. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def recover(path: Path, copy: Path) -> int:
    """Write the lines before any damage to a new file, and say how many steps stand in it."""
    try:
        contents = read(path)
    except Damaged as damage:
        if not damage.good:
            raise
        contents = parse(path, damage.good)
    SaveFile.holding(copy, contents.good, contents.checksum).close()
    return len(contents.history.done)
