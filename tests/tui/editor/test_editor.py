"""The editor, by keys and by mouse."""

from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from engine.content import encounter
from engine.grid.cells import parse_cell
from engine.registry import PRESETS
from engine.table.table import Table
from tests.support import SKIRMISH, table_of
from tests.support.player import RandomPlayer
from tests.support.screen import Bench, Driver, Screen
from tui.editor.editing import Editing


def editor(*lines: str) -> Bench:
    table = Table(encounter.blank(), 1)
    for line in lines:
        table.send(line)
    bench = Bench(table)
    bench.press("E")
    return bench


def at(driver: Driver, cell: str, *keys: str) -> None:
    driver.steer_to(parse_cell(cell))
    driver.press(*keys)


def drag(bench: Bench, first: str, *rest: str) -> None:
    bench.click_cell(parse_cell(first))
    for cell in rest:
        bench.click_cell(parse_cell(cell), "drag")
    bench.click_cell(parse_cell((first, *rest)[-1]), "release")


def test_a_new_encounter_opens_on_floor_and_says_how_to_begin() -> None:
    with Screen() as screen:
        screen.press("n")
        text = screen.text
        assert "Esc and Enter" in text and "good cover" in text and "…" not in text
        assert screen.ui.view.fight.board.describe(screen.ui.cursor) == "floor"
        screen.ui.table.close()


def test_an_encounter_is_built_from_nothing_by_keys_saved_and_played() -> None:
    bench = editor()
    table = bench.ui.table
    bench.press("t", *"The cellar", "enter", "s", *"16", "enter", "enter")
    bench.press("R", *"preset", "enter", *"plain", "enter", "escape")
    at(bench, "I2", "o", "2", "enter")
    at(bench, "L5", "enter")
    at(bench, "I3", "e", "2", "enter", "enter")
    at(bench, "B7", "r", "3", "enter")
    at(bench, "D8", "enter", "n", *"loose boards", "enter")
    at(bench, "C3", "a", *"sells", "enter", "i", *"name", "enter", *"Ada", "enter")
    bench.press(*"health", "enter", *"30", "enter", *"add gear", "enter", *"dagger", "enter")
    bench.press(*"dagger", "enter", *"damage", "enter", *"2d4", "enter", "escape", "escape")
    at(bench, "D3", "a", *"footpad", "enter", "d", "h")
    bench.press("w", "enter")
    fight, ada = table.fight, table.fight.figures[table.fight.names["Ada"]]
    assert list(fight.names) == ["Ada", "Footpad", "Footpad 2"] and fight.figures["Footpad 2"].hidden
    assert ada.values["health"] == 30 and ada.weapons[1].damage == "2d4"
    assert (fight.board.width, fight.board.edges["H3-I3"], fight.notes) == (16, "+", {"D8": "loose boards"})
    filled = {tag: part for tag, part in fight.parts.items() if part != type(part)()}
    as_read = {each.name: each.called(each.name, each.name) for each in fight.figures.values()}
    assert Table.open(Path("the-cellar.toml")).fight == replace(fight, parts=filled, figures=as_read)

    bench.press("escape", "enter")
    assert table.fight.round == 1
    for _ in range(20):
        if table.fight.round == 1:
            bench.press(*["a", "enter"] if bench.offers("attack") else ["p"] if bench.offers("pass") else ["enter"])
    rolls = [event.roll for entry in table.history.entries for event in entry.events if event.roll]
    assert table.fight.round == 2 and any(roll.purpose == "attack" for roll in rolls)


@pytest.mark.parametrize(
    ("clicks", "cells", "line"),
    [
        (["room"], "C3 D4 G6", "room C3 G6"),
        (["room", "thin walls"], "G6 C3", "room C3 G6 thin"),
        (["line", "difficult"], "C3 F4 H3", "paint difficult line C3 H3"),
        (["good cover"], "C3 C4 D4", "paint good brush C3 C4 D4"),
        (["fill", "difficult"], "C3", "paint difficult fill C3"),
        (["edge"], "C3 C6", "edge wall west C3 C6"),
        (["edge", "window"], "C3 F3", "edge window north C3 F3"),
        (["edge", "secret", "south"], "C3", "edge secret south C3"),
    ],
)
def test_one_drag_is_one_edit(clicks: list[str], cells: str, line: str) -> None:
    bench = editor()
    for text in clicks:
        bench.do(next(span.click for row in bench.ui.side(32, 12) for span in row if span.text == text))
    drag(bench, *cells.split())
    assert bench.ui.table.fight == editor(line).ui.table.fight
    bench.press("u")
    assert bench.ui.table.fight == encounter.blank()


