"""A command's written form, declared once and used to read, write, complete and explain it.

A syntax is the verb and then its slots: `field:KIND` must be there, `[field:KIND]` may be,
`[word=field:KIND]` follows a word, `[field]` is a flag, and `…` after a kind takes several, each after any word.
With `,…` they are parted by commas instead.
`|` joins alternatives, each a KIND from `words.WORDS` or a literal word.
`[extras]` stands for the words that rule systems add to the verb.
"""

from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.base.language import shown, speaking
from engine.base.messages import Message, msg
from engine.base.refusal import Refusal
from engine.base.text import excerpt, matching, means, pick, plain, quoted
from engine.base.typed import forms, key_label, key_word, placeholder, value_word, verb_word
from engine.grid.cells import cell_name
from engine.kernel.command import Command, GroupCommand, SquadCommand
from engine.kernel.play import Play
from engine.kernel.words import WORDS, Given
from engine.model.events import Modifier
from engine.model.extras import extras_of, with_extra
from engine.model.squads import squad_named
from engine.model.state import Fight

_IDS = frozenset(("NAME", "SEAT"))
"""The kinds of word that are typed as names and read as ids."""
_TERMS = {"STAT": "stat", "STAT+STAT": "stat", "VALUE": "value", "TRACK": "value", "LABEL": "condition"}
_TERMS |= {"CONDITION": "condition", "KIND": "choice", "STANDING": "choice", "CHOICE": "choice"}
"""The kinds of word that are terms, and not only names."""


class Slot(NamedTuple):
    field: str
    kinds: tuple[str, ...]
    literals: tuple[str, ...]
    optional: bool
    keyword: str
    many: bool
    extra: bool = False
    """Whether a rule system added it. It then has no field of its own, but a share of `extras`."""
    listed: bool = False
    """Whether its several values are parted by commas."""

    def of(self, command: Any) -> Any:
        return command.extras.count(self.field) if self.extra else getattr(command, self.field)

    def filled(self, command: Any, value: Any) -> Any:
        """The command with this value in the slot."""
        changes = {"extras": with_extra(command.extras, self.field, value)} if self.extra else {self.field: value}
        return replace(command, **changes)

    @property
    def flag(self) -> bool:
        return not self.kinds and not self.literals

    @property
    def usage(self) -> str:
        words = "|".join((*map(placeholder, self.kinds), *map(value_word, self.literals)))
        words += "," * self.listed + "…" * self.many
        if self.kinds == ("MOD",):
            words = f'{placeholder("±N")} ["{placeholder("REASON")}"]'
        text = f"{key_word(self.keyword)} {words}".strip()
        return f"[{text}]" if self.optional else text

    @property
    def what(self) -> Message:
        kinds = (WORDS[kind].one or WORDS[kind].what for kind in self.kinds)
        return msg("{choices:or}", choices=[*kinds, *map(value_word, self.literals)])

    def spoken(self, word: str) -> str:
        """One of its offers, in the language spoken."""
        if "OPTION" in self.kinds:
            return key_label(word)
        term = next((_TERMS[kind] for kind in self.kinds if kind in _TERMS), "")
        return value_word(word, term) if term or word in self.literals else shown(word)

    def forms(self, word: str) -> list[str]:
        """What else names one of its offers."""
        return [key_label(word)] if "OPTION" in self.kinds else forms(word)

    def announced_by(self, word: str | None) -> bool:
        return bool(word and self.keyword) and (
            word == self.keyword or plain(word or "") == plain(key_word(self.keyword))
        )

    def literal(self, word: str) -> str:
        """The fixed word that this is, if any."""
        if word.lower() in self.literals:
            return word.lower()
        return next((each for each in self.literals if means(word, each)), "")

    def offers(self, play: Play, given: Given) -> list[str]:
        return [*(word for kind in self.kinds for word in WORDS[kind].offer(play, given)), *self.literals]

    def _is_figure(self, word: str, literal: str, fight: Fight) -> bool:
        """Where no squad fits, a side stands for what it shares. One that shares nothing yields its word to a name."""
        if self.kinds == ("NAME",) and literal not in fight.shared:
            return len(matching(word, list(fight.names))) == 1
        return word in fight.names

    def read(self, word: str, play: Play, given: Given) -> Any:
        if (literal := self.literal(word)) and not self._is_figure(word, literal, play.fight):
            return literal
        if "SQUAD" in self.kinds and (squad := squad_named(play.fight, word)):
            return squad
        refusal = None
        for kind in self.kinds:
            what, offer, read = WORDS[kind][:3]
            try:
                return (
                    read(word, play, given) if read else pick(word, offer(play, given), what, kind=_TERMS.get(kind, ""))
                )
            except Refusal as problem:
                refusal = refusal or problem
        raise refusal or Refusal("{word} is not {wanted}.", word=excerpt(word), wanted=self.what)

    def write(self, value: Any, fight: Fight) -> str:
        keyword = key_word(self.keyword)
        if self.flag:
            return keyword
        values = value if self.many else [value]
        if _IDS.intersection(self.kinds):
            values = map(fight.name_of, values)
        if self.listed:
            return f"{keyword} " + ", ".join(quoted(each, always="," in each) for each in map(self.spoken, values))
        return " ".join(f"{keyword} {self._word(each)}".strip() for each in values)

    def _word(self, value: Any) -> str:
        if isinstance(value, Modifier):
            return f"{value.value} {quoted(str(value.reason), always=True)}" if value.reason else str(value.value)
        if isinstance(value, tuple):
            return cell_name(value) if "CELL" in self.kinds else "+".join(map(self.spoken, value))
        return str(value) if "TEXT" in self.kinds else quoted(self.spoken(str(value)), always="WORD" in self.kinds)


