import json
from pathlib import Path

import pytest

from engine import Refusal
from engine.content import encounter, kinds
from engine.table import Table, fight_in
from engine.tools import files
from tests.support import SKIRMISH, table_of

IMPORT = "not an encounter. Make one from it with `battleboard import`"
KINDS = {
    "tiled.tmx": ('<?xml version="1.0"?>\n<map width="2"/>', "a Tiled map, which can't be imported. Export the map"),
    "cave.json": ('{"layers": [], "tilewidth": 16}', "a Tiled map"),
    "srd.json": ('[{"hit_points": 15, "armor_class": []}]', "a 5th edition SRD monster file"),
    "crew.xlsx": ("PK\x03\x04\0\0\xff", "a workbook, not an encounter"),
    "map.png": ("\x89PNG\r\n\0\0", "a picture"),
    "ann.chum5": ("<character/>", "a .chum5 character"),
    "ann.chum": ("<character><name>Ann</name></character>", f"a Chummer character, {IMPORT}"),
    "inn.dd2vtt": (json.dumps({"resolution": {}, "image": "x" * 9 * 2**20}), f"a Universal VTT map, {IMPORT}"),
    "vault.json": ('{"rects": []}', f"a Watabou dungeon, {IMPORT}"),
    "crew.csv": ("Side;Name\r\nfoes;Orc\r\n", f"a roster, {IMPORT}"),
    "room.txt": ("#####\n#...#\n#####\n", f"a text map, {IMPORT}"),
}


@pytest.mark.parametrize("name", KINDS)
def test_a_file_of_another_kind_is_named_with_its_cure(tmp_path: Path, name: str) -> None:
    content, kind = KINDS[name]
    (path := tmp_path / name).write_bytes(content.encode("latin-1"))
    table = table_of()
    for attempt in (files.check, Table.open, fight_in, lambda path: table.send(f'load "{path}"')):
        with pytest.raises(Refusal, match=f"{name}: this is {kind}"):
            attempt(path)


@pytest.mark.parametrize("name", ["fight.toml", "fight.tmx"])
def test_a_faulty_encounter_is_still_told_its_fault(tmp_path: Path, name: str) -> None:
    (tmp_path / name).write_text(SKIRMISH + "\nname, side\n")
    with pytest.raises(Refusal, match=r"not valid TOML.*at line"):
        encounter.load(tmp_path / name)


def test_a_good_file_is_not_examined(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "fight.toml").write_text(SKIRMISH)
    monkeypatch.delattr(kinds, "read_bytes")
    assert Table.open(tmp_path / "fight.toml").fight.figures
