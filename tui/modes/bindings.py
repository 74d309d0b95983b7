"""The one table of the board's actions. It feeds the keys, the footer, the menus, the palette and the help."""

from functools import partial

from engine import Refusal
from engine.base.messages import tr
from engine.commands import (
    Next,
    Point,
    Redo,
    Undo,
    Whisper,
    verb_word,
)
from tui.control.controller import Controller
from tui.input.keys import Action
from tui.modes import menus, presence
from tui.modes.command_line import CommandLine
from tui.modes.composing import compose
from tui.modes.figure_keys import figure_actions


def _gm_only() -> None:
    raise Refusal("Only the GM can do that.")


def _measure(ui: Controller) -> None:
    from tui.modes.ruler import Ruler

    ui.enter(Ruler(ui))


def _help(ui: Controller) -> None:
    from tui.modes.help import show_help

    show_help(ui)


def _waits(ui: Controller) -> None:
    from tui.modes.waits import waits_menu

    waits_menu(ui)


def general(ui: Controller) -> list[Action]:
    """What works in a prompt as well."""
    view, gm = ui.view, ui.view.seat.gm
    history, talk = ui.table.history, 1 if ui.table.seated else 2
    return [
        Action(
            ("n",),
            tr("next to act"),
            ui.go_to_next,
            tr("Go to the next figure that must act."),
            bool(set(view.acting) - {ui.selected}),
        ),
        Action(
            ("u",), tr("undo"), partial(ui.submit, Undo()), tr(Undo.summary()), ui.table.may_undo(view.seat), 0, "undo"
        ),
        Action(
            ("U", "y"),
            tr("redo"),
            partial(ui.submit, Redo()),
            tr(Redo.summary()),
            gm and bool(history.undone),
            name="redo",
        ),
        Action(
            ("g",),
            tr("GM"),
            partial(menus.gm_menu, ui) if gm else _gm_only,
            tr("Overrule anything, for the selected figure or the fight."),
            gm,
        ),
        Action(("tab",), tr("select"), partial(ui.cycle, 1), tr("Select the next figure."), name="select"),
        Action(
            ("shift+tab",),
            tr("select previous"),
            partial(ui.cycle, -1),
            tr("Select the previous figure."),
            rank=2,
            name="select previous",
        ),
        Action(
            ("i",),
            tr("sheet"),
            ui.show_sheet,
            tr("Show the selected figure's sheet."),
            bool(ui.figure),
            name="figure sheet",
        ),
        Action(("h",), tr("hero tokens"), ui.show_pool, tr("Spend or award hero tokens."), bool(view.pool)),
        Action(
            ("'",),
            tr("say"),
            lambda: ui.enter(CommandLine(ui, verb_word("say") + " ")),
            tr("Say something to the table."),
            rank=talk,
            name="say",
        ),
        Action(
            ("!",),
            tr("point"),
            lambda: ui.submit(Point(ui.cursor)),
            tr("Point at the cursor's cell, for all to see."),
            rank=talk,
            name="point",
        ),
        Action(('"',), tr("whisper"), partial(compose, ui, Whisper), tr(Whisper.summary()), rank=2, name="whisper"),
        Action(
            ("V",),
            tr("player's eyes"),
            partial(menus.eyes_menu, ui) if ui.seat.gm else _gm_only,
            tr("See the board as a player does, or as yourself again."),
            ui.seat.gm,
            2 * (ui.eyes == ui.seat),
            "eyes",
        ),
        Action(
            ("M",),
            tr("ruler"),
            partial(_measure, ui),
            tr("Measure from the cursor's cell to any other."),
            rank=2,
            name="ruler",
        ),
        Action(
            ("E",),
            tr("edit"),
            ui.edit if gm else _gm_only,
            tr("Change the map, the figures or the rules."),
            gm,
            1 if view.fight.running else 0,
            "editor",
        ),
        Action(
            ("P",),
            tr("autopilot"),
            partial(menus.pilot_menu, ui) if gm else _gm_only,
            tr("Put figures on autopilot, and choose its pace."),
            gm,
            name="autopilot",
        ),
        Action(
            ("K",),
            tr("fewer waits"),
            partial(_waits, ui),
            tr("Choose which questions are skipped or asked together, and set a clock."),
            rank=talk if gm else 2,
            name="waits",
        ),
        *presence.actions(ui),
        Action(
            ("X",),
            tr("own sheet") if not gm else tr("new character") if ui.table.offers else tr("party"),
            ui.show_party,
            tr("Keep the heroes as a party, and see what players bring.") if gm else tr("Change your own hero."),
            gm or history.sheets,
            0 if gm and ui.table.offers else 1 if (gm or history.sheets) and not view.fight.running else 2,
            "party",
        ),
        *ui.frame.own_actions(),
        Action(
            ("pageup",), tr("log back"), partial(ui.log.scroll, -4), tr("Scroll the log back."), rank=2, name="log back"
        ),
        Action(
            ("pagedown",),
            tr("log forward"),
            partial(ui.log.scroll, 4),
            tr("Scroll the log forward."),
            rank=2,
            name="log forward",
        ),
        Action(
            ("L",),
            tr("whole log"),
            ui.show_log,
            tr("Read the log at full size, and open any entry to see every number explained."),
            rank=2,
            name="whole log",
        ),
        Action(
            ("F",),
            tr("summary"),
            ui.show_ending,
            tr("See who did what in this fight."),
            view.fight.phase != "setup" and not view.fight.prompt,
            0 if ui.over else 2,
            "summary",
        ),
        Action((":",), tr("command"), lambda: ui.enter(CommandLine(ui)), tr("Type a command."), name="command"),
        Action(("ctrl+p",), tr("all"), partial(menus.palette, ui), tr("Search every action and command.")),
        Action(
            ("?", "f1"),
            tr("help"),
            partial(_help, ui),
            tr("Learn a first turn, or look up a rule."),
            rank=0,
            name="help",
        ),
        Action(
            ("q",),
            tr("quit"),
            ui.frame.leave_table,
            tr("Leave the table. The fight is saved already."),
            rank=0,
            name="quit",
        ),
    ]


def everything(ui: Controller, featured: bool = False) -> list[Action]:
    def build() -> list[Action]:
        view = ui.view
        return [
            *figure_actions(ui, featured),
            Action(
                ("c",),
                tr("cards"),
                partial(menus.card_menu, ui),
                tr("Play, sleeve or throw away a card."),
                bool(menus.cards_held(ui)),
                2,
            ),
            Action(
                (" ", "."),
                tr("more"),
                partial(menus.figure_menu, ui),
                tr("All that the selected figure can do."),
                ui.selected in view.mine,
                0,
            ),
            Action(
                ("N",),
                verb_word("next"),
                partial(ui.submit, Next()),
                tr(Next.summary()),
                not featured and view.allows(Next()),
                2,
                "next",
            ),
        ]

    return ui.remember(("actions", ui.selected, featured), build) + general(ui)
