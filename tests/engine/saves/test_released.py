"""Files written in each released format must open whole in every later version. Never regenerate a fixture."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from engine.base import library
from engine.content import encounter
from engine.narration.sentences import narrate
from engine.referee import report
from engine.registry import PRESETS
from engine.saves import save
from engine.table.table import Table
from tests.support import ROOT, includes

FIXTURES = ROOT / "tests/fixtures"
SAVES = sorted(FIXTURES.glob("format-*/*.jsonl"))
each_save = pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")


def test_every_format_has_fixtures_and_the_newest_has_one_for_each_preset() -> None:
    assert {path.parent.name for path in SAVES} == {f"format-{n}" for n in range(1, save.VERSION + 1)}
    assert {path.stem for path in (FIXTURES / f"format-{save.VERSION}").glob("*.jsonl")} == set(PRESETS)


@each_save
def test_a_released_save_opens_with_its_state_log_and_prompt(path: Path) -> None:
    promised, table = json.loads(path.with_suffix(".json").read_text(encoding="utf-8")), Table.holding(save.read(path))
    assert includes(report.state(table.view()), promised["state"])
    assert table.fight.prompt
    assert len(table.history.done) == promised["steps"]
    sentences = [narrate(event).text for entry in table.history.entries for event in entry.events]
    assert len(sentences) == promised["events"]
    assert "GM: Ready? Готовы?" in sentences
    renamed = [figure for figure in table.fight.figures.values() if figure.id != figure.name]
    assert len(renamed) == (path.parent.name != "format-1")


@each_save
def test_a_released_save_undoes_to_its_released_encounter_and_plays_on(path: Path, tmp_path: Path) -> None:
    with closing(Table.open(Path(shutil.copy(path, tmp_path)))) as table:
        last, steps = table.fight, len(table.history.done)
        for _ in range(steps):
            table.send("undo")
        assert table.fight == encounter.load(path.with_suffix(".toml"))
        for _ in range(steps):
            table.send("redo")
        assert table.fight == last
        for _ in range(10):
            table.send("approve" if table.pilot.proposal() else "end" if table.fight.running else "start")
        assert len(table.history.done) == steps + 10


def test_the_finished_sample_is_a_whole_fight_and_is_never_written_to() -> None:
    path = library.sample("finished")
    before = path.read_bytes()
    with closing(Table.open(path)) as table:
        assert (table.fight.phase, table.fight.standing_sides) == ("ended", {"heroes"})
        table.send("undo")
    assert path.read_bytes() == before
