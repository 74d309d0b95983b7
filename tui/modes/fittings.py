"""The GM's menu for the map's light, lamps and locks."""

from functools import partial

from engine.base.messages import Text, msg, tr
from engine.commands import Command, Lock, SetLamp, SetLight, Unlock
from engine.grid import Cell, Light, cell_name, door_name
from tui.control.controller import Controller
from tui.modes.composing import compose
from tui.modes.popups import Item, Menu, unnumbered

LEVELS: dict[Light, Text] = {
    "bright": msg("make the map bright"),
    "dim": msg("make the map dim"),
    "dark": msg("make the map dark"),
}


def fittings_menu(ui: Controller) -> None:
    """The lamps and the locks nearest to the cursor come first."""
    view, (x, y) = ui.view, ui.cursor

    def away(cell: Cell) -> int:
        return abs(cell[0] - x) + abs(cell[1] - y)

    def item(label: str, command: Command) -> Item:
        return Item(label, partial(ui.submit, command), unnumbered(tr(command.summary())))

    doors = map(door_name, sorted(view.locks, key=lambda door: min(map(away, door))))
    items = [
        *(item(str(label), SetLight(level)) for level, label in LEVELS.items() if level != view.fight.board.light),
        Item(tr("light a lamp…"), partial(compose, ui, SetLamp), tr("Choose its cell, and then its radius.")),
        Item(tr("lock a door…"), partial(compose, ui, Lock), unnumbered(tr(Lock.summary()))),
        *(item(tr("unlock {door}", door=door), Unlock(door)) for door in doors),
        *(item(tr("put out {cell}", cell=cell_name(at)), SetLamp(at, 0)) for at in sorted(view.lamps, key=away)),
    ]
    ui.enter(Menu(ui, tr("Light and locks"), items))
