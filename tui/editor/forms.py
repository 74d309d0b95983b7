"""The editor's forms: a figure, a weapon and the rules."""

from functools import partial

from engine.base.messages import tr, worded
from engine.commands import DEFAULT, Amend, Equip, Fog, Keep, SetRule
from engine.content import form
from engine.content.form import Field
from engine.model import Figure
from engine.narration import look, manual
from engine.table import Bestiary
from tui.control.controller import Controller
from tui.editor import amounts, entries
from tui.editor.fields import ListForm, ask_name, item
from tui.modes.popups import Item, Menu, Sheet
from tui.text.spans import quote_commands


def stock(ui: Controller) -> Bestiary:
    return ui.table.folder_for(ui.seat).bestiary(ui.view.fight.rules.combat)


class FigureForm(Sheet):
    """It follows the figure by its place in the roster, so that it survives a change of name."""

    def __init__(self, ui: Controller, who: str, heading: str = "") -> None:
        super().__init__(ui, heading or tr("Edit a figure"))
        self._place, self._count = list(ui.view.fight.figures).index(who), len(ui.view.fight.figures)

    def valid(self) -> bool:
        return len(self.ui.view.fight.figures) == self._count

    @property
    def figure(self) -> Figure:
        return list(self.ui.view.fight.figures.values())[self._place]

    def fields(self, fields: list[Field]) -> list[Item]:
        return [item(self.ui, field, partial(Amend, self.figure.id)) for field in fields]

    def _armoury(self) -> None:
        ui, figure, known = self.ui, self.figure, stock(self.ui)
        notes = {
            name: look.weapon(ui.view, figure, each).removeprefix(f"{worded(name)} ")
            for name, each in known.weapons.items()
        }
        notes |= {
            name: tr("(armour) protection {protection}", protection=each.protection)
            for name, each in known.armour.items()
        }
        items = [Item(name, partial(ui.submit, Equip(figure.id, name)), note) for name, note in notes.items()]
        ui.enter(Menu(ui, tr("Give {who}", who=figure), items))

    def build(self) -> list[Item]:
        ui, figure = self.ui, self.figure
        weapons = [
            Item(
                tr("weapon: {name}", name=weapon.name),
                partial(self._open_weapon, number),
                look.weapon(ui.view, figure, weapon).removeprefix(f"{worded(weapon.name)} "),
            )
            for number, weapon in enumerate(figure.weapons, 1)
        ]
        fields = self.fields(form.figure_fields(ui.view, figure))
        keep = Item(tr("keep in my bestiary"), partial(ui.submit, Keep(figure.id)), tr("To add to other encounters."))
        return [
            *fields[:2],
            *weapons,
            Item(tr("add gear…"), self._armoury, tr("A weapon or armour from the armoury.")),
            *map(self._group, form.GROUPS),
            *fields[2:],
            keep,
        ]

    def _group(self, group: str) -> Item:
        ui, figure, had = self.ui, self.figure, getattr(self.figure, group)
        field = form.group_field(group, had if isinstance(had, dict) else (each.name for each in had))
        if isinstance(had, dict):
            show = partial(amounts.of_figure, ui, figure.id, group)
        else:
            show = partial(entries.of_figure, ui, "ability" if group == "abilities" else "trait", figure.id)
        return Item(f"{field.label}: {worded(field.value)}", show, quote_commands(str(field.note)))

    def _open_weapon(self, number: int) -> None:
        self.ui.enter(WeaponForm(self.ui, self.figure.id, number))


class WeaponForm(FigureForm):
    def __init__(self, ui: Controller, who: str, number: int) -> None:
        super().__init__(ui, who, tr("Edit a weapon"))
        self._number, self._carried = number, len(self.figure.weapons)

    def valid(self) -> bool:
        return super().valid() and len(self.figure.weapons) == self._carried

    def _open_mode(self, place: int) -> None:
        ui, who, key = self.ui, self.figure.id, f"weapons.{self._number}.modes.{place + 1}"

        def build() -> list[Item]:
            mode = ui.view.fight.figures[who].weapons[self._number - 1].modes[place]
            return [*self.fields(form.mode_fields(mode, key)), Item(tr("take it away"), drop)]

        def drop() -> None:
            ui.submit(Amend(who, key, DEFAULT))
            ui.leave()

        ui.enter(ListForm(ui, tr("Edit a mode"), build))

    def _add_mode(self, name: str) -> None:
        weapon = self.figure.weapons[self._number - 1]
        self.ui.submit(Amend(self.figure.id, f"weapons.{self._number}.modes", form.with_mode(weapon, name)))
        self._open_mode(len(weapon.modes))

    def build(self) -> list[Item]:
        modes = [
            Item(tr("mode: {name}", name=mode.name), partial(self._open_mode, place), manual.gist(mode))
            for place, mode in enumerate(self.figure.weapons[self._number - 1].modes)
        ]
        add = partial(ask_name, self.ui, tr("What is it called?"), self._add_mode)
        drop = partial(self.ui.submit, Amend(self.figure.id, f"weapons.{self._number}", DEFAULT))
        return [
            *self.fields(form.weapon_fields(self.ui.view, self.figure, self._number)),
            *modes,
            Item(tr("add a mode…"), add, tr("Another way to attack, such as a burst.")),
            Item(tr("take it away"), drop),
        ]


class RulesForm(Sheet):
    def __init__(self, ui: Controller) -> None:
        super().__init__(ui, tr("Rules"))

    def build(self) -> list[Item]:
        ui, fog = self.ui, self.ui.view.fight.memory is not None
        toggle = partial(ui.submit, Fog("off" if fog else "on"))
        items = [item(ui, field, SetRule) for field in form.rule_fields(ui.view)]
        return [
            *items,
            Item(
                tr("fog: {value}", value=form.ANY(str(fog).lower())),
                toggle,
                tr("Players see only what the heroes see."),
            ),
        ]
