"""What `save`, `keep`, `import` and `export` may and may not overwrite."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import Refusal, Session
from engine.base import library
from engine.content import comments, encounter, toml, writer
from engine.referee.view import staged
from engine.table.table import Table
from tests.support import ROOT, SKIRMISH, encounter_file, refusal, send
from tui.cli import battleboard

ANNOTATED = '''# The cellar, for Tuesday.
title = "Cellar"  # a working title

[rules]  # as agreed
# Ask Mira about this.
preset = "plain"

[map]
grid = """
#####
#...#
#####
"""
walls = [
  "C2-D2",  # it crumbles
]

# The boss.
[[figure]]
name = "Ogre #1"
side = "foes"
at = "D2"  # by the barrels
size = 1  # he stoops
weapons = [
  # Stolen.
  { name = "club", damage = "1d8" },  # oak
  { name = "fist", damage = "1d4" },
]

# Flees early.
[[figure]]
name = "Rat"
side = "foes"
at = "C2"

# Ann's own.
[[figure]]
name = "Ann"
side = "heroes"
at = "B2"
[figure.stats]
health = 9  # level 2
[[figure.weapons]]
name = "bow"  # yew
# The end.
'''


def run(*arguments: str | Path) -> None:
    CliRunner().invoke(battleboard, list(map(str, arguments)), catch_exceptions=False)


def test_save_and_load_mean_the_file_beside_the_opened_one(tmp_path: Path) -> None:
    Path("other.toml").write_text("mine")
    table = Table.open(encounter_file(tmp_path))
    send(table, "title Other", "save other replace", "undo", "load other.toml")
    assert Path("other.toml").read_text() == "mine" and table.fight.title == "Other"
    Path("here.toml").write_text(SKIRMISH)
    send(table, "load here")
    assert table.fight.title == "Skirmish"


def test_replacing_keeps_each_comment_with_what_it_is_about(tmp_path: Path) -> None:
    table = Table.open(path := encounter_file(tmp_path, ANNOTATED))
    send(table, "remove Rat", "place Ogre C2", "edit Ogre weapons.1.damage 2d8", "save fight replace")
    text = path.read_text()
    assert encounter.load(path) == encounter.parse(writer.dumps(table.fight), "test")
    assert text.startswith('# The cellar, for Tuesday.\ntitle = "Cellar"  # a working title\n')
    for kept in (
        "[rules]  # as agreed\n# Ask Mira about this.\npreset",
        '# The boss.\n# he stoops\n[[figure]]\nname = "Ogre #1"',
        'at = "C2"  # by the barrels',
        '# Stolen.\n  { name = "club"',
        '"2d8" },  # oak',
        "# it crumbles\nwalls",
        '# Ann\'s own.\n[[figure]]\nname = "Ann"',
        "# level 2\nstats",
        '# yew\n  { name = "bow"',
        "\n# Flees early.\n# The end.\n",
    ):
        assert kept in text
    send(table, "save fight replace")
    assert path.read_text() == text


@pytest.mark.parametrize("path", [each for each in library.samples().values() if each.suffix == ".toml"])
def test_the_samples_keep_their_comments(path: Path) -> None:
    old, new = path.read_text(), writer.dumps(encounter.load(path))
    text = comments.carried_over(old, new)
    assert text.partition("\n")[0] == old.partition("\n")[0]
    assert toml.read_toml(text) == toml.read_toml(new)


def test_a_broken_file_keeps_its_comments_too() -> None:
    assert comments.carried_over("title = = # mine\n", 'title = "A"\n') == 'title = "A"\n\n# mine\n'


def test_playing_does_not_import_tomlkit() -> None:
    code = "import sys, tui.cli, engine; engine.Session('docks').send('start'); sys.exit('tomlkit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_keep_replaces_only_the_figure_of_that_name(tmp_path: Path) -> None:
    folder = library.own_folder("bestiary")
    folder.mkdir(parents=True)
    (folder / "troll.toml").write_text(SKIRMISH)
    table = Table.open(encounter_file(tmp_path))
    send(table, "edit Mira name Troll+", 'keep "Troll+"', "keep Troll", "stat Troll body 9", "keep Troll")
    kept = staged(table.view()).files.bestiary("hits").figures
    assert kept["Troll"].stats["body"] == 9 and kept["Troll+"].hero
    assert (folder / "troll.toml").read_text() == SKIRMISH and len(list(folder.iterdir())) == 3


@pytest.mark.parametrize("output", ["crew.csv", "link.toml", "sub/../crew.csv"])
def test_import_never_writes_over_a_roster_that_it_reads(output: str) -> None:
    Path("crew.csv").write_text(roster := "name,side\nAnn,heroes\n")
    Path("link.toml").symlink_to("crew.csv")
    Path("sub").mkdir()
    with pytest.raises(Refusal, match="one of the files to import"):
        run("import", "crew.csv", "-o", output, "--force")
    assert Path("crew.csv").read_text() == roster


def test_import_may_add_to_an_encounter_in_place(tmp_path: Path) -> None:
    path = encounter_file(tmp_path, f"# Mine.\n{SKIRMISH}")
    Path("crew.csv").write_text("name,side\nAnn,heroes\n")
    run("import", path, "crew.csv", "-o", path, "--force")
    assert {"Ann", "Jack"} <= encounter.load(path).figures.keys() and path.read_text().startswith("# Mine.\n")


@pytest.mark.parametrize("name", ["old.jsonl", "old.toml"])
def test_nothing_overwrites_a_save(tmp_path: Path, name: str) -> None:
    source, saved = encounter_file(tmp_path), tmp_path / name
    Session(source, save=saved).close()
    data = saved.read_bytes()
    for command in (("import", source), ("export", "finished")):
        with pytest.raises(Refusal, match="is a save"):
            run(*command, "-o", saved, "--force")
    with pytest.raises(Refusal, match="exists already"):
        run("recover", library.sample("finished"), "-o", saved)
    if name.endswith(".toml"):
        assert "is a save" in refusal(Table.open(source), "save old replace")
    assert saved.read_bytes() == data
