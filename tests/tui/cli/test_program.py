"""The installed program, on a real pty."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

from engine.content import book
from tests.support import ROOT
from tests.support.terminal import PROGRAM, Terminal

PLAY = ("play", "docks", "--seed", "1")


def test_a_fight_is_played_left_and_resumed() -> None:
    with Terminal([PROGRAM, *PLAY]) as terminal:
        terminal.wait_for("start the fight")
        terminal.send("enter")
        terminal.wait_for("a attack")
        terminal.send(":say over the wire", "enter", "q")
        assert terminal.exit_status() == 0 and b"The fight is saved" in terminal.raw
    with Terminal([PROGRAM, "--ascii"], NO_COLOR="1") as terminal:
        terminal.wait_for("Continue")
        terminal.wait_for("> Night at the docks")
        heading = next(row for row, line in enumerate(terminal.screen.display) if "Continue" in line)
        terminal.click(4, heading + 1)
        terminal.wait_for("over the wire")
        terminal.send("?")
        terminal.wait_for("First turn")
        assert terminal.raw.isascii() and not re.search(rb"[\[;][34]8;[25];", terminal.raw)


def test_a_crash_is_no_success() -> None:
    script = "import tui.cli, tui.control.controller as c; c.Controller.cycle = lambda *_: 1 / 0; tui.cli.main()"
    with Terminal([sys.executable, "-c", script, *PLAY], cwd=ROOT) as terminal:
        terminal.wait_for("start the fight")
        terminal.send("tab")
        assert terminal.exit_status() == 1
    assert b"because of an error" in terminal.raw and b"The fight is saved." not in terminal.raw


def test_a_wheel_plays_a_sample_outside_the_checkout(tmp_path: Path) -> None:
    pip, target = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"], tmp_path / "site"
    at_hand = ["--no-build-isolation"] if importlib.util.find_spec("hatchling") else []
    subprocess.run([*pip, "wheel", "--no-deps", *at_hand, "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--no-compile", "--target", target, wheel], check=True)
    script = f"import engine, tui.cli; assert all({str(target)!r} in m.__file__ for m in (engine, tui)); tui.cli.main()"
    assert (target / "bin/battleboard").exists()
    assert sorted(path.stem for path in (target / "engine/content/books").iterdir()) == sorted(book.shipped())
    checking = [sys.executable, "-c", script, "check", "glasshouse"]
    subprocess.run(checking, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(target)}, check=True)
    with Terminal([sys.executable, "-c", script, *PLAY], cwd=tmp_path, PYTHONPATH=str(target)) as terminal:
        terminal.wait_for("start the fight")
        terminal.send("enter", "?P9")
        terminal.wait_for("P9  ")
