"""`python -m tests.bench.evening [SEEDS]`: a GM and two players fight 4 against 6 over real `ssh`, by keys, and count.

The server runs in this process, so that the script can tell what each screen offers. It chooses each move as the
autopilot would, and presses the keys for it in an OpenSSH client.
"""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from engine.autopilot import tactics
from engine.autopilot.pilot import propose
from engine.commands import Answer, Approve, Command, Move, Strike, write
from engine.model import Response
from engine.referee import defences
from engine.rules.commands.deeds import Pass
from engine.table import Table
from tests.support.ssh import hosted, ssh_argv, until
from tests.support.terminal import Terminal
from tui.control.controller import Controller
from tui.modes.answering import Answering

FIGHT = Path(__file__).with_name("evening.toml")
ROUNDS, MOST = 3, 500
HANDS = ("hand Oren Jack", "hand Sable Mira")
WAYS = {
    "Off, foes by hand": ("brisk off",),
    "On, foes by hand": (),
    (SUGGESTED := "On, foes as suggested"): (),
    "On, foes on autopilot": ("auto foes",),
}


class Person:
    def __init__(self, ui: Controller, send: Callable[[str], object]) -> None:
        self.ui, self._send, self.keys, self._taken = ui, send, 0, 0
        self.trusting = False
        """Whether this is a GM who takes the autopilot's suggestions."""
        attempt = ui.attempt

        def counted(act: Callable[[], object]) -> None:
            attempt(act)
            self._taken += 1

        ui.attempt = counted

    async def press(self, *keys: str) -> None:
        for key in keys:
            self.keys += 1
            self._send(key)
            await until(lambda: self._taken >= self.keys)

    @property
    def acting(self) -> list[str]:
        ui = self.ui
        ui.catch_up()
        ours = [who for who in ui.view.acting if who in ui.view.mine and not ui.left_to_player(who)]
        return [] if ui.view.fight.prompt or ui.view.fight.decided else ours

    @property
    def needed(self) -> bool:
        return bool(self.acting) or isinstance(self.ui.mode, Answering)

    async def step(self, tally: Counter[str]) -> None:
        if isinstance(mode := self.ui.mode, Answering):
            await self._answer(mode, tally)
        elif self.trusting:
            await self._turn("n", lambda: self.ui.selected in self.acting)
            await self.press("J")
        else:
            fight, view = self.ui.table.fight, self.ui.view
            who = self.ui.selected if self.ui.selected in self.acting else self.acting[0]
            proposal = None if fight.prompt else propose(fight, [who])
            await self._give(proposal.command if proposal else tactics.advise(view, who).command, who)

    async def _answer(self, mode: Answering, tally: Counter[str]) -> None:
        view, prompt = self.ui.view, mode.prompt
        if not view.seat.gm:
            tally["prompts"] += 1
            tally["pointless"] += _same_odds(self.ui.table, mode)
        advice = tactics.answer(view, prompt).command
        assert isinstance(advice, Answer)
        await self.press(str(mode.offered.index(advice.words[0]) + 1))

    async def _turn(self, key: str, done: Callable[[], bool]) -> None:
        for _ in range(12):
            if not done():
                await self.press(key)

    async def _give(self, command: Command, who: str) -> None:
        ui = self.ui
        await self._turn("n", lambda: ui.selected == who)
        if isinstance(command, Pass):
            await self.press("p")
        elif isinstance(command, Strike):
            await self.press("a")
            await self._turn("tab", lambda: ui.mode.intent().target == command.target)
            await self._turn("w", lambda: ui.view.weapon_for(ui.mode.intent()) == ui.view.weapon_for(command))
            await self._turn("h", lambda: ui.mode.intent().haste == command.haste)
            await self.press("enter")
        elif type(command) is Move:
            await self.press(*"m" * (command.to in ui.view.occupants))
            across, down = (to - at for to, at in zip(command.to, ui.cursor, strict=True))
            await self.press(*["right"] * across, *["left"] * -across, *["down"] * down, *["up"] * -down, "enter")
        else:
            await self.press(":", *write(command, ui.view.fight).partition(": ")[2], "enter")
        if ui.message:
            await self.press(*["escape"] * (ui.mode is not ui.resting), "p")


