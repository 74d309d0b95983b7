"""Weapons and abilities by number, their aims and prompts, and the preview's layout."""

from random import Random

import pytest

from engine.base.language import speaking
from engine.model.seats import Seat
from engine.narration.sentences import narrate
from tests.support import ROOT, table_of
from tests.support.pseudo import bypassed, pseudo
from tests.support.screen import Bench, row_text, sample
from tui.modes.using import Using
from tui.text.spans import width_of

PARTY = (ROOT / "tests/examples/abilities.play").read_text(encoding="utf-8").split("\n---\n")[0] + "\n"
THUG, OGRE = (4, 1), (7, 4)


def party(*lines: str, combat: str = "hits") -> Bench:
    """Mira acts first, and then Jack."""
    return Bench(table_of(f'{PARTY}combat = "{combat}"\n', "start", *lines), size=(120, 36))


def given(bench: Bench) -> str:
    return bench.ui.table.history.done[-1].line.command


def log(bench: Bench) -> str:
    return "\n".join(narrate(event).text for entry in bench.ui.table.history.entries for event in entry.events)


def shown(bench: Bench, width: int = 100, height: int = 12) -> str:
    return "\n".join(" ".join(row_text(row).split()) for row in bench.ui.mode.fitted(width, height))


def test_a_spell_is_its_number_and_enter_and_its_dial_is_remembered() -> None:
    bench = party()
    bench.press("1")
    assert "Mira uses Stunbolt on Thug · force 5" in bench.text
    assert all(each in shown(bench) for each in ("= 9 dice", "Hits ━", "Takes it down", "Hurts Mira ━"))
    bench.press("8", "enter")
    assert "use Stunbolt on Thug force 8" in given(bench)
    bench.press("u", "1")
    assert "force 8" in bench.text
    bench.press("1", "0")
    assert "force 10" in bench.text
    bench.press("[")
    assert "force 9" in bench.text
    bench.click(" 3 ")
    assert "force 3" in bench.text


def test_a_burst_is_remembered_and_a_reload_is_offered_when_the_shots_run_short() -> None:
    bench = party("Mira: pass")
    assert bench.text.count("4/4") == 1
    bench.press("1", "f", "enter")
    assert "with smg mode burst" in given(bench) and "1/4" in bench.text
    while bench.ui.view.acting != ("Jack",) or bench.ui.view.fight.round < 2:
        bench.command("next")
    bench.press("a")
    assert "burst takes 3" in bench.text and "Reload, for" in bench.text
    bench.click("Reload, for")
    assert "4/4" in bench.text


def test_the_list_has_a_menu_that_says_why_one_cannot_be_used() -> None:
    bench = party("set Mira mana 1")
    bench.press("3")
    assert "Mend takes mana ×2, and Mira has 1" in bench.ui.message
    bench.press("0", "down", "down")
    assert "Mend takes mana ×2" in bench.text
    bench.press("1", "1", "enter", "enter")
    assert bench.ui.figure.shield == 5


def test_several_targets_by_keys_and_by_mouse() -> None:
    bench = party()
    bench.press("0", *"vol", "enter", " ")
    assert "Volley on Thug and Ogre" in bench.text and "Thug ━" in shown(bench) and "Ogre ━" in shown(bench)
    bench.press("escape")
    bench.press("0")
    bench.click("Volley")
    for cell in (OGRE, THUG, THUG):
        bench.click_cell(cell)
    assert "Volley on Ogre, Thug" in given(bench)


def test_an_area_shows_everyone_in_it_and_warns_of_allies() -> None:
    bench = party("place Jack D2")
    bench.click("Fireball")
    assert bench.marks[5, 2].text == "*" and bench.marks[3, 1].piece.sign == "!"
    assert "Fails to save" in shown(bench) and "Jack (ally!)" in shown(bench) and "0 uses left" in shown(bench)
    bench.press("right", "enter")
    assert "Fireball at F2" in given(bench)


def test_a_target_out_of_reach_offers_the_way_and_a_push_shows_its_end() -> None:
    bench = party()
    bench.press("2")
    assert "Move to D2 first" in bench.text and bench.marks[3, 1].text == "✓"
    bench.press("m", "enter")
    assert "Ends at H2" in bench.text and bench.marks[7, 1].text == "◆"
    bench.press("enter")
    assert bench.ui.view.fight.figures["Thug"].at == (7, 1)


