"""A previewed answer to a defence prompt has the odds of that answer."""

import pytest

from engine.model.actions import Response
from engine.model.events import Modifier
from engine.model.seats import GM_SEAT, Seat
from engine.referee import seat_odds
from tests.support import send, table_of

DUEL = """title = "Duel"
[rules]
preset = "tempo"
[map]
grid = "..."
[[figure]]
name = "Ann"
side = "heroes"
at = "A1"
stats = { initiative = 1, dodge = 1, edge = 3 }
weapons = [{ name = "sword", kind = "melee", skill = 5 }, { name = "knife", kind = "melee", skill = 2 }]
[[figure]]
name = "Bo"
side = "foes"
at = "B1"
stats = { initiative = 20 }
weapons = [{ name = "club", kind = "melee", skill = 6, damage = 4 }]
"""
ANSWERS = {
    "none": ("none", Response(), "does not defend"),
    "dodge": ("dodge", Response(), "dodges"),
    "block": ("block", Response(), "blocks"),
    "block with knife": ("block", Response("knife"), "blocks"),
    "dodge edge": ("dodge", Response(extras=("edge",)), "dodges"),
    "block mod 4": ("block", Response(mods=(Modifier("luck", 4),)), "blocks"),
}


def odds_lines(table, answer, seat=GM_SEAT):
    return [line for line in table.send(f"preview answer {answer}", seat).reply if line.startswith("Odds")]


@pytest.mark.parametrize("seat", [GM_SEAT, Seat("Ann")], ids=["GM", "Ann"])
def test_each_answer_has_its_own_odds(seat):
    table, found = table_of(DUEL, "start", "Bo: attack Ann"), set()
    for answer, (choice, response, verb) in ANSWERS.items():
        odds = seat_odds.defences(table.view(seat), response)[choice]
        assert odds_lines(table, answer, seat) == [f"Odds: {seat_odds.in_words(odds)}. If Ann {verb}."]
        found.add(odds.hit)
    assert len(found) == len(ANSWERS)


def test_an_attack_that_has_hit_has_no_odds_of_hitting():
    table = table_of(DUEL, "start", "Ann: always resist ask", "Bo: dice 6 6 6", "Bo: attack Ann")
    send(table, "answer none")
    assert table.fight.prompt.kind == "resist" and not odds_lines(table, "roll")


def test_a_correction_before_the_answer_still_shows_the_odds():
    table = table_of(DUEL, "start", "Bo: attack Ann")
    assert table.send("preview condition Ann prone").reply[-1].startswith("Odds")
