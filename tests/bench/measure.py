"""What the benchmarks share: the tables that they use, timing output on ptys, and a row of results."""

import os
import select
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.support.terminal import Terminal

SIZE = (120, 36)
QUIET = 0.08
STATS = "stats = { body = 4, agility = 5, reaction = 4, dodge = 2, initiative = %d }\narmour = { protection = 3 }"
WEAPONS = """weapons = [
  { name = "pistol", kind = "ranged", skill = 5, damage = 5, range = [5, 10, 20, 30] },
  { name = "sabre", skill = 4, damage = 5 },
]"""


def encounter(width: int = 40, height: int = 25, figures: int = 12) -> str:
    """Rooms of 20×12 with doors, cover and fog. Four heroes face two foes side by side; the rest are scattered."""
    random = Random(1)

    def ground(x: int, y: int) -> str:
        if x % 20 == 0 or y % 12 == 0 or x == width - 1 or y == height - 1:
            return "/" if 0 < x < width - 1 and 0 < y < height - 1 and (x % 20 == 10 or y % 12 == 6) else "#"
        return "." if x < 12 and y < 8 else random.choice("." * 18 + "o~")

    rows = ["".join(ground(x, y) for x in range(width)) for y in range(height)]
    floor = [(x, y) for y, row in enumerate(rows) for x, kind in enumerate(row) if kind == "." and (x > 12 or y > 8)]
    cells = [(3, 2), (3, 3), (3, 4), (3, 5), (8, 3), (9, 3), *random.sample(floor, figures - 6)]
    text = 'title = "Benchmark"\n[map]\nfog = true\ngrid = """\n' + "\n".join(rows) + '\n"""\n'
    for number, (x, y) in enumerate(cells):
        name, side = (f"Hero{number + 1}", "heroes") if number < 4 else (f"Foe{number - 3}", "foes")
        column = (chr(64 + x // 26) if x >= 26 else "") + chr(65 + x % 26)
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{column}{y + 1}"\n{STATS % 9}\n{WEAPONS}\n'
    return text


OPENING = ("deal Hero1 RJ AS AH KS", "start", "Hero1: always intercept no")
"""After these, Hero1 is to act."""


def write(folder: Path, name: str, text: str) -> Path:
    (path := folder / name).write_text(text, encoding="utf-8")
    return path


def drain(terminals: Sequence[Terminal], quiet: float = QUIET, patience: float = 0) -> tuple[float, int]:
    """Read, without drawing, until all are quiet. Gives when the last byte came, and how many did.

    With `patience`, it waits so long for each terminal to show something.
    """
    silent = {terminal.fileno() for terminal in terminals}
    every, last, count, end = list(silent), time.perf_counter(), 0, time.perf_counter() + patience
    while ready := select.select(every, [], [], max(quiet, end - time.perf_counter()) if silent else quiet)[0]:
        last = time.perf_counter()
        count += sum(len(os.read(each, 65536)) for each in ready)
        silent -= set(ready)
    assert not (patience and silent), "a screen showed nothing"
    return last, count


def response(key: str, at: Terminal, watching: Sequence[Terminal] = ()) -> tuple[float, int]:
    """Milliseconds from a key to the last byte of what it brings about, and the bytes."""
    begun = time.perf_counter()
    at.send(key)
    last, count = drain(watching or [at], patience=10)
    return 1000 * (last - begun), count


def timed(act: Callable[[], object]) -> float:
    begun = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - begun)


def resident(pid: int) -> float:
    """In MiB."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


class Row(NamedTuple):
    what: str
    unit: str
    ours: Sequence[float]
    baseline: Sequence[float]
    most: float
    """The largest ratio of medians that meets the target. With no baseline, the largest median."""

    @property
    def ratio(self) -> float:
        return statistics.median(self.ours) / (statistics.median(self.baseline) if self.baseline else 1)

    def __str__(self) -> str:
        def spread(values: Sequence[float]) -> str:
            if not values:
                return ""
            high = sorted(values)[min(len(values) - 1, int(0.95 * len(values)))]
            return f"{statistics.median(values):.4g}{f' / {high:.4g}' * (len(values) > 1)} {self.unit}"

        ratio, target = (f"{self.ratio:.2f}×", f"{self.most:.3g}×") if self.baseline else ("", f"{self.most:g}")
        verdict = "met" if self.ratio <= self.most else "MISSED"
        return f"| {self.what} | {spread(self.ours)} | {spread(self.baseline)} | {ratio} | ≤ {target} | {verdict} |"
