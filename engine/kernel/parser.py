"""From a typed line to a command, and what could be typed next."""

import re
from collections.abc import Collection
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from engine.base import limits
from engine.base.language import shown, speaking, spoken
from engine.base.messages import msgs
from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal, hint
from engine.base.text import clean, excerpt, matching, means, plain, quoted
from engine.base.typed import key_word, placeholder, verb_word
from engine.kernel.command import VERBS, Command, check_offered
from engine.kernel.play import Play
from engine.kernel.syntax import Slot, command_of, syntax_of
from engine.kernel.words import WORDS, figure_id
from engine.model.squads import squad_named, squads
from engine.model.state import GM

_CURLY = r"""(?:[“„”][^“”"]*[“”"]|«[^»]*»|‘[^‘]*?’)(?=[\s:]|$)"""
_QUOTED = r'"(?:[^"]|"")*"' + r"|'[^']*'(?=[\s:]|$)|" + _CURLY
_UNCLOSED = lazy_pattern(r"""(?<![^\s:])(?:[“„][^“”"]*|«[^»]*|‘[^’]*)$""")
_OPENERS = '"“„«‘'
_TOKEN = lazy_pattern(rf"\s*({_QUOTED}|\S+)")
_LISTED = lazy_pattern(rf"\s*({_QUOTED.replace('s:]', 's:,]')}|,|[^\s,]+)")
_SUBJECT = lazy_pattern(rf'({_QUOTED}|[^:"]+?)\s*:\s*')
_NUMBERED = lazy_pattern("#[0-9]")
_SIGNS = "+-−–*×/÷"
_FREE = {"TEXT", "WORD", "LABEL"}
"""The kinds that take any word, and so could swallow the end of a name."""


def verbs() -> dict[str, type[Command]]:
    return VERBS


def verb_named(words: str) -> str:
    """The English verb that these words are, in English or in the language spoken, or else nothing."""
    if words.lower() in VERBS or not spoken():
        return words.lower() * (words.lower() in VERBS)
    return next((verb for verb in VERBS if plain(verb_word(verb)) == plain(words)), "")


def _verbs_begun(first: str) -> list[str]:
    """The verbs that begin with this word, as it spells them."""
    spelt = (each for verb in VERBS for each in dict.fromkeys((verb, verb_word(verb))))
    return [each for each in spelt if plain(each).split()[0] == plain(first)]


def _unquoted(token: str) -> str:
    if token[0].isalnum() or not re.fullmatch(_QUOTED, token):
        return token
    if re.fullmatch(_CURLY, token):
        return token[1:-1].strip()
    return token[1:-1].replace('""', '"') if token[0] == '"' else token[1:-1]


