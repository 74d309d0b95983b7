"""The map: its zoom, its pictures, its overview and its motion."""

import asyncio
from itertools import product
from pathlib import Path

import pytest

from engine.grid import TERRAIN, UNSEEN, holds, line
from engine.model import Seat
from engine.table import Table
from tests.bench.measure import encounter, response
from tests.support import table_of
from tests.support.screen import Bench, Screen, row_text, sample, text_of
from tests.support.terminal import PROGRAM, Terminal
from tui.drawing.canvas import Look
from tui.drawing.ground import BARE, EDGE_COLOURS, SHOT, Mark, tile
from tui.drawing.land import SOLID, Ground, Land
from tui.drawing.pieces import Piece
from tui.drawing.scene import ZOOMS
from tui.drawing.shots import line_marks
from tui.panes.motion import STILL, Frame, frames
from tui.text import map_styles
from tui.text.styles import ASCII

JACK = Piece("Ja", "heroes")
PIECES = [
    JACK,
    *(JACK._replace(**{state: True}) for state in ("fallen", "hidden", "acting", "selected", "struck")),
    JACK._replace(acting=True, selected=True),
    *(JACK._replace(sign=sign) for sign in "×!"),
    JACK._replace(health=0.3),
    JACK._replace(tokens=2),
    JACK._replace(aloft=3),
]
MARKS = [
    Mark("·", "heroes", "reach"),
    Mark("→", "bold", "path"),
    Mark("▲3", "bold", "path"),
    Mark(SHOT, "key"),
    Mark("*", "foes", "fire"),
    Mark("✓", "good bold", "safe"),
    Mark(region="zone"),
    Mark(region="aura"),
    Mark(cursor=True),
    *(Mark(piece=piece, cursor=cursor) for piece in PIECES for cursor in (False, True) if not cursor or piece == JACK),
]
GROUNDS = [
    *map(Ground, (*TERRAIN, UNSEEN)),
    Ground(".", smoke=True),
    *(Ground(".", height=height, numbered=True) for height in (1, 2, 9)),
    *(Ground(".", light=light) for light in ("dim", "dark")),
    *(Ground(".", stairs=to) for to in ("→H2", "→H3", "←AB12")),
    Ground(".", lamp=True),
    Ground("+", locks=("terrain",)),
    *(Ground(".", locks=(side,), **{side: "+"}) for side in ("west", "south")),
    Ground(".", remembered=True),
    *(Ground(".", **{side: kind}) for side in ("west", "south") for kind in EDGE_COLOURS),
]
CORRIDOR = """
[map]
fog = true
grid = '''
#########
#.......#
#.#####.#
#.......#
#########
'''
[[figure]]
name = "Jack"
side = "heroes"
at = "B2"
[[figure]]
name = "Thug"
side = "foes"
at = "H2"
"""


@pytest.mark.parametrize(("zoom", "filled"), list(product(ZOOMS, (True, False))))
def test_every_thing_has_a_picture_of_its_own(zoom: tuple[int, int], filled: bool) -> None:
    """Where it isn't filled, with no colour and in ASCII."""
    look, seen = Look(*zoom, filled), {}
    for thing in [*((ground, BARE) for ground in GROUNDS), *((Ground("."), mark) for mark in MARKS)]:
        rows = [[(char, span.role) for span in row for char in span.text] for row in tile(*thing, look)]
        assert [len(row) for row in rows] == [look.width] * look.height
        chars = [each for row in rows for each in row]
        assert all(map_styles.style(role, light, 24) for _, role in chars for light in (False, True))
        if not filled:
            chars = [(char.translate(ASCII), role.split("/")[2].strip()) for char, role in chars]
            assert all(char.isascii() for char, _ in chars)
        assert seen.setdefault(tuple(chars), thing) == thing


