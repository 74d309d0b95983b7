"""The words of commands in the language spoken. Files and saves hold the English, which can always be typed too."""

from engine.base.language import shown, spoken, translated
from engine.base.messages import TERMS

COMMAND, KEYWORD, VALUE, PLACEHOLDER = "typed.command", "typed.keyword", "typed.value", "typed.placeholder"
"""The contexts in a catalogue. One English word may be all of them, with a meaning for each."""
KINDS = ("stat", "value", "condition", "choice", "side", "size", "gear")
"""The terms that commands take. Each is typed as it is shown."""


def verb_word(verb: str) -> str:
    return translated(verb, context=COMMAND)


def key_word(keyword: str) -> str:
    return translated(keyword, context=KEYWORD)


def placeholder(kind: str) -> str:
    return translated(kind, context=PLACEHOLDER)


def forms(word: str, kind: str = "") -> list[str]:
    """What else names a fixed word or a shipped name. The term of this `kind` comes first."""
    if not spoken():
        return []
    terms = {each: translated(word, context=f"{each}.{word}") for each in KINDS if (each, word) in TERMS}
    found = (terms.get(kind, word), translated(word, context=VALUE), *terms.values(), shown(word))
    return [form for form in dict.fromkeys(found) if form != word]


def value_word(word: str, kind: str = "") -> str:
    return next(iter(forms(word, kind)), word)
