import json
import os
import random
import tracemalloc
from math import cos, dist, sin, tau
from pathlib import Path
from typing import Any

import pytest
from msgspec.structs import replace

from engine import Refusal
from engine.content import encounter, writer
from engine.content.importing import Imported, ImportOptions, combine
from engine.grid.board import DOOR, OPEN_DOOR, WALL, WINDOW, Board
from engine.grid.cells import Cell, cell_name, parse_edge
from engine.grid.regions import region, regions
from tests.support import ROOT, SKIRMISH, table_of

Line = list[tuple[float, float]]


def points(line: Line) -> list[dict[str, float]]:
    return [{"x": x, "y": y} for x, y in line]


def vtt(walls: list[Line], doors: list[Line] | None = None, **more: Any) -> dict[str, Any]:
    return {
        "resolution": {"map_size": {"x": 14, "y": 14}},
        "line_of_sight": [points(line) for line in walls],
        "portals": [{"bounds": points(line)} for line in doors or ()],
    } | more


def imported(folder: Path, content: str | dict[str, Any], **options: Any) -> Imported:
    path = folder / "map.dat"
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return combine([path], ImportOptions(**options))


def shut(board: Board) -> Board:
    return replace(board, edges=dict.fromkeys(board.edges, WALL))


def test_any_room_stays_closed_and_its_door_leads_out(tmp_path: Path) -> None:
    chance = random.Random(1)
    for trial in range(150):
        count, turn, radius = chance.randint(4, 8), chance.random() * tau, chance.uniform(3, 5)
        ring = [
            (7 + radius * cos(turn + tau * i / count), 7 + radius * sin(turn + tau * i / count)) for i in range(count)
        ]
        if trial % 2:
            ring = [(round(2 * x) / 2, round(2 * y) / 2) for x, y in ring]
        (a, b), half = ring[:2], chance.uniform(0.1, 0.6) / dist(*ring[:2])
        door = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for t in (0.5 - half, 0.5 + half)]
        board = imported(tmp_path, vtt([[door[1], *ring[1:], a, door[0]]], [door])).fight.board
        assert (0, 0) not in region(shut(board), (7, 7)), trial
        assert (0, 0) in region(board, (7, 7)), trial


def test_a_hairline_gap_is_sealed_and_a_narrow_doorway_is_not(tmp_path: Path) -> None:
    def leaks(start: float, end: float) -> bool:
        room: Line = [(end, 2), (9, 2), (9, 9), (2, 9), (2, 2), (start, 2)]
        return (0, 0) in region(imported(tmp_path, vtt([room])).fight.board, (5, 5))

    assert (leaks(4.49, 4.52), leaks(4.6, 5.4), leaks(4, 5)) == (False, True, True)


def test_a_narrow_door_leads_through_a_thick_wall(tmp_path: Path) -> None:
    halves: list[Line] = [[(4.4, end), (4.4, jamb), (6.6, jamb), (6.6, end)] for end, jamb in ((0, 4.6), (14, 5.4))]
    board = imported(tmp_path, vtt(halves, [[(5.5, 4.6), (5.5, 5.4)]])).fight.board
    assert (13, 0) in region(board, (0, 0)) and (13, 0) not in region(shut(board), (0, 0))


def test_a_crop_is_shifted_and_clipped(tmp_path: Path) -> None:
    frame = {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 3, "y": 2}}
    fight, report = imported(tmp_path, vtt([[(11, 0), (11, 21)], [(0, 0), (0, 0), (1, 0)]], resolution=frame))
    assert fight.board == Board(("...", "..."), {"A1-B1": WALL})
    assert "outside the crop: 2 wall segments" in "".join(map(str, report))


def test_a_portal_that_is_not_closed_is_an_open_door_or_a_window(tmp_path: Path) -> None:
    drawn = vtt([], portals=[{"bounds": points([(1, 0), (1, 1)]), "closed": False}])
    assert imported(tmp_path, drawn).fight.board.edges == {"A1-B1": OPEN_DOOR}
    assert imported(tmp_path, drawn, windows=True).fight.board.edges == {"A1-B1": WINDOW}


def test_objects_are_wall_or_cover(tmp_path: Path) -> None:
    boxes: list[Line] = [[(a, a), (b, a), (b, b), (a, b), (a, a)] for a, b in ((1, 3), (5.1, 5.4))]
    rows = imported(tmp_path, vtt([], objects_line_of_sight=list(map(points, boxes)))).fight.board.rows
    assert [row[:6] for row in rows[:6]] == ["......", ".##...", ".##...", "......", "......", ".....O"]


def test_the_picture_is_never_copied(tmp_path: Path) -> None:
    path = tmp_path / "large.dd2vtt"
    path.write_text(json.dumps(vtt([], image="A" * 8_000_000)))
    tracemalloc.start()
    report = combine([path]).report
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12_000_000 and "blank" in "".join(map(str, report))


