"""Every example in the manual runs: its files are read, its commands accepted, and its shell lines succeed."""

import json
import re
import subprocess
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import Refusal, Session
from engine.base import library
from engine.content import encounter
from tests.support import ROOT
from tests.support.manual import PAGES, blocks, fenced, furnish, shell_lines
from tests.support.ssh import Neighbour, Server, needs_client, ssh_argv
from tests.support.terminal import PATIENCE, PROGRAM, Terminal
from tui.cli import battleboard
from tui.ssh.address import LOOPBACK

HOUSE_RULES = ROOT / "docs/house-rules.md"
"""Its examples change the sample or the registry, and are played by the tests of house rules and of books."""
TRANSCRIPTS = {"": "en", "ru": "ru"}
"""The word on a transcript's fence, and its language."""


def each_page_with(*kinds: str) -> pytest.MarkDecorator:
    pages = [page for page in PAGES if page != HOUSE_RULES and any(blocks(page, kind) for kind in kinds)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def files(user_folder: Path) -> None:
    furnish(user_folder)


def run(*words: str, typed: str = "start\n") -> str:
    done = subprocess.run([PROGRAM, *words], input=typed, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, (words, done.stderr)
    return done.stdout


def test_no_example_is_of_a_kind_that_no_test_knows() -> None:
    kinds = {kind for page in PAGES for kind, _ in fenced(page)}
    assert kinds <= {"toml", "sh", "python", "csv", "text", "ini", *TRANSCRIPTS}


@each_page_with("toml")
def test_toml_examples_are_parties_or_encounters_or_parts_of_one(page: Path) -> None:
    for text in blocks(page, "toml"):
        raw = tomllib.loads(text)
        if "party" in raw:
            Path("party.toml").write_text(text, encoding="utf-8")
            assert raw["hero"][0]["name"] in run("run", "docks", "--party", "party.toml")
            continue
        if "weapons" in raw:
            raw = {"figure": [{"name": "Jack", "side": "heroes", "at": "A1", **raw}]}
        assert encounter.build({"map": {"grid": "."}, "names": ["magic"]} | raw, "example").board


@each_page_with(*TRANSCRIPTS)
def test_transcripts_play_as_shown(page: Path) -> None:
    """Each plays on the page's last whole encounter, or else on the docks. Without a `>`, every line is typed."""
    stage = Path("stage.toml")
    stage.write_bytes(library.sample("docks").read_bytes())
    for kind, text in fenced(page):
        if kind == "toml" and "[map]" in text and "[[figure]]" in text:
            stage.write_text(text, encoding="utf-8")
        if kind not in TRANSCRIPTS:
            continue
        lines = [line if text.startswith("> ") else f"> {line}" for line in text.splitlines()]
        typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
        output = run("run", stage.name, "--seed", "1", "--json", "--lang", TRANSCRIPTS[kind], typed=typed)
        replies = map(json.loads, output.splitlines())
        for line in lines:
            if line.startswith("> "):
                assert (reply := next(replies))["ok"], (line, reply["error"])
            else:
                assert line in reply["log"]


def test_the_editors_examples_play_in_order() -> None:
    table = (ROOT / "docs/editor.md").read_text(encoding="utf-8").partition("| Command | Example |")[2].split("\n\n")[0]
    examples = [line for row in table.splitlines()[2:] for line in re.findall(r"`(.+?)`", row.split(" | ")[1])]
    with closing(Session("docks", seed=1)) as fight:
        lines = ["include sorcery", *(line for line in examples if " " in line)]
        assert len(lines) > 20
        assert [(line, error) for line in lines if (error := fight.send(line)["error"])] == []


def test_the_errors_shown_are_the_programs() -> None:
    page = ROOT / "docs/encounters.md"
    room = blocks(page, "toml")[0]
    spell = 'skills = { magic = 1 }\n[[ability]]\nname = "Stunbolt"\nroll = "magik"\n'
    for text, shown in zip((room.replace("agility", "agilty"), room + spell), blocks(page, "text"), strict=True):
        with pytest.raises(Refusal) as refusal:
            encounter.parse(text, "room.toml")
        assert f"battleboard: {refusal.value}\n" == shown


def test_the_python_example_runs(capsys: pytest.CaptureFixture[str]) -> None:
    exec(blocks(ROOT / "docs/commands.md", "python")[0], {})
    assert "A1 is wall" in capsys.readouterr().out


@each_page_with("sh")
def test_the_programs_lines_run_in_order(page: Path) -> None:
    """Whatever listens does so on a free port of the loopback, and a simulation is cut to one fight."""
    for words in shell_lines(page, "battleboard"):
        name = words[0] if words else ""
        if name == "serve" or "--share" in words:
            words = [*words, "--host", LOOPBACK, "--port", "0"]
        if name in ("", "--lang", "play", "replay", "serve"):
            with Terminal([PROGRAM, *words], (200, 40)) as terminal:
                terminal.wait_for("Ctrl+C closes" if name == "serve" else " q ")
                terminal.send("ctrl+c")
                assert terminal.exit_status() == 0, words
        elif name == "run":
            assert run(*words)
        else:
            done = CliRunner().invoke(battleboard, [*words, *["-n", "1"] * (name == "simulate")])
            assert done.exit_code == 0 and done.output, (words, done.output, done.exception)


@needs_client
def test_the_players_lines_reach_a_table(user_folder: Path) -> None:
    """Those that name an invite, with a real one in its place."""
    lines = [words for page in PAGES for words in shell_lines(page, "ssh") if "-p" in words]
    assert len(lines) > 3
    with Server(user_folder, "docks") as server:
        subprocess.run(ssh_argv(server.lines["GM"], user_folder, "-T"), input=b"party sheets on\n", check=True)
        for flag, _, _, _, *after in lines:
            argv = [*ssh_argv(server.lines["Jack"], user_folder, flag), *after]
            if flag == "-t":
                with Neighbour(server.company, argv) as terminal:
                    terminal.wait_for("Джек" if "ru" in after else "Jack")
                continue
            argv, typed = (argv[:-2], Path(after[-1]).read_text()) if "<" in after else (argv, "look\n")
            done = subprocess.run(argv, input=typed, capture_output=True, text=True, timeout=PATIENCE)
            assert done.returncode == 0 and ("Ann" if "<" in after else "Jack") in done.stdout, (after, done)


def test_the_program_takes_the_services_command() -> None:
    (unit,) = blocks(ROOT / "docs/sharing.md", "ini")
    _, name, *arguments = re.findall(r"^ExecStart=(.*)", unit, re.MULTILINE)[0].split()
    command = next(command for command in battleboard.every_command() if command.name == name)
    assert command.make_context(name, arguments).params["public"]