@pytest.mark.parametrize("light", [False, True])
def test_nothing_on_the_map_vanishes_in_16_colours(light: bool) -> None:
    lost = set()
    for zoom, ground, mark in product(ZOOMS[:4], GROUNDS, (BARE, *MARKS)):
        for span in (span for row in tile(ground, mark, Look(*zoom, False)) for span in row if span.text.strip(" █")):
            style = map_styles.style(span.role, light, 4)
            lost |= {span.role} if style.color == style.bgcolor and ground.terrain not in SOLID else set()
    assert not lost


def plain(ground: Ground, mark: Mark, zoom: tuple[int, int]) -> list[tuple[str, bool]]:
    """Each character in ASCII, and whether it is in reverse."""
    spans = (span for row in tile(ground, mark, Look(*zoom, False)) for span in row)
    return [(char.translate(ASCII), "reverse" in span.role) for span in spans for char in span.text]


@pytest.mark.parametrize("zoom", ZOOMS)
def test_in_ascii_only_the_target_has_an_x_and_only_a_door_a_plus(zoom: tuple[int, int]) -> None:
    for mark in MARKS:
        chars = {char for char, _ in plain(Ground("."), mark, zoom)}
        assert ("x" in chars) == bool(mark.piece and mark.piece.sign == "×") and "+" not in chars


@pytest.mark.parametrize(("zoom", "sign"), list(product(ZOOMS, ("", "×"))))
def test_the_cursor_leaves_a_large_figures_label_whole(zoom: tuple[int, int], sign: str) -> None:
    ogre = Piece("OG", "foes", size=2, sign=sign)
    marks = [Mark(piece=ogre, part=part, cursor=True) for part in product((0, 1), repeat=2)]
    letters = [each for mark in marks for each in plain(Ground("."), mark, zoom) if each[0] in "OG"]
    assert letters == [("O", True), ("G", True)]


@pytest.mark.parametrize("zoom", ZOOMS)
def test_without_fills_an_open_door_is_one_stroke_and_a_closed_thin_one_stands_out(zoom: tuple[int, int]) -> None:
    for ground in (Ground("/"), Ground(".", west="/"), Ground(".", south="/")):
        chars = [char for char, _ in plain(ground, BARE, zoom)]
        assert chars.count("/") == 1 and chars.count("[") <= 1
    assert all(("+", True) in plain(Ground(".", **{side: "+"}), BARE, zoom) for side in ("west", "south")[: zoom[1]])
    assert ("+", True) not in plain(Ground(".", west="+"), Mark(piece=JACK), zoom)


def test_a_slide_shows_its_falls_before_the_cell_is_chosen() -> None:
    bench = Bench(sample("rooftop", "Gargoyle: always cell ask", 'apply "slide 1" to Sniper by Gargoyle'))
    marks = bench.ui.mode.marks()
    assert (marks[7, 4].text, marks[9, 4].text) == ("▼3", "✓")
    bench.press(*["left"] * 6, "down", "down")
    assert "H5: a fall of 3 cells" in bench.text


@pytest.mark.parametrize("zoom", ZOOMS)
def test_a_climb_is_not_run_together_with_the_height(zoom: tuple[int, int]) -> None:
    rows = tile(Ground(".", height=4, numbered=True), Mark("▲3", "bold", "path"), Look(*zoom))
    assert [char for row in rows for span in row for char in span.text if char.isdigit()] == ["3"]


def test_a_double_door_lies_along_its_wall() -> None:
    land = Land(table_of('[map]\ngrid = """\n.#.....\n.+.#++#\n./.....\n.#.....\n"""').fight.board)
    assert [land.at(cell).walled_south for cell in ((1, 1), (1, 2), (4, 1), (5, 1))] == [True, True, False, False]


@pytest.mark.parametrize(("light", "depth"), list(product((False, True), (4, 8, 24))))
def test_cover_and_doors_have_no_sides_colour(light: bool, depth: int) -> None:
    names = ("hero", "foe", "good", "wood", "door")
    assert len({map_styles.style(f"{name}/floor/", light, depth).color.get_truecolor() for name in names}) == 5


