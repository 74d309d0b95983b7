"""A real server is killed at random moments while seats play, and must lose nothing that it acknowledged."""

import asyncio
import re
import subprocess
from contextlib import contextmanager, suppress
from itertools import count, cycle, islice
from random import Random
from threading import Timer

from engine.base import library
from engine.model.seats import WATCH, seat_names
from engine.model.state import GM
from engine.referee import report
from engine.saves import save
from engine.table.table import Table
from tests.support.inventor import Caster, Inventor, written
from tests.support.player import rule_sets
from tests.support.soak import SEED, sized, tell
from tests.support.ssh import Guest, connect, until
from tests.support.terminal import PATIENCE, PROGRAM
from tui.ssh.keyring import Keyring

KILLS, KILLS_A_FIGHT = sized(2, 200), sized(1, 10)
LINES = 40
"""What each seat sends at once, so that the server is at work when it is killed."""


@contextmanager
def serving(sample, path):
    argv = [PROGRAM, "serve", sample, "--save", path, "--port", "0", "--seed", str(SEED)]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        watchdog = Timer(2 * PATIENCE, server.kill)
        watchdog.start()
        try:
            first = server.stdout.readline()
            port = re.match(r"Listening on \S+:(\d+)", first)
            assert port, first + server.stdout.read()
            yield server, int(port[1])
        finally:
            watchdog.cancel()
            server.kill()
        assert "fault" not in (printed := server.stdout.read().replace(str(path), "")), printed
        assert "Traceback" not in printed, printed


def encounters(folder, random):
    """By turns an invented one, with abilities, traits and squads under any rules, and a sample."""
    samples = [name for name, path in library.samples().items() if path.suffix == ".toml"]
    for number, sample in enumerate(cycle(sorted(samples, key=lambda name: name != "ratking"))):
        text = written(Inventor(random.getrandbits(32)).encounter(), random.choice(list(rule_sets().values())))
        (path := folder / f"{number}.toml").write_text(text, encoding="utf-8")
        yield from (path, sample)


def scripts(table, random):
    """Lines for each seat. The GM's are tried out on this copy of the table, so most will be accepted."""
    player = Caster(table, random.getrandbits(32), corrections=False)
    heroes = [seat for seat in seat_names(table.fight) if seat not in (GM, WATCH)][:2]
    talk = (f"say {random.getrandbits(32)}" if number % 3 else f"roll {number % 50 + 1}d6" for number in count())
    return {GM: [player.line() for _ in range(LINES)]} | {seat: list(islice(talk, LINES)) for seat in heroes}


async def play_and_kill(server, port, table, random, killing):
    """The lines that each seat sent, and its replies."""
    state = report.state(table.view())
    lines, guests, connections = scripts(table, random), {}, []
    for seat, invite in Keyring(table.id).invites(list(lines)).items():
        connections.append(await connect(port, invite.secret))
        _, guests[seat] = await connections[-1].create_session(lambda: Guest(None), "json", encoding=None)
    assert (await guests[GM].ask("look"))["state"] == state
    if killing:
        for seat, guest in guests.items():
            guest.send("".join(f"{line}\n" for line in lines[seat]))
        path, size = killing, killing.stat().st_size + random.randrange(12_000)
        await until(lambda: path.stat().st_size > size or len(guests[GM].replies()) > LINES)
        await asyncio.sleep(random.uniform(0, 0.004))
    server.kill()
    await until(lambda: all(guest.closed for guest in guests.values()))
    for connection in connections:
        with suppress(OSError):
            connection.abort()
    return {seat: (lines[seat], guest.replies()[seat == GM :]) for seat, guest in guests.items()}


def test_a_killed_server_keeps_every_acknowledged_command(tmp_path):
    random, acknowledged, busy = Random(SEED), 0, 0
    for done, sample in zip(range(0, KILLS, KILLS_A_FIGHT), encounters(tmp_path, random), strict=False):
        path = tmp_path / f"{done}.jsonl"
        kills, kept = min(KILLS_A_FIGHT, KILLS - done), None
        for start in range(kills + 1):  # the last start only shows what the last kill left
            with serving(sample, path) as (server, port):
                before = save.read(path)
                assert kept in (None, before.good)
                had = len(before.history.entries)
                killing = path if start < kills else None
                seats = asyncio.run(play_and_kill(server, port, Table.holding(before), random, killing))
            after = save.read(path)
            kept = after.good
            assert kept.startswith(before.good)
            for seat, (lines, replies) in seats.items():
                accepted = [line for line, reply in zip(lines, replies, strict=False) if reply["ok"]]
                own = (each.line for each in after.history.entries[had:] if each.line.seat == seat)
                saved = [line.command for line in own if line.command]  # a seat's coming is a line, but no command
                assert saved[: len(accepted)] == accepted
                acknowledged += len(accepted)
            busy += bool(killing) and any(len(replies) < len(lines) for lines, replies in seats.values())
    tell(f"kills: {KILLS} SIGKILLs, {busy} with commands unanswered; all {acknowledged} acknowledged commands survived")
    assert acknowledged
