"""The schema is checked in a process of its own, where no test's house rule has declared anything."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.saves.migrations import VERSION
from tests.support import ROOT

FILE = f"engine/saves/schemas/format-{VERSION}.txt"


def schema(root: Path, *flags: str) -> str:
    """The complaint, if there is one."""
    environment = os.environ | {"PYTHONPATH": str(root)}
    command = [sys.executable, "-m", "tests.schema", *flags]
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stderr)
    return done.stderr


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.fixture(scope="module")
def release(tmp_path_factory: pytest.TempPathFactory) -> Path:
    root = tmp_path_factory.mktemp("release")
    for folder in ("engine", "tests/schema"):
        shutil.copytree(ROOT / folder, root / folder)
    (root / FILE).unlink(missing_ok=True)
    assert not schema(root)
    edit(root / FILE, "released: no", "released: yes")
    return root


@pytest.fixture
def copy(release: Path, tmp_path: Path) -> Path:
    """The engine, with today's format released."""
    return Path(shutil.copytree(release, tmp_path / "copy"))


def test_what_is_stored_is_what_the_schema_says() -> None:
    if complaint := schema(ROOT, "--check"):
        pytest.fail(complaint, pytrace=False)


BREAKS = {
    "[step land] is gone": ("rules/harm.py", 'tag="land"', 'tag="landing"'),
    "[struct Figure] size was int = 1, and is int = 2": ("model/figure.py", "size: int = 1", "size: int = 2"),
    "[struct Blow] era is new, and has no default": (
        "model/actions.py",
        "    amount: int\n",
        "    amount: int\n    era: int\n",
    ),
    "[stats under hits] walk was 5, and is 6": ("model/stats.py", '"walk": 5', '"walk": 6'),
    "[options] diagonals was": ("registry.py", '"euclid"], "equal"', '"euclid"], "euclid"'),
    "[events] round was number, and is n": ("narration/english.py", "Round {number}.", "Round {n}."),
    "[weapon keys] roll was": ("combat/target.py", "roll: str | None = None", 'roll: str | None = "1d20"'),
    "[marks] turn:acted is gone": ("model/figure.py", '"turn:acted"', '"turn:done"'),
}


def test_a_rename_or_a_changed_default_needs_a_migration(copy: Path) -> None:
    before = (copy / FILE).read_bytes()
    for module, old, new in BREAKS.values():
        edit(copy / "engine" / module, old, new)
    for complaint in (schema(copy, "--check"), schema(copy)):
        assert [each for each in BREAKS if each not in complaint] == [] and "write a migration" in complaint
    assert (copy / FILE).read_bytes() == before

    edit(copy / "engine/saves/migrations/__init__.py", "VERSION = 1 +", "VERSION = 2 +")
    assert not schema(copy) and (copy / FILE).read_bytes() == before


def test_an_addition_fails_until_it_is_recorded(copy: Path) -> None:
    edit(copy / "engine/model/state.py", "    veiled: bool", "    weather: int = 0\n    veiled: bool")
    edit(copy / "engine/model/state.py", '"pause", "ended"]', '"pause", "ended", "fled"]')
    edit(copy / "engine/narration/english.py", "Round {number}.", "Turn number {number}[ of {last}]!")
    complaint = schema(copy, "--check")
    assert all(words in complaint for words in ("weather is new", '"fled"', "last? number", "`make schema`"))
    assert not schema(copy) and not schema(copy, "--check")
    assert all(line in (copy / FILE).read_text(encoding="utf-8") for line in ("weather: int = 0", "released: yes"))
