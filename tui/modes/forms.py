"""The editor's forms: a figure, a weapon and the rules."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine import form
from engine.commands.base import Command
from engine.commands.filing import Keep
from engine.commands.outfitting import DEFAULT, Amend, Equip, SetRule, stock
from engine.commands.unveiling import Fog
from engine.figure import Figure
from engine.form import Field
from engine.narration import look
from engine.text import clean
from tui.modes.popups import Item, Menu, Sheet

if TYPE_CHECKING:
    from tui.desk import Desk


NEEDED = ("name", "side", "preset")
"""Keys that have no default to go back to."""


def _item(desk: "Desk", field: Field, make: Callable[[str, str], Command]) -> Item:
    def give(value: str) -> None:
        desk.submit(make(field.key, clean(value)))

    def ask() -> None:
        items = [
            Item(choice, partial(give, choice), note or "now" * (choice == field.value))
            for choice, note in field.choices.items()
        ]
        items += [Item(DEFAULT, partial(give, DEFAULT), "clear it")] * (field.label not in NEEDED)
        menu = Menu(
            desk, f"{field.label}: {field.value}" if field.value else field.label, items, give if field.free else None
        )
        menu.about = field.note
        menu.at = next((at for at, item in enumerate(items) if item.label == field.value), 0)
        desk.enter(menu)

    return Item(f"{field.label}: {field.value}", ask, field.note)


class FigureForm(Sheet):
    """It follows the figure by its place in the roster, so that it survives a change of name."""

    def __init__(self, desk: "Desk", who: str, heading: str = "") -> None:
        super().__init__(desk, heading or "Edit a figure")
        self._place, self._count = list(desk.view.fight.figures).index(who), len(desk.view.fight.figures)

    def valid(self) -> bool:
        return len(self.desk.view.fight.figures) == self._count

    @property
    def figure(self) -> Figure:
        return list(self.desk.view.fight.figures.values())[self._place]

    def fields(self, fields: list[Field]) -> list[Item]:
        return [_item(self.desk, field, partial(Amend, self.figure.name)) for field in fields]

    def _armoury(self) -> None:
        desk, figure, known = self.desk, self.figure, stock(self.desk.view.play)
        notes = {
            name: look.weapon(desk.view, figure, each).removeprefix(f"{name} ") for name, each in known.weapons.items()
        }
        notes |= {name: f"(armour) protection {each.protection}" for name, each in known.armour.items()}
        items = [Item(name, partial(desk.submit, Equip(figure.name, name)), note) for name, note in notes.items()]
        desk.enter(Menu(desk, f"Give {figure.name}", items))

    def build(self) -> list[Item]:
        desk, figure = self.desk, self.figure
        weapons = [
            Item(
                f"weapon: {weapon.name}",
                partial(self._open_weapon, number),
                look.weapon(desk.view, figure, weapon).removeprefix(f"{weapon.name} "),
            )
            for number, weapon in enumerate(figure.weapons, 1)
        ]
        fields = self.fields(form.figure_fields(desk.view.play, figure))
        keep = Item("keep in my bestiary", partial(desk.submit, Keep(figure.name)), "To add to other encounters.")
        return [
            *fields[:2],
            *weapons,
            Item("add gear…", self._armoury, "A weapon or armour from the armoury."),
            *fields[2:],
            keep,
        ]

    def _open_weapon(self, number: int) -> None:
        self.desk.enter(WeaponForm(self.desk, self.figure.name, number))


class WeaponForm(FigureForm):
    def __init__(self, desk: "Desk", who: str, number: int) -> None:
        super().__init__(desk, who, "Edit a weapon")
        self._number, self._carried = number, len(self.figure.weapons)

    def valid(self) -> bool:
        return super().valid() and len(self.figure.weapons) == self._carried

    def build(self) -> list[Item]:
        drop = partial(self.desk.submit, Amend(self.figure.name, f"weapons.{self._number}", DEFAULT))
        return [
            *self.fields(form.weapon_fields(self.desk.view.play, self.figure, self._number)),
            Item("take it away", drop),
        ]


class RulesForm(Sheet):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk, "Rules")

    def build(self) -> list[Item]:
        desk, fog = self.desk, self.desk.view.fight.memory is not None
        toggle = partial(desk.submit, Fog("off" if fog else "on"))
        items = [_item(desk, field, SetRule) for field in form.rule_fields(desk.view.play)]
        return [*items, Item(f"fog: {str(fog).lower()}", toggle, "Players see only what the heroes see.")]
