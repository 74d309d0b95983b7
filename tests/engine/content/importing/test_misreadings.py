import json
from pathlib import Path
from typing import Any

import pytest

from engine import Refusal
from engine.content.importing import combine
from engine.content.importing.combining import Imported

TILED = '<map orientation="orthogonal" width="2" height="2" tilewidth="16"><layer name="floor"/></map>'
SIZED = {"resolution": {"map_size": {"x": 8, "y": 8}}}


def imported(folder: Path, content: Any, name: str = "file.json") -> Imported:
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return combine([folder / name])


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("tiled.tmx", f'<?xml version="1.0"?>\n{TILED}', "a Tiled map"),
        ("old.xml", f'<!DOCTYPE map SYSTEM "map.dtd">\n<!-- a > b -->{TILED}', "a Tiled map"),
        ("cave.tmj", {"type": "map"}, "a Tiled map"),
        ("cave.json", {"layers": [], "tilewidth": 16}, "a Tiled map"),
        ("scene.json", {"name": "Inn", "grid": {"size": 100}, "walls": [{"c": [0, 0, 1, 1]}]}, "a Foundry scene"),
        ("actor.json", {"name": "Orc", "system": {}, "items": []}, "a Foundry actor"),
        ("ann.ds-hero", {"name": "Ann"}, "Forge Steel"),
        ("ann.json", {"name": "Ann", "ancestry": {}, "career": {}}, "Forge Steel"),
        ("crew.xlsx", "PK\x03\x04", "workbook is damaged"),
        ("map.dd2vtt", "<!DOCTYPE html><html></html>", "a web page"),
        ("other.json", [{"a": 1}], "not a Universal VTT map.*Steel Compendium.*SRD"),
        ("cut.json", '[{"name": "Newt", "hit_po', "truncated. Export or download it again"),
    ],
)
def test_a_known_kind_is_refused_by_its_name(tmp_path: Path, name: str, content: Any, kind: str) -> None:
    with pytest.raises(Refusal, match=f"{name}: .*{kind}"):
        imported(tmp_path, content, name)


def test_a_point_without_x_is_reported_and_makes_no_wall(tmp_path: Path) -> None:
    fight, report = imported(tmp_path, SIZED | {"line_of_sight": [[{"y": 0}, {"x": 4, "y": 8}]]})
    assert not fight.board.edges
    assert "wall 1, point 1 (no 'x')" in "".join(map(str, report))


def test_the_rest_of_a_wall_outlasts_a_bad_point(tmp_path: Path) -> None:
    wall = [{"x": 1, "y": 0}, {"x": 1, "y": 1}, {"x": 5}, {"x": 3, "y": 1}, {"x": 3, "y": 0}]
    assert set(imported(tmp_path, SIZED | {"line_of_sight": [wall]}).fight.board.edges) == {"A1-B1", "C1-D1"}


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (SIZED | {"portals": [{"bounds": [{"x": 1, "y": 1}, {"x": 1}]}]}, "portal 1, point 2 (no 'y')"),
        (SIZED | {"objects_line_of_sight": [[{}]]}, "object 1, point 1 (no 'x' or 'y')"),
        ({"resolution": {"map_size": {"x": 8, "y": 8}, "map_origin": {"x": 2}}}, "map_origin, which has no 'y'"),
        ({"resolution": {"map_size": {"x": 8}}, "line_of_sight": [[{"x": 1, "y": 1}]]}, "map_size is missing"),
        ({"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "doors": [{"x": 1, "y": 1}]}, "type is missing"),
        ("<character><skills><skill><name>Dodge</name></skill></skills></character>", "rating is missing"),
        ("<character><weapons><weapon><damage>4P</damage></weapon></weapons></character>", "Guessed AP 0"),
    ],
)
def test_a_missing_field_is_reported(tmp_path: Path, content: Any, told: str) -> None:
    assert told in "".join(map(str, imported(tmp_path, content).report))


@pytest.mark.parametrize(
    "row",
    [
        *(
            "Total,3,7",
            "SUM:,3,1500",
            "Итого,3,7",
            "Общий итог,3,7",
            "Yhteensä,3,7",
            "Grand total,=SUM(B2),",
            ",Total,7",
        ),
        *(
            "Total (6),3,6",
            "Total: 6,3,6",
            "TOTAL foes (6),3,6",
            "Итого [6 шт.],3,6",
            "Total - 6 orcs,3,6",
            "Sum x6,3,6",
        ),
    ],
)
def test_a_row_of_sums_is_no_figure(tmp_path: Path, row: str) -> None:
    fight, report = imported(tmp_path, f"name,count,body\nOrc,2,4\nTotal Horror,1,3\n{row}\n", "crew.csv")
    assert list(fight.figures) == ["Orc 1", "Orc 2", "Total Horror"]
    assert "Dropped line 4" in "".join(map(str, report))


def test_a_figure_may_be_called_sum(tmp_path: Path) -> None:
    assert list(imported(tmp_path, "name,side\nSum,heroes\nTotal,\n", "crew.csv").fight.figures) == ["Sum"]


@pytest.mark.parametrize(("rows", "weapons"), [("Orc,4,B2,\n", 0), ("Orc,4,,axe\n", 1), ("Orc,4,,axe\n,,,bow\n", 2)])
def test_identical_rows_are_so_many_figures(tmp_path: Path, rows: str, weapons: int) -> None:
    fight, report = imported(tmp_path, "name,body,at,weapon\n" + rows * 3, "crew.csv")
    assert {name: len(each.weapons) for name, each in fight.figures.items()} == {f"Orc {n}": weapons for n in (1, 2, 3)}
    assert len({figure.at for figure in fight.figures.values()}) == 3
    assert "3 identical rows" in "".join(map(str, report))


def test_rows_repeated_unevenly_are_refused(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match="line 2: some rows of 'Orc' are repeated"):
        imported(tmp_path, "name,weapon\nOrc,axe\nOrc,bow\nOrc,bow\n", "crew.csv")
