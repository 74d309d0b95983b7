"""The engine alone: an attack, odds, a long fight, and opening its save."""

import shutil
import tracemalloc
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean

import d20
import icepool

from engine.combat import hits
from engine.content import encounter as encounters
from engine.dice import chances
from engine.dice.source import Chance
from engine.model.actions import Attack
from engine.model.state import Fight
from engine.referee.odds import odds
from engine.referee.resolving import resolve, stage
from engine.rules.commands.attack import Strike
from engine.table.table import Table
from engine.tools.simulation import play_out
from tests.bench.measure import OPENING, STATS, WEAPONS, Row, encounter, timed, write
from tests.bench.screens import first_frame
from tests.support.terminal import PROGRAM

ROUND = ("Hero1: attack Foe1", "Hero1: move E3", "heal foes full", "Hero1: move D3", "end", *OPENING[:2])
"""Seven commands that can be repeated for ever."""


TRAITS = (
    "everyone = true\nif = 'allies = 0'\nattack = 2",
    "everyone = true\nif = 'ranged and target is prone'\ndamage = 1",
    "attack = 1",
    "attacked = 'bane'",
    "defence = 'dodge / 2'",
    "resist = 1",
    "walk = -1",
    "test = 1",
    "forbid = ['move']",
    "on = 'round start'\ndo = 'damage 1'",
)
"""Twice over: four are house rules, and Hero1 and Foe1 each have one of every other kind as a condition."""


def _opened(*lines: str, more: str = "") -> Table:
    table = Table(encounters.parse(encounter() + more, "benchmark"), 1)
    for line in (*OPENING, *lines):
        table.send(line)
    return table


def _attack() -> Row:
    fight, ours, theirs = _opened().fight, [], []
    for number in range(3000):
        play = stage(fight, Chance(str(number)))
        taken = timed(lambda: resolve(play, Strike("Hero1", "Foe1")))  # noqa: B023
        if sum(event.kind in ("roll.attack", "roll.dodge", "roll.resist") for event in play.events) == 3:
            ours.append(1000 * taken)
            theirs.append(1000 * timed(lambda: d20.roll("12d6")))
    return Row("An attack resolved, all three rolls", "µs", ours, theirs, 7)


def _attack_with_traits() -> Row:
    book = "".join(f"[[trait]]\nname = 't{n}'\n{keys}\n" for n, keys in enumerate(TRAITS * 2))
    given = [f"condition {'Hero1' if n < 10 else 'Foe1'} t{n}" for n in range(20) if n % 10 > 1]
    fights, times = (_opened(*given, more=book).fight, _opened().fight), ([], [])
    for number in range(3000):
        for fight, taken in zip(fights, times, strict=True):
            play = stage(fight, Chance(str(number)))
            took = timed(lambda: resolve(play, Strike("Hero1", "Foe1")))  # noqa: B023
            if sum(event.kind in ("roll.attack", "roll.dodge", "roll.resist") for event in play.events) == 3:
                taken.append(1000 * took)
    return Row("The same with 20 traits in play, against none", "µs", *times, 1.5)


def _odds() -> Row:
    play = stage(_opened("stat Hero1 agility 7", "stat Foe1 reaction 11", "stat Foe1 body 7", "place Foe1 G3").fight)
    attack = Attack("Hero1", "Foe1", play.figure("Hero1").weapons[0])

    def ours() -> float:
        for cached in (chances.hits, chances.less, hits._through_armour):
            cached.cache_clear()
        return odds(play, attack).mean

    def theirs() -> float:
        hit = icepool.Die([0, 0, 1])
        net, resisted = 12 @ hit - 9 @ hit, 10 @ hit
        return float(icepool.map(lambda n, r: max(0, 5 + n - r) if n > 0 else 0, net, resisted).mean())

    assert abs(ours() - theirs()) < 1e-9
    return Row(
        "Odds of 12 dice against 9, with 10 to resist",
        "ms",
        *zip(*((timed(ours), timed(theirs)) for _ in range(60)), strict=True),
        1 / 3,
    )


def armies(figures: int) -> Fight:
    """Two equal sides with pistols and sabres, in ranks of up to 25, ten cells apart on open ground."""
    rank = min(figures // 2, 25)
    text = '[map]\ngrid = """\n' + ("." * 20 + "\n") * max(10, rank) + '"""\n'
    for number in range(figures // 2):
        for side, x in (("heroes", 3 - number // rank), ("foes", 14 + number // rank)):
            at = f"{chr(65 + x)}{number % rank + 1}"
            text += f'[[figure]]\nname = "{side[0]}{number}"\nside = "{side}"\nat = "{at}"\n{STATS % 9}\n{WEAPONS}\n'
    return encounters.parse(text, "armies")


def _simulated() -> Row:
    def cost(figures: int, seed: int) -> float:
        fight = armies(figures)
        return timed(lambda: play_out(fight, str(seed)))

    cost(10, 0)
    rounds = [(cost(100, seed), mean(cost(10, 10 * seed + n) for n in range(10))) for seed in range(3)]
    return Row("A simulated fight of 100 figures, against one of 10", "ms", *zip(*rounds, strict=True), 20)


def _play_to(table: Table, steps: int) -> None:
    while len(table.history.done) < steps:
        table.send(ROUND[(len(table.history.done) - 2) % len(ROUND)])


def _open(path: Path) -> None:
    with closing(Table.open(path)) as table:
        table.view()


def _peak(path: Path) -> float:
    tracemalloc.start()
    _open(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def rows(folder: Path) -> Iterator[Row]:
    yield _attack()
    yield _attack_with_traits()
    yield _odds()
    yield _simulated()
    usual, saves = (
        write(folder, "usual.toml", encounter()),
        {steps: folder / f"{steps}.jsonl" for steps in (100, 1000, 10_000)},
    )
    with closing(Table.open(usual, 1, folder / "long.jsonl")) as long:
        for line in OPENING:
            long.send(line)
        for steps, path in saves.items():
            _play_to(long, steps)
            shutil.copy(folder / "long.jsonl", path)
        with closing(Table.open(saves[100])) as short:
            pairs = [
                [
                    timed(lambda table=table: _play_to(table, len(table.history.done) + len(ROUND))) / len(ROUND)
                    for table in (long, short)
                ]
                for _ in range(30)
            ]
    yield Row("A command at step 10,000, against step 100", "ms", *zip(*pairs, strict=True), 1.2)
    large, small = saves[10_000], saves[1000]
    opening = [(timed(lambda: _open(large)), timed(lambda: _open(small))) for _ in range(11)]
    yield Row("Opening 10,000 steps, against 1,000: time", "ms", *zip(*opening, strict=True), 11)
    yield Row("The same: memory", "MiB", [_peak(large)], [_peak(small)], 11)
    yield Row("The same: file size", "MiB", *([path.stat().st_size / 2**20] for path in (large, small)), 11)
    cold = [first_frame([PROGRAM, "play", usual]) for _ in range(5)]
    yield Row("Opening 10,000 steps, against a cold start", "ms", [first for first, _ in opening], cold, 1)
