"""What a script for the first release typed still means the same, whatever words the language has gained."""

import pytest

from engine.kernel.syntax import write
from tests.support import SKIRMISH, refusal, table_of

STATS = """body agility reaction strength intuition willpower dodge perception edge pain_tolerance load passes walk run
    initiative pain_threshold carry"""
OPTIONS = """preset order combat penalty_tokens hero_tokens diagonals dice second_card knockdown_card visibility
    open_cards columns keep_unspent range_penalties stamina_costs injuries death_test_base carry_hero_tokens"""
RELEASED = [
    ("house", "stat Jack {} 2", STATS),
    ("house", "Jack: test body+{}", STATS),
    ("points", "stat Jack {} 2", f"{STATS} health stamina psyche constitution fortitude"),
    ("heroic", "stat Jack {} 2", f"{STATS} might reason presence stamina recoveries"),
    ("plain", "stat Jack {} 2", f"{STATS} health defence"),
    ("house", "set Jack {} 1", "edge physical stun tokens surges"),
    ("points", "set Jack {} 1", "edge health stamina psyche action reaction"),
    ("heroic", "set Jack {} 1", "edge stamina recoveries surges"),
    ("house", "rule {} default", OPTIONS),
    ("house", "Jack: always {} ask", "dice defence opportunity intercept damage save test reward"),
    ("house", "Jack: always defence {}", "dodge block full none best ask"),
    ("house", "Jack: always intercept {}", "intercept no attacks watched ask"),
    ("house", "Jack: always damage {}", "accept hero serious ask"),
]


@pytest.mark.parametrize(("preset", "line", "listed"), RELEASED, ids=[f"{each[0]} {each[1]}" for each in RELEASED])
def test_an_abbreviation_that_was_unique_holds(preset: str, line: str, listed: str) -> None:
    view, words = table_of(f'{SKIRMISH}preset = "{preset}"\n').view(), listed.split()
    for word in words:
        for short in (word[:length] for length in range(1, len(word))):
            if sum(each.startswith(short) for each in words) == 1:
                assert view.parse(line.format(short)) == view.parse(line.format(word)), short


def test_a_newer_word_has_the_abbreviations_that_are_left() -> None:
    table = table_of()
    assert write(table.view().parse("stat Jack sta 2"), table.fight) == "stat Jack stability 2"
    assert "could be" in refusal(table, "stat Jack p 2") and "could be" in refusal(table, "stat Jack ex 2")


@pytest.mark.parametrize(("name", "typed"), [("Heroes", "heroes"), ("Foeslayer", "foes"), ("Neutral Bob", "NEUTRAL")])
def test_set_takes_a_sides_word_for_a_name_unless_the_side_shares_something(name: str, typed: str) -> None:
    table = table_of(SKIRMISH.replace("Mira", name), f"set {typed} stun 3")
    assert [figure.name for figure in table.fight.figures.values() if figure.values["stun"]] == [name]
    table.send(f"supply {typed} luck 5")
    table.send(f"set {typed} luck 2")
    assert table.fight.shared_left[typed.lower()] == {"luck": 2}
