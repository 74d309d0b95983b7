"""A made-up language, compiled from the real catalogue, in which every Latin letter is a small capital or the like.

Whatever is still in plain Latin letters after rendering has bypassed the catalogue, or is a user's own text.
Words in `backticks` are typed as they stand, so they stay.
"""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from engine.base.typed import KINDS, SETTING
from tests.catalogue import catalogue

LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçðéƒĝĥíĵķĺɱñóþʠŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`)")
NOTATION = re.compile(r"`[^`]*`|\b[A-Z]{1,2}\d+\b|\b\d*d(?:\d+|%)\S*|\b(?:10|[2-9AKQJ])[SHDC]\b|\b[RB]J\b")
"""Commands, cells, rules' numbers, dice and cards, which are the same in every language."""


def disguised(template: str) -> str:
    return "".join(part if n % 2 else part.translate(LETTERS) for n, part in enumerate(KEPT.split(template)))


@cache
def pseudo() -> GNUTranslations:
    made, file = Catalog(locale="en"), BytesIO()
    for each in catalogue():
        forms = tuple(map(disguised, each.id)) if each.pluralizable else disguised(each.id)
        made.add(each.id, forms, context=each.context)
    write_mo(file, made)
    return GNUTranslations(BytesIO(file.getvalue()))


def bypassed(text: str, allowed=()) -> set[str]:
    """The English words in a text that should have none, but for those allowed."""
    return set(re.findall(r"(?<![^\W\d])[A-Za-z]{2,}(?![^\W\d])", NOTATION.sub(" ", text))) - set(allowed)


class Mute:
    """A language for code that must put nothing into words, though it reads the words that are typed."""

    def pgettext(self, context, message):
        if context.partition(".")[0] in ("typed", "label", SETTING, *KINDS):
            return message
        return self.gettext(context, message)

    def __getattr__(self, name):
        def fail(*message):
            raise AssertionError(f"Put into words too early: {message}")

        return fail
