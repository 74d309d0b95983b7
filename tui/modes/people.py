"""Who is at the table, and stepping away from it."""

from functools import partial

from engine.base.messages import tr
from engine.commands import Away
from engine.model import GM, WATCH, seat_names
from engine.table import STATES, people
from tui.control.controller import Controller
from tui.modes.popups import Item, Menu
from tui.modes.presence import absentee


def people_menu(ui: Controller) -> None:
    """For the GM, choosing a player marks them away or back."""
    states, items = people(ui.table), []
    for seat in dict.fromkeys((*states, *seat_names(ui.view.fight))):
        state = str(STATES[states[seat]]) if seat in states else tr("not here")
        own, label = seat == ui.seat.name, tr("{setting}: {value}", setting=ui.name_of(seat), value=state)
        may = seat != WATCH and (own or ui.seat.gm)
        about = tr("Mark as back.") if seat in ui.table.away else tr("Mark as away.")
        items.append(Item(label, partial(ui.submit, Away("" if own else seat)), about * may, may))
    ui.enter(Menu(ui, tr("At the table"), items))


def toggle_away(ui: Controller) -> None:
    if not ui.seat.gm or GM in ui.table.away:
        ui.submit(Away())
    elif (seat := absentee(ui)) != GM:
        ui.submit(Away(seat))
    else:
        people_menu(ui)
