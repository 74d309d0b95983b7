"""A player lines up a move while waiting, and makes it with one key."""

import pytest

from engine.model.seats import GM_SEAT
from tests.tui.modes.test_waits import ANN, BEA, opened, seat, shown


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
    table.send("brisk off lineup")
    ann.press("Q")
    assert not ann.ui.lined and "turned that off" in ann.text
