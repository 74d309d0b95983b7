"""A squad's turn on the board."""

from tests.engine.rules.test_squads import begun
from tests.support.screen import Bench


def test_the_roster_names_the_squad_and_the_next_member_is_selected() -> None:
    bench = Bench(begun("turns"), size=(120, 36))
    assert "[Rats]" in bench.text and "whole squad" in bench.text and bench.ui.selected == "Ash"
    bench.press("p")
    assert bench.ui.selected == "Bur"


def test_the_whole_squad_attacks_by_keys_and_passes_by_mouse() -> None:
    bench = Bench(table := begun("turns"))
    bench.press("W")
    assert "Ash and Bur can obey." in bench.text
    bench.press("enter")
    assert table.fight.figures["Jack"].values["health"] == 86
    bench.click("whole squad")
    bench.click("pass")
    assert bench.ui.selected == "Jack"


def test_a_typed_squad_command_is_previewed() -> None:
    bench = Bench(begun("turns"))
    bench.press(":", *"Rats: attack Jack")
    assert "Ash and Bur can obey" in bench.text
