"""The README and docs/ as tests: their examples run, their links lead somewhere, and they leave nothing out."""

import re
import shlex
import subprocess
import tomllib
from pathlib import Path

import click
import pytest

from engine import Session
from engine.content import encounter
from engine.kernel.parser import verbs
from engine.registry import all_options
from tests.support import ROOT
from tests.support.terminal import PROGRAM
from tui.cli import battleboard

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page: Path, language: str) -> list[str]:
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [text for kind, text in found if kind == language]


def program_lines(page: Path) -> list[list[str]]:
    lines = (shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines())
    return [words[1:] for words in lines if words[:1] == ["battleboard"]]


@each_page
def test_links_lead_to_files_and_headings(page: Path) -> None:
    for target, heading in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], heading


def test_the_readme_lists_every_page() -> None:
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_command_option_and_flag_is_documented() -> None:
    assert [verb for verb in verbs() if not re.search(rf"`{verb}[ `]", MANUAL)] == []
    assert [name for name in all_options() if f"`{name}`" not in MANUAL] == []
    for command in battleboard.every_command():
        assert f"battleboard {command.name}" in MANUAL
        flags = [option.opts for option in command.params if isinstance(option, click.Option)]
        assert [names for names in flags if not any(flag in MANUAL for flag in names)] == []


def test_the_program_takes_every_command_line_shown() -> None:
    lines = [words for page in PAGES for words in program_lines(page) if words]
    assert len(lines) > 15
    for name, *arguments in lines:
        battleboard.commands[name].make_context(name, arguments)


def test_the_readmes_commands_that_need_no_terminal_run() -> None:
    lines = [words for words in program_lines(PAGES[0]) if words[:1] in (["run"], ["check"], ["simulate"])]
    assert len(lines) == 3
    for words in lines:
        fewer = ["-n", "2"] if words[0] == "simulate" else []
        done = subprocess.run([PROGRAM, *words, *fewer], input="start\n", capture_output=True, text=True, check=True)
        assert done.stdout


@pytest.mark.parametrize("name", ["encounters.md", "editor.md", "sharing.md"])
def test_toml_examples_are_encounters_or_parts_of_one(name: str) -> None:
    examples = blocks(ROOT / "docs" / name, "toml")
    assert examples
    for text in examples:
        raw = tomllib.loads(text)
        if "weapons" in raw:
            raw = {"figure": [{"name": "Jack", "side": "heroes", "at": "A1", **raw}]}
        assert encounter.build({"map": {"grid": "."}} | raw, "example").board


def test_the_example_commands_are_accepted() -> None:
    with Session("docks", seed=1) as fight:
        replies = [fight.send(line) for line in blocks(ROOT / "docs/commands.md", "")[0].splitlines()]
    assert [reply["error"] for reply in replies] == [None] * 4


def test_the_python_example_runs(capsys: pytest.CaptureFixture[str]) -> None:
    exec(blocks(ROOT / "docs/commands.md", "python")[0], {})
    assert "A1 is wall" in capsys.readouterr().out
