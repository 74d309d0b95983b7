"""The menu of what spares the table a wait."""

from functools import partial

from engine.base.messages import Message, msg, tr, trs
from engine.commands import Brisk, SetClock
from engine.table import Saving, Timed
from tui.control.controller import Controller
from tui.modes.popups import Item, Menu

SAVINGS: dict[Saving, tuple[Message, Message]] = {
    "pointless": (msg("skip pointless questions"), msg("Nobody is asked when no choice changes the outcome.")),
    "once": (msg("one question an attack"), msg("Healing, Edge and reactions are settled with the defence.")),
    "together": (msg("ask people together"), msg("All whom an action catches answer at the same time.")),
    "ranks": (msg("same rank, same time"), msg("A figure whose turn it is moves while another is asked.")),
    "suggestions": (msg("suggest foes' moves"), msg("The GM sees what the autopilot would do, and k takes it.")),
    "lineup": (msg("line up a move"), msg("Q lines up a move while waiting, and k makes it.")),
    "presence": (msg("log comings and goings"), msg("The log says who has come, left or lost the connection.")),
    "bell": (msg("bell and title"), msg("They tell each person when the table waits for them.")),
}
CLOCKS: dict[Timed, tuple[int, ...]] = {"prompts": (10, 20, 30), "turns": (30, 60, 120)}


def _seconds(count: int) -> str:
    return trs("{count} second", "{count} seconds", count) if count else tr("off")


def _clock_menu(ui: Controller, what: Timed, heading: str) -> None:
    def typed(text: str) -> None:
        ui.submit(SetClock(what, int(text) if text.isdecimal() and len(text) < 9 else 0))

    items = [Item(_seconds(each), partial(ui.submit, SetClock(what, each, not each))) for each in (*CLOCKS[what], 0)]
    ui.enter(Menu(ui, heading, items, typed))


def _answer_for_them(ui: Controller) -> None:
    ui.table.waits.look_on(ui.seat)
    ui.catch_up()
    ui.answer_for_player()


def waits_menu(ui: Controller) -> None:
    """Players can read it, and the GM changes it."""
    table, gm, items = ui.table, ui.view.seat.gm, []
    if gm and (prompt := table.fight.prompt) and ui.left_to_player(prompt.who):
        items.append(Item(tr("answer for {who}", who=ui.name_of(prompt.who)), partial(_answer_for_them, ui)))
    for saving, (label, about) in SAVINGS.items():
        on = table.waits.on(saving)
        shown = tr("{setting}: on", setting=label) if on else tr("{setting}: off", setting=label)
        items.append(Item(shown, partial(ui.submit, Brisk("off" if on else "on", saving)), str(about), gm))
    clocks: dict[Timed, tuple[str, str]] = {
        "prompts": (tr("clock on prompts"), tr("When time is up, the sensible answer is given.")),
        "turns": (tr("clock on turns"), tr("When time is up, the autopilot plays the rest of the turn.")),
    }
    for what, (name, note) in clocks.items():
        shown = tr("{setting}: {value}", setting=name, value=_seconds(table.clock.limit(what)))
        items.append(Item(shown, partial(_clock_menu, ui, what, name), note, gm))
    ui.enter(Menu(ui, tr("Fewer waits"), items))
