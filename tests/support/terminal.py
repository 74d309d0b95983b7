"""A real pseudo-terminal with an emulated screen, to drive a program as a person would."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import pyte

PROGRAM = Path(sys.executable).with_name("battleboard")
PATIENCE = 60
"""Seconds to wait for something that must happen. Only a failure uses them up."""

KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "backspace": "\x7f",
    "f1": "\x1bOP",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    **{f"ctrl+{letter}": chr(ord(letter) - 96) for letter in "abcdefghijklmnopqrstuvwxyz"},
}
# Makes the pty the controlling terminal without running Python between fork and exec.
_ADOPT = "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); os.execvp(sys.argv[1], sys.argv[1:])"


class Terminal:
    """Runs `argv` on a pty. `raw` holds every byte that it has written."""

    def __init__(
        self, argv: Sequence[str | Path], size: tuple[int, int] = (80, 24), cwd: Path | None = None, **env: str
    ) -> None:
        self.screen = pyte.Screen(*size)
        self.raw = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self._fd, theirs = os.openpty()
        self.resize(*size)
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _ADOPT, *argv],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=cwd,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | env,
            start_new_session=True,
        )
        os.close(theirs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        os.close(self._fd)
        self.process.wait()

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def fileno(self) -> int:
        return self._fd

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def read(self, seconds: float) -> bool:
        """Take in one chunk of output. False if none came in time, or the program has ended."""
        if not select.select([self._fd], [], [], seconds)[0]:
            return False
        try:
            chunk = os.read(self._fd, 65536)
        except OSError:
            time.sleep(min(seconds, 0.02))
            return False
        self.raw += chunk
        self._stream.feed(chunk)
        return bool(chunk)

    def settle(self, quiet: float = 0.3) -> None:
        """Read until nothing has come for so many seconds."""
        end = time.monotonic() + PATIENCE
        while self.read(quiet) and time.monotonic() < end:
            pass

    def wait_for(self, text: str) -> None:
        end = time.monotonic() + PATIENCE
        while text not in self.text:
            ended = self.process.poll() is not None
            if (not self.read(0.05) and ended) or time.monotonic() > end:
                raise AssertionError(f"{self.text}\n{text!r} did not appear")

    def exit_status(self) -> int:
        """Read on until the program ends."""
        end = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < end:
            self.read(0.05)
        self.settle(0)
        return self.process.wait(0)

    def send(self, *keys: str) -> None:
        """Press keys named in KEYS, and type any other text."""
        os.write(self._fd, "".join(KEYS.get(key, key) for key in keys).encode())

    def click(self, column: int, row: int) -> None:
        """Counted from 0."""
        self.send(*(f"\x1b[<0;{column + 1};{row + 1}{end}" for end in "Mm"))
