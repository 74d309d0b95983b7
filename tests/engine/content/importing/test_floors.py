"""Several maps as floors, and what the importers make of light, locks, flight and vision."""

import json
from pathlib import Path
from typing import Any

import pytest

from engine import Refusal
from engine.content import encounter, writer
from engine.content.importing import Imported, ImportOptions, combine
from engine.grid.cells import parse_cell
from tests.engine.content.importing.test_maps import vtt
from tests.support import SKIRMISH, table_of

HALL, CELLAR = "#####\n#..>#\n#####\n", "####\n#<.#\n#.>#\n####\n"
DUNGEON = {
    "rects": [{"x": 0, "y": 0, "w": 9, "h": 1}],
    "doors": [{"x": x, "y": 0, "type": kind} for x, kind in ((0, 3), (2, 5), (3, 9), (4, 4), (6, 5), (8, 8))],
    "notes": [{"text": "A gate with a keyhole to the east.", "pos": {"x": 1.5, "y": 0.5}}],
}


def imported(folder: Path, *contents: str | dict[str, Any], **options: Any) -> Imported:
    paths = [folder / f"map{number}" for number in range(1, len(contents) + 1)]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    made = combine(paths, ImportOptions(**options))
    assert encounter.parse(writer.dumps(made.fight), "again").board == made.fight.board
    return made


def told(made: Imported) -> str:
    return "\n".join(map(str, made.report))


def flights(*names: str) -> tuple[tuple[tuple[int, int], ...], ...]:
    return tuple(tuple(map(parse_cell, name.split("-"))) for name in names)


def lit(ambient: Any, *lights: tuple[float, float, Any]) -> dict[str, Any]:
    placed = [{"position": {"x": x, "y": y}, "range": reach} for x, y, reach in lights]
    return vtt([], lights=placed, environment={"ambient_light": ambient})


def test_maps_lie_side_by_side_in_order_and_their_stairs_meet(tmp_path: Path) -> None:
    made = imported(tmp_path, HALL, CELLAR, CELLAR)
    assert made.fight.board.rows == ("###############", "#...###..###..#", "#######..###..#", "###############")
    assert made.fight.board.stairs == flights("D2-H2", "I3-M2")
    assert "Floor 2 is map2, from G1 to J4." in told(made) and "floors 2 and 3 by their stairs: I3-M2" in told(made)


def test_floors_may_be_given_from_the_bottom_up(tmp_path: Path) -> None:
    assert imported(tmp_path, CELLAR, HALL).fight.board.stairs == flights("B2-I2")


def test_floors_with_no_stairs_keep_their_walls_and_lamps_and_the_report_says_how_to_join_them(tmp_path: Path) -> None:
    upper = lit("ff000000", (2.5, 2.5, 4)) | vtt([[(3, 0), (3, 1)]])
    made = imported(tmp_path, HALL, upper, light=True)
    board = made.fight.board
    assert (board.edges, board.lamps, board.stairs, board.light) == ({"I1-J1": "#"}, {"I3": 2}, (), "dark")
    assert "`stairs B2 G1`" in told(made) and "all have the darkest" in told(made)


def test_wide_floors_begin_a_new_row_until_there_is_no_room(tmp_path: Path) -> None:
    wide = ("." * 200 + "\n") * 120
    board = imported(tmp_path, wide, wide).fight.board
    assert (board.width, board.height, board.rows[120]) == (200, 241, "#" * 200)
    with pytest.raises(Refusal, match="don't fit"):
        imported(tmp_path, wide, wide, wide)


def test_a_dungeons_way_down_leads_to_the_next_ones_entrance(tmp_path: Path) -> None:
    fight = imported(tmp_path, DUNGEON, DUNGEON, "name,side\nAda,heroes\n").fight
    assert fight.board.stairs == flights("J2-N2") and fight.figures["Ada"].at == parse_cell("B2")
    assert fight.notes["N2"] == "Entrance stairs." and not fight.board.locked


