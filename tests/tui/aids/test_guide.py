"""The guided fight, played by pressing what its tips say."""

import re

import pytest

from engine.model import CardRow
from tests.bench.guide import LESSONS, follow, won
from tests.support.screen import Bench, Screen
from tui.aids import coach, guide
from tui.drawing.cards import card_text


def guided(seed: int) -> Bench:
    bench = Bench(guide.begin(seed, keep=False))
    bench.ui.coach = coach.tip
    bench.do(lambda: None)
    return bench


def test_it_opens_on_the_players_turn_and_keeps_its_tips_when_continued() -> None:
    with Screen() as screen:
        screen.click("Guided fight")
        assert screen.ui.view.awaited == ("Jack",) and not screen.ui.view.fight.prompt
        assert screen.ui.table.pilot.piloted == {"Thug", "Lookout"}
        screen.press("q")
        screen.click("First night on the quay")
        assert "Cards are called" in screen.text and "Press  a" in screen.text


@pytest.mark.parametrize("seed", range(1, 6))
def test_following_the_tips_teaches_each_lesson_and_wins(seed: int) -> None:
    ui = guided(seed).ui
    texts = [tip.text for tip in follow(ui)]
    firsts = [next(at for at, text in enumerate(texts) if text.startswith(lesson)) for lesson in LESSONS]
    assert firsts[:3] == sorted(firsts)[:3] and won(ui)


def test_a_tip_names_only_cards_that_are_held_and_follows_an_undo() -> None:
    bench = guided(1)
    bench.press("p")
    assert "Your K♥ pays" in bench.text
    bench.press("u")
    assert "Your A♠ pays" in bench.text


def test_a_tip_is_followed_by_a_click_on_its_last_key() -> None:
    bench = guided(1)
    for cap in (" a ", " Enter ", " Enter "):
        bench.click(cap)
    assert bench.ui.view.fight.figures["Jack"].at == (4, 4)


def test_no_shot_is_advised_at_a_foe_who_is_down_or_out_of_sight() -> None:
    bench = guided(1)
    for line in ("Jack: move C2", "damage Lookout 10"):
        bench.command(line)
    bench.press("escape")
    assert "No foe is in your sights" in bench.text
    assert list(follow(bench.ui)) and won(bench.ui)


@pytest.mark.parametrize("seed", [1, 195])
def test_the_cards_that_a_tip_names_lie_where_it_says(seed: int) -> None:
    ui = guided(seed).ui
    for tip in follow(ui):
        hand, sleeve = (each for each in ui.view.panels("Jack") if isinstance(each, CardRow))
        held = {card_text(card).text for card in (sleeve if "up your sleeve" in tip.text else hand).cards}
        assert set(re.findall(r"\w+[♠♥♦♣]", tip.text)) <= held


@pytest.mark.parametrize("astray", [["p"] * 2, ["up", "up", "enter"], ["tab"], ["a", "enter", "up", "left"], ["s"]])
def test_the_tips_lead_on_from_wherever_the_player_has_strayed(astray: list[str]) -> None:
    bench = guided(2)
    bench.press(*astray)
    assert list(follow(bench.ui)) and won(bench.ui)
