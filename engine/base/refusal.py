"""The one error that reaches a user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A command or a file was not accepted. The text says why and what would work; nothing has changed."""


def hint(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(word.casefold()[:80], by_folded, n=1):
        return f"Did you mean {by_folded[near[0]]}?"
    listed = list(by_folded.values())
    if not listed:
        return "There are none."
    return f"Choose from: {', '.join(listed[:24])}{', …' if len(listed) > 24 else ''}."


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
