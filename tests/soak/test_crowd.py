"""Remote seats on several tables play by random keys, clicks, resizes, pastes and disconnects."""

import asyncio
import gc
import shutil
import string
import sys
import threading
import time
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from random import Random
from types import FunctionType, ModuleType

import asyncssh
import pytest
from msgspec import Struct
from msgspec.structs import astuple
from textual._context import NoActiveAppError

import engine
import tui
from engine.base import catalogues, library
from engine.base.caching import Memo
from engine.content import bestiary
from engine.content.form import entries
from engine.kernel.syntax import write
from engine.model.seats import WATCH, seat_names
from engine.model.state import GM
from engine.narration import manual
from engine.registry import COMBATS
from engine.saves import save
from engine.table.table import Table
from tests.support.inventor import Caster
from tests.support.soak import AT_LENGTH, SEED, sized, tell
from tests.support.ssh import hosted, until
from tests.support.terminal import KEYS
from tui.aids.pacer import Pacer
from tui.screens.board import BoardScreen
from tui.ssh.host import Host
from tui.ssh.queues import OwnQueue

TABLES, SEATS_A_TABLE = sized(2, 4), sized(3, 5)
SPELLS = sized(1, 10)
"""After each spell of play, every seat is compared with its table and memory is measured."""
SECONDS_A_SPELL, ROUNDS_A_SPELL = 60, sized(10, 5000)
WARM_UP_SPELLS = 4
GROWTH = 0.15
"""How far memory may rise after the warm-up. Bounded caches and whatever is on the screens account for that much."""
LEAK = 0.05
CACHE = type(cache(print))

ESCAPE = "\x1b[27u"  # unlike a bare Esc, it can't be taken for the start of the next key
MOVES = [KEYS[name] for name in ("up", "down", "left", "right", "tab", "space", "backspace", "f1", "ctrl+p")]
MOVES += ["\x1b[5~", "\x1b[6~", "\x1b[Z", "\x1b[H", "\x1b[F", "\x1b[3~", "\x1b[1;2C", "\x1b[1;2B"]
PRESSES = [*string.printable[:94].replace("q", ""), *"amp123" * 3, *MOVES * 3, *["\r"] * 25, *[ESCAPE] * 12, *"ж界é"]
PASTES = ("Jack", "B3", "2d6+3", "say hello\nsay again", "[bold]x[/]", "\x1b[31m\x07", "界" * 90, "x" * 4100, "'\"", "")
SIZES = ((80, 24), (80, 24), (120, 36), (100, 30), (200, 50), (59, 19), (20, 6), (1, 1))


def screens(table):
    owners = (getattr(listener, "__self__", None) for listener in list(table.listeners))
    return [owner for owner in owners if isinstance(owner, BoardScreen)]


class Fidget:
    """One person, who comes back whenever their connection ends."""

    def __init__(self, hosting, table, number, tally):
        self.hosting, self.table, self.number, self.tally = hosting, table, number, tally
        self.random = Random(f"{SEED} {table.fight.title} {number}")
        self.guest, self.size, self.line = None, SIZES[0], ""

    @property
    def seat(self):
        heroes = [name for name in seat_names(self.table.fight) if name not in (GM, WATCH)] or [WATCH]
        return (GM, heroes[0], heroes[-1], GM, WATCH)[self.number]

    async def arrive(self):
        if self.guest and not self.guest.closed:
            return
        if self.guest:
            self.guest.connection.abort()
        with suppress(asyncssh.Error, ConnectionError):  # a GM may revoke the invite at this very moment
            manner = self.random.choice([None, None, "ascii", "light", "mono"])
            self.guest = guest = await self.hosting.join(self.seat, self.size, self.table, command=manner)
            self.hosting.connections.remove(guest.connection)
            self.tally["logins"] += 1
            await until(lambda: guest.closed or guest.raw)

    async def act(self):
        acts = {self.keys: 50, self.command: 20, self.click: 20, self.resize: 4, self.paste: 4, self.disconnect: 1}
        (act,) = self.random.choices(list(acts), list(acts.values()))
        if act == self.command:
            self.line = await self.hosting.host.queues[self.table].call(self.invent)
        if self.guest and not self.guest.closed:
            self.guest.raw.clear()
            self.tally[act.__name__] += 1
            with suppress(OSError):
                act()

    def keys(self):
        self.guest.send(*(key.encode() for key in self.random.choices(PRESSES, k=self.random.randint(1, 4))))

    def invent(self):
        return write(next(Caster(self.table, self.random.getrandbits(32), edits=True).candidates()), self.table.fight)

    def command(self):
        """Keys alone would seldom move a fight on."""
        self.guest.send(f"{ESCAPE * 2}:\x1b[200~{self.line}\x1b[201~\r")

    def click(self):
        x, y = (self.random.randint(1, side) for side in self.size)
        button = self.random.choice((0, 0, 0, 0, 2, 64, 65))
        dragged = f"\x1b[<32;{x + 3};{y + 1}M" * (self.random.random() < 0.2)
        self.guest.send(f"\x1b[<{button};{x};{y}M{dragged}\x1b[<{button};{x};{y}m" * self.random.randint(1, 2))

    def resize(self, size=None):
        self.size = size or self.random.choice(SIZES)
        self.guest.channel.change_terminal_size(*self.size)

    def paste(self):
        self.guest.send(f"\x1b[200~{self.random.choice(PASTES)}\x1b[201~")

    def disconnect(self):
        leave = self.guest.connection.abort, self.guest.channel.close, lambda: self.guest.send("ctrl+c")
        self.random.choice(leave)()


