"""Text for a user, as a key and typed facts. `str()` puts it into a seat's language, and no rule may call that.

A template names its facts in braces. `{n:+}` shows a sign, `{n:.1}` one decimal, and `{n:%}` a chance. Several
things read "a, b and c"; `{x:or}` reads "a, b or c", and `{x:,}` and `{x: }` part them by commas or spaces.
A fact that is a plain string is shown as it is, unless it is a name that came with the program.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias, get_args

from msgspec import Struct

from engine.base.language import shown, translated

_FACT = re.compile(r"\{(\w+)(?::([^{}]{1,2}))?\}")
_OPTIONAL = re.compile(r"\[([^][]*\{[^][]*)\]")
_PLURAL = "\0"
"""Parts the two English forms in a key, as in a compiled catalogue."""
_CONTEXT = "\4"
"""Likewise ends a context."""
GM = "GM"


class Verbatim(str):
    """What a user said, which stays as it is even if it is a shipped name."""


class Mention(Struct, frozen=True, omit_defaults=True, gc=False, tag="figure"):
    """A figure, as it was called at the time."""

    id: str
    renamed: str = ""

    def __str__(self) -> str:
        return translated(GM) if self.id == GM else shown(self.renamed or self.id)


@lru_cache(1024)
def _places(template: str) -> tuple[str, list[tuple[str, str, str, str]]]:
    """How it begins; then each place for a fact, with the fact's name, its manner, and the text that follows."""
    first, *afters = _FACT.split(template)[::3]
    found = zip(_FACT.finditer(template), afters, strict=True)
    return first, [(place[0], place[1], place[2] or "", after) for place, after in found]


class Message(Struct, frozen=True, omit_defaults=True, gc=False, tag="message"):
    key: str
    """The key of a `Phrase`, or else the English template itself."""
    facts: "dict[str, Fact]" = {}

    def __str__(self) -> str:
        count = self.facts.get("count", 1)
        count = count if isinstance(count, int) else 2
        if phrase := PHRASES.get(self.key):
            template = translated(phrase.one, phrase.many, count, phrase.key)
            template = _OPTIONAL.sub(self._if_known, template) if "[" in template else template
        else:
            one, _, many = self.key.partition(_PLURAL)
            context, _, one = one.rpartition(_CONTEXT)
            template = translated(one, many, count, context)
        if not (facts := self.facts):
            return template
        text, places = _places(template)
        for place, name, manner, after in places:
            text += (_shown(facts[name], manner) if name in facts else place) + after
        return text

    def filled(self, /, **facts: "Given") -> "Message":
        """With more facts, as for a template that was chosen from a table."""
        return Message(self.key, self.facts | facts_of(facts))

    def __hash__(self) -> int:
        return hash(self.key)

    def _if_known(self, part: re.Match[str]) -> str:
        return part[1] if all(self.facts.get(name, "") not in ("", ()) for name, _ in _FACT.findall(part[1])) else ""


Text: TypeAlias = str | Message
"""A plain string is shown as it is: a user wrote it, or a house rule, or a save of format 1."""
Single: TypeAlias = str | int | float | Mention | Message
Fact: TypeAlias = Single | tuple[Single, ...]


class Named:
    """What can stand as a fact for its `Mention`."""

    __slots__ = ()

    @property
    def mention(self) -> Mention:
        raise NotImplementedError


Given: TypeAlias = Single | Named | Iterable[Single | Named]


_SINGLE = frozenset(get_args(Single))


def _fact(given: Given) -> Fact:
    if isinstance(given, Named):
        return given.mention
    if isinstance(given, Single):
        return given
    return tuple([each.mention if isinstance(each, Named) else each for each in given])


def facts_of(given: dict[str, Any]) -> dict[str, Fact]:
    """Most facts are ready as they are given, and are then not even copied."""
    for value in given.values():
        if type(value) not in _SINGLE:
            return {name: _fact(value) for name, value in given.items()}
    return given


def msg(template: str, /, **facts: Given) -> Message:
    """A message that is never saved, such as a refusal or a preview."""
    return Message(template, facts_of(facts))


def msgs(one: str, many: str, /, count: int, **facts: Given) -> Message:
    """The same, with a form for one and a form for any other `count`."""
    return Message(one + _PLURAL + many, facts_of({"count": count, **facts}))


