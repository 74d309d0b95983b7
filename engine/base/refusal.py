"""The one error that reaches a user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.base.messages import Given, Message, Text, msg


class Refusal(Exception):
    """A command or a file was not accepted. The text says why and what would work; nothing has changed.

    It takes a message, or the template and the facts of one.
    """

    def __init__(self, why: Text = "", /, **facts: Given) -> None:
        self.message = why if isinstance(why, Message) else msg(why, **facts)

    def __str__(self) -> str:
        return str(self.message)

    @property
    def args(self) -> tuple[str]:  # type: ignore[override]
        return (str(self),)


class Discovery(Refusal):
    """A refusal that tells a player of a secret, because the rules say that it does."""


def hint(word: str, known: Iterable[str]) -> Message:
    """A sentence that offers the nearest known word, or else lists them."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(word.casefold()[:80], by_folded, n=1):
        return msg("Did you mean {word}?", word=by_folded[near[0]])
    if not (words := list(by_folded.values())):
        return msg("There are none.")
    return msg("Choose from: {words:,}.", words=words[:24] + ["…"] * (len(words) > 24))


@contextmanager
def at(place: Text) -> Iterator[None]:
    """Put the place in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("{place}: {why}", place=place, why=refusal.message) from None
