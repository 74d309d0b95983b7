"""The editor's menus for reinforcements, and for where a party starts."""

from functools import partial

from engine.base.messages import tr
from engine.commands import Muster, Reinforce
from engine.grid import cell_name
from tui.control.controller import Controller
from tui.modes.popups import Item, Menu

ROUNDS_OFFERED = 8


def toggle_start(ui: Controller) -> None:
    starts, here = ui.view.fight.starts, ui.cursor
    ui.submit(Muster(tuple(each for each in starts if each != here) if here in starts else (*starts, here)))


def _ask_round(ui: Controller, name: str, waiting: bool) -> None:
    def give(when: int | str) -> None:
        ui.submit(Reinforce(name, when))

    first = ui.view.fight.round + 1 if ui.view.fight.running else 2
    items = [Item(tr("round {number}", number=n), partial(give, n)) for n in range(first, first + ROUNDS_OFFERED)]
    if waiting:
        items.append(Item(tr("bring it on now"), partial(give, "now"), tr("To move or edit it, or let it fight.")))
        items.append(Item(tr("drop it"), partial(give, "never")))
    heading = tr("When does {name} arrive?", name=name)
    ui.enter(Menu(ui, heading, items, lambda typed: give(int(typed) if typed.isdecimal() and len(typed) < 9 else 0)))


def reinforcements(ui: Controller) -> None:
    """For the figure under the cursor; with none there, those that wait, and then those on the board."""
    fight = ui.view.fight
    if figure := ui.view.occupants.get(ui.cursor):
        _ask_round(ui, figure.name, False)
        return
    items = [
        Item(
            tr("{name}: round {number}, at {at}", name=each.figure, number=each.round, at=cell_name(each.figure.at)),
            partial(_ask_round, ui, each.figure.name, True),
        )
        for each in sorted(fight.coming, key=lambda each: (each.figure.at != ui.cursor, each.round))
    ]
    items += [Item(name, partial(_ask_round, ui, name, False), tr("On the board now.")) for name in fight.names]
    ui.enter(Menu(ui, tr("Reinforcements"), items))
