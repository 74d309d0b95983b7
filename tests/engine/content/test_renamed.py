"""Files go by names, and a fight by ids."""

from pathlib import Path

import pytest

from engine.content import encounter
from engine.table.table import Table
from tests.support import scrambled

FILE = '''[map]
grid = """
......
......
"""

# About the orc
[[figure]]
name = "Orc"
side = "foes"
at = "A1"  # the orc's cell

# About the imp
[[figure]]
name = "Imp"
side = "foes"
at = "C1"

[[figure]]
name = "Ann"
side = "heroes"
at = "F2"
'''
SAVE = "save den replace"


def den(folder: Path, *lines: str) -> Table:
    (folder / "den.toml").write_text(FILE)
    table = Table(scrambled(encounter.load(folder / "den.toml")))
    table.folder = folder
    for line in lines:
        table.send(line)
    return table


@pytest.mark.parametrize(
    ("lines", "orc", "imp"),
    [
        (["edit Orc name Brute"], "Brute", "Imp"),
        (["edit Orc name Brute", SAVE], "Brute", "Imp"),
        (["edit Orc name Brute", SAVE, "edit Brute name Ogre"], "Ogre", "Imp"),
        (["edit Orc name Brute", "save other", "edit Brute name Ogre"], "Ogre", "Imp"),
        (["edit Orc name Brute", "undo"], "Orc", "Imp"),
        (["edit Orc name X", "edit Imp name Orc", "edit X name Imp"], "Imp", "Orc"),
        (["edit Orc name X", "edit Imp name Orc", "edit X name Imp", SAVE], "Imp", "Orc"),
    ],
)
def test_comments_stay_with_a_renamed_figure(tmp_path: Path, lines: list[str], orc: str, imp: str) -> None:
    den(tmp_path, *lines, SAVE)
    text = (tmp_path / "den.toml").read_text()
    assert f'# About the orc\n[[figure]]\nname = "{orc}"' in text and 'at = "A1"  # the orc\'s cell' in text
    assert f'# About the imp\n[[figure]]\nname = "{imp}"' in text and "¤" not in text


@pytest.mark.parametrize("scramble", [False, True])
def test_newcomers_are_told_apart_by_name_and_take_no_id_in_use(tmp_path: Path, scramble: bool) -> None:
    (tmp_path / "crew.csv").write_text("name,side,at\nOrc,foes,A1\nBrute,foes,B2\n")
    table = den(tmp_path)
    if not scramble:
        table = Table.open(tmp_path / "den.toml")
    for line in ("edit Orc name Brute", "import crew.csv"):
        table.send(line)
    assert list(table.fight.names) == ["Brute", "Imp", "Ann", "Orc", "Brute 2"]
    assert table.fight.figures[table.fight.names["Brute"]].at == (0, 0)
    assert len({figure.at for figure in table.fight.figures.values()}) == 5


def test_a_renamed_figure_is_kept_added_and_loaded_by_its_name(tmp_path: Path) -> None:
    table = den(tmp_path, "edit Orc name Brute", "keep Brute", "keep Brute", "edit Ann name Eve", SAVE, "load den")
    assert list(table.fight.names) == ["Brute", "Imp", "Eve"]
    assert [each.at for each in table.fight.figures.values()] == [(0, 0), (2, 0), (5, 1)]
    assert list(den(tmp_path, "add Brute B2").fight.names) == ["Orc", "Imp", "Ann", "Brute"]