def busy(screen):
    """Its table's thread may take it down at any moment, and it then has no app."""
    with suppress(NoActiveAppError):
        return screen.message_queue_size or screen.app.message_queue_size


async def drained(tables):
    await asyncio.sleep(0.02)
    await until(lambda: not any(busy(screen) for table in tables for screen in screens(table)))


def in_step(screen):
    """While another is asked, a seat may be shown a question or a turn of its own."""
    ui = screen.ui
    plain = ui.table.view(ui.eyes)
    due = ui.table.waits.view(ui.seat, plain) if ui.eyes == ui.seat else plain
    return ui.view is due and ui._heard == len(ui.table.history.entries)


def remark(table, text):
    for screen in screens(table):
        screen.ui.log.back = 0
    table.send(f"say {text}")


def check_save(table):
    saved = save.read(table.path).history
    assert saved.fight == table.fight and len(saved.entries) == len(table.history.entries)


async def compare(tables, crowd, spell):
    """Every ui holds its table's state, every terminal shows a new remark, and every save is its table."""
    for fidget in crowd:
        await fidget.arrive()
    await drained(tables)
    for table, queue in tables.items():
        await queue.call(table.send, "pace approve")
        await queue.run(until(lambda table=table: all(map(in_step, screens(table))), lambda: "a ui is out of step"))
    present = [fidget for fidget in crowd if fidget.guest and not fidget.guest.closed]
    for fidget in present:
        fidget.resize(SIZES[0])
        fidget.guest.send(ESCAPE * 8)
    await drained(tables)
    for table, queue in tables.items():
        await queue.call(remark, table, f"spell-{spell}")
    for fidget in present:
        guest = fidget.guest
        await until(
            lambda guest=guest: guest.closed or f"spell-{spell}".encode() in guest.raw,
            lambda guest=guest: guest.text,
        )
        fidget.tally["compared"] += not guest.closed
        guest.raw.clear()
    for table, queue in tables.items():
        await queue.call(check_save, table)
        await queue.call(table.send, "pace watch")


def blocks_in(root):
    """The collector can't see into a frozen record, so its fields are followed here. A dict or list has two blocks."""
    found, queue, blocks = {id(root)}, [root], 0
    while queue:
        one = queue.pop()
        blocks += 2 if isinstance(one, dict | list) and one else 1
        for each in (*gc.get_referents(one), *(astuple(one) if isinstance(one, Struct) else ())):
            if id(each) not in found and not isinstance(each, type | ModuleType | FunctionType):
                found.add(id(each))
                queue.append(each)
    return blocks


def blocks_outside_logs(tables):
    """A log must grow with each accepted command, so what the histories hold is taken off."""
    gc.collect()
    return sys.getallocatedblocks() - blocks_in([table.history for table in tables])


def test_what_a_history_holds_is_counted_to_within_a_tenth():
    def held(rounds):
        table = Table.open(library.samples()["docks"], SEED)
        for line in ("damage Jack 1", "heal Jack 1", "say well") * rounds:
            table.send(line)
        history = table.history
        del table
        empty_caches([])
        counted, taken = blocks_in(history), sys.getallocatedblocks()
        del history
        return taken - sys.getallocatedblocks(), counted

    (freed, counted), (then_freed, then_counted) = held(20), held(120)
    assert then_counted - counted == pytest.approx(then_freed - freed, rel=0.1)


