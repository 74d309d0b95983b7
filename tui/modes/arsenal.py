"""Taking up a weapon or an ability by its number. The modes that show odds load only then."""

from functools import partial

from engine import Refusal
from engine.base.messages import joined, tr, worded
from engine.model import Ability, Weapon
from engine.narration import abilities, look
from engine.referee import Entry, View
from tui.control.controller import Controller
from tui.drawing.arsenal import ENTRY, KEYED, price
from tui.input.keys import Action
from tui.modes.popups import Item, Menu
from tui.text.spans import quote_commands


def aim(ui: Controller, weapon: str = "") -> None:
    from tui.modes.aiming import Aiming

    Aiming.begin(ui, weapon)


def blast(ui: Controller, weapon: str = "") -> None:
    from tui.modes.blasting import Blasting

    ui.enter(Blasting(ui, weapon))


def take_up(ui: Controller, entry: Entry) -> None:
    """An empty gun is aimed all the same, which offers to reload it."""
    empty = isinstance(entry.means, Weapon) and not ui.view.loaded(ui.selected, entry.means)
    if entry.why_not and not (empty and ui.selected in ui.view.acting):
        raise Refusal(entry.why_not)
    if isinstance(entry.means, Ability):
        from tui.modes.using import Using

        ui.enter(Using(ui, entry, entry.means))
    elif entry.means.area:
        blast(ui, entry.name)
    else:
        aim(ui, entry.name)


def described(view: View, who: str, entry: Entry) -> str:
    if isinstance(entry.means, Ability):
        return str(joined(*entry.left, abilities.summary(entry.means), by="·"))
    return str(joined(*entry.left, entry.cost, look.weapon_facts(view, view.fight.figures[who], entry.means), by="·"))


class Numbered(Menu):
    """Typing an item's number finds it too."""

    def shown(self) -> list[Item]:
        return [item for item in self.items if item.key == self.line.text.strip()] or super().shown()


def menu(ui: Controller) -> None:
    items = [
        Item(
            worded(entry.name),
            partial(take_up, ui, entry),
            quote_commands(str(entry.why_not)) or described(ui.view, ui.selected, entry),
            not entry.why_not,
            str(entry.number),
        )
        for entry in ui.repertoire
    ]
    ui.enter(Numbered(ui, tr("{who}'s weapons and abilities", who=ui.name_of(ui.selected)), items))


def actions(ui: Controller) -> list[Action]:
    if ui.selected not in ui.view.mine or not (entries := ui.repertoire):
        return []
    keyed = [
        Action(
            (str(entry.number),) * (entry.number <= KEYED),
            worded(entry.name),
            partial(take_up, ui, entry),
            str(entry.why_not or joined(price(entry), *entry.left, by="·")),
            not entry.why_not,
            2,
            ENTRY,
        )
        for entry in entries
    ]
    able = any(isinstance(entry.means, Ability) and not entry.why_not for entry in entries)
    about = tr("List the weapons and abilities. 1 to 9 take one up at once.")
    return [Action(("0",), tr("abilities"), partial(menu, ui), about, rank=0 if able else 2, name="use"), *keyed]
