"""The kinds of word that commands take: how each is read, and what could be typed for it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from engine.base import limits
from engine.base.messages import Text, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import excerpt, matching, means, pick
from engine.dice.expression import parse_dice
from engine.grid.cells import cell_name, parse_cell
from engine.kernel.play import Play
from engine.model import resources, stats
from engine.model.events import Modifier
from engine.model.figure import SIDES
from engine.model.prompts import QUESTIONS
from engine.model.seats import find_seat, seats_by_name
from engine.model.squads import squads

Given = Mapping[str, Any]
"""The fields of the command that have been read so far."""

LABELS = ("prone", "aware", "slowed", "restrained", "weakened", "stunned", "bleeding", "frightened")

_MINOR = frozenset(
    (
        *("extra_physical", "extra_stun", "stability", "dexterity", stats.LIGHT, resources.SHIELD),
        *("cell", "resist", "react", "any"),
        *("player_mods", "high_ground", "fall_damage", "borrow_reaction", "d20_initiative", "simple_action"),
        *("armour_costs_dice", "naturals", "opportunity_attacks"),
    )
)
"""The fixed words that yield an abbreviation to any other. Each new one belongs here, so that scripts keep theirs."""


class Word(NamedTuple):
    what: Text
    """A bare noun, as in "There is no weapon of that name"."""
    offer: Callable[[Play, Given], Iterable[str]]
    read: Callable[[str, Play, Given], Any] | None = None
    """Without it, the word must be one of those offered."""
    rolled: bool = False
    """Whether dice may stand for it. The command then holds their formula, for `amounts.amount`."""
    one: Text = ""
    """The noun as in "`attack` needs a figure"."""


def _pick_fixed(word: str, names: list[str], what: Text) -> str:
    major = [name for name in matching(word, names) if name not in _MINOR]
    return major[0] if len(major) == 1 else pick(word, names, what)


def fixed(what: Text, offer: Callable[[Play, Given], Iterable[str]], one: Text) -> Word:
    """A kind of word whose choices are the program's own."""
    return Word(what, offer, lambda word, play, given: _pick_fixed(word, list(offer(play, given)), what), one=one)


def _standing(play: Play, given: Given) -> Iterable[str]:
    question, figure = QUESTIONS[given["kind"]], play.fight.figures.get(given.get("who", ""))
    return question.standing_of(figure.abilities if figure else ())


def _whole(lowest: int) -> Callable[[str, Play, Given], int]:
    def read(word: str, play: Play, given: Given) -> int:
        word = word.replace("−", "-")
        if not re.fullmatch("[+-]?[0-9]{1,9}", word) or not lowest <= int(word) <= limits.NUMBER:
            raise Refusal(
                "{word} is not a whole number from {least} to {most}.",
                word=excerpt(word),
                least=lowest,
                most=limits.NUMBER,
            )
        return int(word)

    return read


def _quantity(word: str, play: Play, given: Given) -> float:
    if re.fullmatch(r"[0-9]{0,3}[.,][0-9]{1,2}", word):
        return float(word.replace(",", "."))
    return _whole(-limits.NUMBER)(word, play, given)


def _or_dice(number: Callable[[str, Play, Given], float]) -> Callable[[str, Play, Given], float | str]:
    def read(word: str, play: Play, given: Given) -> float | str:
        if not re.search(r"[0-9][-−–+*×/÷dдк]|^[-+−]?[dдк][0-9%]|\(", formula := word.lower().replace(" ", "")):
            return number(word, play, given)
        parse_dice(word)
        return formula

    return read


def _numbers(first: int, last: int) -> Callable[[Play, Given], Iterable[str]]:
    return lambda play, given: map(str, range(first, last + 1))


def _cell(word: str, play: Play, given: Given) -> tuple[int, int]:
    cell, board = parse_cell(word), play.fight.board
    if not board.holds(cell):
        corner = cell_name((board.width - 1, board.height - 1))
        raise Refusal("{at} is off the map, which runs from A1 to {corner}.", at=cell_name(cell), corner=corner)
    return cell


def _label(word: str, play: Play, given: Given) -> str:
    if not 0 < len(word) <= limits.NAME:
        raise Refusal(msgs("A label has 1 to {count} character.", "A label has 1 to {count} characters.", limits.NAME))
    return next((label for label in _labels(play, given) if means(word, label)), word)


def _labels(play: Play, given: Given) -> list[str]:
    traits = (name for name, trait in play.fight.book.traits.items() if not trait.everyone)
    return list(dict.fromkeys((*LABELS, *traits)))


def _mod(word: str, play: Play, given: Given) -> Modifier:
    """A number, and after a space any reason."""
    number, _, reason = word.partition(" ")
    if len(reason := reason.strip()) > limits.NAME:
        raise Refusal(
            msgs(
                "A mod's reason has at most {count} character.",
                "A mod's reason has at most {count} characters.",
                limits.NAME,
            )
        )
    return Modifier(reason, _whole(-limits.NUMBER)(number, play, given))


