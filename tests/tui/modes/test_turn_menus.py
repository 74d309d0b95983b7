"""Haste, delays and the GM's say over cards and turns, by keys and by mouse."""

import pytest

from engine.model.figure import DEFENDING, RUNNING
from engine.model.seats import Seat
from engine.order.cards.deck import Cards
from engine.referee.view import staged
from tests.support import SKIRMISH, table_of
from tests.support.screen import Bench

DEAL = ("deal Jack KS 9S 4S", "deal Mira KH", "deal Old QH", "deal Troll", "start")


@pytest.fixture
def bench() -> Bench:
    return Bench(table_of(SKIRMISH, *DEAL), size=(120, 36))


def hand(bench: Bench) -> tuple[str, ...]:
    return staged(bench.ui.view).part(Cards).of("Jack").hand


def test_any_action_is_hasted_from_a_list_after_a_preview(bench: Bench) -> None:
    bench.click("haste")
    bench.click("defend")
    assert "1 card: K♠" in bench.text and "takes a token for haste" in bench.text and len(hand(bench)) == 3
    bench.press("enter")
    assert hand(bench) == ("9S", "4S") and DEFENDING in bench.ui.table.fight.figures["Jack"].marks


def test_an_attack_from_that_list_is_aimed_hasted(bench: Bench) -> None:
    bench.press("H", *"attack", "enter")
    assert "· hasted" in bench.text


def test_a_run_is_hasted_and_the_half_card_left_opens_hasted(bench: Bench) -> None:
    bench.press("r", "h", "down")
    assert "run · hasted · half a card" in bench.text
    bench.press("enter", "l")
    assert "prone haste" in bench.text
    bench.press("enter")
    jack = bench.ui.table.fight.figures["Jack"]
    assert RUNNING in jack.marks and jack.has("prone") and hand(bench) == ("9S", "4S")


def test_the_gm_takes_gives_surprises_and_passes_from_the_figures_menu(bench: Bench) -> None:
    for item, word in (("take cards from Jack", "9S"), ("give cards to Jack", "QS")):
        bench.press(" ")
        bench.click(item)
        bench.click(word)
    assert hand(bench) == ("KS", "QS", "4S")
    bench.press(" ")
    bench.click("pass for Jack")
    assert bench.ui.view.acting == ("Mira",)
    bench.click("Jack")
    bench.press(" ", *"surprise", "enter", "1", "1", "enter", "enter")
    assert hand(bench) == ("4S",)


def test_a_card_is_taken_from_its_own_menu_by_the_gm_alone(bench: Bench) -> None:
    player = Bench(bench.ui.table, Seat("Jack"))
    player.press("c", "enter")
    assert "sleeve" in player.text and "away" not in player.text
    bench.press("c", "down", "enter")
    bench.click("away")
    assert hand(bench) == ("KS", "4S")


def test_a_condition_is_given_until_someones_turn(bench: Bench) -> None:
    bench.press("g", *"condition", "enter", *"slowed", "enter")
    bench.click("until…")
    bench.press(*"Old", "enter")
    assert "until Old Thug's next turn starts" in bench.text
    bench.press("enter")
    assert bench.ui.figure.conditions[0].until == "Old Thug"


@pytest.mark.parametrize("seat", ["GM", "Jack"])
def test_a_delay_and_its_end_are_in_the_footer(seat: str) -> None:
    table = table_of(SKIRMISH + 'preset = "tempo"', "stat Jack initiative 30", "start")
    bench = Bench(table, Seat(seat), (120, 36))
    bench.click("delay")
    assert "Jack" not in table.view().acting and "delays" in bench.text
    bench.press("G")
    assert table.view().acting == ("Jack",) and bench.ui.selected == "Jack"


@pytest.mark.parametrize(
    ("shape", "then"), [("burst", "line"), ("cone", "burst"), ("cube", "burst"), ("around", "burst")]
)
def test_a_weapon_with_an_area_of_any_shape_is_aimed_and_reshaped(shape: str, then: str) -> None:
    bomb = f'{{ name = "bomb", kind = "ranged", range = 8, area = {{ shape = "{shape}", size = 1 }} }},'
    bench = Bench(table_of(SKIRMISH.replace("[3, 10] },", f"[3, 10] }},\n{bomb}"), *DEAL))
    bench.press("B")
    assert f"Jack: {shape} 1" in bench.text
    bench.press("s")
    assert f"Jack: {then} 1" in bench.text
