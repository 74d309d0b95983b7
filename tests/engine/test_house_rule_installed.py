"""The Python house rule of the first release, put into a copy of the package as its page said."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, SKIRMISH

RULE = """
from collections.abc import Iterable

from engine.actions import Occasion
from engine.events import Modifier
from engine.options import Option
from engine.play import Play
from engine.systems import System

BONUS = Option("last_stand_dice", int, 2, "The dice that a figure gains when it fights alone.")


class LastStand(System):
    name = "last_stand"
    summary = "A figure with no active ally attacks with extra dice."
    options = (BONUS,)

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        if occasion.purpose == "attack" and not play.fight.allies(play.figure(occasion.who)):
            yield Modifier("last stand", play.option(BONUS))

    def attack_declared(self, play, attack):
        if attack.target == "Troll":
            raise Refusal("Not the {troll}.")
"""
SCRIPT = """
from engine import Session

with Session("fight.toml", seed=1) as fight:
    for line in ("stat Jack initiative 99", "remove Mira", "start"):
        fight.send(line)
    print(fight.send("Jack: attack Troll anyway")["error"], fight.send("Jack: attack Old")["rolls"][0]["modifiers"])
"""


@pytest.mark.parametrize("source", ["engine", "engine.refusal"])
def test_it_runs_unchanged_and_can_refuse(source, tmp_path) -> None:
    package = shutil.copytree(ROOT / "engine", tmp_path / "engine")
    (package / "last_stand.py").write_text(f"from {source} import Refusal\n{RULE}", encoding="utf-8")
    registry = (package / "registry.py").read_text(encoding="utf-8")
    added = "from engine.last_stand import LastStand\nSWITCHES[LastStand.name] = LastStand()\n"
    (package / "registry.py").write_text(registry + added, encoding="utf-8")
    rules = 'preset = "tempo"\nlast_stand = true\nlast_stand_dice = 3\n'
    (tmp_path / "fight.toml").write_text(SKIRMISH + rules, encoding="utf-8")
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "Not the {troll}. [{'reason': 'last stand', 'value': 3}]\n", done.stderr
