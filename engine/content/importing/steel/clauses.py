"""The grammar of a tier's clauses, and of the plainer sentences of an effect.

    clause = phrase { ("," | "and" | "then") phrase }
    phrase = [potency] [subject] deed

A potency and a subject hold for the rest of the clause. What the grammar can't read is told to the GM.
"""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from engine.content.importing.steel.source import CHARACTERISTICS

TYPES = "acid|cold|corruption|fire|holy|lightning|poison|psychic|sonic"
CONDITIONS = "bleeding|dazed|frightened|grabbed|prone|restrained|slowed|taunted|weakened"
NUMBERS = {
    word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
}
NEXT_STRIKE = "{} on next strike"
_BY_LETTER = {name[0]: name for name in CHARACTERISTICS}
_POTENCIES = {"weak": " - 2", "average": " - 1", "strong": ""}

_OR = r"(?:,? or |, )"
_TERM = rf"(?:\d{{0,2}}d[1-9]\d?|\d{{1,3}}|[marip](?:{_OR}[marip])*)\b"
_AMOUNT = rf"(?P<amount>{_TERM}(?: ?\+ ?{_TERM})*)"
_SCORE = rf"equal to (?:your|their) (?P<score>{'|'.join(CHARACTERISTICS)}) score"
_FAR = r"(?:up to )?(?P<far>\d{1,2})(?: squares?)?"
_LASTS = (
    r"(?: ?\((?P<lasts>save ends|eot)\)| (?P<turn>until the end of their next turn)| until the end of the encounter)"
)
_POTENCY = re.compile(
    r"(?:if (?:the target has|they have) |(?:each|any) target who has )?"
    r"([marip]) ?< ?\[?(-?\d{1,2}|weak|average|strong)\]?,? "
)
_JOINT = re.compile(r"(?:,? and then|,? and|,? then|,) ")


class Scene(NamedTuple):
    """What the words are about."""

    user: str = ""
    """The name of the figure, by any part of which its text may call it."""
    target: bool = True
    """Whether the board knows who the target is."""
    blow: bool = False
    """Whether damage is about to land on the user."""


class Deed(NamedTuple):
    effect: str
    test: str = ""
    own: bool = False
    """Whether it lands on the user."""

    def __str__(self) -> str:
        return f"if {self.test}: " * bool(self.test) + "self " * self.own + self.effect


class Reading(NamedTuple):
    deeds: list[Deed]
    whole: bool
    """Whether they are all that it says."""


def highest(names: Iterable[str]) -> str:
    return reduce(lambda rest, name: f"max({name}, {rest})", reversed([*names]))


def told(text: str) -> str:
    return 'gm "{}"'.format(text.replace('"', '""'))


def _amount(found: re.Match[str]) -> str:
    if score := found.groupdict().get("score"):
        return str(score)
    terms = (term.strip() for term in found["amount"].split("+"))
    return " + ".join(
        highest(_BY_LETTER[each] for each in re.split(_OR, term)) if term[0] in _BY_LETTER else term for term in terms
    )


def _damage(found: re.Match[str]) -> list[str]:
    return [f"damage {_amount(found)} {found['type'] or ''}".strip()]


def _conditions(found: re.Match[str]) -> list[str]:
    """The duration is that of each, but one stays prone until it stands, and grabbed until it escapes."""
    lasts = " save" if found["lasts"] == "save ends" else " turn" * bool(found["lasts"] or found["turn"])
    labels = _JOINT.split(found["labels"])
    return [f"condition {each}{lasts * (each not in ('prone', 'grabbed') or each == labels[-1])}" for each in labels]


def _moved(found: re.Match[str]) -> list[str]:
    way = "" if not found["vertical"] else " vertical" if found["verb"] == "pull" else " up"
    return [f"{found['verb'].replace('slid', 'slide')} {found['far']}{way}"]


def _step(found: re.Match[str]) -> list[str]:
    return [f"step {found['far'] or 'walk'}"]


Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], list[str]]]


def _rule(pattern: str, effects: Callable[[re.Match[str]], list[str]]) -> Rule:
    """A deed runs to a joint or to the end: one with more words after it means something else."""
    return re.compile(rf"(?:{pattern})(?=$|,| and | then )"), effects


