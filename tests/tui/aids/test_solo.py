"""The autopilot, solo play and the estimate, on the real screen."""

import time
from collections.abc import Callable

import pytest

from tests.support.screen import Screen, sample
from tui.aids import estimate, pacer

DEAL = "deal Jack 3S", "deal Mira 2S", "deal Thug 4S", "deal Vosk 4H"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(pacer, "SECONDS_A_MOVE", 0)
    for name, value in {"SETTLE_SECONDS": 0, "BREATH_SECONDS": 0, "FIGHTS": 2, "SHOWN_EVERY": 2}.items():
        monkeypatch.setattr(estimate, name, value)


def wait(screen: Screen, until: Callable[[], object]) -> None:
    """The limit only turns a hang into a failure."""
    for _ in range(6000):
        screen.settle()
        if until():
            return
        time.sleep(0.01)
    raise AssertionError(screen.text)


def test_each_move_waits_for_enter() -> None:
    table = sample("docks", *DEAL, "deal Lookout AS", "auto foes", "pace approve", "start")
    with Screen(table) as screen:
        wait(screen, lambda: "autopilot proposes Lookout" in screen.text)
        steps = len(table.history.done)
        screen.press("enter")
        assert len(table.history.done) == steps + 1


def test_it_plays_by_itself_until_an_undo_holds_it() -> None:
    table = sample("granary", "stat Husk initiative 30", "auto foes")
    with Screen(table) as screen:
        screen.press("enter")
        wait(screen, lambda: table.view().acting == ("Corin",))
        screen.press("u")
        wait(screen, lambda: "Enter approves" in screen.text)
        assert table.view().acting == ("Husk Rat",)
        screen.press("enter")
        wait(screen, lambda: table.view().acting == ("Corin",))


def test_a_sample_is_played_solo_from_the_start_screen() -> None:
    with Screen() as screen:
        screen.press("down", "down", "down", "s")
        assert screen.ui.table.pilot.piloted == {"Thug", "Lookout", "Vosk"}


def test_the_editor_estimates_the_difficulty() -> None:
    with Screen(sample("docks")) as screen:
        screen.ui.edit()
        screen.press("right")
        wait(screen, lambda: "heroes win" in screen.text)
        assert "Difficulty" in screen.text
