"""The language of the seat that is being served. Each seat runs in a context of its own, and so has its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Language(Protocol):
    """The part of a `gettext` catalogue that messages use."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def npgettext(self, context: str, one: str, many: str, count: int, /) -> str: ...


_spoken: ContextVar[Language | None] = ContextVar("language", default=None)


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Messages that are put into words here, or in tasks started here, come in this language. None is English."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def translated(one: str, many: str = "", count: int = 1, context: str = "") -> str:
    """A template in the language spoken, in the form that goes with the count."""
    language = _spoken.get()
    if language is None or not one:
        return many if many and count != 1 else one
    if many:
        return language.npgettext(context, one, many, count) if context else language.ngettext(one, many, count)
    return language.pgettext(context, one) if context else language.gettext(one)