_IS = r"(?:(?:is|are|lands|falls) (?:also |now |knocked )?)"
_FORCES = r"(?P<vertical>vertical(?:ly)? )?(?P<verb>push|pull|slid)"
_DEEDS = (
    _rule(rf"(?:takes? )?{_AMOUNT} (?:(?P<type>{TYPES}) )?damage", _damage),
    _rule(rf"takes? (?:(?P<type>{TYPES}) )?damage {_SCORE}", _damage),
    _rule(rf"{_IS}?{_FORCES}(?:ed|e)? {_FAR}", _moved),
    _rule(rf"{_IS}?(?P<labels>(?:{CONDITIONS})(?:(?:,? and|,) (?:{CONDITIONS}))*){_LASTS}?", _conditions),
    _rule(rf"{_IS}?(?P<labels>(?:(?:{CONDITIONS}) and )?[a-z]{{2,20}}(?:ed|ing|less)){_LASTS}", _conditions),
    _rule(rf"(?:can )?(?:shifts?|teleports?) (?:{_FAR}|up to (?:their|your|his|her) speed)", _step),
    _rule(rf"regains? {_AMOUNT} stamina", lambda found: [f"heal {_amount(found)}"]),
    _rule(rf"gains? {_AMOUNT} temporary stamina", lambda found: [f"shield {_amount(found)}"]),
    _rule(rf"gains? temporary stamina {_SCORE}", lambda found: [f"shield {_amount(found)}"]),
    _rule(
        rf"gains? (?P<n>\d|{'|'.join(NUMBERS)}) surges?",
        lambda found: [f"gain surges {NUMBERS.get(found['n'], found['n'])}"],
    ),
    _rule(
        r"(?:takes?|gains?) an? (?P<which>bane|edge) on (?:their|your) next strike",
        lambda found: [f"condition {NEXT_STRIKE.format(found['which'])}"],
    ),
    _rule("no effect", lambda _: []),
)
_HALVING = _rule(r"halves the (?:triggering )?damage|take half the damage", lambda _: ["soften blow - blow / 2"])
_UPON_TARGET = (
    _rule(rf"(?:can )?{_FORCES}(?:es|e|s)? (?:the|each) target {_FAR}", _moved),
    _rule(r"(?:can make|makes) a free strike against the target", lambda _: ["strike free strike"]),
)
_ANY_TYPE = re.compile(rf"{_AMOUNT} (?P<type>{TYPES})(?:{_OR}(?:{TYPES}))+ damage")


def _subject(text: str, scene: Scene) -> tuple[bool | None, str]:
    """Whether it is the user, if the text begins with one; and the rest."""
    if found := re.match(r"(?:the|each) target (?!who)|they ", text):
        return False, text[found.end() :]
    words, names = text.removeprefix("the ").split(" "), {"you", *scene.user.lower().split()}
    length = next((n for n, word in enumerate(words) if word not in names), 0)
    return (True, " ".join(words[length:])) if length else (None, text)


def _phrase(text: str, test: str, own: bool, scene: Scene) -> tuple[list[Deed], str] | None:
    rules = [(rule, own) for rule in _DEEDS] + [(rule, False) for rule in _UPON_TARGET if own]
    for (pattern, effects), on_user in rules + [(_HALVING, True)] * (own and scene.blow):
        if (on_user or scene.target) and (found := pattern.match(text)):
            deeds = [Deed(effect, test, on_user) for effect in effects(found)]
            if any(deed.effect.startswith("condition taunted") for deed in deeds):
                deeds.append(Deed("condition taunting rounds 2", test, True))
            return deeds, text[found.end() :]
    return None


def _lasting_alike(deeds: list[Deed]) -> list[Deed]:
    """A duration also serves the conditions before it that have none."""
    if not (last := deeds and re.fullmatch(r"condition \w+( save| turn)", deeds[-1].effect)):
        return deeds
    endless = re.compile(rf"condition (?!prone|grabbed)(?:{CONDITIONS})")
    return [each._replace(effect=each.effect + last[1]) if endless.fullmatch(each.effect) else each for each in deeds]


def read_clause(clause: str, scene: Scene) -> Reading:
    """As much of its start as holds whatever follows: a choice between deeds is nobody's to make but the table's."""
    text, deeds, test, own = clause.lower().replace("−", "-").strip(" ."), list[Deed](), "", False
    if found := _ANY_TYPE.fullmatch(text):
        return Reading([Deed(_damage(found)[0])], False)
    while True:
        if found := _POTENCY.match(text):
            level = highest(CHARACTERISTICS) + _POTENCIES[found[2]] if found[2] in _POTENCIES else found[2]
            test, text, own = f"target.{_BY_LETTER[found[1]]} < {level}", text[found.end() :], False
        named, text = _subject(text, scene)
        own = own if named is None else named
        if not (phrase := _phrase(text, test, own, scene)):
            choice = re.match(r"or\b|(?:\w+, )*\w+,? or\b", text) or re.search(r"\binstead\b", text)
            return Reading([] if choice else deeds, False)
        deeds, text = _lasting_alike(deeds + phrase[0]), phrase[1]
        if not (joint := _JOINT.match(text)):
            return Reading(deeds, not text)
        text = text[joint.end() :]


def read_tier(tier: str, scene: Scene) -> tuple[str, bool]:
    """Its effects, and whether they leave nothing to the GM."""
    effects, whole = list[str](), True
    for clause in filter(None, map(str.strip, tier.split(";"))):
        reading = read_clause(clause, scene)
        effects += [*map(str, reading.deeds), *[told(clause)] * (not reading.whole)]
        whole &= reading.whole
    return "; ".join(effects), whole


def read_prose(text: str, scene: Scene) -> tuple[list[Deed], str]:
    """The deeds of its opening sentences, and the rest. A sentence may hang on the one before, so none is skipped."""
    sentences, deeds = re.split(r"(?<=\.) (?=[A-Z])", text), list[Deed]()
    while sentences and (reading := read_clause(sentences[0], scene)).whole:
        deeds += reading.deeds
        del sentences[0]
    return deeds, " ".join(sentences)
