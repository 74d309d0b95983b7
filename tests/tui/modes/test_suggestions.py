"""The GM takes the autopilot's suggestion with one key, or changes it first."""

import pytest

from engine import Refusal
from engine.commands import Strike, write
from engine.model.seats import GM_SEAT
from tests.support.screen import Screen, sample
from tests.tui.modes.test_waits import ANN, BEA, asked, heroic, opened, seat, shown


def settle(table, *players) -> None:
    """Let the autopilot go on, while the players give their first answers."""
    for _ in range(30):
        table.pilot.fly_on()
        for each in players:
            if each.ui.is_asking(each.ui.mode):
                each.press("enter")


def test_it_shows_beforehand_and_is_the_move_that_one_key_makes(tmp_path) -> None:
    table = opened(tmp_path)
    gm, ann, _ = seat(table, GM_SEAT, ANN, BEA)
    first = table.pilot.suggest("Thug")[0]
    assert "Suggested: Thug: " in shown(gm) and "Suggested" not in shown(ann)
    assert gm.ui.mode.signs() or set(first.seen.path) <= gm.ui.mode.marks().keys() != set()
    steps = len(table.history.done)
    gm.press("k")
    assert table.history.done[steps].line.command == write(first.proposal.command, table.fight)


@pytest.mark.parametrize("pace", ["watch", "approve"])
def test_a_turn_goes_on_past_a_players_answer_and_then_the_figure_is_the_gms_again(tmp_path, pace) -> None:
    table = opened(tmp_path, f"pace {pace}")
    gm, *players = seat(table, GM_SEAT, ANN, BEA)
    gm.press("k")
    settle(table, *players)
    assert table.view().acting == ("Brute",) and not table.pilot.piloted and not asked(table)


def test_one_key_plays_the_whole_side_until_a_hero_is_to_act(tmp_path) -> None:
    table = opened(tmp_path)
    table.send("stat heroes body 20")
    gm, *players = seat(table, GM_SEAT, ANN, BEA)
    gm.press("J")
    settle(table, *players)
    assert not table.pilot.piloted and not {"Thug", "Brute"} & set(table.view().acting)
    assert table.pilot.minded == {"Thug", "Brute"}


def test_an_undo_takes_the_figure_back(tmp_path) -> None:
    table = opened(tmp_path)
    before, (gm, *_) = table.fight, seat(table, GM_SEAT, ANN, BEA)
    gm.press("J", "u")
    assert table.fight == before and not table.pilot.piloted and gm.offers("as suggested")


@pytest.mark.parametrize("minded", [True, False])
def test_a_foe_that_played_as_suggested_defends_without_a_stop(tmp_path, minded) -> None:
    table = opened(tmp_path, "Thug: always defence ask", cards="AD")
    gm, _ = seat(table, GM_SEAT, BEA)
    table.pilot.minded |= {"Thug"} if minded else set()
    table.send("Bea: attack Thug with gun", BEA)
    assert (asked(table) is None) == minded
    if not minded:
        gm.press("k")
        assert asked(table) != ("Thug", "defence")


def test_it_opens_to_be_changed(tmp_path) -> None:
    table = opened(tmp_path)
    before, (gm,) = table.fight, seat(table, GM_SEAT)
    command = table.pilot.suggest("Thug")[0].proposal.command
    gm.press("I")
    meant = gm.ui.mode.intent() or gm.ui.parse(gm.ui.mode.line.text)
    assert table.fight == before and type(meant) is type(command)
    assert not isinstance(command, Strike) or meant.target == command.target


def test_it_can_be_turned_off_and_is_refused_out_of_turn(tmp_path) -> None:
    table = opened(tmp_path, "brisk off suggestions")
    assert not seat(table, GM_SEAT)[0].offers("as suggested")
    with pytest.raises(Refusal, match="not their turn"):
        table.send("approve Ann")


def test_a_screen_works_it_out_by_itself() -> None:
    table = sample("docks", "deal Vosk AS", "start")
    with Screen(table) as screen:
        screen.press("n")
        assert any("Suggested: Thug" in screen.text for _ in range(200))


def test_a_suggested_ability_shows_its_odds(tmp_path) -> None:
    bite = 'abilities = [{ name = "bite", range = 9, roll = 2, tiers = ["damage 3", "damage 4", "damage 5"] }]'
    table = heroic(tmp_path, "Ann: pass", thug=bite)
    (gm,) = seat(table, GM_SEAT)
    table.pilot.suggest("Thug")
    assert "use bite on" in shown(gm) and "Hits 100%, downs 0%" in " ".join(shown(gm).split())


def test_the_suggestions_keys_mean_nothing_else(tmp_path) -> None:
    (gm,) = seat(opened(tmp_path), GM_SEAT)
    keys = [key for action in gm.ui.mode.actions() for key in action.keys]
    assert [keys.count(key) for key in "kJIX"] == [1, 1, 1, 1]
