"""Adding mods to a roll, each with its reason."""

from collections.abc import Callable
from functools import partial

from engine.base.messages import tr
from engine.commands import Slot
from engine.model import Modifier
from tui.control.controller import Controller
from tui.input.keys import Action
from tui.modes.popups import Item, Menu

Mods = tuple[Modifier, ...]
AMOUNTS = (-1, -2, -3, -4, 1, 2, 3, 4)


def mod_action(ui: Controller, key: str, slot: Slot, given: Mods, take: Callable[[Mods], object]) -> Action:
    def add(text: str) -> None:
        take((*given, ui.view.read(slot, text.replace('"', ""), {})))

    def ask() -> None:
        items = [Item(f"{amount:+}", partial(add, str(amount))) for amount in AMOUNTS]
        for number, each in enumerate(given):
            rest = given[:number] + given[number + 1 :]
            label = tr("remove {value:+} {reason}", value=each.value, reason=each.reason).strip()
            items.append(Item(label, partial(take, rest)))
        menu = Menu(ui, tr("Add a mod"), items, add)
        menu.about, menu.typed_first = tr("Choose a number, or type one with its reason: -2 smoke"), True
        ui.enter(menu)

    return Action((key,), tr("mod…"), ask, tr("Add to the roll."), ready=ui.view.may_add_mods)
