"""Forms of named amounts: skills, immunities and weaknesses, and the resources of a figure or a side."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.base.messages import tr, worded
from engine.commands import DEFAULT, Amend
from engine.content import form
from engine.content.form import Resource
from tui.control.controller import Controller
from tui.editor.fields import ListForm, Make, ask_name, item
from tui.modes.popups import Item


def _adding(ui: Controller, group: str, make: Make) -> Item:
    def ask_amount(name: str) -> None:
        item(ui, form.amount_field(group, name.lower(), ""), make).run()

    return Item(tr("new…"), partial(ask_name, ui, tr("What is it called?"), ask_amount))


def _within(who: str, group: str) -> Make:
    return lambda key, text: Amend(who, f"{group}.{key}", text)


def resources(ui: Controller, heading: str, pool: Callable[[], Mapping[str, Resource]], make: Make) -> None:
    def one(name: str) -> list[Item]:
        fields = [item(ui, field, make) for field in form.resource_fields(name, pool()[name])]
        return [*fields, Item(tr("take it away"), partial(ui.submit, make(name, DEFAULT)))]

    def show(name: str) -> None:
        ui.enter(ListForm(ui, worded(name), partial(one, name)))

    def build() -> list[Item]:
        listed = [Item(f"{worded(name)}: {each.start}", partial(show, name)) for name, each in pool().items()]
        return [*listed, _adding(ui, "resources", make)]

    ui.enter(ListForm(ui, heading, build, str(form.group_field("resources", ()).note)))


def of_figure(ui: Controller, who: str, group: str) -> None:
    about, make = form.group_field(group, ()), _within(who, group)

    def build() -> list[Item]:
        amounts = getattr(ui.view.fight.figures[who], group).items()
        listed = [item(ui, form.amount_field(group, name, str(amount)), make) for name, amount in amounts]
        return [*listed, _adding(ui, group, make)]

    if group == "resources":
        resources(ui, str(about.label), lambda: ui.view.fight.figures[who].resources, make)
    else:
        ui.enter(ListForm(ui, str(about.label), build, str(about.note)))
