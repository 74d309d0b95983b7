"""The words of commands in the language spoken. Files and saves hold the English, which can always be typed too."""

from engine.base.language import shown, spoken, translated
from engine.base.messages import TERMS

COMMAND, KEYWORD, VALUE, PLACEHOLDER = "typed.command", "typed.keyword", "typed.value", "typed.placeholder"
"""The contexts in a catalogue. One English word may be all of them, with a meaning for each."""
KINDS = ("stat", "value", "condition", "choice", "side", "size", "gear")
"""The terms that commands take. Each is typed as it is shown."""
SETTING = "setting"
"""The terms that any key of a file may have as its value. Those of one key are of a kind of their own."""
_NAMING = ("skills", "resources", "immune", "weak", "spend")
"""The keys under which the next key is a name."""
_ONE = {"weapons": "weapon", "modes": "mode"}
_PROSE = ("name", "text", "squad", "type", "condition", "tags")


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


def _label(parts: list[str]) -> str:
    """Nothing, if the forms have no such key."""
    words = " ".join(parts).replace("_", " ")
    return found if (found := translated(words, context=f"label.{words}")) != words else ""


def key_label(key: str) -> str:
    """A key of `edit` or `rule`, such as `weapons.1.damage`, as the editor's forms name it."""
    if not spoken():
        return key
    parts, told = [_ONE.get(part, part) for part in key.removeprefix("stats.").split(".")], list[str]()
    while parts:
        length = 2 if _label(parts[:2]) else 1
        first, parts = parts[:length], parts[length:]
        told.append(_label(first) or shown(first[0]))
        if first[0] in _NAMING and parts:
            told.append(shown(parts.pop(0)))
    return " / ".join(told)


def setting_kind(key: str) -> str:
    """The kind of term that the fixed values of this key are."""
    parts = key.split(".")
    return f"{SETTING}.{'immune' if parts[0] in ('immune', 'weak') else parts[-1]}"


def setting_word(key: str, value: str) -> str:
    """The value of such a key: a fixed word or a shipped name in the language spoken, and anything else as it is."""
    kinds = (setting_kind(key), SETTING) if key.rpartition(".")[2] not in _PROSE else ()
    found = (translated(value, context=f"{kind}.{value}") for kind in kinds)
    return next((word for word in found if word != value), value if kinds else shown(value))
