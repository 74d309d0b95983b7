"""Reading one of the GM's commands with a side, a squad or several names where it takes a figure."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.base import limits
from engine.base.language import shown
from engine.base.refusal import Refusal
from engine.base.text import clean, means, plain, quoted
from engine.base.typed import value_word
from engine.kernel import parser
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.kernel.syntax import Slot, syntax_of
from engine.kernel.words import figure_id
from engine.model.figure import SIDES
from engine.model.squads import squad_named, squads
from engine.rules.commands.flow import members
from engine.rules.commands.several import Several

VERBS = (
    *("damage", "heal", "condition", "cure", "apply", "set", "stat", "hide", "reveal", "remove", "auto", "hand"),
    *("surprise", "grant", "revoke", "equip", "edit", "next", "approve", "place"),
)
LONGEST = 8
"""The words of a name that needs no quotes."""
_WORD = re.compile(r'\s*("(?:[^"]|"")*"|[“„«][^“”»]*[“”»]|,|[^\s,]+)')


class Listed(NamedTuple):
    head: str
    """The line up to the names."""
    whom: tuple[str, ...]
    rest: str
    slot: Slot


def _bare(word: str) -> str:
    if len(word) > 1 and word[0] + word[-1] in ('""', "“”", "„“", "„”", "«»"):
        return word[1:-1].replace('""', '"')
    return word


def _in_full(word: str, play: Play) -> str:
    """The figure, or else the squad or the side, of exactly this name."""
    names = play.fight.names
    found = [word] if word in names else [name for name in names if plain(word) in (plain(name), plain(shown(name)))]
    if found:
        return figure_id(word, play, {})
    return squad_named(play.fight, word) or next((side for side in SIDES if means(word, side)), "")


def _lists(words: list[re.Match[str]], play: Play) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each way to end the list, with the place where it ends. Longer names come first."""
    whom, texts, at = list[str](), [each[1] for each in words], 0
    while at < len(words):
        run = [*texts[at : at + LONGEST], ","]
        spans = range(run.index(","), 0, -1)
        found = [(who, at + n) for n in spans if (who := _in_full(_bare(" ".join(run[:n])), play))]
        if not found and (whom or texts[at + 1 : at + 2] == [","]):
            found = [(figure_id(_bare(texts[at]), play, {}), at + 1)]
        if not found or texts[found[0][1] : found[0][1] + 1] != [","]:
            yield from (((*whom, who), words[end - 1].end()) for who, end in found)
            return
        whom.append(found[0][0])
        at = found[0][1] + 1
    if whom:
        raise Refusal("A name must follow each comma, as in `hide Thug, Lookout`.")


def _target(line: str) -> tuple[Slot, list[re.Match[str]]] | None:
    """The slot for a figure, and the words from there on."""
    words = list(_WORD.finditer(line))
    if not words or (verb := parser.verb_named(words[0][1])) not in VERBS:
        return None
    slot = next(each for each in syntax_of(parser.verbs()[verb]).slots if each.field in ("target", "figure"))
    start = next((at for at, word in enumerate(words) if not slot.keyword or slot.announced_by(word[1].lower())), None)
    return None if start is None else (slot, words[start + 1 :])


def _readings(line: str, play: Play) -> Iterator[Listed]:
    if found := _target(line):
        slot, words = found
        for whom, end in _lists(words, play):
            if len(whom) > 1 or whom[0] not in play.fight.figures:
                yield Listed(line[: words[0].start(1)], tuple(dict.fromkeys(whom)), line[end:], slot)


def _targets(listed: Listed, play: Play) -> list[str]:
    """Each figure once. A command that has a meaning of its own for a side gets that side whole."""
    sides = [each for each in listed.whom if each in SIDES and each not in play.fight.figures]
    whole = sides if "foes" in listed.slot.literals and "SQUAD" in listed.slot.kinds else []
    figures = (who for each in listed.whom for who in members(play, each))
    return [*whole, *dict.fromkeys(who for who in figures if play.figure(who).side not in whole)]


def _for_one(listed: Listed, who: str, play: Play) -> str:
    return f"{listed.head}{quoted(play.fight.name_of(who), always=who in play.fight.figures)}{listed.rest}"


def _command(listed: Listed, play: Play) -> Several:
    commands, problems = list[Command](), []
    for who in _targets(listed, play):
        try:
            command = parser.parse(_for_one(listed, who, play), play)
        except Refusal as refusal:
            if who in listed.whom:
                raise
            problems.append(refusal)
        else:
            commands += [command] if command and getattr(command, "target", "") == who else []
    if not commands:
        raise next(iter(problems), Refusal("Nobody is on that side. Name another, or a figure."))
    return Several("", tuple(commands), listed.whom)  # type: ignore[arg-type]


def parse(line: str, play: Play) -> Several | None:
    """None if the line names neither several figures nor a group."""
    problems = []
    for listed in _readings(clean(line), play) if len(line) <= limits.LINE else ():
        try:
            return _command(listed, play)
        except Refusal as refusal:
            problems.append(refusal)
    if problems:
        raise problems[0]
    return None


def complete(line: str, play: Play) -> tuple[str, list[str]] | None:
    """As `parser.complete`, where the line has come to its list of names or gone past it."""
    if not (found := _target(line)):
        return None
    words = [each[1] for each in found[1]]
    typed = "" if line[-1] in " ," or not words else words.pop()
    if words[-1:] == [","] or (not words and line[: len(line) - len(typed)].endswith(" ")):
        head, own = (line[: len(line) - len(typed)], []) if words else parser.complete(line, play)
        sides = [side for side in SIDES if any(each.side == side for each in play.fight.figures.values())]
        names = (*map(shown, (*play.fight.names, *squads(play.fight))), *map(value_word, sides))
        more = [quoted(each) for each in names if plain(each).startswith(plain(typed.lstrip('"')))]
        return head, list(dict.fromkeys([*own, *more]))
    with suppress(Refusal):
        for listed in _readings(line, play):
            for who in _targets(listed, play)[: bool(listed.rest)]:
                head, offers = parser.complete(one := _for_one(listed, who, play), play)
                return line[: len(line) - len(one) + len(head)], offers
    return None