def test_a_click_on_an_enemy_out_of_reach_offers_the_way_there() -> None:
    bench = party("Mira: pass", "Jack: pass", "Osk: pass")
    bench.click_cell((1, 2))
    assert "Thug strikes Jack" in bench.text and "first: " in bench.text and "hits " in bench.text
    bench.click("Move to")
    bench.press("enter", "enter")
    assert "attack Jack" in given(bench)


def test_a_slide_is_chosen_among_lit_cells() -> None:
    bench = party()
    bench.press("7", "enter")
    assert bench.marks[6, 1].text == "✓" and (8, 1) not in bench.marks
    bench.steer_to((8, 1))
    bench.press("enter")
    assert "lit cells" in bench.ui.message
    bench.click_cell((6, 1))
    bench.click_cell((6, 1))
    assert bench.ui.view.fight.figures["Thug"].at == (6, 1)


def test_a_summons_starts_on_a_free_cell_and_a_zone_shows() -> None:
    bench = party()
    bench.press("0", *"call", "enter")
    assert "Summons Wolf" in bench.text
    bench.press("escape", "escape", "0", *"emb", "enter", "enter")
    assert bench.marks[5, 2].region == "zone" and bench.marks[1, 4].region == "aura"


def test_the_gm_applies_effects_and_a_reaction_is_a_choice() -> None:
    bench = party()
    bench.ui.select("Osk")
    bench.press("g")
    bench.click("apply effects to Osk")
    bench.press(*"damage 6", "enter", "enter")
    assert "Brace" in shown(bench) and "soften blow" not in shown(bench)
    bench.press("1")
    assert "Brace" in log(bench) and not bench.ui.view.fight.prompt


def test_a_trait_explains_itself_in_the_preview_and_in_the_help() -> None:
    bench = party("Mira: pass", "condition Jack blessed")
    bench.press("1")
    assert "+2 blessed" in shown(bench) and "blessed: +2" in shown(bench)
    bench.press("escape", "?", *"stunb")
    assert "Dial: force" in bench.text


def test_menus_show_no_rule_numbers_and_enter_out_of_turn_opens_nothing() -> None:
    bench = Bench(sample("docks", "deal Thug AS", "deal Jack 2S", "start"), Seat("Jack"), (200, 90))
    bench.press("escape", "enter")
    assert bench.ui.mode is bench.ui.resting
    bench.press("ctrl+p", *"cheapest")
    assert "cheapest path." in bench.text and "(M5)" not in bench.text


@pytest.mark.parametrize("combat", ["hits", "grit", "power", "target"])
def test_every_preview_fits_its_room_in_any_language(combat: str) -> None:
    bench = party("place Jack D3", "place Thug C2", "place Ogre D1", combat=combat)
    ours = bypassed(PARTY, ()) | {"H", "d"}
    for entry in bench.ui.repertoire:
        bench.do(lambda entry=entry: bench.ui.take_up(entry))
        assert isinstance(bench.ui.mode, Using)
        for width, height in ((44, 4), (44, 9), (70, 4), (110, 9)):
            rows = bench.ui.mode.fitted(width, height)
            assert 0 < len(rows) <= height and all(width_of(row) <= width for row in rows)
            assert "…" not in shown(bench, width, height)
        with speaking(pseudo()):
            assert not bypassed(shown(bench, 150, 20), ours)


@pytest.mark.parametrize("combat", ["hits", "grit", "power", "target"])
def test_random_keys_and_clicks_among_abilities_leave_a_legal_screen(combat: str) -> None:
    random, bench = Random(combat), party(combat=combat)
    keys = [*"0123456789 fFRmh[]upan", *["enter"] * 8, "escape", "escape", "tab", "left", "right", "up", "down"]
    for _ in range(150):
        if random.random() < 0.8:
            bench.press(random.choice(keys))
        else:
            bench.click_cell(random.choice(list(bench.ui.view.occupants)))
        assert bench.ui.mode.valid()
    assert len(bench.ui.table.history.entries) > 3


def test_a_spell_has_a_line_of_fire_and_names_its_base_once() -> None:
    bench = party("place Thug H2")
    bench.press("1")
    assert any(mark.text == "•" for mark in bench.marks.values())
    assert "9 magic + spellcasting" in shown(bench) and "spellcasting 9" not in shown(bench)


def test_a_typed_ability_s_effects_are_put_into_words() -> None:
    bench = party()
    bench.press(":", *"use Stunbolt on Thug")
    assert "On a hit: the target takes" in " ".join(bench.text.split()) and "Hit: damage" not in bench.text
