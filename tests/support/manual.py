"""The manual's pages, their examples, and the files that those name."""

import json
import re
import shlex
from contextlib import closing
from pathlib import Path

from engine import Session
from engine.base import library
from tests.support import ROOT

README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, *sorted(ROOT.glob("README.*.md")), *DOCS]


def fenced(page: Path) -> list[tuple[str, str]]:
    """Each block, after the word on its fence."""
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def blocks(page: Path, language: str) -> list[str]:
    return [text for kind, text in fenced(page) if kind == language]


def shell_lines(page: Path, program: str) -> list[list[str]]:
    """The arguments of each line that runs this program."""
    lines = (shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines())
    return [words[1:] for words in lines if words[:1] == [program]]


def _monster(name: str) -> dict[str, object]:
    scores = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10)
    nip = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    body = {"name": name, "size": "Small", "type": "beast", "armor_class": [{"value": 13}], "hit_points": 9}
    return body | scores | {"speed": {"walk": "30 ft."}, "actions": [{"name": "Nip", "desc": nip, "attack_bonus": 4}]}


def _character(name: str) -> str:
    body = "<attribute><name>BOD</name><totalvalue>4</totalvalue></attribute>"
    return f"<character><name>{name}</name><attributes>{body}</attributes><skills/></character>"


def furnish(folder: Path) -> None:
    """Write a small file under each name that an example reads."""
    doors = [{"x": 0, "y": 0, "type": 3}, {"x": 8, "y": 8, "type": 8}]
    dungeon = {"rects": [{"x": 0, "y": 0, "w": 9, "h": 9}], "doors": doors, "notes": []}
    documents = {
        "tower.dd2vtt": {"resolution": {"map_size": {"x": 14, "y": 14}}, "line_of_sight": [], "portals": []},
        "hall.json": dungeon,
        "crypt.json": dungeon,
        "monsters.json": [_monster("Ogre"), _monster("Goblin")],
        "spells.json": [
            {"name": "Glow", "level": 0, "desc": ["It glows."], "range": "Self", "casting_time": "1 action"}
        ],
    }
    texts = {name: json.dumps(document) for name, document in documents.items()} | {
        "crew.csv": blocks(ROOT / "docs/importing.md", "csv")[0],
        "campaign/docks.toml": library.sample("docks").read_text(encoding="utf-8"),
        **{f"{name}.chum": _character(name.title()) for name in ("ann", "ganger", "ghost")},
    }
    (folder / "campaign").mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    with closing(Session("docks", seed=1, save=folder / "fight.jsonl")) as fight:
        for line in ("damage Thug 1", "damage Vosk 1", "start"):
            fight.send(line)
    (folder / "damaged.jsonl").write_bytes(
        (folder / "fight.jsonl").read_bytes().replace(b"damage Vosk", b"damage Jack")
    )