def test_a_watabou_dungeon(tmp_path: Path) -> None:
    dungeon = {
        "title": "Crypt",
        "rects": [{"x": x, "y": y, "w": w, "h": w} for x, y, w in ((-3, -1, 3), (0, 0, 1), (1, 0, 1), (-4, 0, 1))],
        "doors": [{"x": 0, "y": 0, "type": 6}, {"x": -4, "y": 0, "type": 3}],
        "water": [{"x": -3, "y": -1}],
        "columns": [{"x": -2, "y": 0}, {"x": -1, "y": 0}],
        "notes": [{"text": "A key.", "pos": {"x": 1.5, "y": 0.5}}],
    }
    fight = imported(tmp_path, dungeon).fight
    assert fight.board.rows == ("########", "##~..###", "#..O.S.#", "##...###", "########")
    assert (fight.title, fight.notes) == ("Crypt", {"B3": "Entrance stairs.", "G3": "A key."})


def test_a_text_map(tmp_path: Path) -> None:
    fight, report = imported(tmp_path, "Cellar\n\n┌────┐\n│.@~.+\n└────┘\n")
    assert fight.board.rows == ("######", "#..~.+", "######")
    assert "'Cellar'" in "".join(map(str, report)) and "floor for '@'" in "".join(map(str, report))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("Dear diary, nothing happened.", "not a Universal VTT map"),
        ('{"a": 1}', "not a Universal VTT map"),
        ('{"rects": [', "not valid JSON"),
        ('{"a": ' + "[" * 100_000, "nested"),
        ('{"resolution": {"map_size": {"x": 9000, "y": 5}}}', "9000×5"),
        ('{"resolution": {"map_size": {"x": "wide"}}}', "map_size > x"),
        ('{"rects": [{"x": 0, "y": 0, "w": 900000, "h": 900000}]}', "Crop it"),
        ("." * 301, "301×1"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_file_is_refused_by_name(tmp_path: Path, content: str, words: str) -> None:
    with pytest.raises(Refusal, match=f"map.dat.*{words}"):
        imported(tmp_path, content)


def test_files_join_a_running_fight(tmp_path: Path) -> None:
    base = table_of(SKIRMISH.replace("[map]", "[map]\nfog = true"), "start").fight
    (tmp_path / "a").write_text("########\n##.....#\n#......#\n#......#\n########\n")
    (tmp_path / "b").write_text("name,side\nJACK,foes\n")
    fight = combine([tmp_path / "a", tmp_path / "b"], base=base).fight
    assert list(fight.figures) == [*base.figures, "JACK 2"]
    assert (fight.phase, fight.rules, fight.parts) == (base.phase, base.rules, base.parts)
    assert fight.memory and fight.memory.width == 8
    cells = [cell for figure in fight.figures.values() for cell in figure.cells]
    assert len(set(cells)) == len(cells) and {fight.board.terrain(cell) for cell in cells} == {"."}


def test_an_encounter_imports_as_itself(tmp_path: Path) -> None:
    assert imported(tmp_path, SKIRMISH).fight == table_of().fight


def real_files(pattern: str) -> list[Path]:
    """Other people's maps aren't ours to ship, so they come from a folder that REAL_FILES names."""
    if not (folder := os.environ.get("REAL_FILES")):
        pytest.skip("REAL_FILES names no folder")
    found = sorted((ROOT / folder).rglob(pattern))
    assert found, f"{folder} holds no {pattern}"
    return found


def test_every_real_map_imports_and_reads_back() -> None:
    roster = real_files("*.csv")[0]
    for path in real_files("*.*vtt") + real_files("watabou/*.json"):
        fight = combine([path, roster]).fight
        assert list(fight.figures) == list(combine([roster]).fight.figures)
        assert encounter.parse(writer.dumps(fight), "test") == fight
        assert path.suffix != ".json" or len(regions(fight.board)) == 1


def walk_through(text: str, near: Cell, far: Cell, closed: bool) -> None:
    text += f'[[figure]]\nname = "Jack"\nside = "heroes"\nat = "{cell_name(near)}"\n'
    table = table_of(text, *[f"Jack: open {cell_name(far)}"] * closed, f"Jack: move {cell_name(far)}")
    assert table.fight.figures["Jack"].at == far


def test_every_door_of_the_real_maps_parts_two_rooms_and_opens() -> None:
    for path in real_files("*.*vtt"):
        fight, report = combine([path])
        assert not [line for line in map(str, report) if "Dropped" in line and "door" in line]
        for name, kind in fight.board.edges.items():
            if kind in (DOOR, OPEN_DOOR):
                near, far = parse_edge(name)
                assert far not in region(shut(fight.board), near), (path.name, name)
                walk_through(writer.dumps(fight), near, far, kind == DOOR)