def test_a_large_figure_has_one_label() -> None:
    ogre = Piece("OG", "foes", size=2)
    for zoom, filled in product(ZOOMS, (True, False)):
        tiles = {
            part: tile(Ground("."), Mark(piece=ogre, part=part), Look(*zoom, filled))
            for part in product((0, 1), repeat=2)
        }
        lines = [tiles[0, y][line] + tiles[1, y][line] for y in (0, 1) for line in range(zoom[1])]
        assert text_of(lines).count("OG") == 1


@pytest.mark.parametrize(("zoom", "filled"), list(product(ZOOMS[1:], (True, False))))
def test_tokens_keep_off_the_row_of_labels(zoom: tuple[int, int], filled: bool) -> None:
    rows = tile(Ground("."), Mark(piece=JACK._replace(tokens=2)), Look(*zoom, filled))
    (counted,) = (text for row in rows if "2" in (text := row_text(row)))
    assert "Ja" not in counted


def test_the_dots_of_a_line_of_fire_lie_on_a_straight_line() -> None:
    marks = line_marks(line((0, 0), (8, 3)))
    dots = [(x + mark.nudge[0], y + mark.nudge[1]) for (x, y), mark in marks.items()]
    assert len(dots) >= 7 and all(abs(y - x * 3 / 8) < 0.1 for x, y in dots)


def test_the_zoom_is_the_largest_that_fits_and_follows_a_resize() -> None:
    with Screen(sample("docks", "start")) as screen:
        board = screen.app.screen.map
        sizes = []
        for size in ((80, 24), (200, 52), (120, 36), (80, 24)):
            screen.resize(*size)
            assert screen.text and (board.plan.columns, board.plan.rows) == (14, 9)
            sizes.append(board.plan[:2])
        assert sizes[0] == sizes[3] == (3, 1) and sizes[1] == (8, 4) and sizes[2][1] == 2
        screen.press("z")
        assert board.plan[:2] == (3, 2)
        screen.press("z", "z", "z")
        assert board.zoom is None


@pytest.mark.parametrize("name", ["tollhouse", "glasshouse", "ratking"])
def test_a_wide_sample_has_two_rows_a_cell_at_120_by_36(name: str) -> None:
    with Screen(sample(name), (120, 36)) as screen:
        at, board = screen.app.screen.map.plan, screen.ui.view.fight.board
        assert (at.down, at.columns, at.rows) == (2, board.width, board.height)


def test_aiming_keeps_the_shooter_in_sight_or_points_to_it() -> None:
    with Screen(sample("tollhouse", "place Ilse B5")) as screen:
        board = screen.app.screen.map
        screen.ui.select("Ilse")
        screen.press("m")
        screen.steer_to((14, 4))
        assert board.window.holds((1, 4)) and board.window.holds((14, 4))
        screen.steer_to((18, 4))
        assert board.window.holds((18, 4)) and "←Il" in screen.text


def test_fog_is_not_dots_in_ascii() -> None:
    for zoom, ground in product(ZOOMS, (Ground(UNSEEN), Ground(".", remembered=True))):
        text = "".join(span.text for row in tile(ground, BARE, Look(*zoom, False)) for span in row)
        assert set(text.translate(ASCII)) - {" "} == {"/"}


def test_the_overview_is_clicked_and_the_cell_under_the_mouse_is_named() -> None:
    with Screen(table_of(encounter(100, 60)), (120, 36)) as screen:
        board = screen.app.screen.map
        at, (x, y) = board.plan, board.region.offset
        screen.click_at(x + at.right + at.overview.width, y + at.top + at.overview.height - 1)
        assert board.window.holds((97, 57))
        screen.click_at(x + at.right + 1, y + at.top)
        assert board.origin == (0, 0) and "I4 floor; Foe1" not in screen.text
        screen._runner.run(screen._pilot.hover(board, board.place_of((8, 3))))
        assert "I4 floor; Foe1" in screen.text


