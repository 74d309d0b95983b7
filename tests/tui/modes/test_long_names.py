"""An evening with heroes as Chummer makes them: names of several words, and more abilities than there are keys."""

import io
import zipfile
from pathlib import Path

import pytest

from engine import Refusal
from engine.commands import bring
from engine.model.seats import GM_SEAT, Seat
from engine.table.table import Table
from tests.support.screen import Bench, Screen, row_text
from tests.tui.modes.test_waits import ANN, BEA, heroic, log, opened, seat, shown
from tui.panes.title import title

SAMURAI, SHAMAN = Seat("Street Samurai"), Seat("Street Shaman")
BURSTS = [f"{spread} {length} burst" for spread in ("narrow", "wide") for length in ("short", "long", "full")]
MODES = ", ".join(f'{{ name = "{name}", shots = 3 }}' for name in BURSTS)
SPELLS = ", ".join(f'{{ name = "bolt {letter}", range = 9, hit = "damage 1" }}' for letter in "abcdefghijk")


def street(folder: Path, *lines: str) -> Table:
    text = 'title = "Street"\n[rules]\npreset = "points"\n[map]\ngrid = """\n' + "............\n" * 5 + '"""\n'
    gun = f'weapons = [{{ name = "gun", range = 20, skill = 8, damage = 6, ammo = 40, modes = [{MODES}] }}]'
    for name, side, at, more in (
        ("Street Samurai", "heroes", "B2", f"stats = {{ initiative = 14 }}\n{gun}"),
        ("Street Shaman", "heroes", "B3", f"abilities = [{SPELLS}]"),
        ("Thug", "foes", "H2", "stats = { initiative = 13 }"),
    ):
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{at}"\n{more}\n'
    (path := folder / "street.toml").write_text(text)
    table = Table.open(path, 1, folder / "street.save")
    for line in lines:
        table.send(line)
    return table


def test_a_change_to_an_own_sheet_is_told_as_the_players(tmp_path) -> None:
    table = street(tmp_path, "party sheets on")
    table.send("sheet stats.health 999", SHAMAN)
    for reader in (GM_SEAT, SAMURAI):
        assert log(table, reader).endswith("Street Shaman's player sets stats.health to 999.")
    assert "GM  Street Shaman's" not in Bench(table, GM_SEAT, (120, 36)).text
    table.send("edit Street Shaman stats.health 20")
    assert log(table).endswith("The GM sets Street Shaman's stats.health to 20.")


@pytest.mark.parametrize("named", ["Street Shaman", '"Street Shaman"', "gunslinger", '"Gunslinger Adept"'])
def test_a_brought_character_is_named_by_its_seat_or_by_itself(tmp_path, named) -> None:
    table = street(tmp_path, "party sheets on")
    bring(table, SHAMAN, b'[[hero]]\nname = "Gunslinger Adept"\n')
    bring(table, SAMURAI, b'[[hero]]\nname = "Enforcer"\n')
    with pytest.raises(Refusal, match="could be"):
        table.send("party accept Street")
    table.send(f"party accept {named}")
    assert list(table.fight.names) == ["Street Samurai", "Gunslinger Adept", "Thug"]


def test_a_brought_workbook_is_refused_as_one(tmp_path) -> None:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(Refusal, match="as CSV"):
        bring(street(tmp_path, "party sheets on"), SHAMAN, data.getvalue())


def test_the_title_tells_apart_names_that_begin_alike(tmp_path) -> None:
    table = street(tmp_path, "start")
    gm, *_ = seat(table, GM_SEAT, SAMURAI, SHAMAN)
    table.send("away", SHAMAN)
    shown(gm)
    assert f" {gm.ui.view.labels['Street Shaman']} (away)" in row_text(title(gm.ui, 60))
    assert "Street Sham… (away)" in row_text(title(gm.ui, 120))


def test_the_gms_away_key_is_for_the_player_whose_turn_it_is(tmp_path) -> None:
    table = opened(tmp_path, *["Thug: pass", "Brute: pass"] * 2, cards="QS")
    gm, *_ = seat(table, GM_SEAT, ANN, BEA)
    gm.do(lambda: gm.ui.select("Ann"))
    assert "Z mark Bea away" in shown(gm)
    table.send("away", ANN)
    gm.do(lambda: gm.ui.select("Ann"))
    assert "Z mark Ann back" in shown(gm)


def test_an_absent_players_hero_leaves_the_sides_pick_to_the_others(tmp_path) -> None:
    table = heroic(tmp_path)
    seat(table, GM_SEAT, BEA)
    table.send("away Ann")
    table.pilot.fly_on()
    assert set(table.view().acting) == {"Ann", "Bea"}
    table.send("pass", BEA)
    table.send("Thug: pass")
    assert (move := table.pilot.proposal()) and move.who == "Ann"


def test_the_clock_still_picks_for_a_side_with_an_absent_player(tmp_path) -> None:
    table = heroic(tmp_path, "clock turns 5")
    seat(table, GM_SEAT, BEA)
    table.send("away Ann")
    for _ in range(5):
        table.clock.tick()
    assert "out of time" in log(table)


def test_an_ability_without_a_key_is_lined_up_from_the_list(tmp_path) -> None:
    (shaman,) = seat(table := street(tmp_path, "start"), SHAMAN)
    shaman.press("Q", "0", *"bolt k", "enter", "enter")
    assert shaman.ui.lined["Street Shaman"].written == '"Street Shaman": use "bolt k" on Thug'
    assert table.view().acting == ("Street Samurai",)


def test_a_small_screen_keeps_the_guess_that_a_foe_cannot_defend(tmp_path) -> None:
    with Screen(street(tmp_path, "start"), (80, 24), seat=SAMURAI) as screen:
        screen.press("a")
        assert "If Thug is unhurt, with ordinary" in screen.text and "Takes it down" in screen.text


def test_no_scrap_of_the_log_shows_below_a_menu_that_fills_a_small_screen(tmp_path) -> None:
    table = street(tmp_path, "party sheets on", *["say straggler"] * 20)
    with Screen(table, (80, 24), seat=SHAMAN) as screen:
        assert "straggler" in screen.text
        screen.press("X")
        assert "Your own sheet" in screen.text and "straggler" not in screen.text
