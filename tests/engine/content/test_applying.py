"""E11: the GM's slips in `apply`, and whom it takes in."""

import pytest

from tests.support import ROOT, log_of, refusal, table_of

ARENA = (ROOT / "tests/examples/effects.play").read_text(encoding="utf-8").split("\n---\n")[0] + "\n"


@pytest.mark.parametrize(
    ("effects", "meant"),
    [
        ("damage 2 + magik", "magic"),
        ("damage 1; if target.manna > 1: heal 1", "mana"),
        ("gain malic 1", "malice"),
        ("lose tokns 1", "tokens"),
        ("zone spike", "spikes"),
        ("summon Wolff", "wolf"),
        ("strike bwo", "bow"),
    ],
)
def test_a_misspelt_word_is_refused_with_the_nearest(effects: str, meant: str) -> None:
    assert f"mean {meant}" in refusal(table_of(ARENA), f'apply "{effects}" to Thug by Mira')


def test_a_squad_takes_it_and_its_dead_are_left_out() -> None:
    rat = '[[figure]]\nname = "{}"\nside = "foes"\nat = "{}"\nsquad = "Rats"\nminion = true\nstats = {{ health = 4 }}\n'
    table = table_of(ARENA + rat.format("Ash", "A3") + rat.format("Bur", "A4"), "damage Ash 4")
    assert log_of(table, 'apply "condition marked" to Rats')[1:] == ["Bur gains a condition: marked."]