class _Words:
    """The words of a line. A comment ends them, unless its `#` is part of a name."""

    def __init__(self, text: str) -> None:
        self.greedy = False
        """Whether `Thug 2` is one name, where Thug is a name too."""
        self._text, self._tokens, self._next = text, list[re.Match[str]](), 0
        while match := _TOKEN.match(text, self._tokens[-1].end() if self._tokens else 0):
            self._tokens.append(match)

    def __bool__(self) -> bool:
        return self._raw(0)[:1] not in ("", "#")

    def _raw(self, ahead: int) -> str:
        return self._tokens[self._next + ahead][1] if self._next + ahead < len(self._tokens) else ""

    def peek(self, count: int = 1) -> str:
        return " ".join(_unquoted(token[1]) for token in self._tokens[self._next : self._next + count])

    def keyword(self) -> str | None:
        """The next word as a keyword. One in quotes is never that."""
        token = self._raw(0)
        return token.lower() if token == _unquoted(token) else None

    def skip(self, count: int = 1) -> None:
        self._next += count

    def part_at_commas(self) -> None:
        """From here on a comma is a word of its own, unless it is in quotes."""
        self._tokens = self._tokens[: self._next]
        while match := _LISTED.match(self._text, self._tokens[-1].end()):
            self._tokens.append(match)

    def reason(self, others: Collection[Slot]) -> str:
        """The next word if it is in quotes, unless it is a test's difficulty."""
        if not self or self.keyword() is not None:
            return ""
        text = self.peek()
        if any(slot.literals and (slot.literal(text) or text.isdigit()) for slot in others):
            return ""
        self.skip()
        return text

    def rest(self, prose: bool) -> str:
        """Prose keeps its curly quotes."""
        text, self._next = self._text[self._tokens[self._next].start(1) :], len(self._tokens)
        return text if prose and re.fullmatch(_CURLY, text) else _unquoted(text)

    def read(self, slot: Slot, play: Play, given: dict[str, Any]) -> Any:
        """Read one value. A name of several words needs no quotes when it is typed in full."""
        if "TEXT" in slot.kinds:
            return self.rest(prose=slot.field == "text")
        if self._raw(0).startswith('"') and not re.fullmatch(_QUOTED, self._raw(0)):
            raise Refusal("The quote at {word} is never closed. End it with another.", word=excerpt(self.peek()))
        word, length = self._value(slot, play, given)
        value = slot.read(word, play, given)
        self.skip(length)
        return value

    def _value(self, slot: Slot, play: Play, given: dict[str, Any]) -> tuple[str, int]:
        """The next value, and how many words it has."""
        if not self._raw(1) and self._raw(0)[0].isalnum():
            return self._raw(0), 1
        if any(WORDS[kind].rolled for kind in slot.kinds):
            length = 1
            while self._raw(length)[:1] not in ("", "#") and self._sum_goes_on(length):
                length += 1
            return self.peek(length), length
        offers = {plain(name): offer for offer in slot.offers(play, given) for name in (offer, *slot.forms(offer))}
        if self._raw(0).startswith('"') and self._raw(1).startswith("#"):
            length = 1
        else:
            fitting = [n for n in range(1, 9) if self._raw(n - 1) and plain(self._spelt(n, offers)) in offers] or [1]
            length = fitting[-1] if self.greedy or self._raw(fitting[0]).startswith("#") else fitting[0]
        word = self._spelt(length, offers)
        if _NUMBERED.match(self._raw(length)) and matching(word, list(play.fight.names.keys() & offers.values())):
            raise Refusal("There is no figure of that name and number. For a comment, put a space after the #.")
        return word, length

    def _spelt(self, count: int, offers: Collection[str]) -> str:
        """So many words without their quotes, unless those are part of a name, as in `Ivan «Wolf»`."""
        typed = " ".join(map(self._raw, range(count)))
        return typed if typed[0] != '"' and plain(typed) in offers else self.peek(count)

    def _sum_goes_on(self, length: int) -> bool:
        """In `damage Thug 2 +5` the sign may begin the amount, so it joins only once the name is settled."""
        following = self._raw(length)
        signed = following[0] in _SIGNS + ")" and (self.greedy or len(following) == 1)
        return signed or self._raw(length - 1)[-1] in _SIGNS + "("


class _Reading(NamedTuple):
    given: dict[str, Any]
    open_slots: list[Slot]
    """The slots that more words could fill."""


def squad_subject(line: str, play: Play) -> tuple[str, str]:
    """Q1: split off a leading `SQUAD:`, if there is one."""
    match = _SUBJECT.match(clean(line)) if ":" in line and len(line) <= limits.LINE else None
    squad = squad_named(play.fight, _unquoted(match[1])) if match and match[1].upper() != GM else ""
    return (squad, match.string[match.end() :]) if match and squad else ("", line)


def _subject(line: str, play: Play) -> tuple[str, str]:
    """Split off a leading `NAME:`. A colon later in a command, as in `say`, is not one. A member stands for a squad."""
    squad, rest = squad_subject(line, play)
    if squad:
        return max(squads(play.fight)[squad], key=lambda who: play.figure(who).present), rest
    match = _SUBJECT.match(line)
    if match and not line.startswith("#"):
        names = [*play.fight.names, GM]
        word = match[1] if match[1][0] != '"' and plain(match[1]) in map(plain, names) else _unquoted(match[1])
        if word in names or matching(word, names) or not (_verbs_begun(match[1].split()[0]) or "#" in match[1]):
            return GM if means(word, GM) else figure_id(word, play, {}), line[match.end() :]
    return "", line


