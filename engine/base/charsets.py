"""Telling how a text file is encoded. Statistics need more text than a roster has, so this goes by word shapes."""

import codecs
import re
from typing import NamedTuple

from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal
from engine.base.text import excerpt

WESTERN, CYRILLIC = "windows-1252", "windows-1251"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SIGNS = b"\x84\x85\x91\x92\x93\x94\x95\x96\x97\x99\xa0\xa7\xa9\xab\xad\xae\xb0\xb1\xb7\xbb"
"""Punctuation that both Windows encodings share."""
_WORD = lazy_pattern(b"[A-Za-z%b]+" % bytes(byte for byte in range(128, 256) if byte not in _SIGNS))
_SAMPLED_WORDS = 2000


class Decoded(NamedTuple):
    text: str
    guess: str = ""
    """The encoding, if it had to be guessed."""


def unicode_form(data: bytes) -> str | None:
    """The encoding that the first bytes give away."""
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return marked
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + min(len(data), 2000) // 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def read_text(data: bytes, source: str, encoding: str | None = None) -> Decoded:
    """`encoding` serves for a file that is not evidently Unicode."""
    form, guess = unicode_form(data), ""
    if encoding:
        _check_name(encoding)
    try:
        text = data.decode(form or "utf-8")
    except UnicodeDecodeError as error:
        if form:
            raise _undecodable(data, source, form, error) from None
        guess = "" if encoding else _code_page(data, source)
        try:
            text = data.decode(encoding or guess)
        except UnicodeError as again:
            raise _undecodable(data, source, encoding or guess, again) from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    return Decoded(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), guess)


def _check_name(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise Refusal(
            "There is no encoding {word}. Try {known:or}.", word=excerpt(encoding), known=(WESTERN, CYRILLIC, "utf-8")
        ) from None


def _undecodable(data: bytes, source: str, encoding: str, error: UnicodeError) -> Refusal:
    line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return Refusal(
        "{source}, line {line}: this is not {encoding} text. Save the file again, as UTF-8.",
        source=source,
        line=line,
        encoding=encoding.upper(),
    )


def _spelt(word: str) -> bool:
    return word.isalpha() and (word.isupper() or not any(c.isupper() and not c.isascii() for c in word[1:]))


def _readings(word: bytes) -> set[str]:
    """A Cyrillic word has no Latin letter, and a Western one is not all accents."""
    latin = sum(byte < 128 for byte in word)
    western, cyrillic = word.decode(WESTERN, "replace"), word.decode(CYRILLIC, "replace")
    found = set()
    if (len(word) == 1 and not western.isalpha()) or (
        _spelt(western) and not re.search("[^A-Za-z]{4}", western) and (latin or len(word) == 1)
    ):
        found.add(WESTERN)
    if (not latin and _spelt(cyrillic)) or re.fullmatch("№|[A-Za-z]?к", cyrillic):
        found.add(CYRILLIC)
    return found


def _code_page(data: bytes, source: str) -> str:
    possible, first, seen = {WESTERN, CYRILLIC}, None, 0
    for word in _WORD.finditer(data):
        if not word[0].isascii():
            possible &= _readings(word[0])
            first, seen = word if first is None or not possible else first, seen + 1
            if not possible or seen == _SAMPLED_WORDS:
                break
    if first is None or len(possible) == 1:
        return WESTERN if WESTERN in possible else CYRILLIC
    line = data.count(b"\n", 0, first.start()) + 1
    western, cyrillic = (excerpt(first[0].decode(name, "replace")) for name in (WESTERN, CYRILLIC))
    raise Refusal(
        "{source}, line {line}: this is not UTF-8, and its encoding is unclear: a word reads {western} in "
        "windows-1252 and {cyrillic} in windows-1251. Save the file as UTF-8, or name its encoding to "
        "`battleboard import`, as in --encoding windows-1251.",
        source=source,
        line=line,
        western=western,
        cyrillic=cyrillic,
    )
