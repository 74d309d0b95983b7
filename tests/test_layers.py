"""The shape of both packages. Imports for types and inside functions count. `lint-imports` holds the layers."""

import ast
import re
import subprocess
import sys

import grimp
import pytest

from tests.support import ROOT
from tests.support.terminal import PROGRAM, Terminal

PACKAGES = ("engine", "tui")


@pytest.fixture(scope="module")
def graph() -> grimp.ImportGraph:
    return grimp.build_graph(*PACKAGES, cache_dir=None)


def circles(graph: grimp.ImportGraph) -> set[frozenset[str]]:
    groups = (
        graph.find_upstream_modules(module) & graph.find_downstream_modules(module) | {module}
        for module in graph.modules
    )
    return {frozenset(group) for group in groups if len(group) > 1}


def test_only_a_protocol_and_its_context_name_each_other(graph) -> None:
    for circle in circles(graph):
        assert len(circle) <= 4 and len({module.rpartition(".")[0] for module in circle}) == 1, sorted(circle)


@pytest.mark.parametrize("package", PACKAGES)
def test_few_modules_lie_loose(package) -> None:
    assert 0 < len(list((ROOT / package).glob("*.py"))) <= 10


def test_tui_reaches_the_engine_through_few_modules(graph) -> None:
    imported = {
        each for module in graph.find_descendants("tui") for each in graph.find_modules_directly_imported_by(module)
    }
    doors = sorted(module for module in imported if module.startswith("engine"))
    assert "engine.table" in doors and len(doors) <= 20, doors


def test_tui_never_touches_a_play() -> None:
    for path in (ROOT / "tui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = node.attr if isinstance(node, ast.Attribute) else node.name if isinstance(node, ast.alias) else ""
            assert name not in ("Play", "play", "_play", "stage", "staged"), f"{path}:{node.lineno}"


@pytest.mark.parametrize("arguments", [["--help"], ["run", "docks"]])
def test_the_program_starts_without_the_screen_or_the_network(arguments) -> None:
    command = [sys.executable, "-X", "importtime", "-m", "tui", *arguments]
    done = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "engine.table" in loaded and loaded.isdisjoint({"textual", "asyncssh"})


LATER = {
    "engine.autopilot": "pilot tactics",
    "engine.content": "form importing",
    "engine.narration": "outlook",
    "engine.table": "suggesting",
    "engine.referee": "lining several approach branching fates outlook seat_odds shortcuts",
    "tui": "editor",
    "tui.aids": "coach estimate",
    "tui.cli": "files hosting simulating",
    "tui.drawing": "ending fates legend odds",
    "tui.modes": "aiming answering blasting ending figure_sheet help lining_up people reading_log several suggesting "
    "ruler special_answers targeting using",
    "tui.panes": "start_page",
    "tui.screens": "start",
    "tui.ssh": "address host screen sharing",
}


def test_a_first_frame_loads_nothing_that_can_wait(graph) -> None:
    later = {f"{package}.{name}" for package, names in LATER.items() for name in names.split()}
    with Terminal([PROGRAM, "play", "docks"], (120, 36), PYTHONPROFILEIMPORTTIME="1") as terminal:
        terminal.wait_for("q quit")
    loaded = set(re.findall(r"import time:[ \d|]+(\S+)", terminal.raw.decode(errors="replace")))
    assert later <= graph.modules and "tui.screens.board" in loaded
    assert not loaded & {*later, "asyncssh", "tomlkit", "hashlib", "json", "tempfile"}