def _same_odds(table: Table, mode: Answering) -> bool:
    """Whether the GM, who knows every number, would see the same odds for all choices, with Edge or without."""
    view = table.view()
    if not (view.fight.prompt and view.fight.prompt.attack and view.fight.prompt.who == mode.prompt.who):
        view = mode.ui.view
    ways = [Response(), *[Response(extras=("edge",))] * bool(view.fight.figures[mode.prompt.who].values["edge"])]
    seen = [(f"{each.hit:.0%}", f"{each.mean:.1f}") for way in ways for each in defences(view, way).values()]
    return len(set(seen)) == 1


async def play(table: Table, gm: Person, players: list[Person]) -> Counter[str]:
    """A handover is when the table comes to need someone whom it did not need at the step before."""
    tally, needed, last, turns = Counter[str](), {gm}, gm, 0
    while not table.fight.decided and not (table.fight.round == ROUNDS and table.fight.phase == "pause"):
        assert (turns := turns + 1) < MOST, [(each.ui.mode, each.ui.message) for each in (gm, *players)]
        before, needed = needed, {each for each in (gm, *players) if each.needed}
        if table.fight.phase in ("setup", "pause") and not table.fight.prompt:
            needed = {gm}
            await gm.press("enter")
        elif needed:
            tally["handovers"] += bool(needed - before) and table.fight.round == 1
            last = last if last in needed else next(each for each in (*players, gm) if each in needed)
            await last.step(tally)
        else:
            needed = before
            table.submit(Approve())  # in place of the pacer, which would take a second
    events = (event for entry in table.history.done for event in entry.events)
    attacks = sum(each.kind == "roll.attack" and not table.fight.figures[each.who].hero for each in events)
    return tally + Counter(attacks=attacks, keys=gm.keys, rounds=table.fight.round)


async def over_ssh(table: Table, folder: Path, trusting: bool) -> Counter[str]:
    loop, people = asyncio.get_running_loop(), []
    async with hosted(table) as hosting:
        with ExitStack() as stack:
            for seat in ("GM", "Jack", "Mira"):
                line = f"ssh -p {hosting.host.listening.port} {hosting.invite(seat)}@127.0.0.1"
                terminal = stack.enter_context(Terminal(ssh_argv(line, folder), (80, 24), TEXTUAL_ANIMATIONS="none"))
                loop.add_reader(terminal.fileno(), os.read, terminal.fileno(), 65536)
                stack.callback(loop.remove_reader, terminal.fileno())
                await until(lambda seat=seat: table.waits.screens[seat])
                boards = [each.__self__ for each in table.listeners if hasattr(getattr(each, "__self__", None), "ui")]
                people.append(Person(boards[-1].ui, terminal.send))
            people[0].trusting = trusting
            return await play(table, people[0], people[1:])


def counted(way: str, seed: int, folder: Path) -> Counter[str]:
    table = Table.open(FIGHT, seed, folder / f"{len(list(folder.iterdir()))}.save")
    for line in (*HANDS, *WAYS[way]):
        table.send(line)
    try:
        return asyncio.run(over_ssh(table, folder, way == SUGGESTED))
    finally:
        table.close()


def main(seeds: int) -> None:
    print(
        "| Fewer waits | Attacks by foes | Prompts an attack | Pointless | GM's keys a round | Handovers in round 1 |"
    )
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, XDG_STATE_HOME=folder)
        for way in WAYS:
            runs = [counted(way, seed, Path(folder)) for seed in range(1, seeds + 1)]
            all_, each = sum(runs, Counter[str]()), ", ".join(str(run["handovers"]) for run in runs)
            prompts, keys = all_["prompts"] / all_["attacks"], all_["keys"] / all_["rounds"]
            print(
                f"| {way} | {all_['attacks']} | {prompts:.2f} | {all_['pointless']} | {keys:.1f} | {each} |", flush=True
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
