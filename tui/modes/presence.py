"""The keys for a table with other people at it. What they open loads when they are pressed."""

from functools import partial

from engine.base.messages import tr
from engine.model import GM, WATCH
from tui.control.controller import Controller
from tui.input.keys import Action


def _toggle_away(ui: Controller) -> None:
    from tui.modes.people import toggle_away

    toggle_away(ui)


def _who(ui: Controller) -> None:
    from tui.modes.people import people_menu

    people_menu(ui)


def _line_up(ui: Controller) -> None:
    from tui.modes.lining_up import LiningUp

    ui.enter(LiningUp(ui))


def absentee(ui: Controller) -> str:
    """Whom the key is for. The GM's is for whoever keeps the table waiting, or else for the selected hero's player."""
    table, prompt = ui.table, ui.table.fight.prompt
    if not ui.seat.gm or GM in table.away:
        return ui.seat.name
    asked = [table.owner(prompt.who)] if prompt else []
    selected, acting = table.owner(ui.selected), [table.owner(who) for who in ui.view.acting]
    awaited = [seat for seat in acting if seat not in table.away]
    if selected != GM and (selected in table.away or selected in awaited):
        awaited = []
    seats = (*asked, *sorted(table.dropped - table.away), *awaited, selected)
    return next((seat for seat in seats if seat != GM), GM)


def _away(ui: Controller) -> Action:
    table = ui.table
    seat = absentee(ui)
    away = seat in table.away
    if seat == ui.seat.name:
        label, about = tr("come back") if away else tr("away"), tr("Step away from the table, or come back.")
    else:
        who = ui.name_of(seat)
        label = tr("mark {who} back", who=who) if away else tr("mark {who} away", who=who)
        about = tr("Mark that player away, with the autopilot in their place, or back.")
    rank = 0 if away or seat in table.dropped else 1 if seat != ui.seat.name else 2
    return Action(("Z",), label, partial(_toggle_away, ui), about, seat != WATCH, rank, "away")


def actions(ui: Controller) -> list[Action]:
    if not (ui.table.seated or ui.table.away):
        return []
    return [_away(ui), Action(("@",), tr("who is here"), partial(_who, ui), tr("See who is here or away."), rank=2)]


def lining_up(ui: Controller) -> list[Action]:
    view = ui.view
    if ui.seat.gm or not view.mine:
        return []
    waiting = view.fight.running and ui.selected not in view.awaited and ui.table.waits.on("lineup")
    about = tr("Choose your next move or attack while you wait.")
    return [Action(("Q",), tr("line up"), partial(_line_up, ui), about, waiting, 0, "line up")]
