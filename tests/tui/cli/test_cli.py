"""The program as a real process."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Session
from tests.support import ROOT, SKIRMISH, encounter_file
from tui import __version__

PROGRAM = [sys.executable, "-m", "tui"]


def battleboard(*arguments: str | Path, typed: bytes = b"") -> tuple[int, str, str]:
    done = subprocess.run([*PROGRAM, *arguments], input=typed, cwd=ROOT, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_help_and_version() -> None:
    status, out, _ = battleboard("--help")
    assert status == 0 and all(f"  {command} " in out for command in ("play", "run", "check", "recover"))
    assert battleboard("--version") == (0, f"battleboard {__version__}\n", "")


def test_run_narrates_and_saves_nothing(tmp_path: Path, user_folder: Path) -> None:
    typed = "Jack: move A1\r\nswim\nsay hyvää yötä".encode()
    status, out, err = battleboard("run", encounter_file(tmp_path), typed=typed)
    assert (status, err) == (0, "")
    assert all(words in out for words in ("Skirmish", "to A1", "Refused: There is no command 'swim'", "hyvää yötä"))
    assert not list(user_folder.iterdir())


def test_run_answers_each_command_with_a_line_of_json(tmp_path: Path) -> None:
    typed = b"start\n\n# a note\n\xff\xfe\n" + b"x" * 100_000 + b"\nlook\n"
    status, out, _ = battleboard("run", encounter_file(tmp_path), "--json", "--seed", "4", typed=typed)
    replies = [json.loads(line) for line in out.splitlines()]
    assert status == 0 and [reply["ok"] for reply in replies] == [True, False, False, True]
    with Session(tmp_path / "fight.toml", seed=4) as session:
        assert replies[0] == session.send("start")


def test_a_players_view_holds_no_secret(tmp_path: Path) -> None:
    path = encounter_file(tmp_path, SKIRMISH.replace("size = 2", "hidden = true"))
    typed = b"deal Jack AS\nstart\nTroll: move F4\nTroll: pass\nundo\nlook\n"
    _, out, _ = battleboard("run", path, "--json", "--view", "Jack", typed=typed)
    figures = json.loads(out.splitlines()[-1])["state"]["figures"]
    assert "Troll" not in out and "hand" not in figures["Old Thug"] and figures["Jack"]["hand"] == ["AS"]


def test_a_running_program_answers_at_once_and_keeps_its_save_to_itself(tmp_path: Path) -> None:
    saved = tmp_path / "fight.jsonl"
    argv = [*PROGRAM, "run", encounter_file(tmp_path), "--json", "--save", saved]
    with subprocess.Popen(argv, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as first:
        first.stdin.write(b"start\n")
        state = json.loads(first.stdout.readline())["state"]
        status, _, err = battleboard("run", saved)
        first.kill()
    assert status == 2 and "open in another" in err
    assert json.loads(battleboard("run", saved, "--json", typed=b"look\n")[1])["state"] == state


def test_check_and_recover(tmp_path: Path) -> None:
    source, saved = encounter_file(tmp_path), tmp_path / "fight.jsonl"
    assert "an encounter, 'Skirmish', with 4 figures" in battleboard("check", source)[1]
    with Session(source, save=saved) as session:
        for line in ("start", "award", "award 7", "end"):
            session.send(line)
    saved.write_bytes(damaged := saved.read_bytes().replace(b"award 7", b"award 9"))
    status, _, err = battleboard("check", saved)
    assert status == 2 and "line 4" in err and "recover" in err
    assert battleboard("recover", saved)[0] == 0
    assert "a save of 2 steps" in battleboard("check", tmp_path / "fight-recovered.jsonl")[1]
    assert saved.read_bytes() == damaged


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check {folder}/missing.toml", "no file"),
        ("check {folder}", "not a file"),
        ("run {folder}/bad.toml", "Did you mean size?"),
        ("run {folder}/fight.toml --view Nobody", "no seat"),
        ("run {folder}/fight.toml --save {folder}/bad.toml/x.jsonl", "Can't open"),
        ("recover {folder}/fight.toml", "not a Battleboard save"),
    ],
)
def test_a_bad_file_ends_with_one_message(tmp_path: Path, arguments: str, words: str) -> None:
    encounter_file(tmp_path)
    (tmp_path / "bad.toml").write_text(SKIRMISH.replace("size", "sise"))
    status, out, err = battleboard(*(word.format(folder=tmp_path) for word in arguments.split()))
    assert (status, out) == (2, "")
    assert len(err.splitlines()) == 1 and words in err


def test_a_bad_argument_ends_with_status_2() -> None:
    status, out, err = battleboard("run", "fight.toml", "--seed", "many")
    assert (status, out) == (2, "") and "--seed" in err and "Traceback" not in err
