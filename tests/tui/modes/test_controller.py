"""What the keys and clicks do, without Textual."""

from random import Random

import pytest

from engine.base import library
from engine.narration.manual import NOTICE
from engine.registry import PRESETS, preset_of
from tests.support import ROOT, SKIRMISH, table_of
from tests.support.screen import Bench, sample

DEAL = ("deal Jack AS KH 4D", "deal Mira 3S", "deal Thug QS", "deal Lookout 2S", "deal Vosk 2H", "start")
JACK, THUG = (4, 4), (5, 4)


@pytest.fixture
def bench() -> Bench:
    """The docks, where Jack alone must act, with the thug next to him."""
    return Bench(sample("docks", *DEAL))


@pytest.fixture
def attacked() -> Bench:
    """The thug has swung at Jack, who must choose a defence."""
    bench = Bench(sample("docks", "deal Thug AS KS", "deal Jack KH", *DEAL[3:5], "deal Mira 3S", "start"))
    bench.click("Thug")
    bench.press("a", "enter")
    assert bench.ui.view.fight.prompt
    return bench


def test_aiming_in_contact_marks_the_enemy_and_the_clear_cells(bench: Bench) -> None:
    bench.press("a")
    assert "Jack shoots Thug · pistol" in bench.text and "1 cell away, no cover" in bench.text
    assert all(row in bench.text for row in (" 9  agility 4 + pistol 5", "−2  1 penalty token", " =  7 dice"))
    assert "Step to D5 first: 9 dice, hits 93%" in bench.text
    assert bench.marks[THUG].piece.sign == "!"
    clear = [cell for cell, mark in bench.marks.items() if mark.text == "✓"]
    assert clear and all(max(abs(x - THUG[0]), abs(y - THUG[1])) > 1 for x, y in clear)
    bench.press("m", "enter")
    assert bench.ui.figure.at in clear
    assert "=  9 dice" in bench.text and "penalty token" not in bench.text


def test_aiming_changes_target_and_weapon_and_costs_nothing(bench: Bench) -> None:
    before = bench.ui.table.fight
    bench.press("a", "w")
    assert "Jack strikes Thug · sabre" in bench.text
    bench.press("w", "tab")
    assert "Jack shoots Lookout" in bench.text and "cover" in bench.text
    assert any(mark.text == "•" for mark in bench.marks.values())
    bench.press("escape")
    assert bench.ui.table.fight is before and bench.ui.mode is bench.ui.resting


def test_aiming_starts_hasted_when_nothing_else_is_allowed() -> None:
    bench = Bench(sample("docks", *DEAL))
    bench.press("a", "w")
    assert "· hasted" not in bench.text
    bench.press("h", "enter", "a")
    assert "· hasted" in bench.text and bench.offers("strike")


def test_a_walk_shows_its_path_and_a_refused_one_says_why(bench: Bench) -> None:
    bench.steer_to((2, 4))
    assert "C5 (2 cells)" in bench.text and bench.marks[3, 4].text == "←"
    bench.steer_to((0, 4))
    bench.press("enter")
    assert bench.ui.message and bench.ui.mode is bench.ui.resting and bench.ui.figure.at == JACK


def test_undo_and_redo(bench: Bench) -> None:
    bench.press("left", "enter", "u")
    assert bench.ui.figure.at == JACK
    bench.press("U")
    assert bench.ui.figure.at == (3, 4)


def test_a_prompt_shows_costs_and_suggests_the_best_pool(attacked: Bench) -> None:
    assert "Thug attacks Jack" in attacked.text and "+1 token" in attacked.text
    assert "Enter block" in attacked.text and attacked.ui.selected == "Jack"
    attacked.click_cell(attacked.ui.cursor)
    assert attacked.ui.view.fight.prompt
    attacked.click("dodge")
    assert attacked.ui.view.fight.figures["Jack"].values["tokens"] == 1
    assert attacked.ui.selected == "Thug"


def test_undo_reopens_a_prompt(attacked: Bench) -> None:
    prompt = attacked.ui.view.fight.prompt
    attacked.press("1", "u")
    assert attacked.ui.mode.prompt == prompt


