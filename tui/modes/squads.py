"""One command for the selected figure's whole squad (Q1)."""

from collections.abc import Iterator
from functools import partial
from math import dist

from engine import Refusal
from engine.base.messages import tr, worded
from engine.base.text import quoted
from engine.commands import verb_word
from engine.grid import cell_name
from engine.model import Figure
from engine.referee import Preview
from tui.control.controller import Controller
from tui.input.keys import Action
from tui.modes.command_line import CommandLine
from tui.modes.popups import Item, Menu


def _order(ui: Controller, me: Figure, label: str, line: str) -> Iterator[Item]:
    """It is on the menu if any member can obey, and says which."""
    try:
        command = ui.view.parse(f"{quoted(me.squad)}: {line}")
    except Refusal:
        return
    if command and isinstance(seen := ui.foresee(command), Preview):
        able = next((event.facts["names"] for event in seen.events if event.kind == "squad.able"), ())
        yield Item(label, partial(ui.submit, command), tr("{names} can obey.", names=able))


def _items(ui: Controller, me: Figure) -> Iterator[Item]:
    fight = ui.view.fight
    enemies = sorted(fight.enemies(me), key=lambda enemy: (ui.cursor not in enemy.cells, dist(me.at, enemy.at)))
    for enemy in enemies:
        yield from _order(ui, me, tr("attack {who}", who=enemy), f"attack {quoted(enemy.name)}")
    yield from _order(ui, me, tr("pass"), "pass")
    if ui.cursor not in me.cells:
        yield from _order(ui, me, tr("gather at {at}", at=cell_name(ui.cursor)), f"move {cell_name(ui.cursor)}")
    for enemy in enemies[:3]:
        yield from _order(ui, me, tr("close in on {who}", who=enemy), f"move {cell_name(enemy.at)}")
    for verb in ("defend", "sleeve", "delay", "stand"):
        yield from _order(ui, me, verb_word(verb), verb)
    yield Item(tr("another command…"), lambda: ui.enter(CommandLine(ui, f"{quoted(worded(me.squad))}: ")))


def squad_actions(ui: Controller) -> list[Action]:
    me = ui.figure
    if not (me and me.squad and me.id in ui.view.mine):
        return []
    return [
        Action(
            ("W",),
            tr("whole squad"),
            lambda: ui.enter(Menu(ui, tr("All of {squad}", squad=me.squad), list(_items(ui, me)))),
            tr("Attack, move or pass with the whole squad (Q1)."),
            rank=0,
            name="squad",
        )
    ]
