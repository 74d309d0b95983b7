"""The GM's menu for the map's light, lamps and locks."""

from functools import partial

from engine.base.messages import Text, msg, tr
from engine.commands import verbs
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

    def item(label: str, verb: str, **given: object) -> Item:
        kind = verbs()[verb]
        return Item(label, partial(compose, ui, kind, **given), unnumbered(tr(kind.summary())))

    doors = map(door_name, sorted(view.locks, key=lambda door: min(map(away, door))))
    lamps = sorted(view.lamps, key=away)
    items = [
        *(item(str(label), "light", level=level) for level, label in LEVELS.items() if level != view.fight.board.light),
        item(tr("light a lamp…"), "lamp"),
        item(tr("lock a door…"), "lock"),
        *(item(tr("unlock {door}", door=door), "unlock", door=door) for door in doors),
        *(item(tr("put out {cell}", cell=cell_name(at)), "lamp", at=at, radius=0) for at in lamps),
    ]
    ui.enter(Menu(ui, tr("Light and locks"), items))
