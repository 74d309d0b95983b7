"""A roster's headings, sides and kinds of vision in the other languages. They are all read, whichever is spoken."""

import re
from collections.abc import Iterable

from engine.base import catalogues
from engine.base.language import translated
from engine.base.text import plain

HEADING, SIDE, VISION = "roster.heading", "roster.side", "roster.vision"
"""The contexts in a catalogue. A translation lists its synonyms, parted by commas."""


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(text)))


def foreign(words: Iterable[str], context: str, term: str) -> dict[str, str]:
    """Each English word by its other forms, which are those listed and the one that is shown for it as a `term`."""
    listed, shown = dict[str, str](), dict[str, str]()
    languages = list(filter(None, map(catalogues.load, catalogues.codes())))
    for word in words:
        for language in languages:
            shown.setdefault(_bare(language.pgettext(f"{term}.{word}", word)), word)
            for form in language.pgettext(context, word).split(","):
                listed.setdefault(_bare(form), word)
    return shown | listed


def called(word: str, context: str = HEADING) -> str:
    """The first of its forms in the language spoken. What is said about a roster is never saved."""
    listed = translated(word, context=context).partition(",")[0]
    return listed if listed != word else translated(word, context=f"stat.{word}")


def english(text: str, known: dict[str, str]) -> str | None:
    return known.get(_bare(text)) if _bare(text) else None