class Syntax(NamedTuple):
    verb: str
    slots: tuple[Slot, ...]

    @property
    def usage(self) -> str:
        return " ".join([verb_word(self.verb), *(slot.usage for slot in self.slots)])


def _slot(text: str) -> Slot:
    head, _, words = text.strip("[]").partition(":")
    keyword, _, field = head.rpartition("=")
    choices = words.rstrip(",…").split("|") if words else []
    kinds = tuple(word for word in choices if word in WORDS)
    literals = tuple(word for word in choices if word not in WORDS)
    many, listed = words.endswith("…"), words.endswith(",…")
    return Slot(field, kinds, literals, text[0] == "[", keyword if words else field, many, listed=listed)


@cache
def syntax_of(kind: type[Command]) -> Syntax:
    words = kind.syntax.split()
    verb = " ".join(filter(str.isalpha, words))
    added = [Slot(each.word, ("N",) * (each.most > 1), (), True, each.word, False, True) for each in extras_of(verb)]
    slots = (added if word == "[extras]" else [_slot(word)] for word in words if not word.isalpha())
    return Syntax(verb, tuple(chain.from_iterable(slots)))


def command_of(kind: type[Command], given: Given) -> Command:
    """From a value for each of its slots that is filled, and any `who`."""
    added = {slot.field: slot for slot in syntax_of(kind).slots if slot.extra and slot.field in given}
    command = kind(**{field: value for field, value in given.items() if field not in added})
    for field, slot in added.items():
        command = slot.filled(command, given[field])
    return command


def write(command: Command, fight: Fight) -> str:
    """The line that reads back as this command in this fight, in English, as saves hold it."""
    with speaking(None):
        return write_spoken(command, fight)


def write_spoken(command: Command, fight: Fight) -> str:
    """The same in the language spoken."""
    whom: tuple[str, ...] = ()
    if isinstance(command, GroupCommand):
        whom, command = command.whom, command.commands[0]
    elif isinstance(command, SquadCommand):
        first = command.commands[0]
        return quoted(shown(command.squad)) + write_spoken(first, fight).removeprefix(
            quoted(shown(fight.name_of(first.who)))
        )
    verb, slots = syntax_of(type(command))
    fields, defaults = command.__struct_fields__, command.__struct_defaults__
    default = dict(zip(reversed(fields), reversed(defaults), strict=False))
    who = getattr(command, "who", "") or getattr(command, "speaker", "")
    words = [f"{quoted(shown(fight.name_of(who)))}:"] if who else []
    words.append(verb_word(verb))
    for slot in slots:
        value = slot.of(command)
        if whom and slot.field in ("target", "figure"):
            named = (shown(fight.name_of(each)) if each in fight.figures else value_word(each) for each in whom)
            words.append(f"{key_word(slot.keyword)} {', '.join(quoted(each, ',' in each) for each in named)}".strip())
        elif not slot.optional or value != default.get(slot.field, 0):
            words.append(slot.write(value, fight))
    return " ".join(words)
