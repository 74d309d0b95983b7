"""Heights, stairs, lamps, locks and light in the editor, by keys and by mouse."""

import json
from pathlib import Path

from engine.grid.cells import parse_cell
from tests.support.screen import Screen
from tests.tui.editor.test_editor import at, drag, editor


def test_heights_are_painted_by_keys_and_by_dragging_and_undone() -> None:
    bench = editor()
    at(bench, "B2", "H", "r", "3", "enter")
    at(bench, "C3", "enter", "b", "1")
    drag(bench, "D2", "E2")
    board = bench.ui.table.fight.board
    assert [row[:6] for row in board.heights[:4]] == ["000000", "033110", "033000", "000000"]
    at(bench, "F5", "H", "3", "enter")
    assert bench.ui.table.fight.board.describe(parse_cell("F5")) == "difficult ground"
    bench.press("u", "u", "u")
    assert not bench.ui.table.fight.board.heights


def test_stairs_are_joined_by_keys_or_two_clicks_even_under_a_figure_and_taken_away() -> None:
    bench = editor("add Thug C4")
    at(bench, "B2", "S", "enter")
    at(bench, "H5", "enter")
    drag(bench, "C4")
    drag(bench, "J4")
    assert bench.ui.table.fight.board.stairs == (((1, 1), (7, 4)), ((2, 3), (9, 3)))
    bench.press("2")
    drag(bench, "H5")
    assert bench.ui.table.fight.board.stairs == (((2, 3), (9, 3)),)


def test_a_map_is_darkened_and_given_lamps() -> None:
    bench = editor()
    at(bench, "B2", "g", *"dark", "enter", "p", "4", "enter", "2")
    drag(bench, "E5")
    board = bench.ui.table.fight.board
    assert (board.light, board.lamps) == ("dark", {"B2": 4, "E5": 2})
    at(bench, "B2", "0", "enter")
    assert bench.ui.table.fight.board.lamps == {"E5": 2}


def test_the_lock_takes_the_door_in_the_cell_or_on_the_chosen_side() -> None:
    bench = editor("paint door brush B2", "edge door west E4", "edge door north E4")
    at(bench, "B2", "K", "enter")
    at(bench, "E4", "tab", "enter")
    assert bench.ui.table.fight.board.locked == ("B2", "E3-E4")
    bench.press("2")
    drag(bench, "E3")
    assert bench.ui.table.fight.board.locked == ("B2",)


def test_a_figures_form_has_flight_climbing_vision_and_light() -> None:
    bench = editor("add Thug C4")
    at(bench, "C4", "i")
    for key, value in (("flies", "true"), ("climbs", "true"), ("vision", "dark"), ("light", "3")):
        bench.press(*key, "enter", *value, "enter")
    thug = bench.ui.table.fight.figures["Thug"]
    assert (thug.flies, thug.climbs, thug.vision, thug.stats["light"]) == (True, True, "dark", 3)


def test_the_import_offers_a_maps_light_and_to_add_it_as_a_floor() -> None:
    night = {"resolution": {"map_size": {"x": 4, "y": 4}}, "environment": {"ambient_light": "ff000000"}}
    Path("night.dd2vtt").write_text(json.dumps(night))
    bench = editor()
    width = bench.ui.table.fight.board.width
    bench.press("I", *"use its", "enter", "up", "enter", *"night", "enter")
    board = bench.ui.table.fight.board
    assert (board.light, board.width) == ("dark", width + 5)
    bench.press("I", "enter")
    board = bench.ui.table.fight.board
    assert (board.light, board.width) == ("bright", 4)


def test_an_include_is_removed_from_the_book() -> None:
    bench = editor("include sorcery")
    bench.press("k", *"include", "enter", *"remove", "enter")
    book = bench.ui.table.fight.book
    assert not book.includes and not book.abilities


def test_the_smallest_screen_shows_every_tool_and_action() -> None:
    with Screen() as screen:
        screen.press("n")
        for keys in ("b", "H", "p", "K", "e"):
            screen.press(keys)
            assert all(
                word in screen.text for word in ("H height", "S stairs", "p lamp", "K lock", "g light", "w save as")
            )
        screen.ui.table.close()