def _stat_names(play: Play, given: Given) -> list[str]:
    everyone = (*play.fight.figures.values(), *play.fight.book.reserve.values())
    skills = (skill for figure in everyone for skill in figure.skills)
    usual = (*play.combat.stats, *stats.COMMON, *stats.DERIVED, *play.combat.derived)
    return list(dict.fromkeys((*usual, *skills, stats.LIGHT)))


def _stat(word: str, play: Play, given: Given) -> str:
    return _pick_fixed(word, _stat_names(play, given), msg("stat"))


def _stats(word: str, play: Play, given: Given) -> tuple[str, ...]:
    return tuple(_stat(part, play, given) for part in word.split("+"))


def _value_names(play: Play, given: Given) -> list[str]:
    who = given["target"]
    if who in SIDES and who not in play.fight.figures:
        return list(play.fight.shared.get(who, ()))
    extra = [key for key, value in play.order.figure_values(play, who).items() if isinstance(value, int | float)]
    return [*play.figure(who).values, *extra, *resources.settable(play.fight, play.figure(who))]


def _value(word: str, play: Play, given: Given) -> str:
    """A weapon's name stands for its ammunition."""
    names = _value_names(play, given)
    if not matching(word, names) and matching(resources.AMMO + word, names):
        word = resources.AMMO + word
    return _pick_fixed(word, names, msg("value"))


def figure_id(word: str, play: Play, given: Given) -> str:
    """A refusal for a player never repeats the name, which may be that of a hidden figure."""
    names = play.fight.names
    return names[word if word in names else pick(word, names, msg("figure"), echo=not play.fight.veiled)]


def _verbatim(word: str, play: Play, given: Given) -> str:
    return word


def nothing(play: Play, given: Given) -> Iterable[str]:
    return ()


WORDS: dict[str, Word] = {
    "NAME": Word(msg("figure"), lambda play, given: play.fight.names, figure_id, one=msg("a figure")),
    "SQUAD": Word(msg("squad"), lambda play, given: squads(play.fight), one=msg("a squad")),
    "SEAT": Word(
        msg("seat"),
        lambda play, given: seats_by_name(play.fight),
        lambda word, play, given: find_seat(word, play.fight),
        one=msg("a seat"),
    ),
    "CELL": Word(msg("cell"), nothing, _cell, one=msg("a cell")),
    "N": Word(msg("number"), _numbers(1, 30), _whole(0), one=msg("a number")),
    "±N": Word(msg("number"), _numbers(-9, 30), _whole(-limits.NUMBER), one=msg("a number")),
    "NUMBER": Word(
        msg("number or dice"), _numbers(0, 30), _or_dice(_quantity), rolled=True, one=msg("a number or dice")
    ),
    "AMOUNT": Word(
        msg("number or dice"), _numbers(1, 30), _or_dice(_whole(0)), rolled=True, one=msg("a number or dice")
    ),
    "±AMOUNT": Word(
        msg("number or dice"),
        _numbers(-9, 30),
        _or_dice(_whole(-limits.NUMBER)),
        rolled=True,
        one=msg("a number or dice"),
    ),
    "MOD": Word(msg("number"), _numbers(-9, 30), _mod, one=msg("a number")),
    "FACE": Word(msg("face"), nothing, _whole(1), one=msg("a face")),
    "WEAPON": Word(
        msg("weapon"),
        lambda play, given: [each.name for each in play.figure(given["who"]).weapons],
        one=msg("a weapon"),
    ),
    "STAT": Word(msg("stat"), _stat_names, _stat, one=msg("a stat")),
    "STAT+STAT": Word(msg("stat"), _stat_names, _stats, one=msg("a stat")),
    "VALUE": Word(msg("value"), _value_names, _value, one=msg("a value")),
    "TRACK": Word(msg("kind of damage"), lambda play, given: play.combat.tracks, one=msg("a kind of damage")),
    "LABEL": Word(msg("label"), _labels, _label, one=msg("a label")),
    "CONDITION": Word(
        msg("condition"),
        lambda play, given: [c.label for c in play.figure(given["target"]).conditions],
        one=msg("a condition"),
    ),
    "KIND": fixed(msg("kind of prompt"), lambda play, given: QUESTIONS, one=msg("a kind of prompt")),
    "STANDING": fixed(msg("standing answer"), _standing, one=msg("a standing answer")),
    "CHOICE": Word(
        msg("choice"),
        lambda play, given: play.fight.prompt.choices if play.fight.prompt else (),
        _verbatim,
        one=msg("a choice"),
    ),
    "WORD": Word(msg("word"), nothing, _verbatim, one=msg("a word")),
    "ENCOUNTER": Word(
        msg("file"), lambda play, given: play.files.encounters() if play.files else (), _verbatim, one=msg("a file")
    ),
    "FILE": Word(
        msg("file"), lambda play, given: play.files.files() if play.files else (), _verbatim, one=msg("a file")
    ),
    "TEXT": Word(msg("text"), nothing, _verbatim, one=msg("a text")),
}
"""A rule system may add kinds of its own. TEXT takes the rest of the line."""
