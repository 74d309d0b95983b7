"""An open save: locked, appended to and synced, and written anew if another program takes it away."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from io import FileIO
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from engine.base import disk, library, limits
from engine.base.disk import os_refusal, read_bytes
from engine.base.messages import Phrase, Text, joined, msg
from engine.base.refusal import Refusal
from engine.saves import save
from engine.saves.history import Line
from engine.saves.migrations import VERSION

TAIL_BYTES = 2**16
"""So much is read back before each line, since a file's times can be too coarse to show a change."""
GONE = Phrase("save.gone", "{old} was deleted or moved.")
CHANGED = Phrase("save.changed", "{old} was replaced or changed by another program.")


class Displaced(Refusal):
    """The save's name no longer leads to the lines that were written."""

    def __init__(self, path: Path, fate: Phrase) -> None:
        self.fate = fate(old=path.name)
        super().__init__("{fate} The command was not carried out. Try again.", fate=self.fate)


class _Stamp(NamedTuple):
    identity: tuple[int, int]
    size: int
    times: tuple[int, int]


class SaveFile:
    """A save that this program alone may append to."""

    header: save.Header

    def __init__(self, path: Path, mode: str) -> None:
        self.path, self._absolute = path, path.absolute()
        self.notice: Text = ""
        self.closed = False
        self._open(mode)
        self._length = self._checksum = self._count = self._digest = 0
        self._tail = b""
        self._untidy = False
        """Whether the file may hold bytes past its last good line."""

    def _open(self, mode: str) -> None:
        try:
            self._file = FileIO(self._absolute, mode, opener=lambda name, flags: os.open(name, flags, 0o600))
        except FileExistsError:
            raise Refusal(
                "{file} exists already. Open that file to continue it, or save elsewhere.", file=str(self.path)
            ) from None
        except OSError as error:
            raise os_refusal(self.path, error) from None
        try:
            if (lock := disk.lock(self._file)) == "taken":
                raise Refusal("{file} is open in another Battleboard. Close that one first.", file=str(self.path))
            self._seen = self._stamp()
        except Refusal:
            self._file.close()
            raise
        if lock == "unsupported":
            self.notice = msg(
                "{file} is on a disk without locks. Take care to open it only once at a time.", file=self.path.name
            )

    @classmethod
    def holding(cls, path: Path, header: save.Header, lines: Iterable[Line] = ()) -> "SaveFile":
        """A new file with these lines in it."""
        data, checksum = save.sealed([header, *lines])
        file = cls(path, "x+")
        try:
            file._write(data, checksum)
        except Refusal:
            file.close()
            with suppress(OSError):
                path.unlink()
            raise
        file.header = header
        disk.sync_folder(path.parent)
        return file

    @classmethod
    def resume(cls, path: Path) -> tuple["SaveFile", save.Contents]:
        file = cls(path, "r+")
        try:
            contents = save.read(path)
        except Refusal as refusal:
            file.close()
            if later := _later_rescue(path):
                raise Refusal(joined(refusal.message, later)) from None
            raise
        file.notice = joined(file.notice, _later_rescue(path))
        file._count_in(contents.good, contents.checksum, 1 + len(contents.history.entries))
        file.header, file._untidy = contents.header, bool(contents.notice)
        return file, contents

    def close(self) -> None:
        self.closed = True
        self._file.close()

    # Writing

    def append(self, line: Line) -> None:
        """The line is on disk under the save's name when this returns. If it can't be, the file stays as it was."""
        if self.closed:
            raise Refusal("{file} is closed. Open it again to go on.", file=self.path.name)
        self.check()
        if self.header.version < VERSION:
            self._upgrade()
        data, checksum = save.sealed([line], self._checksum)
        self._write(data, checksum)

    def _upgrade(self) -> None:
        """Put the same lines under a header of today's format, so that an older program knows the save to be newer.

        The copy is whole, synced and locked before it takes the name in one move. A kill leaves one or the other.
        """
        target = Path(os.path.realpath(self._absolute))
        draft = target.with_name(f".{crc32(os.fsencode(target.name)):08x}.upgrade")
        header, lines = replace(self.header, version=VERSION), save.read(target).history.lines
        with suppress(OSError):
            draft.unlink()  # left by a kill
        try:
            with closing(self.holding(draft, header, lines)) as copy:
                self.check()
                with suppress(OSError):
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                if sys.platform == "win32":  # it moves no open file; `check` opens ours again
                    self._file.close()
                    copy._file.close()
                draft.replace(target)
                self._file, copy._file = copy._file, self._file
        except Displaced:
            raise
        except (Refusal, OSError):
            raise Refusal(
                "Can't bring {file} up to this version's format, so the command was not carried out. "
                "Free some disk space, make its folder writable, or play a copy with `--save`.",
                file=self.path.name,
            ) from None
        finally:
            with suppress(OSError):
                draft.unlink()
        disk.sync_folder(target.parent)
        self.header, self._seen, self._untidy = header, self._stamp(), False
        self._length, self._checksum, self._count = copy._length, copy._checksum, copy._count
        self._digest, self._tail = copy._digest, copy._tail
        self.check()

    def _write(self, data: bytes, checksum: int) -> None:
        lines = self._count + data.count(b"\n")
        if self._tail[-1:] not in (b"", b"\n"):
            data = b"\n" + data
        if self._length + len(data) > limits.SAVE_BYTES or lines > limits.SAVE_LINES:
            raise Refusal("{file} has reached the largest size of a save. Begin a new one.", file=self.path.name)
        try:
            if self._untidy:
                self._file.truncate(self._length)
            self._untidy = True
            self._file.seek(self._length)
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            disk.sync(self._file.fileno())
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._length)
            self._seen = self._seen._replace(size=self._stamp().size)
            raise Refusal(
                "Can't write to {file}: {why}. The command was not carried out. Free some disk space and try again.",
                file=self.path.name,
                why=str(error.strerror),
            ) from None
        now = self._stamp()
        if self._length and (now.identity, now.size) != (self._seen.identity, self._length + len(data)):
            raise Displaced(self.path, CHANGED)
        self._seen, self._untidy = now, False
        self._count_in(data, checksum, lines)

    def _count_in(self, data: bytes, checksum: int, lines: int) -> None:
        self._length, self._checksum, self._count = self._length + len(data), checksum, lines
        self._digest, self._tail = crc32(data, self._digest), (self._tail + data[-TAIL_BYTES:])[-TAIL_BYTES:]

    # Watching

    def _stamp(self) -> _Stamp:
        try:
            status = self._absolute.stat()
        except OSError:
            raise Displaced(self.path, GONE) from None
        return _Stamp((status.st_dev, status.st_ino), status.st_size, (status.st_mtime_ns, status.st_ctime_ns))

    def _ends_as_written(self) -> bool:
        with suppress(OSError, ValueError):
            self._file.seek(self._length - len(self._tail))
            return self._file.read(len(self._tail)) == self._tail
        return False

    def check(self) -> None:
        """Raise `Displaced` unless the name leads to just what was written. An exact copy in its place will do."""
        now = self._stamp()
        if now == self._seen and self._ends_as_written():
            return
        with suppress(Refusal):
            if now.size == self._seen.size and crc32(read_bytes(self._absolute, self._length, False)) == self._digest:
                if now.identity != self._seen.identity or not self._ends_as_written():
                    self._file.close()
                    self._open("r+")
                self._seen = now
                return
        raise Displaced(self.path, CHANGED)

    def _refuges(self, title: str) -> Iterator[Path]:
        yield self._absolute
        yield next(path for path in _rescue_names(self._absolute) if not os.path.lexists(path))
        yield library.fresh_save_path(title)

    def rescued(self, lines: list[Line], title: str) -> "SaveFile":
        """The whole fight in a new file: under the old name if that is free, or beside it, or in the user's folder."""
        for path in self._refuges(title):
            with suppress(Refusal):
                file = self.holding(path, self.header, lines)
                self.close()
                return file
        raise Refusal(
            "{file} no longer holds this fight, and no new file can be written. "
            "Nothing more can be saved until you free some disk space.",
            file=self.path.name,
        )


def _rescue_names(path: Path) -> Iterator[Path]:
    stem = path.stem.partition("-rescued")[0]
    return (path.with_name(f"{stem}-rescued{f'-{number}' * (number > 1)}{library.SUFFIX}") for number in count(1))


def _later_rescue(path: Path) -> Text:
    """A sentence about the last rescue beside this file, unless the file has been written since."""
    with suppress(OSError):
        rescues = list(takewhile(os.path.isfile, _rescue_names(path)))
        if rescues and rescues[-1] != path and rescues[-1].stat().st_mtime >= path.stat().st_mtime:
            return msg(
                "{old} was replaced while it was open. That fight went on in {file}",
                old=path.name,
                file=str(rescues[-1]),
            )
    return ""


def recover(path: Path, copy: Path) -> int:
    """Write the lines before any damage to a new file, and say how many steps stand in it."""
    try:
        contents = save.read(path)
    except save.Damaged as damage:
        if not damage.good:
            raise
        contents = save.parse(path, damage.good)
    SaveFile.holding(copy, contents.header, contents.history.lines).close()
    return len(contents.history.done)
