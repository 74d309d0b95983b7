"""Reading, locking, syncing and writing users' files on each operating system, with clear messages on failure."""

import os
import stat
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Literal

from engine.base import library, limits
from engine.base.charsets import read_text
from engine.base.refusal import Refusal

LOCKED_BYTE = 4 * limits.SAVE_BYTES
"""Windows forbids reading what is locked, so its lock lies past the end of any save."""


def os_refusal(path: Path, error: OSError) -> Refusal:
    return Refusal(
        "Can't open {path}: {why}. Check the path and its permissions.",
        path=str(path),
        why=error.strerror or str(error),
    )


def read_bytes(path: Path, limit: int, whole: bool = True) -> bytes:
    """The file's bytes, or with `whole` off only the first `limit` of them."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal("{path} is not a file. Name the file itself.", path=str(path))
        if whole and status.st_size > limit:
            raise Refusal(
                "{path} is too large: the limit for such a file is {limit} MiB.", path=str(path), limit=limit // 2**20
            )
        with path.open("rb") as file:
            return file.read(min(limit, status.st_size))
    except OSError as error:
        raise os_refusal(path, error) from None


def decode(data: bytes, source: str) -> str:
    """Text with plain line ends, from whichever encoding it is in."""
    return read_text(data, source).text


def lock(file: FileIO) -> Literal["ours", "taken", "unsupported"]:
    """The lock goes when the file is closed, or the process dies."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(LOCKED_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return "taken"
    except OSError:
        return "unsupported"
    return "ours"


def sync(descriptor: int) -> None:
    """On macOS `fsync` stops at the drive's cache, and serves only where the full sync is not offered."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """So that a new file's name survives a power cut. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def check_replaceable(path: Path) -> None:
    """Refuse what no flag may overwrite."""
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        raise Refusal("{path} is not a file. Name a file to write.", path=str(path))
    if path.suffix == library.SUFFIX or library.is_marked(read_bytes(path, 200, whole=False)):
        raise Refusal("{path} is a save, and a save is never overwritten. Choose another name.", path=str(path))
    if not os.access(path, os.W_OK):
        raise Refusal("{path} is read-only. Choose another name, or change its permissions.", path=str(path))


def write_new(path: Path, data: str | bytes, overwrite: bool = False, mode: int = 0o666) -> None:
    """The file appears whole or not at all. It keeps what `mode` allows of the permissions of one that it replaces."""
    check_replaceable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(OSError):
                draft.chmod(target.stat().st_mode & mode)
            file.write(data.encode(errors="replace") if isinstance(data, str) else data)
            file.flush()
            sync(file.fileno())
        if overwrite:
            draft.replace(target)
        elif not _claim(draft, target):
            raise Refusal("{path} exists already. Choose another name.", path=str(path))
    except OSError as error:
        raise Refusal(
            "Can't write {path}: {why}. Check the path and its permissions.",
            path=str(path),
            why=error.strerror or str(error),
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(target.parent)


def _claim(draft: Path, target: Path) -> bool:
    """Give the draft this name unless it is taken."""
    try:
        os.link(draft, target)
    except OSError:  # taken, or a file system without links
        if os.path.lexists(target):
            return False
        draft.replace(target)
    return True