def test_a_figure_is_dragged_by_any_of_its_cells_and_a_click_opens_its_menu() -> None:
    bench = editor('add "Boiler golem" C3', "add Thug H6")
    table = bench.ui.table
    drag(bench, "D4", "E4", "G4")
    assert table.fight.figures["Boiler golem"].at == parse_cell("F3")
    drag(bench, "H6", "A1")
    assert bench.ui.message and table.fight.figures["Thug"].at == parse_cell("H6")
    drag(bench, "H6")
    bench.click("duplicate")
    assert "Thug 2" in table.fight.figures and table.fight.board == encounter.blank().board


def test_removing_twice_removes_one_figure() -> None:
    bench = editor("add Thug C3", "add Thug H6")
    bench.press("x", "x")
    assert list(bench.ui.table.fight.figures) == ["Thug 2"]


def test_a_note_is_taken_away_by_mouse() -> None:
    bench = editor("note C3 a pit")
    bench.click_cell(parse_cell("C3"), "menu")
    bench.click("note")
    bench.click("take the note away")
    assert not bench.ui.table.fight.notes


def test_a_file_is_replaced_only_when_asked() -> None:
    bench, path = editor(), Path("mine.toml")
    path.write_text("mine")
    bench.press("w", *"mine", "enter", "enter")
    assert path.read_text() == "mine"
    bench.press("w", *"mine", "enter", "down", "enter")
    assert encounter.load(path).title == "New encounter"


def test_a_roster_is_imported() -> None:
    Path("gang.csv").write_text("name,side,body\nRat,foes,2\n")
    bench = editor("add Duellist C3")
    bench.press("I", *"gang", "enter")
    assert list(bench.ui.table.fight.figures) == ["Duellist", "Rat"]


def test_the_ruler_measures_by_keys_and_by_a_drag() -> None:
    bench = Bench(table_of())
    bench.press("M", "right", "right", "right")
    assert "B2 to E2: 3 cells, in sight" in bench.text
    drag(bench, "F2", "H2")
    assert "F2 to H2: 2 cells, out of sight" in bench.text


KEYS = [*"blrfoeaaiiidmhxnkkRRstuUM12345678 -", *["enter"] * 14, *["escape"] * 4, "tab", "backspace", "shift+right"]
KEYS += ["left", "right", "up", "down", "down", "pagedown"] * 2


def monkey(preset: str, seed: int, steps: int) -> None:
    table = table_of(f'{SKIRMISH}preset = "{preset}"', *["start"] * (seed % 2), seed=seed)
    random, bench = Random(f"{preset} {seed}"), Bench(table)
    for _ in range(steps):
        ui, board, luck = bench.ui, table.fight.board, random.random()
        if ui.mode is ui.resting or ui.is_asking(ui.mode):
            bench.do(ui.edit)
        elif luck < 0.55:
            bench.press(random.choice(KEYS))
        elif luck < 0.75:
            rows = ui.mode.popup(80, 21) or ui.side(32, 12) or []
            bench.do(random.choice([span.click for row in rows for span in row if span.click] or [lambda: None]))
        else:
            cell = random.choice([(random.randrange(board.width), random.randrange(board.height)), *ui.view.occupants])
            bench.click_cell(cell, random.choice(["press", "press", "drag", "release", "release", "menu"]))
        assert ui.mode.board()
    bench.press(*["escape"] * 8)
    assert not isinstance(bench.ui.mode, Editing)
    if any(figure.present for figure in table.fight.figures.values()):
        player = RandomPlayer(table, seed)
        for _ in range(10):
            table.submit(player.onward())


@pytest.mark.parametrize(("seed", "preset"), list(enumerate(PRESETS)))
def test_random_keys_and_clicks_in_the_editor_never_crash(seed: int, preset: str) -> None:
    monkey(preset, seed, 200)
