"""The whole app, without a terminal."""

import ast
from math import dist

import pytest

from engine.base import library
from engine.rules.commands.movement import Move
from engine.tools import listing
from tests.support import ROOT, SKIRMISH, table_of
from tests.support.screen import Screen, sample
from tui.text.styles import ASCII


def take_a_turn(screen: Screen) -> None:
    """Attack if possible; otherwise open a door, or close in and pass."""
    ui = screen.ui
    me, fight = ui.figure, ui.view.fight
    enemies = [enemy for enemy in fight.enemies(me) if enemy.active]
    if screen.offers("attack") and any(enemy.name in ui.view.targets(me.name) for enemy in enemies):
        screen.press("a", "enter")
        if ui.table.fight is not fight:
            return
        screen.press("escape")
    elif screen.offers("open"):
        screen.press("o")
        return
    if enemies and (reach := ui.view.reach(Move, me.name)):
        screen.steer_to(min(reach, key=lambda cell: dist(cell, enemies[0].at)))
        screen.press("enter")
    screen.press("p")


def test_a_sample_is_played_to_its_end_by_keys() -> None:
    table = sample("docks")
    with Screen(table) as screen:
        for _ in range(400):
            fight = table.fight
            if fight.phase == "ended":
                break
            if fight.prompt or fight.decided or not screen.ui.view.acting:
                screen.press("escape", "enter")
            else:
                take_a_turn(screen)
        assert "The fight is over" in screen.text
    assert len(table.fight.standing_sides) == 1


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_turn_by_mouse_alone(size: tuple[int, int]) -> None:
    table = sample("docks", "deal Jack AS KH", "deal Mira 3S", "deal Thug QS", "deal Lookout 2S", "deal Vosk 2H")
    with Screen(table, size) as screen:
        screen.click("start the fight")
        screen.click_cell((2, 4))
        screen.click_cell((2, 4))
        screen.click_cell((5, 4))
        assert "Jack shoots Thug" in screen.text
        screen.click("fire")
        screen.click("p pass")
    assert [entry.line.command.removeprefix("Jack: ").split()[0] for entry in table.history.done[-4:]] == [
        "start",
        "move",
        "attack",
        "pass",
    ]


def test_a_fight_is_resumed_from_the_start_screen_and_an_untouched_one_is_not_listed() -> None:
    with Screen() as screen:
        screen.click("Night at the docks")
        screen.press("q")
        assert "Continue" not in screen.text
        screen.click("Night at the docks")
        assert "Before the fight" in screen.text
        screen.command("Jack: move B2")
        screen.press("q")
        assert "Continue" in screen.text and "▶ Night at the docks" in screen.text
        screen.press("enter")
        assert "to B2" in screen.text
        screen.press("u")
        assert screen.ui.view.fight.figures["Jack"].at == (4, 4)


def test_names_are_never_markup() -> None:
    with Screen(table_of(SKIRMISH.replace("Jack", "Bob [/]").replace("Skirmish", "[b]Fight"))) as screen:
        screen.command("say [red]hello[/]")
        assert all(words in screen.text for words in ("Bob [/]", "[b]Fight", "[red]hello[/]"))


def test_more_room_shows_a_die_and_cards_for_everyone() -> None:
    with Screen(sample("docks", "deal Vosk 10S 9H", "start"), (120, 36)) as screen:
        assert "10♠" in screen.text and screen.app.screen.map.plan.down == 2
        screen.press("z")
        assert screen.app.screen.map.plan.down > 2


def test_tiny_terminals() -> None:
    with Screen(sample("docks", "start"), (1, 1)) as screen:
        for size in ((1, 1), (3, 30), (40, 10), (200, 2), (80, 24)):
            screen.resize(*size)
            screen.press("a", "escape", ":", "x", "escape", "g", "escape", "?", "tab")
            screen.press("escape")
        assert "Round 1" in screen.text


def test_ascii_covers_every_glyph_of_ours() -> None:
    sources = [path for package in ("engine", "tui") for path in (ROOT / package).rglob("*.py")]
    readers = {"text.py", "expression.py", "reader.py", "steel"}  # they only read such signs
    sources = [path for path in sources if readers.isdisjoint(path.parts[-2:])]
    texts = [library.shipped("docs/rules.md").read_text(encoding="utf-8")]
    texts += [" ".join(listing.describe(path)) for path in library.samples().values()]
    for path in sources:
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        texts += [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    left = {char for char in "".join(texts).translate(ASCII) if not char.isascii()}
    assert not {char for char in left if char.isprintable() and not char.isalpha()}
