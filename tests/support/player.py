"""A player who tries random commands. It learns them from their syntax, so new ones need nothing here."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from engine import Refusal
from engine.content.editing import Add
from engine.kernel.command import Command, Correction, Edit, all_commands
from engine.kernel.syntax import Slot, command_of, syntax_of, write
from engine.referee.view import staged
from engine.registry import COMBATS, ORDERS, SWITCHES
from engine.rules.commands.campaign import Load
from engine.table.requests import Query, TableCommand
from engine.table.table import Table

WEIGHTS = {"attack": 14, "sleeve": 10, "move": 4, "next": 5, "pass": 2, "reveal": 3, "heal": 3, "end": 0.2}
RARE = {"remove": 0.3, "freeze": 0.3, "hide": 0.6, "stat": 0.5}


def rule_sets() -> dict[str, str]:
    """Lines for [rules], by name: each order with each combat system and each setting of the switches."""
    found = {}
    for order, combat, settings in product(ORDERS, COMBATS, product((True, False), repeat=len(SWITCHES))):
        switches = dict(zip(SWITCHES, settings, strict=True))
        lines = "".join(f"{name} = {str(on).lower()}\n" for name, on in switches.items())
        name = "-".join([order, combat, *(name for name, on in switches.items() if on)])
        found[name] = f'order = "{order}"\ncombat = "{combat}"\n{lines}'
    return found


class RandomPlayer:
    """Plays as the GM. Without `corrections` it keeps to what the figures and the flow of the fight allow.

    It never goes on to another encounter, so the rules stay those under test.
    """

    def __init__(
        self, table: Table, seed: int, corrections: bool = True, edits: bool = False, newcomers: bool = True
    ) -> None:
        self.table, self.random = table, Random(seed)
        left_out = (Query, TableCommand, Load) if corrections else (Query, TableCommand, Load, Correction)
        self._kinds = [
            kind
            for kind in all_commands()
            if kind.offered(staged(table.view()))
            and not issubclass(kind, left_out)
            and (edits or (newcomers and kind is Add) or not issubclass(kind, Edit))
        ]

    def step(self) -> Command:
        """Have one command accepted, checking that those refused on the way change nothing."""
        table = self.table
        for command in self.candidates():
            before = table.fight, len(table.history.entries), dict(table.history.rolls)
            try:
                table.submit(command)
            except Refusal as refusal:
                assert str(refusal)
                assert before == (table.fight, len(table.history.entries), table.history.rolls)
            else:
                return command
        raise AssertionError(f"No command is accepted in {table.fight}")

    def line(self) -> str:
        """A `step`, as it would have been typed."""
        before = self.table.fight
        return write(self.step(), before)

    def candidates(self) -> Iterator[Command]:
        for _ in range(30):
            try:
                yield self.invent()
            except Refusal:
                continue
        yield self.onward()

    def onward(self) -> Command:
        """A command that must be accepted, and that moves the fight on."""
        fight = self.table.fight
        line = "next all" if fight.running else "start"
        command = self.table.view().parse(
            f"answer {self.random.choice(fight.prompt.choices)}" if fight.prompt else line
        )
        assert command
        return command

    def invent(self) -> Command:
        """A command that reads well and may or may not be legal. Raises `Refusal` if it finds no words for one."""
        view, random = self.table.view(), self.random
        if random.random() < (0.6 if view.fight.prompt else 0.03 if view.acting else 0.3):
            return self.onward()
        kinds = [kind for kind in self._kinds if kind.mid_prompt or not view.fight.prompt]
        verbs = [syntax_of(kind).verb for kind in kinds]
        (kind,) = random.choices(kinds, [WEIGHTS.get(verb) or RARE.get(verb, 1) for verb in verbs])
        given: dict[str, Any] = {}
        if "who" in kind.__struct_fields__:
            awaited = [name for name in view.awaited if name in view.fight.figures]
            given["who"] = self._one(awaited if awaited and random.random() < 0.8 else list(view.fight.figures))
        for slot in syntax_of(kind).slots:
            if not slot.optional or random.random() < 0.2:
                value = slot.flag or self._value(slot, given)
                given[slot.field] = (value,) if slot.many else value
        return command_of(kind, given)

    def _value(self, slot: Slot, given: dict[str, Any]) -> Any:
        play, random = staged(self.table.view()), self.random
        if "CELL" in slot.kinds:
            board, figure = play.fight.board, play.fight.figures.get(given.get("who") or given.get("target", ""))
            x, y = figure.at if figure else (0, 0)
            return (x + random.randint(-2, 2)) % board.width, (y + random.randint(-2, 2)) % board.height
        words = [word for word in slot.offers(play, given) if not word.lstrip("-").isdecimal() or abs(int(word)) < 8]
        return slot.read(self._one(words or list("123456")), play, given)

    def _one(self, words: list[str]) -> str:
        if not words:
            raise Refusal("There is nothing to choose from.")
        return self.random.choice(words)
