"""A command as a save holds it, in English, read out in the language spoken. It needs no fight."""

from engine.base.language import shown, spoken
from engine.base.messages import decimal_mark
from engine.base.patterns import lazy_pattern
from engine.base.text import quoted
from engine.base.typed import key_label, key_word, setting_word, verb_word
from engine.kernel.command import VERBS
from engine.kernel.syntax import Slot, syntax_of

_QUOTED = r'"(?:[^"]|"")*"'
_HEAD = lazy_pattern(rf'(?:({_QUOTED}|[^\s":]+): )?(.*)')
_WORD = lazy_pattern(rf"({_QUOTED}|\S+?)(,?)(?: |$)")
_OWN = {"WORD", "FILE", "MOD", "TITLE"}
"""The kinds of word that are the user's own, whatever they spell."""


def retold(line: str) -> str:
    """What is no command that we know stays as it is."""
    if not spoken() or not (head := _HEAD.fullmatch(line)):
        return line
    words = head[2].split(" ")
    verb = next((each for each in (" ".join(words[:2]), words[0]) if each in VERBS), "")
    if not verb:
        return line
    subject = [f"{quoted(shown(_bare(head[1])))}:"] if head[1] else []
    rest = _slots(head[2][len(verb) + 1 :], list(syntax_of(VERBS[verb]).slots))
    return " ".join([*subject, verb_word(verb), *rest])


def _bare(word: str) -> str:
    return word[1:-1].replace('""', '"') if word[0] == '"' else word


def _slot_for(word: str, slots: list[Slot]) -> Slot | None:
    """Slots are written in order, so this word fills or announces the first that can take it."""
    if slots and not slots[0].optional:
        return slots[0]
    fixed = (slot for slot in slots if word == slot.keyword or (word in slot.literals and not slot.keyword))
    return next(fixed, None) or next((slot for slot in slots if slot.kinds and not slot.keyword), None)


def _slots(text: str, slots: list[Slot]) -> list[str]:
    told, key, awaited = list[str](), "", None
    while match := _WORD.match(text):
        word, comma = match.groups()
        slot: Slot | None = awaited or _slot_for(word, slots)
        if slot and not awaited:
            slots = [slot._replace(optional=True)] * slot.many + slots[slots.index(slot) + 1 :]
        if slot and not awaited and word == slot.keyword:
            told.append(key_word(word))
            awaited = None if slot.flag else slot
        elif slot and "TEXT" in slot.kinds:
            return [*told, setting_word(key, text) if key else text]
        else:
            key = _bare(word) if slot and slot.field == "key" and "VALUE" not in slot.kinds else ""
            told.append((quoted(key_label(key)) if key else _value(word, slot)) + comma)
            awaited = slot if comma else None
        text = text[match.end() :]
    return told


def _value(word: str, slot: Slot | None) -> str:
    if not slot or _OWN.intersection(slot.kinds):
        return word
    if "NUMBER" in slot.kinds:
        return word.removesuffix(".0").replace(".", decimal_mark())
    if "STAT+STAT" in slot.kinds:
        return "+".join(map(slot.spoken, word.split("+")))
    said = slot.spoken(_bare(word))
    return quoted(said, always="," in said)
