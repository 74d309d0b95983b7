"""What a newcomer on a small, plain terminal must be able to see and find."""

import pytest

from engine.base import library
from engine.model.display import Count
from engine.model.seats import GM_SEAT, Seat
from engine.narration.sentences import Sentence
from engine.table.table import Table
from tests.support.screen import Bench, Screen, row_text, sample
from tui.drawing.entries import sentence_row
from tui.panes.count import _stops
from tui.panes.side import side
from tui.text import styles

SAMPLES = "docks", "tollhouse", "foundry", "ford", "belfry", "granary"
GROUNDS = "", "on-panel"


@pytest.mark.parametrize("light", [False, True])
def test_nothing_vanishes_in_16_colours(light: bool) -> None:
    inks = "text", "dim", "line", "wall", "cover", "door", "heroes", "foes", "good", "harm", "token", "key"
    roles = [f"{ground} {each}" for ground in GROUNDS for each in inks]
    roles += [f"on-bar {each}" for each in ("text", "dim", "key", "heroes")]
    for role in roles:
        style = styles.style(role, light, sixteen=True)
        assert style.color != style.bgcolor, role


@pytest.mark.parametrize("name", SAMPLES)
def test_every_figure_of_a_sample_is_in_the_roster_at_80_by_24(name: str) -> None:
    ui = Bench(sample(name, "start")).ui
    for who in ui.view.fight.figures:
        ui.select(who)
        rows = side(ui, 34, 21).roster
        assert len(rows) == len(ui.view.fight.figures) and not any(
            span.text.endswith(" more") for row in rows for span in row
        )


def test_the_start_screen_begins_with_the_guided_fight_and_fits_with_saves() -> None:
    with Screen() as screen:
        assert "▶ Guided fight" in screen.text
    for name in SAMPLES:
        table = Table.open(library.sample(name), keep=True)
        table.send("start")
        table.close()
    with Screen() as screen:
        assert all(
            words in screen.text for words in ("Continue", "Guided fight", "New encounter", "Court of the Rat King")
        )


def test_the_first_page_of_help_names_the_tools() -> None:
    with Screen(sample()) as screen:
        screen.press("?")
        assert all(word in screen.text for word in ("SSH", "editor", "autopilot", "area", "ruler", "Replay"))


def test_the_gm_menu_is_short_but_a_search_finds_the_rest() -> None:
    bench = Bench(sample("docks", "start"))
    bench.press("g")
    assert "autopilot…" in bench.text and not any(each in bench.text for each in ("▼ more", "resize", "`"))
    bench.type("resi")
    assert "resize" in bench.text


def test_a_player_begins_with_their_own_hero() -> None:
    assert Bench(sample(), Seat("Mira")).ui.selected == "Mira"


def test_aiming_takes_up_the_weapon_last_used_on_the_target() -> None:
    bench = Bench(sample("granary", "place Husk D5", "stat Husk health 99", "heal Husk full", "start"))
    bench.press("a", "w", "enter")
    while bench.ui.view.acting != ("Corin",) or not bench.offers("attack"):
        bench.command("next")
    bench.press("a")
    assert "strikes Husk Rat · sickle" in bench.text
    bench.press("tab")
    assert "· sling" in bench.text


def test_moving_first_closes_in_for_a_blow() -> None:
    bench = Bench(sample("belfry", "start", "place Isaura I4"))
    bench.press("a", "m", "enter")
    assert bench.offers("strike")


def test_passing_takes_one_key_even_if_a_save_is_rolled() -> None:
    bench = Bench(sample("belfry", "start", "condition Isaura prone save"))
    bench.press("p")
    assert "Isaura" not in bench.ui.view.acting


def test_a_long_count_keeps_the_current_stop_in_sight() -> None:
    row = _stops(Bench(sample()).ui, Count(tuple(f"Figure {number}" for number in range(9)), 8), 30)
    assert [span.text for span in row if span.role == "chip-now"] == [" Figure 8 "]


@pytest.mark.parametrize("width", [60, 80, 120])
def test_a_defence_shows_its_whole_cost_and_its_odds(width: int) -> None:
    table = sample("ford", "pace approve", "auto foes", "start")
    while not table.fight.prompt:
        acting = table.view(GM_SEAT).acting
        table.send("approve" if any(not table.fight.figures[who].hero for who in acting) else "next")
    text = Bench(table, size=(width, 24)).text
    notes = {choice: str(note) for choice, note in table.fight.prompt.notes.items()}
    assert any("leaving" in note for note in notes.values())
    assert all(note in text for note in notes.values()), text
    assert "Is hit" in text and "Goes down" in text
    assert sum(line.count("%") == 2 for line in text.splitlines()) == len(table.fight.prompt.choices)


def test_a_roll_with_no_result_still_ends_its_sentence() -> None:
    row = sentence_row(Sentence("plain", "Pell needs 6 to end slowed:", ((6, True),)))
    assert row_text(row) == "Pell needs 6 to end slowed:  6."