def test_a_card_is_sleeved_from_its_panel(bench: Bench) -> None:
    bench.click("4♦")
    bench.click("sleeve A♠")
    assert "sleeve" in bench.ui.table.history.done[-1].line.command
    assert any(str(getattr(panel, "label", "")) == "Sleeve" and panel.cards for panel in bench.ui.view.panels("Jack"))


def test_the_command_line_completes_and_remembers(bench: Bench) -> None:
    bench.press(":", *"dama", "tab", *"Loo", "tab")
    assert ":damage Lookout " in bench.text
    bench.press("3", "enter")
    assert bench.ui.view.look("Lookout") != "unhurt"
    bench.press(":", "up")
    assert ":damage Lookout 3" in bench.text
    bench.press("ctrl+u", *"swim", "enter")
    assert "no command 'swim'" in bench.text and ":swim" in bench.text


def test_help_teaches_and_looks_up_rules(bench: Bench) -> None:
    bench.press("?")
    assert "Enter starts the fight" in bench.text
    bench.type("P9")
    assert "Look up: P9" in bench.text and "contact" in bench.text.lower()


def test_the_help_and_the_readme_carry_the_notice(bench: Bench) -> None:
    bench.press("f1")
    bench.click("About")
    assert NOTICE in " ".join(bench.text.replace("│", " ").split())
    assert NOTICE in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_gm_overrules_the_selected_figure(bench: Bench) -> None:
    bench.press("tab", "g", *"place", "enter")
    bench.steer_to((1, 1))
    bench.press("enter")
    assert bench.ui.view.fight.figures["Mira"].at == (1, 1)
    bench.press("n")
    assert bench.ui.selected == "Jack"


def test_the_palette_finds_an_action(bench: Bench) -> None:
    bench.press("ctrl+p", *"sheet", "enter")
    assert "oilskin coat" in bench.text


def test_letters_of_a_russian_layout(bench: Bench) -> None:
    bench.press("ф")
    assert "Jack shoots" in bench.text
    bench.press("escape", "Ж", *"say фыва", "enter")
    assert "фыва" in bench.text


def test_names_in_the_count_stay_apart() -> None:
    top = Bench(sample("foundry", "start"), size=(120, 36)).text
    stops = next(line for line in top.splitlines() if " › " in line).split(" › ")
    assert len(stops) == 6 and len(set(stops)) == 6


KEYS = [*"aaaampsodrfbelvwtxcnuUyghiLN'.:?+1234 -", *["enter"] * 14, *["escape"] * 5, "tab", "tab", "shift+tab"]
KEYS += [*["left", "right", "up", "down"] * 2, "shift+right", "pageup", "pagedown", "backspace", "ctrl+p", "é"]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(2))
def test_random_keys_and_clicks_never_crash(preset: str, seed: int) -> None:
    monkey(preset, seed, 250)


def monkey(preset: str, seed: int, steps: int) -> None:
    """Even seeds play the preset's sample, if it has one; odd seeds play a skirmish on a larger screen."""
    tables = (sample(name, seed=seed) for name in library.samples() if not seed % 2)
    table = next((each for each in tables if preset_of(each.fight.rules) == preset), None)
    table = table or table_of(f'{SKIRMISH}preset = "{preset}"\n', seed=seed)
    random, bench = Random(f"{preset} {seed}"), Bench(table, size=(120, 36) if seed % 2 else (80, 24))
    if not table.fight.running:
        bench.command("start")
    for _ in range(steps):
        board, luck = table.fight.board, random.random()
        if luck < 0.6:
            bench.press(random.choice(KEYS))
        elif luck < 0.85:
            bench.do(random.choice([span.click for row in bench.rows for span in row if span.click]))
        else:
            anywhere = random.randrange(board.width), random.randrange(board.height)
            cell = random.choice([anywhere, bench.ui.cursor, *list(bench.ui.view.occupants)[:3]])
            bench.click_cell(cell, random.choice(["press", "press", "press", "drag", "release", "menu"]))
