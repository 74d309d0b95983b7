"""The encounter's book: its abilities, traits and house rules, what it includes, its reserve and the sides' pools."""

from functools import partial

from engine.base.language import SHIPPED, translated
from engine.base.messages import tr, worded
from engine.commands import Add, Exclude, Include, Kind, Reserve, Supply, Unreserve
from engine.content import form
from engine.content.form import SIDES, Side, Trait
from engine.model import SIDE, nearest_room
from engine.narration import manual
from tui.control.controller import Controller
from tui.editor import amounts, entries
from tui.editor.fields import ListForm
from tui.modes.popups import Item, Menu


def _entries(ui: Controller, kind: Kind, house: bool) -> list[Item]:
    listed = [
        Item(each.name, entries.opener(ui, kind, place), manual.gist(each))
        for place, each in enumerate(entries.shelved(ui.view.fight.book, kind))
        if house == (isinstance(each, Trait) and each.everyone)
    ]
    new = partial(entries.write_new, ui, kind, keys="{ everyone = true }" if house else "{}")
    return [Item(tr("new…"), new, tr("Write one from nothing.")), *listed]


def _includes(ui: Controller) -> None:
    included = ui.view.fight.book.includes
    items = [
        Item(
            name,
            partial(ui.submit, Include(name)),
            ", ".join(translated(each, context=SHIPPED) for each in [*book.weapons, *book.abilities, *book.traits]),
        )
        for name, book in form.shipped().items()
        if name not in included
    ]
    stays = tr("What figures use of it stays.")
    items += [Item(tr("remove {name}", name=name), partial(ui.submit, Exclude(name)), stays) for name in included]
    ui.enter(Menu(ui, tr("Include a shipped book, or a file"), items, lambda name: ui.submit(Include(name))))


def _reserved(ui: Controller, name: str) -> None:
    fight = ui.view.fight
    at = nearest_room(fight, fight.book.reserve[name].called("", ""), ui.cursor) or ui.cursor
    items = [
        Item(tr("put a copy on the board"), partial(ui.submit, Add(name, at)), tr("Edit it there, then copy it back.")),
        Item(tr("take it away"), partial(ui.submit, Unreserve(name))),
    ]
    ui.enter(Menu(ui, worded(name), items))


def _reserve(ui: Controller) -> list[Item]:
    fight = ui.view.fight
    return [
        *(Item(name, partial(_reserved, ui, name), tr("in the reserve")) for name in fight.book.reserve),
        *(
            Item(tr("copy {who} here", who=each), partial(ui.submit, Reserve(each.id)))
            for each in fight.figures.values()
        ),
    ]


def _pool(ui: Controller, side: Side) -> Item:
    heading = tr("resources of the {side}", side=SIDE(side))
    show = partial(amounts.resources, ui, heading, lambda: ui.view.fight.shared.get(side, {}), partial(Supply, side))
    return Item(
        heading, show, ", ".join(map(worded, ui.view.fight.shared.get(side, {}))) or tr("What the whole side spends.")
    )


def open_book(ui: Controller) -> None:
    def build() -> list[Item]:
        pages = (
            (tr("abilities"), partial(_entries, ui, "ability", False), tr("Spells, techniques and the like.")),
            (tr("traits"), partial(_entries, ui, "trait", False), tr("Talents, conditions, auras and zones.")),
            (tr("house rules"), partial(_entries, ui, "trait", True), tr("Traits that everyone has.")),
            (tr("reserve"), partial(_reserve, ui), tr("Figures that can be summoned.")),
        )
        included = ", ".join(ui.view.fight.book.includes) or tr("Shipped books, or files of your own.")
        return [
            *(Item(name, partial(ui.enter, ListForm(ui, name, page, note)), note) for name, page, note in pages),
            Item(tr("include or remove…"), partial(_includes, ui), included),
            *(_pool(ui, side) for side in SIDES),
        ]

    ui.enter(ListForm(ui, tr("The encounter's book"), build))