def _verb(words: _Words, play: Play) -> type[Command]:
    known = verbs()
    for length in (2, 1):
        if kind := known.get(verb_named(words.peek(length))):
            words.skip(length)
            check_offered(play, kind)
            return kind
    first = words.peek().lower()
    if longer := _verbs_begun(first):
        raise Refusal("Say {verbs:or}.", verbs=[f"`{verb}`" for verb in longer])
    offered = [verb_word(verb) for verb, kind in known.items() if kind.offered(play)]
    raise Refusal("There is no command {word}. {hint}", word=excerpt(first), hint=hint(first, offered))


def _speaker(kind: type[Command], play: Play, named: str, mine: Collection[str] | None) -> dict[str, Any]:
    """`NAME:` before a command that is no figure's. It is refused where it would be mistaken for the giver."""
    if named != GM and (mine is None or named in mine) and "speaker" in kind.__struct_fields__:
        return {"speaker": named}
    if not kind.personal or named in ((GM,) if mine is None else mine):
        return {}
    syntax = syntax_of(kind)
    raise Refusal(
        "`{verb}` can't be given for {who}. Leave out `{name}:`, and write: {usage}",
        verb=verb_word(syntax.verb),
        who=play.named(named),
        name=quoted(shown(play.fight.name_of(named))),
        usage=syntax.usage,
    )


def _who(kind: type[Command], play: Play, named: str, mine: Collection[str] | None, selected: str) -> dict[str, Any]:
    subjects = getattr(kind, "subjects", None)
    if subjects is None:
        return _speaker(kind, play, named, mine) if named else {}
    if named:
        return {"who": named}
    meant = [name for name in subjects(play) if mine is None or name in mine] or list(mine or ())
    if len(meant) == 1:
        return {"who": meant[0]}
    if selected in (meant or play.fight.figures):
        return {"who": selected}
    verb = verb_word(syntax_of(kind).verb)
    if not meant and play.fight.phase == "pause":
        raise Refusal(
            "The round is over: `next` starts the new one. Or name a figure, as in `NAME: {verb}`.", verb=verb
        )
    example = quoted(shown(play.fight.name_of(next(iter(meant or play.fight.figures), placeholder("NAME")))))
    raise Refusal("Say which figure, as in `{name}: {verb}`.", name=example, verb=verb)


def _leads(word: str | None, slot: Slot, given: dict[str, Any]) -> bool:
    """Whether the word announces a value for this slot."""
    return slot.announced_by(word) or (word == "," and slot.listed and slot.field in given)


def _fill(kind: type[Command], words: _Words, play: Play, given: dict[str, Any]) -> _Reading:
    """Required slots are read in order. Optional ones come after, in any order."""
    slots = list(syntax_of(kind).slots)
    while words:
        word = words.keyword()
        if slots and not slots[0].optional:
            candidates = [] if slots[0].keyword else slots[:1]
            if slots[0].announced_by(word):
                words.skip()
                slots[0] = slots[0]._replace(keyword="")
                continue
        elif keyed := next((slot for slot in slots if _leads(word, slot, given)), None):
            words.skip()
            if keyed.listed:
                words.part_at_commas()
            if keyed.flag:
                given[keyed.field] = True
                slots.remove(keyed)
                continue
            if not words:
                return _Reading(given, [keyed._replace(optional=False, keyword="")])
            candidates = [keyed]
        else:
            candidates = [slot for slot in slots if not slot.keyword]
        if not candidates:
            raise Refusal(
                "{word} doesn't belong here. Write: {usage}", word=excerpt(words.peek()), usage=syntax_of(kind).usage
            )
        slot, value = candidates[0], words.read(candidates[0], play, given)
        if "MOD" in slot.kinds and (reason := words.reason([each for each in slots if each.field == "goal"])):
            value = slot.read(f"{value.value} {reason}", play, given)
        given[slot.field] = (*given.get(slot.field, ()), value) if slot.many else value
        if slot.many:
            slots[slots.index(slot)] = slot._replace(optional=True)
        else:
            slots.remove(slot)
    return _Reading(given, slots)


