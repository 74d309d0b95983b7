"""Starts, reinforcements and parties on the screen."""

from engine.commands import bring
from engine.model.seats import Seat
from engine.table import Table
from engine.tools import parties
from tests.support import encounter_file
from tests.support.screen import Bench, Screen
from tests.tui.editor.test_editor import at, editor


def test_starts_are_marked_and_a_figure_is_held_back_and_brought_on() -> None:
    bench = editor("add Thug F4")
    at(bench, "B2", "P")
    at(bench, "C2", "P", "P")
    at(bench, "F4", "v", "3", "enter")
    fight = bench.ui.table.fight
    assert (fight.starts, fight.figures, fight.coming[0].round) == (((1, 1),), {}, 3)
    assert "Thug arrives here in round 3" in bench.text
    bench.press("v", "enter")
    bench.click("bring it on now")
    assert list(bench.ui.table.fight.figures) == ["Thug"]


def test_the_gm_keeps_a_party_gives_leave_and_accepts_and_a_player_edits(tmp_path) -> None:
    table = Table.open(encounter_file(tmp_path))
    gm, jack = Bench(table), Bench(table, Seat("Jack"))
    jack.press("X")
    assert "Your own sheet" not in jack.text
    gm.press("X", "enter", *"rats", "enter", "X", "down", "enter")
    jack.press("X", *"body", "enter", "7", "enter")
    bring(table, Seat("watch"), b'[[hero]]\nname = "Bob"\nweapons = [{ name = "spear" }]')
    gm.press("X", "enter", "enter")
    assert "spear" in gm.text
    gm.press("escape")
    gm.click("accept")
    heroes = parties.load(tmp_path / "rats.toml").camp.figures
    assert list(heroes) == ["Jack", "Mira", "Bob"] and heroes["Jack"].stats["body"] == 7


def test_the_start_screen_offers_a_party_and_the_encounters_beside_it(tmp_path) -> None:
    (roster := tmp_path / "roster.csv").write_text("name,body\nZelda,4\n")
    parties.create(tmp_path / "rats.toml", [roster], "Dock Rats")
    encounter_file(tmp_path)
    with Screen(size=(120, 36)) as screen:
        assert "Dock Rats" in screen.text
        screen.press("enter", "down", "enter")
        assert all(word in screen.text for word in ("Zelda", "Old Thug")) and "Mira" not in screen.text


def test_the_gm_rests_the_party_between_fights_and_can_take_that_back(tmp_path) -> None:
    table = Table.open(encounter_file(tmp_path))
    gm, file = Bench(table), tmp_path / "rats.toml"
    for line in ("party keep rats", "start", "damage Jack 3", "condition Jack cursed", "damage Mira 99"):
        table.send(line)
    gm.command("party rest")
    assert "can't rest during a fight" in gm.text
    gm.press("escape")
    table.send("end")
    hurt = parties.load(file).camp
    gm.press("escape", "X", *"rest the", "enter")
    jack, mira = parties.load(file).camp.figures.values()
    assert (jack.values, jack.conditions, mira.status) == ({}, (), "dead") and "in_session" not in file.read_text()
    gm.press("u")
    assert parties.load(file).camp == hurt


def test_a_brought_hero_is_pointed_out_to_the_gm_and_then_listed_with_the_others_and_selected(tmp_path) -> None:
    table = Table.open(encounter_file(tmp_path))
    for line in ("party sheets on", "remove Jack"):
        table.send(line)
    gm, jack = Bench(table), Bench(table, Seat("Jack"))
    bring(table, Seat("Jack"), b'[[hero]]\nname = "Bob"\n')
    gm.do(lambda: None)
    assert "Bob waits for you under X" in gm.text
    table.send("party accept")
    for bench in (gm, jack):
        bench.do(lambda: None)
    assert "waits for you" not in gm.text and jack.ui.figure.name == "Bob"
    assert [each.hero for each in gm.ui.listed] == [True, True, False, False]
