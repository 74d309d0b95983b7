"""Users' words: cleaning them as they enter, and matching them loosely."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from engine.base.messages import Message, Phrase, Single, Text
from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal, hint
from engine.base.typed import forms, value_word

_CONTROLS = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_BLANKS = lazy_pattern("[\t\n\r\xa0]")
_ACCENTS = lazy_pattern("[\u0300-\u036f]")
_PLAINER = str.maketrans({"æ": "ae", "œ": "oe"} | dict(zip("’‘ʼ´`–—øłđı", "'''''--oldi", strict=True)))
_LOOKALIKES = str.maketrans("АВЕКМНОРСТУХІЈЅ", "ABEKMHOPCTYXIJS")
_LOOKALIKES |= str.maketrans("БЦДФГИЖЛПЙЯЫЮЧШЗ", "BCDFGIJLNQRSUVWZ")
_ALL = Phrase("list.whole", "{things}")
_SOME = Phrase("list.cut", "{things:,} and {count} more", "{things:,} and {count} more")


def clean(text: str) -> str:
    """One line of plain text, with nothing that a terminal would act on."""
    plain = text if text.isprintable() else _CONTROLS.sub("", _BLANKS.sub(" ", text))
    return unicodedata.normalize("NFC", plain).strip()


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, made fit to repeat in a message."""
    text = clean(text[: length * 2])
    return f"'{text}'" if len(text) <= length else f"'{text[:length]}…'"


def plain(text: str) -> str:
    """As it is typed in a hurry: without case or accents, so with е for ё, and with one kind of apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).translate(_PLAINER)


def latin(code: str) -> str:
    """A cell or a card in capitals. A Cyrillic letter stands for a Latin one: that which it looks like, if any."""
    return code.upper().translate(_LOOKALIKES)


def _begun(word: str, names: list[tuple[str, str]]) -> tuple[bool, list[str]]:
    """Of pairs of a name and what it names. Accents are passed over only if none fits with them."""
    for fold in (str.casefold, plain):
        if (typed := fold(word)) and (begun := [(name, each) for name, each in names if fold(name).startswith(typed)]):
            whole = [each for name, each in begun if fold(name) == typed]
            return bool(whole), list(dict.fromkeys(whole or [each for _, each in begun]))
    return False, []


def matching(word: str, choices: list[str]) -> list[str]:
    """The choices that `word` names in full, or else begins: in English, or else in the language spoken."""
    whole, found = _begun(word, [(each, each) for each in choices])
    if whole:
        return found
    whole, others = _begun(word, [(form, each) for each in choices for form in forms(each)])
    return others if whole or not found else found


def means(word: str, known: str) -> bool:
    """Whether `word` is all of a fixed word or a name, in English or in the language spoken."""
    return word.casefold() == known.casefold() or plain(word) in map(plain, forms(known))


def pick(word: str, known: Iterable[str], what: Text, echo: bool = True, kind: str = "") -> str:
    """The one of `known` that `word` names in any letter case, in full or by a unique prefix.

    `what` is a bare noun, such as `msg("weapon")`. A refusal names the choices as terms of this `kind`.
    """
    choices = list(known)
    matches = matching(word, choices)
    if matches and matches[0].casefold() == word.casefold():
        return matches[0]
    if len(matches) == 1:
        return matches[0]
    matches, choices = ([value_word(each, kind) for each in words] for words in (matches, choices))
    if matches:
        raise Refusal("{word} could be {matches:or}. Type more of it.", word=excerpt(word), matches=matches[:8])
    if echo:
        raise Refusal("There is no {what} {word}. {hint}", what=what, word=excerpt(word), hint=hint(word, choices))
    raise Refusal("There is no {what} of that name. {hint}", what=what, hint=hint(word, choices))


def quoted(word: str, always: bool = False) -> str:
    """`word` as the command language reads it back."""
    if word and not always and not re.search(r"""[\s:"#]|^['‘“„”«]""", word):
        return word
    return '"' + word.replace('"', '""') + '"'


def some(things: Sequence[Single], most: int = 8) -> Message:
    """A list, cut short if it is long."""
    if len(things) <= most:
        return _ALL(things=things)
    return _SOME(things=things[: most - 1], count=len(things) - most + 1)
