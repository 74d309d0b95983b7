"""Random scripts, and what the GM and the player Яков are told of them."""

import re
from contextlib import suppress

from engine import Refusal
from engine.base.language import speaking
from engine.content import encounter
from engine.kernel.command import all_commands
from engine.kernel.syntax import syntax_of, write
from engine.model.prompts import QUESTIONS
from engine.referee.view import staged
from engine.registry import all_stats
from engine.rules.effects.verbs import VERBS
from engine.table.session import LineSeat
from engine.table.table import Outcome, Table
from engine.tools import export
from tests.support.player import RandomPlayer
from tests.support.pseudo import bypassed, pseudo

EFFECT_WORDS = {
    *("if", "is", "not", "and", "or", "self", "target", "melee", "ranged", "fails", "min", "max", "pool", "prone"),
    *("half", "round", "hits", "blow", "distance", "allies", "near_allies", "near_enemies"),
    *(word for kind in VERBS for word in (kind.verb, *kind.words)),
}
"""Formulas and effects may be quoted as they were written."""


def words_to_type(table):
    """What stays as it is in every language, since a command reads it."""
    play = staged(table.view())
    usages = " ".join(syntax_of(kind).usage for kind in all_commands())
    answers = [word for question in QUESTIONS.values() for word in (question.kind, *question.standing)]
    values = [key for each in play.fight.figures.values() for key in (*each.values, "action", "reaction")]
    return {
        "GM",
        *EFFECT_WORDS,
        *re.findall(r"[A-Za-z]+", " ".join([usages, *answers, *values, *all_stats(), *encounter.rule_keys()])),
    }


def script(fight, seed, steps=50, kind=RandomPlayer, piloted=20):
    """Lines that are accepted and lines that are refused, with previews and looks between them."""
    table = Table(fight, seed)
    player = kind(table, seed, newcomers=False)
    for number in range(steps):
        with suppress(Refusal):
            yield "preview " + write(player.invent(), table.fight)
        yield player.line()
        if number % 15 == 0:
            yield from ("look", "look B2", "measure A1 I5", *(f'look "{name}"' for name in table.fight.names))
    yield from ("pace approve", "auto heroes", "auto foes", *["approve"] * piloted, "undo", "redo", "roll 2d6", "end")


def replies(fight, seed, lines, language=None):
    table = Table(fight, seed)
    gm, player = LineSeat(table, language=language), LineSeat(table, table.seat("Яков"), language=language)
    for line in lines:
        logged = len(table.history.entries)
        yield table, line, gm.send(line), player.report(Outcome(table.history.entries[logged:], []))


def check_catalogued(fight, lines, seed=1, notation=()) -> None:
    for table, line, *told in replies(fight, seed, lines, pseudo()):
        for reply in told:
            refusals = [reply["error"] or "", *reply["log"]] if not line.startswith(("undo", "redo")) else []
            reasons = [each["reason"] for roll in reply["rolls"] for each in roll.get("modifiers", ())]
            typed = words_to_type(table) if reply["error"] or line.startswith("look") else {"GM"}
            english = {text: words for text in (*refusals, *reasons) if (words := bypassed(text, {*typed, *notation}))}
            assert not english, (line, english)
    with speaking(pseudo()):
        exported = export.markdown(table, gm=True).replace("\\_", "_").splitlines()
    english = [text for text in exported if bypassed(text, ["GM", *notation])]
    assert not english, english