def msgc(context: str, template: str, /, **facts: Given) -> Message:
    """`msg`, for a label whose English has another meaning elsewhere. The context tells a translator which."""
    return msg(context + _CONTEXT + template, **facts)


def trc(context: str, template: str, /, **facts: Given) -> str:
    """`msgc`, put into words at once. For the edge alone."""
    return str(msgc(context, template, **facts))


def tr(template: str, /, **facts: Given) -> str:
    """`msg`, put into words at once. For the edge alone."""
    if facts or _CONTEXT in template:
        return str(Message(template, facts_of(facts)))
    return translated(template)


def trs(one: str, many: str, /, count: int, **facts: Given) -> str:
    """`msgs`, put into words at once. For the edge alone."""
    return str(msgs(one, many, count, **facts))


class Phrase:
    """A message that saves may hold. They hold its key, so the wording is free to change, and the key is not.

    With `many`, the fact `count` chooses the form. A part in [brackets] is left out when one of its facts is
    missing, as secrets are for a player.
    """

    def __init__(self, key: str, one: str, many: str = "") -> None:
        self.key, self.one, self.many, self._bare = key, one, many, Message(key)
        known = PHRASES.setdefault(key, self)
        if (known.one, known.many) != (one, many):
            raise ValueError(f"Two phrases have the key {key}.")

    def __call__(self, /, **facts: Given) -> Message:
        return Message(self.key, facts_of(facts)) if facts else self._bare


PHRASES: dict[str, Phrase] = {}
TERMS: set[tuple[str, str]] = set()
"""Each term's kind and word."""


class Terms:
    """Fixed words of one kind, such as the stats: the same in every file and command, but shown translated."""

    def __init__(self, kind: str, words: Iterable[str] = ()) -> None:
        self._kind, self._known = kind, dict[str, Message]()
        self.add(words)

    def add(self, words: Iterable[str]) -> None:
        for word in words:
            self._known[word] = Phrase(f"{self._kind}.{word}", word)()
            TERMS.add((self._kind, word))

    def __call__(self, word: str) -> Text:
        """Any other word is the user's own."""
        return self._known.get(word, word)


_SENTENCES, _NOTES = Phrase("joined.sentences", "{parts: }"), Phrase("joined.notes", "{parts:·}")
_COMMAS = Phrase("joined.commas", "{parts:,}")
_LAST = {"": Phrase("list.and", "{others:,} and {last}"), "or": Phrase("list.or", "{others:,} or {last}")}
_NOBODY = Phrase("list.empty", "nobody")
_SEPARATORS = {",": ", ", " ": " ", "·": " · ", ";": "; ", "+": " + "}


def joined(*parts: Text | None, by: str = " ") -> Text:
    """Whole sentences in a row, or notes parted by `,` or `·`. Empty ones are left out."""
    kept = tuple(filter(None, parts))
    return {" ": _SENTENCES, "·": _NOTES, ",": _COMMAS}[by](parts=kept) if len(kept) > 1 else kept[0] if kept else ""


def worded(text: Text) -> str:
    """A message, a term or a name, put into words. For the edge alone."""
    return _shown(text, "")


def decimal_mark() -> str:
    return trc("decimal mark", ".")


def decimal(number: float, form: str = "g") -> str:
    """In the `format` given, with the decimal mark of the language spoken."""
    text = format(number, form)
    return text.replace(".", decimal_mark()) if "." in text else text


def signed(number: float) -> str:
    return decimal(number, "+g").replace("-", "−")


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is so."""
    return "<1%" if 1e-9 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def _shown(fact: Fact, manner: str) -> str:
    if isinstance(fact, tuple):
        if manner in _SEPARATORS or len(fact) == 1:
            return _SEPARATORS.get(manner, "").join(_shown(each, "") for each in fact)
        return str(_LAST.get(manner, _LAST[""])(others=fact[:-1], last=fact[-1]) if fact else _NOBODY())
    if not isinstance(fact, int | float):
        return shown(fact) if type(fact) is str else str(fact)
    match manner:
        case "+":
            return signed(fact)
        case "%":
            return percent(fact)
        case ".1":
            return decimal(fact, ".1f")
    return str(fact) if isinstance(fact, int) else decimal(fact)
