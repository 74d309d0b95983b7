from pathlib import Path

import pytest
from msgspec.structs import replace

from engine import Refusal
from engine.base import disk, library
from engine.content import encounter, writer
from engine.content.figures import read_figure
from tests.support import SKIRMISH, table_of

EVERYTHING = r'''title = "A \"title\" \\ with ''\u0027 Фёдор"
hero_pool = 3
[rules]
preset = "points"
hero_tokens = true
diagonals = "euclid"
[map]
grid = """
.#~oO+/S
........
"""
walls = ["A2-B2"]
doors = ["B2-C2"]
windows = ["C2-D2"]
open_doors = ["D2-E2"]
secret_doors = ["E2-F2"]
fog = true
notes = { A1 = "a \"trap\" # here", H2 = "" }
[[figure]]
name = "O'Neil \"Ox\""
side = "heroes"
at = "A1"
hidden = true
dice = "table"
always = { defence = "dodge" }
stats = { body = 3, might = -1 }
armour = { name = "mail", durability = 0, weight = 2.5, tags = ["loud"] }
weapons = [
  { name = "spear", kind = "melee", range = 4, bonus = { strength = "1/3" }, guard = { block = 1 }, damage = 0 },
  { name = "bow", range = [1, 2], tiers = [1, 2, 3], effect = { condition = "slowed" }, roll = "1d20+2" },
]
'''


@pytest.mark.parametrize("text", [SKIRMISH, EVERYTHING], ids=["skirmish", "everything"])
def test_a_fight_reads_back_equal(text: str) -> None:
    fight = encounter.parse(text, "test")
    assert encounter.parse(writer.dumps(fight), "test") == fight
    for figure in fight.figures.values():
        assert read_figure(writer.figure_table(figure)) == replace(figure, values={})


@pytest.mark.parametrize("name", [name for name, path in library.samples().items() if path.suffix == ".toml"])
def test_a_sample_reads_back_equal(name: str) -> None:
    fight = encounter.load(library.sample(name))
    assert encounter.parse(writer.dumps(fight), "test") == fight


def test_one_who_lies_under_another_is_moved_aside() -> None:
    fight = table_of(SKIRMISH, "damage Jack 99", "place Mira B2").fight
    figures = encounter.parse(writer.dumps(fight), "test").figures
    assert figures["Mira"].at == (1, 1) != figures["Jack"].at


def test_a_file_is_overwritten_only_on_request(tmp_path: Path) -> None:
    path = tmp_path / "new" / "fight.toml"
    disk.write_new(path, "one")
    with pytest.raises(Refusal, match="exists already"):
        disk.write_new(path, "two")
    assert path.read_text() == "one"
    disk.write_new(path, "two", overwrite=True)
    assert path.read_text() == "two" and list(path.parent.iterdir()) == [path]
