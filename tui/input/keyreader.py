"""What a terminal sends, as keys, clicks and pastes.

Textual's parser takes Esc and a key close behind it for Alt with that key, and loses the Esc. The board has no Alt
keys, so here the stream is cut up first, and that parser gets one whole key or sequence at a time.
"""

import codecs
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

ESC, PASTE, PASTED = "\x1b", "\x1b[200~", "\x1b[201~"
LONGEST_SEQUENCE, LONGEST_PASTE = 64, 65_536
KNOWN_KEYS = 128
"""So many are parsed only once."""
STALL_SECONDS = 3.0
"""How long the rest of a sequence or a paste may take over a slow link."""

_WHOLE = re.compile(r"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[[0-9]\$|\[(?![M\[])[ -?]*[@-~]|O[0-9]*[A-Za-z])")
_BEGUN = re.compile(r"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[ -?]*|O[0-9]*)?")


class KeyReader:
    """It has the `feed` and `tick` of Textual's parser, so that Textual's own drivers can use it."""

    def __init__(self, debug: bool = False, clock: Callable[[], float] = time.monotonic) -> None:
        self._parser, self._clock = XTermParser(), clock
        self._held, self._heard = "", 0.0
        self._keys: dict[str, tuple[str, str | None]] = {}

    @property
    def patience(self) -> float | None:
        """How long a silence ends what is held back, if anything is."""
        return None if not self._held else constants.ESCAPE_DELAY if len(self._held) <= 2 else STALL_SECONDS

    def feed(self, text: str) -> Iterator[Message]:
        for char in text:
            self._heard = self._clock()
            yield from self._take(char)

    def tick(self) -> Iterator[Message]:
        if (patience := self.patience) is not None and self._clock() - self._heard >= patience:
            yield from self._release()

    def _take(self, char: str) -> Iterator[Message]:
        text = self._held + char
        if text.startswith(PASTE):
            self._held = text if len(text) <= LONGEST_PASTE else text[: LONGEST_PASTE // 2] + text[-len(PASTED) :]
            if text.endswith(PASTED):
                yield from self._release()
        elif _BEGUN.fullmatch(text) and len(text) < LONGEST_SEQUENCE:
            self._held = text
        elif not self._held or _WHOLE.fullmatch(text):
            self._held = ""
            yield from self._parse(text)
        else:
            yield from self._release()
            yield from self._take(char)

    def _release(self) -> Iterator[Message]:
        """What is held is no sequence. Of a broken one only the Esc counts, lest its digits answer a prompt."""
        held, self._held = self._held, ""
        if held.startswith(PASTE):
            yield events.Paste(held.removeprefix(PASTE).removesuffix(PASTED))
            return
        yield events.Key("escape", ESC)
        if len(held) == 2:
            yield from self._parse(held[1])

    def _parse(self, whole: str) -> list[Message]:
        """An unknown or malformed sequence gives nothing, and takes no other key with it."""
        if key := self._keys.get(whole):
            return [events.Key(*key)]
        with suppress(Exception):
            found = list(self._parser.feed(whole))
            if self._parser._awaiting.timeout is None:
                if len(found) == 1 and isinstance(found[0], events.Key) and len(self._keys) < KNOWN_KEYS:
                    self._keys[whole] = found[0].key, found[0].character
                return found
        self._parser = XTermParser()
        return []


def lenient_decoder(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
    return lambda: codecs.getincrementaldecoder(encoding)("ignore")


def lend_to_textual() -> None:
    """Textual's local drivers have no seam for a parser but its name in their modules."""
    if linux := sys.modules.get("textual.drivers.linux_driver"):
        vars(linux).update(XTermParser=KeyReader, getincrementaldecoder=lenient_decoder)
    if windows := sys.modules.get("textual.drivers.win32"):
        vars(windows).update(XTermParser=KeyReader)
