"""Getting at a user's file, with a clear message when that fails."""

import stat
from pathlib import Path

from engine.base.charsets import read_text
from engine.base.refusal import Refusal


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