def test_repainting_only_what_changed_leaves_nothing_stale() -> None:
    with Screen(table_of(encounter()), (120, 36)) as screen:
        for keys in (["right", "down"], ["enter"], ["a"], ["escape", "shift+down", "shift+down", "shift+down"], ["u"]):
            screen.press(*keys)
            before = screen.text

            async def afresh() -> None:
                screen.app.repaint_all()

            screen._runner.run(afresh())
            assert screen.text == before


def test_a_cursor_move_sends_only_what_changed(tmp_path: Path) -> None:
    """On a real terminal, which ends up showing just what a full repaint does."""
    with Terminal([PROGRAM, "play", "docks", "--seed", "1"], (120, 36), cwd=tmp_path) as terminal:
        terminal.wait_for("quit")
        terminal.send("enter")
        terminal.wait_for("Round 1")
        terminal.settle(1)
        for key in ("up", "right", "right", "right", "down", "down", "down", "left"):
            terminal.send(key)
            terminal.settle()
        before = terminal.text
        for _ in range(2):
            terminal.send("T")
            terminal.settle()
        assert terminal.text == before
        for key in ("right", "up", "up", "left"):
            assert 0 < response(key, terminal)[1] <= 3000


def played(table: Table, seat: Seat, line: str) -> list[Frame]:
    before = table.view(seat)
    table.send(line)
    return list(frames(before, table.view(seat), table.events_for(seat, table.history.entries[-1])))


def test_a_piece_walks_its_path_round_walls() -> None:
    shown = played(table_of(CORRIDOR), Seat("Jack"), "Jack: move D4")
    assert [frame.places["Jack"] for frame in shown] == [(1, 1), (1, 2), (1, 3), (2, 3)]


def test_nothing_moves_where_a_player_cannot_see() -> None:
    table, jack = table_of(CORRIDOR), Seat("Jack")
    lit = table.view(jack).lit
    for said in ("Thug: move H4", "Thug: move B4", "Thug: move G2"):
        assert all(holds(lit, cell) for frame in played(table, jack, said) for cell in frame.places.values())
    assert played(table, jack, "Thug: move E2")


def test_a_shot_flies_and_damage_flashes() -> None:
    table = sample("docks", "deal Mira RJ", "start")
    shown = played(table, Seat("Mira"), "Mira: attack Lookout")
    columns = [frame.shots[0][0] for frame in shown if frame.shots]
    assert len(columns) > 2 and columns == sorted(columns)
    assert [frame.struck for frame in played(sample("docks"), Seat("Mira"), "damage Thug 2")] == [{"Thug"}] * 3


def test_a_stranger_s_bar_tells_no_more_than_its_look() -> None:
    table, bars = sample("docks"), set()
    for wounds in (1, 3):
        table.send(f"set Thug physical {wounds}")
        bars.add(Bench(table, Seat("Jack")).marks[table.fight.figures["Thug"].at].piece.health)
    assert len(bars) == 1 and 0.5 < bars.pop() < 1


def test_motion_ends_is_skipped_is_dropped_and_is_turned_off(monkeypatch: pytest.MonkeyPatch) -> None:
    with Screen(table_of(CORRIDOR)) as screen:
        presenter, link = screen.app.screen.presenter, {"fluent": True}
        monkeypatch.setattr(screen.app, "fluent", lambda: link["fluent"])
        monkeypatch.setattr("tui.screens.map_presenter.SECONDS_A_FRAME", 1000)
        screen.command("Jack: move D4")
        assert presenter.frame.places == {"Jack": (1, 1)}
        screen.press("right")
        assert presenter.frame is STILL and screen.ui.cursor == (4, 3)
        link["fluent"] = False
        screen.command("Jack: move B2")
        assert presenter.frame is STILL
        link["fluent"] = True
        screen.press("O")
        screen.command("Jack: move D4")
        assert presenter.frame is STILL
        screen.press("O")
        monkeypatch.setattr("tui.screens.map_presenter.SECONDS_A_FRAME", 0.001)
        screen.command("Jack: move B2")
        while presenter.frame is not STILL:
            screen._runner.run(asyncio.sleep(0.005))
        screen.settle()
        assert not [timer for timer in screen.app.screen.map._timers if timer._task]
