"""Help: the commands from their own declarations, and the rules from the manual's page."""

import re
from functools import cache

from engine.base.library import shipped
from engine.base.messages import tr
from engine.base.refusal import Refusal
from engine.base.text import excerpt, latin, plain
from engine.base.typed import placeholder, verb_word
from engine.kernel.command import Command, all_commands
from engine.kernel.syntax import syntax_of
from engine.model.abilities import Ability, Mode, Trait
from engine.narration import abilities, clauses
from engine.narration.clauses import AFTERWARDS, OF_ABILITY, OF_TRAIT
from engine.referee.view import View

NOTICE = (
    "Battleboard is an independent product published under the DRAW STEEL Creator License and is not affiliated "
    "with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC."
)
"""That licence asks for these very words."""
_TABLE = re.compile(r"(?:^  \|.*\n?)+", re.MULTILINE)


def _in_sentences(table: re.Match[str]) -> str:
    """One for each row."""
    head, _, *rows = ([cell.strip() for cell in line.strip(" |").split("|")] for line in table[0].splitlines())
    told = (list(zip(head, row, strict=True)) for row in rows)
    return "".join(f"{' '.join(first)}: {'; '.join(map(': '.join, rest))}. " for first, *rest in told)


@cache
def rules() -> dict[str, str]:
    """Each rule's text, by its number."""
    page = shipped("docs/rules.md").read_text(encoding="utf-8")
    found = re.findall(r"^- \*\*([A-Z]\d+)\*\* (.*(?:\n(?:  .*|(?=\n  )))*)", page, re.MULTILINE)
    unmarked = ((number, re.sub(r"(?<! )\*|\*(?! )", "", _TABLE.sub(_in_sentences, text))) for number, text in found)
    return {number: " ".join(text.split()) for number, text in unmarked}


def search(topic: str) -> dict[str, str]:
    """The rule of this number, the rules of this section's letter, or those that hold all these words."""
    wanted, known = topic.strip().upper(), {number: tr(text) for number, text in rules().items()}
    if numbered := {number: text for number, text in known.items() if latin(wanted) in (number, number[0])}:
        return numbered
    return {number: text for number, text in known.items() if all(word in text.upper() for word in wanted.split())}


def commands(view: View) -> list[type[Command]]:
    offered = [kind for kind in all_commands() if view.offers(kind) and (view.seat.gm or kind.role != "gm")]
    return sorted(offered, key=lambda kind: (("figure", "gm", "anyone").index(kind.role), kind.syntax))


def usage(kind: type[Command]) -> str:
    subject = f"{placeholder('NAME')}: " * (kind.role == "figure")
    return f"{subject}{syntax_of(kind).usage} — {tr(kind.summary())}"


def _begins(verb: str, topic: str) -> bool:
    return any(f"{plain(each)} ".startswith(f"{plain(topic)} ") for each in (verb, verb_word(verb)))


def explain(topic: str, view: View) -> list[str]:
    named = [kind for kind in commands(view) if _begins(syntax_of(kind).verb, topic)]
    if not topic:
        return [*map(usage, commands(view)), NOTICE]
    entries = abilities.explained(view.fight, topic)
    if named or (entries and topic.upper() not in rules()):
        return [*map(usage, named), *entries]
    found = [f"{number} {text}" for number, text in search(topic).items()]
    if lines := (found + entries or abilities.explained(view.fight, topic, begun=True)):
        return lines
    raise Refusal("No command or rule mentions {topic}. `help` alone lists the commands.", topic=excerpt(topic))


def gist(entry: Ability | Trait | Mode) -> str:
    if isinstance(entry, Mode):
        return str(abilities.mode(entry))
    return abilities.summary(entry) if isinstance(entry, Ability) else abilities.trait(entry)


def in_full(entry: Ability | Trait) -> str:
    return " ".join(abilities.description(entry)) if isinstance(entry, Ability) else abilities.trait(entry)


def meaning(source: Ability | Trait | None, key: str, language: str, text: str) -> str:
    """What one key's formula, test or effects say."""
    if text.lower() in ("", "default"):
        return tr("The key is left out.")
    cast = OF_TRAIT if isinstance(source, Trait) else AFTERWARDS if key == "after" else OF_ABILITY
    if language == "effects":
        half = key == "miss" and text.lower() == "half"
        return tr("It means: {effects}.", effects=tr("half the damage") if half else clauses.effects(text, cast))
    if language == "test":
        return tr("While {test}.", test=clauses.test(text, cast))
    return tr("It reads as {formula}.", formula=clauses.formula(text))
