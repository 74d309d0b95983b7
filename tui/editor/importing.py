"""Choosing a file to import, and how a map is to come in."""

from functools import partial

from engine.base.messages import msg, tr
from engine.commands import Import
from tui.control.controller import Controller
from tui.modes.popups import Item, Menu

CHOICES = {
    "beside": (msg("add as a floor"), msg("A map is laid beside this one, and does not replace it.")),
    "light": (msg("use its light"), msg("A Universal VTT map may make the board dim or dark.")),
    "locks": (msg("lock its gates"), msg("A Watabou dungeon's portcullises, steel doors and keyholes.")),
}
"""The flags of `import`."""


def choose_file(ui: Controller, ticked: frozenset[str] = frozenset(), last: str = "") -> None:
    """`last` is the choice that was just ticked or cleared, where the cursor stays."""

    def take(name: str) -> None:
        ui.submit(Import((name,), beside="beside" in ticked, light="light" in ticked, locks="locks" in ticked))

    choices = [
        Item(f"[{'x' if flag in ticked else ' '}] {label}", partial(choose_file, ui, ticked ^ {flag}, flag), str(note))
        for flag, (label, note) in CHOICES.items()
    ]
    files = [Item(name, partial(take, name)) for name in ui.table.folder_for(ui.seat).files()]
    menu = Menu(ui, tr("Import a map, a roster or a character"), choices + files, lambda path: take(path.strip("'\"")))
    menu.typed_first = False
    menu.at = list(CHOICES).index(last) if last else len(CHOICES)
    ui.enter(menu)
