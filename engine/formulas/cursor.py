"""A place in a text that is being read: its words, signs and quotes, and what to say of a mistake there."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.base import limits
from engine.base.messages import Message, Text, msg, msgs
from engine.base.refusal import Refusal, hint
from engine.base.text import clean, excerpt
from engine.dice.expression import check_length

_SIGNS = str.maketrans("−–×÷", "--*/")
_CLOSING = {'"': '"', "'": "'", "“": "”", "„": "“”", "‘": "’", "«": "»"}
_SPACE = re.compile(r"\s*")
_LOOSE_WORD = re.compile(r"[^\s;:()]+")


class Cursor:
    def __init__(self, text: str) -> None:
        check_length(text)
        self.text = unicodedata.normalize("NFC", text)
        self.signs = self.text.translate(_SIGNS)
        """The same text, with the signs of a keyboard for those of print."""
        self.place = self._depth = 0
        self.go(0)

    def go(self, place: int) -> None:
        space = _SPACE.match(self.text, place)
        self.place = space.end() if space else place

    @property
    def ended(self) -> bool:
        """At the end of the text, or of one effect."""
        return self.text[self.place : self.place + 1] in ("", ";")

    def mistake(self, why: Text, place: int | None = None) -> Refusal:
        place = self.place if place is None else place
        if place >= len(self.text):
            text = self.text if len(self.text) <= 40 else "…" + self.text[-39:]
            return Refusal("At the end of {text}: {why}", text=excerpt(text), why=why)
        return Refusal(
            "At character {place}, {text}: {why}", place=place + 1, text=excerpt(self.text[place:], 24), why=why
        )

    def stray(self, known: Iterable[str]) -> Refusal:
        """The mistake of a word where only `known` ones may stand."""
        word = self.word() or self.text[self.place : self.place + 1]
        return self.mistake(msg("{word} doesn't belong here. {hint}", word=excerpt(word), hint=hint(word, known)))

    def sign(self, *signs: str) -> str:
        """Take one of these, if it comes next."""
        for sign in signs:
            if self.signs.startswith(sign, self.place):
                self.go(self.place + len(sign))
                return sign
        return ""

    def expect(self, sign: str) -> None:
        if not self.sign(sign):
            raise self.mistake(msg("Put `{sign}` here.", sign=sign))

    def word(self) -> str:
        """The letters, marks and digits that come next, in any alphabet. They are not taken."""
        end = self.place
        while end < len(self.text) and (self.text[end] == "_" or unicodedata.category(self.text[end])[0] in "LMN"):
            end += 1
        return self.text[self.place : end]

    def keyword(self, *words: str) -> str:
        """Take one of these, in any letter case, if it comes next."""
        word = self.word()
        if word.lower() not in words:
            return ""
        self.go(self.place + len(word))
        return word.lower()

    def quotation(self) -> str | None:
        """Take what is in quotes, if that comes next. A doubled quote stands for itself."""
        closing = _CLOSING.get(self.text[self.place : self.place + 1])
        if not closing:
            return None
        inside = re.compile(rf"((?:[^{closing}]|[{closing}]{{2}}|(?<=\w)['’](?=\w))*+)[{closing}]")
        if not (match := inside.match(self.text, self.place + 1)):
            raise self.mistake(msg("This quote is never closed. Put {sign} after the words.", sign=closing[0]))
        self.go(match.end())
        return clean(match[1].replace(closing[0] * 2, closing[0]))

    def loose_word(self) -> str:
        """Take all up to a space or a bracket, such as `off-balance`."""
        if not (match := _LOOSE_WORD.match(self.text, self.place)):
            return ""
        self.go(match.end())
        return match[0]

    def label(self, missing: Message, until: tuple[str, ...] | None = ()) -> str:
        """Take a name: in quotes, or else its words before any of `until`. With None, that is one word."""
        start = self.place
        if (label := self.quotation()) is None:
            words = [self.loose_word()]
            while until is not None:
                before = self.place
                if not (word := self.loose_word()) or word.lower() in until:
                    self.place = before
                    break
                words.append(word)
            label = clean(" ".join(words))
        if not label:
            raise self.mistake(missing, start)
        if len(label) > limits.NAME:
            raise self.mistake(
                msgs(
                    "This name is too long. Keep it to {count} character.",
                    "This name is too long. Keep it to {count} characters.",
                    limits.NAME,
                ),
                start,
            )
        return label

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise self.mistake(msg("Brackets go at most {most} deep. Leave some out.", most=limits.NESTING))
        yield
        self._depth -= 1