def _read(kind: type[Command], words: _Words, play: Play, given: dict[str, Any]) -> _Reading:
    """`damage Thug 2` hurts Thug, and `damage Thug 2 5` hurts Thug 2: the shorter name holds if the rest then fits."""
    if not any(_FREE.intersection(slot.kinds) for slot in syntax_of(kind).slots[1:2]):
        with suppress(Refusal):
            return _fill(kind, copy(words), play, dict(given))
    words.greedy = True
    return _fill(kind, words, play, given)


def parse(line: str, play: Play, mine: Collection[str] | None = None, selected: str = "") -> Command | None:
    """The command on a line, or None for a blank or a comment.

    A player passes the figures that are `mine`. Where several figures could be meant, it is the `selected`.
    """
    if len(line) > limits.LINE:
        raise Refusal(
            msgs(
                "That line is too long. Keep it to {count} character.",
                "That line is too long. Keep it to {count} characters.",
                limits.LINE,
            )
        )
    named, rest = _subject(clean(line), play)
    words = _Words(rest)
    if not words and not named:
        return None
    if not words:
        name = quoted(shown(play.fight.name_of(named)))
        raise Refusal("Say what {who} does, as in `{name}: pass`.", who=play.named(named), name=name)
    kind = _verb(words, play)
    given, slots = _read(kind, words, play, _who(kind, play, named, mine, selected))
    if slots and not slots[0].optional:
        verb, usage = verb_word(syntax_of(kind).verb), syntax_of(kind).usage
        raise Refusal("`{verb}` needs {wanted}. Write: {usage}", verb=verb, wanted=slots[0].what, usage=usage)
    return command_of(kind, given).in_english(play)


def is_for_players(line: str, play: Play) -> bool:
    """Whether the line, right or wrong, names no unknown figure to act and none of the GM's commands."""
    try:
        words = _Words(_subject(clean(line[: limits.LINE]), play)[1])
    except Refusal:
        return False
    kind = verbs().get(verb_named(words.peek(2)) or verb_named(words.peek()))
    return not kind or kind.role != "gm"


def complete(line: str, play: Play, mine: Collection[str] | None = None, selected: str = "") -> tuple[str, list[str]]:
    """The part of the line that stays, and the words that could replace the one being typed."""
    if curly := _UNCLOSED.search(line):
        start = curly.start()
    else:
        start = line.rindex('"') if line.count('"') % 2 else len(line) - len(re.split(r"[\s:]", line)[-1])
    head, typed = line[:start], plain(line[start:].lstrip(_OPENERS))

    def fitting() -> list[str]:
        try:
            offers = _offers(head, play, mine, selected)
        except Refusal:
            offers = []
        return [offer for offer in dict.fromkeys(offers) if plain(offer.lstrip(_OPENERS)).startswith(typed)]

    if (found := fitting()) or not spoken():
        return head, found
    with speaking(None):  # the English is offered to one who has begun to type it
        return head, fitting()


def _offers(head: str, play: Play, mine: Collection[str] | None, selected: str) -> list[str]:
    named, rest = _subject(head.lstrip(), play)
    words, begun = _Words(rest), plain(rest).split()
    usable = [
        verb_word(verb).split()
        for verb, kind in verbs().items()
        if kind.offered(play) and (hasattr(kind, "subjects") or not named) and (mine is None or kind.role != "gm")
    ]
    following = sorted(
        verb[len(begun)] for verb in usable if verb[len(begun) :] and [*map(plain, verb[: len(begun)])] == begun
    )
    if following and (not begun or not verb_named(" ".join(begun))):
        figures = [] if named or begun else play.fight.figures if mine is None else mine
        ours = filter(None, (play.figure(who).squad for who in figures))
        return following + [f"{quoted(shown(name))}:" for name in (*map(play.fight.name_of, figures), *ours)]
    kind = _verb(words, play)
    given, slots = _read(kind, words, play, _who(kind, play, named, mine, selected))
    slots = slots[:1] if slots and not slots[0].optional else slots
    free = next((slot for slot in slots if not slot.keyword), None)
    keywords = [key_word(slot.keyword) for slot in slots if slot.keyword]
    return [quoted(free.spoken(word)) for word in free.offers(play, given)] + keywords if free else keywords
