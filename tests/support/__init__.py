"""What tests share: a small encounter, and ways to play it."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from engine import Refusal
from engine.content import encounter
from engine.model.seats import Seat
from engine.model.state import Fight
from engine.narration.sentences import narrate
from engine.table.table import Table

ROOT = Path(__file__).resolve().parents[2]

SKIRMISH = '''title = "Skirmish"

[map]
grid = """
.........
..o...#..
...~..+..
.O....#..
.........
"""
walls = ["D1-E1"]
doors = ["B5-C5"]
windows = ["H4-H5"]

[[figure]]
name = "Jack"
side = "heroes"
at = "B2"
stats = { body = 4, agility = 4, reaction = 5, intuition = 4, dodge = 2, edge = 2, passes = 2 }
armour = { protection = 3 }
weapons = [
  { name = "sabre", kind = "melee", skill = 4, damage = 4 },
  { name = "pistol", kind = "ranged", skill = 4, damage = 4, range = [3, 10] },
]

[[figure]]
name = "Mira"
side = "heroes"
at = "A5"
weapons = [{ name = "great axe", kind = "melee", skill = 5, damage = 5, speed = 2, reach = 2 }]

[[figure]]
name = "Old Thug"
side = "foes"
at = "B1"
stats = { reaction = 4, intuition = 4 }
weapons = [{ name = "knife", kind = "melee", damage = 3 }, { name = "sling", kind = "ranged", damage = 3 }]

[[figure]]
name = "Troll"
side = "foes"
at = "E4"
size = 2
stats = { body = 7 }
weapons = [{ name = "rock", kind = "ranged", damage = 4, range = 8 }]

[rules]
'''
"""It ends in its [rules] table, so that a test can add options."""


def table_of(text: str = SKIRMISH, *lines: str, seed: int = 1) -> Table:
    """A table without a save, after these commands."""
    table = Table(encounter.parse(text, "fight.toml"), seed)
    send(table, *lines)
    return table


def send(table: Table, *lines: str) -> None:
    for line in lines:
        table.send(line)


def log_of(table: Table, line: str, seat: str = "GM") -> list[str]:
    """What this seat reads in the log when the GM gives the line."""
    entries = table.send(line).entries
    return [narrate(event).text for entry in entries for event in table.events_for(Seat(seat), entry)]


def refusal(table: Table, line: str) -> str:
    """The reason for which the line is refused. It must change nothing."""
    before, logged = table.fight, len(table.history.entries)
    with pytest.raises(Refusal) as caught:
        table.send(line)
    assert table.fight is before and len(table.history.entries) == logged
    return str(caught.value)


def encounter_file(folder: Path, text: str = SKIRMISH) -> Path:
    path = folder / "fight.toml"
    path.write_text(text, encoding="utf-8")
    return path


def includes(found: object, promised: object) -> bool:
    """Later versions may add keys."""
    if isinstance(promised, dict):
        return isinstance(found, dict) and all(key in found and includes(found[key], promised[key]) for key in promised)
    return found == promised


def scrambled(fight: Fight) -> Fight:
    """The same encounter, as if every figure had been renamed. Nobody may ever see an id, which begins with ¤."""
    figures = [figure.called(figure.name, f"¤{number}") for number, figure in enumerate(fight.figures.values())]
    return replace(fight, figures={figure.id: figure for figure in figures})
