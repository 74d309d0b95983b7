"""The party's menu: for the GM its file, the leave and brought characters; for a player their own sheet."""

from functools import partial

from engine import Refusal
from engine.base.messages import tr
from engine.commands import OWN_KEYS as OWN
from engine.commands import AcceptOffer, KeepParty, OwnSheet, OwnSheets, RefuseOffer, RestParty, check_leave
from engine.content import form
from tui.control.controller import Controller
from tui.editor.fields import ListForm, ask_name, item
from tui.modes.popups import Item, Menu, Reader
from tui.text.spans import Span, wrap


def _offer_menu(ui: Controller, seat: str) -> None:
    if not (offer := ui.table.offers.get(seat)):
        return
    sender, name = ui.name_of(seat), offer.hero.name
    lines = [*offer.written.split("\n"), "", *map(str, offer.remarks)]

    def accept() -> None:
        if ui.table.offers.get(seat) is not offer:
            raise Refusal("Another character has been sent since. Read that one first.")
        ui.submit(AcceptOffer(sender))

    def read() -> None:
        _offer_menu(ui, seat)
        ui.enter(Reader(ui, name, {name: lambda width, _: [r for each in lines for r in wrap([Span(each)], width)]}))

    items = [
        Item(tr("read the sheet"), read, tr("All that it would bring to the table.")),
        Item(tr("accept"), accept, tr("It takes the place of the seat's hero, if there is one. u takes that back.")),
        Item(tr("refuse"), partial(ui.submit, RefuseOffer(sender)), tr("The player is told.")),
    ]
    ui.enter(Menu(ui, tr("{name}, from the seat of {seat}", name=name, seat=sender), items))


def _gm_items(ui: Controller) -> list[Item]:
    table = ui.table
    offers = [
        Item(
            tr("{name}, from the seat of {seat}", name=offer.hero.name, seat=ui.name_of(seat)),
            partial(_offer_menu, ui, seat),
            tr("Read it, and accept or refuse it."),
        )
        for seat, offer in table.offers.items()
    ]
    keep = partial(ask_name, ui, tr("The party's file"), lambda name: ui.submit(KeepParty(name)))
    where = tr("It is kept in {file}.", file=table.keeper.path.name) if table.keeper else tr(KeepParty.summary())
    return [
        *offers,
        Item(tr("keep as a party…"), keep, where),
        Item(
            tr("own sheets: on") if table.history.sheets else tr("own sheets: off"),
            partial(ui.submit, OwnSheets("off" if table.history.sheets else "on")),
            tr(OwnSheets.summary()),
        ),
        Item(
            tr("rest the heroes"), partial(ui.submit, RestParty()), tr(RestParty.summary()), not ui.view.fight.running
        ),
    ]


def _own_weapon(ui: Controller, number: int) -> list[Item]:
    fields = form.weapon_fields(ui.view, ui.view.fight.figures[ui.seat.name], number)
    return [item(ui, field, OwnSheet) for field in fields]


def _own_items(ui: Controller) -> list[Item]:
    hero = ui.view.fight.figures[ui.seat.name]
    fields = [field for field in form.figure_fields(ui.view, hero) if field.key.partition(".")[0] in OWN]
    fields += [form.amount_field("skills", n, str(v))._replace(key=f"skills.{n}") for n, v in hero.skills.items()]
    weapons = [
        Item(
            tr("weapon: {name}", name=weapon.name),
            partial(ui.enter, ListForm(ui, tr("Edit a weapon"), partial(_own_weapon, ui, number))),
        )
        for number, weapon in enumerate(hero.weapons, 1)
    ]
    return [*weapons, *(item(ui, field, OwnSheet) for field in fields)]


def open_party(ui: Controller) -> None:
    if ui.seat.gm:
        ui.enter(Menu(ui, tr("The party"), _gm_items(ui)))
        return
    check_leave(ui.table)
    if ui.seat.name not in ui.view.mine:
        raise Refusal("This seat has no hero of its own. The GM changes figures with `edit`.")
    about = tr("The command `sheet` changes any other key.")
    ui.enter(ListForm(ui, tr("Your own sheet"), partial(_own_items, ui), about))