def test_a_dungeons_gates_are_locked_only_when_asked(tmp_path: Path) -> None:
    assert "2 gates unlocked" in told(imported(tmp_path, DUNGEON))
    assert imported(tmp_path, DUNGEON, DUNGEON, locks=True).fight.board.locked == ("D2", "F2", "P2", "R2")


@pytest.mark.parametrize(
    ("ambient", "level"),
    [("ffffffff", "bright"), ("FF808080", "dim"), ("#101020", "dark"), (None, "bright"), ([1], "bright")],
)
def test_a_maps_light_darkens_the_board_only_when_asked(tmp_path: Path, ambient: Any, level: str) -> None:
    plain = imported(tmp_path, lit(ambient))
    assert plain.fight.board.light == "bright" and ("--light" in told(plain)) == (level != "bright")
    assert imported(tmp_path, lit(ambient), light=True).fight.board.light == level


def test_lights_become_lamps_that_fade_out_at_their_range(tmp_path: Path) -> None:
    lights = (1.2, 1.2, 4.7), (1.8, 1.8, 8), (5, 5, 0.4), (7, 7, "far"), (9, 9, 1e9), (3, 3, 0), (40, 2, 5)
    made = imported(tmp_path, lit("ffffffff", *lights))
    assert made.fight.board.lamps == {"B2": 4, "F6": 1, "H8": 2, "J10": 30} and "Dropped 2 of the lights" in told(made)


def test_a_floor_joins_a_running_fight_and_the_fog_keeps_what_was_seen(tmp_path: Path) -> None:
    (tmp_path / "cellar.txt").write_text(CELLAR)
    table = table_of(SKIRMISH.replace("[map]", "[map]\nfog = true"), "start", "height 2 brush B2")
    before = table.fight
    table.send(f'import "{tmp_path / "cellar.txt"}" beside light')
    board, memory, width = table.fight.board, table.fight.memory, before.board.width
    assert board.width == width + 5 and board.ground((1, 1)) == 2 and table.fight.figures == before.figures
    assert memory and before.memory and [row[:width] for row in memory.rows] == list(before.memory.rows)
    assert memory.terrain((width + 2, 1)) == "?"


def test_a_roster_gives_flight_vision_and_light_and_drops_prose(tmp_path: Path) -> None:
    rows = "name,flies,climbs,vision,light\nBat,yes,,Darkvision 60,\nElf,no,x,low light,3\nMole,badly,,poor,torch\n"
    made = imported(tmp_path, rows)
    ways = [(each.flies, each.climbs, each.vision, each.stats.get("light")) for each in made.fight.figures.values()]
    assert ways == [(True, False, "dark", None), (False, True, "low-light", 3), (False, False, "normal", None)]
    assert told(made).count("on line 4: the column") == 3


@pytest.mark.parametrize(
    ("dungeon", "why"),
    [
        ({"rects": [{"x": 0, "y": 0, "w": [], "h": 1}]}, "at rects #1 > w, it must be a number, and is a list in [ ]"),
        ({"rects": [{"x": 0, "y": 0, "w": -1, "h": 1}]}, "at rects #1 > w, it must be at least 0."),
        ({"rects": [{"x": 0, "y": 0, "w": 1}]}, "at rects #1, the key 'h' is missing"),
        (DUNGEON | {"title": {}}, "at title, it must be text in quotes, and is a group of keys in { }"),
        (DUNGEON | {"doors": [None]}, "at doors #1, it must be a group of keys in { }, and is empty"),
    ],
)
def test_a_wrong_value_in_json_is_told_in_plain_words(tmp_path: Path, dungeon: dict[str, Any], why: str) -> None:
    with pytest.raises(Refusal) as refused:
        imported(tmp_path, dungeon)
    assert why in str(refused.value)


def test_heroes_start_on_the_first_floor_though_another_is_larger(tmp_path: Path) -> None:
    made = imported(
        tmp_path, "####\n#..#\n####\n", "########\n#......#\n#......#\n########\n", "name,side\nAnn,heroes\n"
    )
    assert made.fight.figures["Ann"].at == parse_cell("B2")
