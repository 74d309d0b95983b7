"""Line mode: a command on each line in, and plain sentences or a line of JSON out."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from engine import limits
from engine.narration import look
from engine.session import LineSeat

LONGEST_BYTES = 4 * limits.LINE + 8


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Of a line past the limit, only enough is kept for it to be refused."""
    while line := stream.readline(LONGEST_BYTES):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_BYTES) if len(rest) == LONGEST_BYTES else b""
        yield line.decode("utf-8", "replace").rstrip("\r\n")


class Printer:
    """Turns replies into text. In plain text it adds what the table waits for, whenever that changes."""

    def __init__(self, seat: LineSeat, as_json: bool) -> None:
        self._seat, self._as_json, self._waiting = seat, as_json, ""

    def greeting(self) -> str:
        view = self._seat.table.view(self._seat.viewer)
        self._waiting = look.waiting(view)
        return "" if self._as_json else "\n".join([*look.board(view), "`help` lists the commands.", ""])

    def text(self, reply: dict[str, Any]) -> str:
        if self._as_json:
            return json.dumps(reply, ensure_ascii=False) + "\n"
        lines = list(reply["log"]) if reply["ok"] else [f"Refused: {reply['error']}"]
        waiting = look.waiting(self._seat.table.view(self._seat.viewer))
        if waiting != self._waiting and waiting not in lines:
            lines.append(waiting)
        self._waiting = waiting
        return "".join(f"{line}\n" for line in lines)
