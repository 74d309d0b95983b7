"""The language of the seat that is being served. Each seat runs in a context of its own, and so has its own."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

SHIPPED = "shipped"
"""The context of the names and texts in the samples and books."""
Shipped = Callable[[], Container[str]]


class Language(Protocol):
    """The part of a `gettext` catalogue that messages use."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def npgettext(self, context: str, one: str, many: str, count: int, /) -> str: ...


class Voice:
    """How one seat is spoken to. All of the seat's tasks share it, so a change reaches them at once."""

    def __init__(self, language: Language | None = None, shipped: Shipped = tuple) -> None:
        self.language = language
        """None is English."""
        self.shipped = shipped
        """Gives those names at the seat's table that came with the program. Any other is a user's own."""


_voice: ContextVar[Voice | None] = ContextVar("voice", default=None)


@contextmanager
def voiced(voice: Voice) -> Iterator[None]:
    """Messages that are put into words here, or in tasks started here, come in this voice."""
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


@contextmanager
def speaking(language: Language | None, shipped: Shipped = tuple) -> Iterator[None]:
    with voiced(Voice(language, shipped)):
        yield


def spoken() -> Language | None:
    voice = _voice.get()
    return voice.language if voice else None


def speak(language: Language | None) -> None:
    """From now on, for the seat that is being served."""
    if voice := _voice.get():
        voice.language = language


def naming(shipped: Shipped) -> None:
    """The seat has turned to a table that has these shipped names."""
    if voice := _voice.get():
        voice.shipped = shipped


def translated(one: str, many: str = "", count: int = 1, context: str = "") -> str:
    """A template in the language spoken, in the form that goes with the count."""
    language = spoken()
    if language is None or not one:
        return many if many and count != 1 else one
    if many:
        return language.npgettext(context, one, many, count) if context else language.ngettext(one, many, count)
    return language.pgettext(context, one) if context else language.gettext(one)


def unnumbered(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdigit() else name


def shown(name: str) -> str:
    """A name or a text of the fight: in the language spoken if it is a shipped one, and else as it was typed."""
    voice = _voice.get()
    if voice and voice.language and (stem := unnumbered(name)) in voice.shipped():
        return voice.language.pgettext(SHIPPED, stem) + name[len(stem) :]
    return name
