"""Finding the door that the selected figure would open or close."""

from engine.commands import Close, DoorCommand, Open
from engine.grid import Cell
from tui.control.controller import Controller


def door(ui: Controller, cell: Cell, *kinds: type[DoorCommand], haste: bool = False) -> DoorCommand | None:
    commands = (kind(ui.selected, cell, haste) for kind in kinds or (Open, Close))
    return next((command for command in commands if ui.allows(command)), None)


def near_door(ui: Controller, kind: type[DoorCommand], haste: bool = False) -> DoorCommand | None:
    cell = ui.remember(("door", kind, ui.selected), lambda: ui.view.door_beside(kind, ui.selected))
    return door(ui, cell, kind, haste=haste) if cell else None


def use_door(ui: Controller, kind: type[DoorCommand]) -> None:
    ui.submit(door(ui, ui.cursor, kind) or near_door(ui, kind) or kind(ui.selected, ui.cursor))