def load_all():
    """A module, a language or a shipped book is read once, whenever a seat first needs it, and may be 10,000 blocks."""
    for package in (engine, tui):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for code in catalogues.codes():
        catalogues.load(code)
    for combat in COMBATS:
        bestiary.ours(combat)
    entries.shipped(), manual.rules()


def empty_caches(tables):
    for table in tables:
        table._views.clear()
        if table.keeper:
            table.keeper._draft = None
    for each in gc.get_objects():
        if isinstance(each, CACHE) and each.cache_info().maxsize:
            each.cache_clear()
        elif isinstance(each, Memo):
            each.clear()
    gc.collect()


@contextmanager
def paused(queues):
    barrier = threading.Barrier(len(queues) + 1)
    for queue in queues:
        queue.post(lambda: (barrier.wait(), barrier.wait()))
    barrier.wait()
    try:
        yield
    finally:
        barrier.wait()


async def residue(tables, crowd):
    """With everyone gone and every bounded cache emptied, whatever else has grown is a leak."""
    for fidget in crowd:
        fidget.guest.connection.abort()
    await until(lambda: not any(table.seated for table in tables))
    await asyncio.sleep(2.5)  # until the server has hung up on those whom it showed out
    with paused(tables.values()):
        empty_caches(tables)
        return blocks_outside_logs(tables)


async def play(tables, faults):
    tally, blocks, residues = Counter(), [], []

    def heed_faults():
        asyncio.get_running_loop().set_exception_handler(lambda _, context: faults.append(str(context)))

    heed_faults()
    async with hosted(*tables, queue=OwnQueue) as hosting:
        queues = hosting.host.queues
        for queue in queues.values():
            queue.post(heed_faults)
        pacers = {queue: await queue.call(Pacer, table) for table, queue in queues.items()}
        crowd = [Fidget(hosting, table, number, tally) for table in tables for number in range(SEATS_A_TABLE)]
        for spell in range(SPELLS):
            end = time.monotonic() + SECONDS_A_SPELL
            for _ in range(ROUNDS_A_SPELL):
                for fidget in crowd:
                    await fidget.arrive()
                    await fidget.act()
                await drained(tables)
                if time.monotonic() > end:
                    break
            await compare(queues, crowd, spell)
            blocks.append(blocks_outside_logs(tables))
            if AT_LENGTH and spell % 2:
                residues.append(await residue(queues, crowd))
        for queue, pacer in pacers.items():
            assert not pacer._task.done(), pacer._task.exception()
            queue.post(pacer.stop)
    return tally, blocks, residues


def test_a_crowd_plays_at_random(tmp_path, monkeypatch):
    faults = []

    def record(host, error):
        faults.append("".join(traceback.format_exception(error)))
        tell(faults[-1])

    monkeypatch.setattr(Host, "complain", record)
    samples = [path for path in library.samples().values() if path.suffix == ".toml"]
    Random(SEED).shuffle(samples)
    samples.sort(key=lambda path: path.stem not in ("ratking", "glasshouse"))  # those with squads and abilities
    tables = []
    for number, sample in enumerate(samples[:TABLES]):
        (folder := tmp_path / str(number)).mkdir()
        shutil.copy(sample, folder)
        tables.append(Table.open(folder / sample.name, SEED, folder / "fight.jsonl"))
        tables[-1].send(f"fog {'on' if number % 2 else 'off'}")
        if number < TABLES // 2:
            tables[-1].send("party keep party.toml")
    if AT_LENGTH:
        load_all()
    began = time.monotonic()
    try:
        tally, blocks, residues = asyncio.run(play(tables, faults))
    finally:
        for table in tables:
            table.close()
    tell(
        f"crowd: {TABLES * SEATS_A_TABLE} seats on {TABLES} tables for {time.monotonic() - began:.0f} s; "
        f"{', '.join(f'{count} {what}' for what, count in tally.most_common())}; "
        f"{sum(len(table.history.entries) for table in tables)} accepted; {len(faults)} faults; "
        f"thousands of memory blocks outside the logs, by minute: {[each // 1000 for each in blocks]}; "
        f"with nobody there and no caches, every second minute: {[each // 1000 for each in residues]}"
    )
    assert not faults, faults[0]
    assert tally["compared"]
    if AT_LENGTH:
        assert min(blocks[-2:]) < (1 + GROWTH) * max(blocks[:WARM_UP_SPELLS])
        assert residues[-1] < (1 + LEAK) * residues[0]
