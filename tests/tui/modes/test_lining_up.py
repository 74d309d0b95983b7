"""A player lines up a move while waiting, and makes it with one key."""

import pytest

from engine.model.seats import GM_SEAT
from engine.table import depart
from tests.tui.modes.test_waits import ANN, BEA, heroic, opened, seat, shown
from tui.board_controller import BoardController


def waiting(folder, *lines):
    table = opened(folder, *lines)
    return table, seat(table, GM_SEAT, ANN, BEA)[1]


def until_ann(table) -> None:
    while "Ann" not in table.view().acting:
        table.send("next all")


def line_up_a_move(ann, cell=(3, 1)) -> None:
    ann.press("Q")
    ann.steer_to(cell)
    ann.press("enter")


def test_a_move_is_marked_changes_nothing_and_is_made_with_one_key(tmp_path) -> None:
    table, ann = waiting(tmp_path)
    logged = len(table.history.entries)
    line_up_a_move(ann)
    assert "Lined up: Ann: move D2" in ann.text and ann.marks[3, 1].text == "✓"
    ann.press("k")
    assert "not Ann's turn yet" in ann.text and len(table.history.entries) == logged
    until_ann(table)
    ann.press("k")
    assert table.fight.figures["Ann"].at == (3, 1) and not ann.ui.lined and not ann.ui.message


def test_an_attack_follows_its_target_and_shows_its_odds_when_the_turn_comes(tmp_path) -> None:
    table, ann = waiting(tmp_path)
    ann.press("Q", "tab", "w", "enter")
    table.send("place Thug F2")
    until_ann(table)
    assert "Lined up: Ann: attack Thug with gun. Hits " in shown(ann) and ann.ui.mode.signs() == {"Thug": "×"}
    ann.press("k")
    assert table.history.done[-1].line.command == "Ann: attack Thug with gun" and not ann.ui.lined


@pytest.mark.parametrize(
    ("keys", "line", "why"),
    [
        (("right", "right"), "place Thug D2", "Thug"),
        (("tab",), "set Thug physical 40", "out of the fight"),
        (("tab",), "hide Thug", "no longer in sight"),
        (("tab",), "end", "no turn"),
    ],
)
def test_it_is_dropped_with_the_reason(tmp_path, keys, line, why) -> None:
    table, ann = waiting(tmp_path)
    ann.press("Q", *keys, "enter")
    table.send(line)
    assert not ann.ui.lined and ann.ui.message.startswith("Dropped: Ann: ") and why in ann.ui.message


def test_the_rules_decide_when_the_turn_comes(tmp_path) -> None:
    table, ann = waiting(tmp_path)
    line_up_a_move(ann, (11, 4))
    assert "further than Ann walks" in ann.text
    while ann.ui.lined:
        table.send("next all")
    assert "Ann" in table.view().acting and ann.ui.message.startswith("Dropped: Ann: move L5")


def test_it_can_be_forgotten_and_turned_off(tmp_path) -> None:
    table, ann = waiting(tmp_path)
    line_up_a_move(ann)
    ann.press("backspace")
    assert not ann.ui.lined
    line_up_a_move(ann)
    table.send("brisk off lineup")
    assert not ann.ui.lined and "Dropped" in ann.ui.message
    ann.press("Q")
    assert not ann.ui.lined and "turned that off" in ann.text


def test_tab_goes_to_the_nearest_enemy_first_when_none_is_in_reach(tmp_path) -> None:
    table, ann = waiting(tmp_path, "edit Ann weapons.2.range 1", "edit Ann weapons.1.range 1", "place Brute F4")
    ann.press("Q", "tab")
    assert "Brute" not in table.view(ANN).targets("Ann") and ann.ui.cursor == table.fight.figures["Brute"].at


SLAM = '{ name = "slam", roll = 2, tiers = ["damage 3", "damage 4", "damage 5"] }'
FLARE = '{ name = "flare", range = 9, area = { shape = "burst", size = 1 }, hit = "damage 2" }'
MEND = '{ name = "mend", range = 9, affects = "allies", hit = "heal 2" }'
BRACE = '{ name = "brace", range = 0, hit = "shield 2" }'


def picking(folder):
    """The heroes pick first, and Ann has only abilities."""
    table = heroic(folder, ann=f"abilities = [{SLAM}, {FLARE}, {MEND}, {BRACE}]")
    return table, seat(table, GM_SEAT, ANN, BEA)[1]


def hero_goes_first(table) -> None:
    for line in ("Bea: move C4", "Bea: pass", "Thug: pass"):
        table.send(line)


@pytest.mark.parametrize(
    ("keys", "made"),
    [
        (("2",), "Ann: use flare at F2"),
        (("w", "w"), "Ann: use flare at F2"),
        (("3", "tab"), "Ann: use mend on Bea"),
        (("4",), "Ann: use brace"),
    ],
)
def test_an_ability_is_lined_up_and_outlasts_an_allys_going_first(tmp_path, keys, made) -> None:
    table, ann = picking(tmp_path)
    table.send("damage Bea 1")
    ann.press("Q", *keys)
    if "mend" in made:
        ann.steer_to((1, 2))
    ann.press("enter")
    hero_goes_first(table)
    assert f"Lined up: {made}" in shown(ann)
    ann.press("k")
    assert table.history.done[-1].line.command == made and not ann.ui.lined


def test_one_key_walks_up_to_a_target_and_strikes_it(tmp_path) -> None:
    table, ann = picking(tmp_path)
    ann.press("Q", "1", "enter")
    hero_goes_first(table)
    assert "Lined up: Ann: move E2, use slam on Thug. Hits 100%" in " ".join(shown(ann).split())
    ann.press("k")
    assert [each.line.command for each in table.history.done[-2:]] == ["Ann: move E2", "Ann: use slam on Thug"]


def test_a_target_too_far_to_walk_to_is_kept_until_the_hero_is_picked(tmp_path) -> None:
    table, ann = picking(tmp_path)
    ann.press("Q", "1", "enter")
    table.send("place Thug L2")
    hero_goes_first(table)
    assert ann.ui.lined
    ann.command("move C2")
    assert not ann.ui.lined and ann.ui.message.startswith("Dropped: Ann: use slam on Thug")


def test_it_is_dropped_when_a_picked_turn_has_passed(tmp_path) -> None:
    table, ann = picking(tmp_path)
    ann.press("Q", "4", "enter")
    table.send("Ann: pass")
    assert not ann.ui.lined and "The turn has passed" in ann.ui.message


def test_it_outlasts_a_connection_and_is_that_seats_alone(tmp_path) -> None:
    table, ann = waiting(tmp_path)
    line_up_a_move(ann)
    depart(table, ANN, dropped=True)
    again, bea = seat(table, ANN, BEA)
    assert "Lined up: Ann: move D2" in again.text and not bea.ui.lined
    until_ann(table)
    again.press("k")
    assert table.fight.figures["Ann"].at == (3, 1) and not again.ui.lined and not ann.ui.lined


def test_one_that_was_spoilt_meanwhile_is_dropped_with_the_reason_on_coming_back(tmp_path) -> None:
    table, ann = waiting(tmp_path)
    ann.press("Q", "tab", "enter")
    table.listeners.clear()
    table.send("hide Thug")
    again = BoardController(table, ANN, ann)
    assert not again.lined and again.message.startswith("Dropped: Ann: attack Thug")
