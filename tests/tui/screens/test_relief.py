"""Height, floors and light on the screen."""

import pytest

from engine.model import Seat
from tests.support import table_of
from tests.support.screen import Bench, Screen
from tui.drawing.land import Land
from tui.panes.figures import scene
from tui.panes.motion import frames
from tui.text import map_styles

TOWER = '''
title = "Tower by night"
[map]
grid = """
##################
#..........#.....#
#..........#.....#
#........o.#..O..#
#..........+.....#
#..........#######
#.......~~.#.....#
#.......~~.#.....#
#..........#.....#
##################
"""
heights = """
000000000000000000
000003333000000000
000003366000000000
000123333000000000
000003333000000000
000000000000000000
011000000000444440
011000000000444440
000000000000444440
000000000000000000
"""
stairs = ["K9-Q8"]
locked = ["L5"]
light = "dark"
lamps = { D6 = 2, P2 = 1 }
[[figure]]
name = "Jack"
side = "heroes"
at = "C3"
stats = { initiative = 20, agility = 4, walk = 12 }
weapons = [{ name = "bow", skill = 4, damage = 3, range = 20 }]
abilities = [{ name = "Shove", hit = "push 2" }]
[[figure]]
name = "Owl"
side = "heroes"
at = "F8"
flies = true
vision = "low-light"
stats = { initiative = 15, agility = 4 }
[[figure]]
name = "Guard"
side = "foes"
at = "G5"
stats = { initiative = 10, agility = 4, body = 4 }
weapons = [{ name = "bow", skill = 4, damage = 3, range = 20 }]
[rules]
preset = "tempo"
'''


def tower(*lines: str):
    return table_of(TOWER, *lines)


def land_of(bench: Bench) -> Land:
    shown = scene(bench.ui)
    return Land(shown.board, shown.lit, shown.light)


@pytest.mark.parametrize("depth", [24, 8])
@pytest.mark.parametrize("light", [False, True])
def test_every_light_has_its_own_shade_on_low_and_high_ground(depth: int, light: bool) -> None:
    tones = ["", "@3", *(f"@{height}{level}" for height in (0, 3) for level in ("bright", "dim", "dark"))]
    papers = [map_styles.style(f"/floor{tone}/", light, depth).bgcolor for tone in tones]
    assert len(set(papers[2:])) == 6 and papers[0] != papers[1]


def test_a_cell_knows_its_edges_and_its_stairs() -> None:
    land = land_of(Bench(tower()))
    assert land.at((5, 4)).drops == (0, 2, 2) and land.at((3, 3)).drops == (0, 1, 1)
    assert land.at((7, 1)).drops == (0, -2, 0) and not land.at((7, 1)).numbered
    assert (land.at((10, 8)).stairs, land.at((16, 7)).stairs) == ("↗Q8", "↙K9")


def test_a_player_sees_by_their_own_vision_and_sees_no_lock() -> None:
    table = tower()
    gm, jack, owl = (land_of(Bench(table, Seat(name))) for name in ("GM", "Jack", "Owl"))
    assert [land.at((6, 7)).light for land in (gm, jack, owl)] == ["dim", "dim", "bright"]
    assert [land.at((11, 4)).locks for land in (gm, jack)] == [("terrain",), ()]


def test_a_path_shows_its_climbs() -> None:
    bench = Bench(tower("place Jack J2", "start"))
    bench.click_cell((8, 1))
    assert bench.marks[8, 1].text == "▲3" and "height 3" in bench.text


def test_a_push_shows_its_fall() -> None:
    bench = Bench(tower("place Jack G4", "start"))
    bench.press("2")
    assert bench.marks[6, 5].text == "▼3" and "Falls 3 to G6" in bench.text


def test_a_click_on_a_far_floor_walks_by_the_stairs_and_the_view_follows() -> None:
    table = tower("place Jack I9", "start")
    bench = Bench(table)
    before = bench.ui.view
    bench.click_cell((14, 7))
    assert bench.marks[10, 8].tint == bench.marks[16, 7].tint == "path" and "stairs" in bench.text
    bench.click_cell((14, 7))
    played = frames(before, bench.ui.view, table.events_for(bench.ui.seat, table.history.entries[-1]))
    assert [scene(bench.ui, frame).eye for frame in played] == [(8, 8), (9, 8), (10, 8), (16, 7), (15, 7)]


def test_the_cursor_looks_through_stairs_and_goes_with_a_figure_that_another_seat_moves() -> None:
    table = tower("place Jack K9", "start")
    with Screen(table) as screen:
        board = screen.app.screen.map
        screen.press(">")
        assert screen.ui.cursor == (16, 7) and board.window.holds((16, 7))
        screen.press("<", *["left"] * 9, "escape")
        table.send("Jack: move Q8")
        assert screen.text and screen.ui.cursor == (16, 7) and board.window.holds((16, 7))


def test_a_flier_chooses_its_height_by_keys_or_clicks_and_carries_it() -> None:
    with Screen(table := tower("start", "Jack: pass")) as screen:
        screen.press("j", "up", "up", "enter")
        assert table.fight.figures["Owl"].aloft == 3 and "↑3" in screen.text
        screen.click("j fly")
        screen.click("lower")
        screen.click("lower")
        screen.click("Enter fly")
        assert table.fight.figures["Owl"].aloft == 2 and "↑2" in screen.text
    assert not any(action.name == "fly" for action in Bench(tower("start")).ui.mode.actions())


def test_the_gm_works_light_and_locks_by_the_mouse() -> None:
    bench = Bench(table := tower())

    def choose(label: str) -> None:
        bench.press("g")
        bench.click("light and locks")
        bench.click(label)

    for label in ("make the map dim", "unlock L5", "put out D6"):
        choose(label)
    board = table.fight.board
    assert (board.light, board.locked, board.lamps) == ("dim", (), {"P2": 1})
    for label, cell in (("lock a door", (11, 4)), ("light a lamp", (1, 1))):
        choose(label)
        bench.click_cell(cell)
        bench.click_cell(cell)
    bench.press("3", "enter")
    assert (table.fight.board.locked, table.fight.board.lamps) == (("L5",), {"P2": 1, "B2": 3})
