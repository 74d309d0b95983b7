"""Line mode: a command on each line in, and plain sentences or a line of JSON out."""

import json
import re
from collections.abc import Iterator
from io import BufferedIOBase
from typing import Any, BinaryIO, cast

from engine.base import limits
from engine.base.language import speaking
from engine.base.messages import tr
from engine.narration import look
from engine.table import LineSeat

LONGEST_BYTES = 4 * limits.LINE + 8


class LineCutter:
    """Bytes in, lines out. LF, CR and CRLF each end a line, and empty lines are left out."""

    def __init__(self) -> None:
        self._begun = b""

    def feed(self, data: bytes) -> list[str]:
        """No data is the end. Of a line past the limit, only enough is kept for it to be refused."""
        *whole, begun = re.split(rb"[\r\n]", self._begun + (data or b"\n"))
        self._begun = begun[:LONGEST_BYTES]
        return [line[:LONGEST_BYTES].decode("utf-8", "replace") for line in whole if line]


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it has ended."""
    cutter = LineCutter()
    while data := cast(BufferedIOBase, stream).read1(LONGEST_BYTES):
        yield from cutter.feed(data)
    yield from cutter.feed(b"")


class Printer:
    """Turns replies into text, in the seat's language. Plain text adds what the table waits for, when that changes."""

    def __init__(self, seat: LineSeat, as_json: bool) -> None:
        self._seat, self._as_json, self._waiting = seat, as_json, ""

    def greeting(self) -> str:
        view = self._seat.table.view(self._seat.viewer)
        with speaking(self._seat.language, self._seat.table.shipped):
            self._waiting = look.waiting(view)
            return "" if self._as_json else "\n".join([*look.board(view), tr("`help` lists the commands."), ""])

    def text(self, reply: dict[str, Any]) -> str:
        if self._as_json:
            return json.dumps(reply, ensure_ascii=False) + "\n"
        with speaking(self._seat.language, self._seat.table.shipped):
            lines = list(reply["log"]) if reply["ok"] else [tr("Refused: {why}", why=reply["error"])]
            waiting = look.waiting(self._seat.table.view(self._seat.viewer))
        if waiting != self._waiting and waiting not in lines:
            lines.append(waiting)
        self._waiting = waiting
        return "".join(f"{line}\n" for line in lines)
