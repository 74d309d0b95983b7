"""The one table of the board's actions. It feeds the keys, the footer, the menus, the palette and the help."""

from functools import partial

from engine import Refusal
from engine.base.messages import tr, worded
from engine.commands import (
    Blast,
    Command,
    DoorCommand,
    Fly,
    Go,
    Journey,
    Move,
    Next,
    Point,
    Redo,
    Strike,
    Undo,
    Whisper,
    syntax_of,
    verb_word,
    verbs,
)
from engine.model import Ability, Weapon
from engine.referee import Preview
from tui.control.controller import Controller
from tui.input.keys import Action
from tui.modes import arsenal, company, menus
from tui.modes.composing import Confirm, compose
from tui.modes.doors import door, near_door, use_door
from tui.modes.moving import Moving
from tui.modes.popups import Item, Menu
from tui.modes.squads import squad_actions
from tui.modes.typing import CommandLine
from tui.text.spans import Act

FIGURE_KEYS = {
    "attack": ("a", 0),
    "move": ("m", 0),
    "fly": ("j", 0),
    "pass": ("p", 0),
    "reload": ("R", 1),
    "sleeve": ("s", 1),
    "open": ("o", 1),
    "close": ("o", 1),
    "stand": ("l", 1),
    "defend": ("d", 1),
    "run": ("r", 1),
    "shift": ("f", 1),
    "rest": ("b", 1),
    "emerge": ("e", 1),
    "delay": ("D", 1),
    "go": ("G", 2),
    "prone": ("l", 2),
    "area": ("B", 1),
    "dive": ("v", 2),
    "watch": ("w", 2),
    "test": ("t", 2),
    "act": ("x", 2),
}
"""A figure's commands that have a key, with their claim to the footer. The rest are in its menu."""


def can_attack(ui: Controller) -> bool:
    """Whether the selected figure can attack, or could if it walked first."""
    if any(action.ready for action in figure_actions(ui) if action.name == "attack"):
        return True
    armed = any(isinstance(entry.means, Weapon) and not entry.why_not for entry in ui.repertoire)
    return armed and ui.selected in ui.view.acting and ui.view.can_set_out(Move, ui.selected)


def _hasten(ui: Controller, aim: Act) -> None:
    aim()
    if isinstance(ui.mode, Confirm):
        ui.mode.amend("haste", True)


def _hasted(ui: Controller, verb: str, kind: type[Command]) -> Action:
    """P5: the action, opened for a preview with haste on."""
    who = ui.selected
    action = partial(Action, (), verb_word(verb), help=tr(kind.summary()), name=verb)

    if kind in (Strike, Blast):
        unhasted = _figure_action(ui, verb, kind)
        return action(partial(_hasten, ui, unhasted.run), ready=unhasted.ready)
    if issubclass(kind, Journey):
        return action(lambda: ui.enter(Moving(ui, kind, haste=True)), ready=ui.view.can_set_out(kind, who))
    if issubclass(kind, DoorCommand):
        near = door(ui, ui.cursor, kind, haste=True) or near_door(ui, kind, haste=True)
        command = near or kind(who, ui.cursor, haste=True)
        return action(lambda: ui.enter(Confirm(ui, command)), ready=bool(near))
    given = {"who": who, "haste": True}
    if any(not slot.optional for slot in syntax_of(kind).slots):
        return action(partial(compose, ui, kind, **given))
    ready = isinstance(ui.foresee(kind(**given)), Preview)
    return action(lambda: ui.enter(Confirm(ui, kind(**given))), ready=ready)


def _haste_menu(ui: Controller) -> None:
    kinds = {verb: kind for verb, kind in _figure_verbs(ui).items() if "haste" in kind.__struct_fields__}
    items = [Item.of(_hasted(ui, verb, kind)) for verb, kind in kinds.items()]
    usable = (entry for entry in ui.repertoire if isinstance(entry.means, Ability) and not entry.why_not)
    items += [Item(worded(entry.name), partial(_hasten, ui, partial(arsenal.take_up, ui, entry))) for entry in usable]
    heading = tr("{who} hastes, for a token", who=ui.name_of(ui.selected))
    ui.enter(Menu(ui, heading, sorted(items, key=lambda item: not item.ready)))


def _fly(ui: Controller) -> None:
    from tui.modes.flying import Flying

    ui.enter(Flying(ui))


def _figure_action(ui: Controller, verb: str, kind: type[Command]) -> Action:
    view, who = ui.view, ui.selected
    key, rank = FIGURE_KEYS.get(verb, ("", 2))
    action = partial(Action, (key,) if key else (), verb_word(verb), help=tr(kind.summary()), rank=rank, name=verb)
    if kind is Strike:
        return action(partial(arsenal.aim, ui), ready=view.can_strike(who))
    if kind is Blast:
        armed = any(weapon.area for weapon in view.fight.figures[who].weapons)
        return action(partial(arsenal.blast, ui), ready=who in view.acting and (armed or view.seat.gm), rank=2 - armed)
    if issubclass(kind, Journey):
        return action(lambda: ui.enter(Moving(ui, kind)), ready=view.can_set_out(kind, who))
    if kind is Fly:
        return action(partial(_fly, ui), ready=view.can_set_out(Move, who))
    if kind is Go and (late := view.stepping_in):
        name = who if who in late else late[0]
        label = verb_word(verb) if name == who else tr("{who}: go", who=ui.name_of(name))
        return action(partial(ui.submit, Go(name)), rank=0)._replace(label=label)
    if issubclass(kind, DoorCommand):
        return action(partial(use_door, ui, kind), ready=bool(near_door(ui, kind)))
    given = {"who": who}
    if any(not slot.optional for slot in syntax_of(kind).slots) or kind.mid_prompt:
        return action(partial(compose, ui, kind, **given), ready=who in view.mine)
    command = kind(**given)
    seen = ui.foresee(command)
    at_once = verb == "pass" or not isinstance(seen, Preview) or not seen.roll
    run = partial(ui.submit, command) if at_once else partial(compose, ui, kind, **given)
    needed = verb == "reload" and not all(view.loaded(who, weapon) for weapon in view.fight.figures[who].weapons)
    return action(run, ready=isinstance(seen, Preview), rank=0 if needed else rank)


def _figure_verbs(ui: Controller) -> dict[str, type[Command]]:
    kinds = verbs()
    hidden = ("answer", "use") if ui.figure and ui.figure.flies else ("answer", "use", "fly")
    order = [verb for verb in {**FIGURE_KEYS, **kinds} if verb in kinds and verb not in hidden]
    return {verb: kinds[verb] for verb in order if kinds[verb].role == "figure" and ui.view.offers(kinds[verb])}


def figure_actions(ui: Controller) -> list[Action]:
    who = ui.selected

    def build() -> list[Action]:
        actions = {verb: _figure_action(ui, verb, kind) for verb, kind in _figure_verbs(ui).items()}
        if "haste" not in ui.view.grants:
            return [*squad_actions(ui), *actions.values(), *arsenal.actions(ui)]
        able = ui.view.may_haste(who)
        for verb, action in actions.items():  # what only haste can pay for opens hasted
            plain = able and not action.ready and syntax_of(verbs()[verb]).slots[-1:]
            if plain and plain[0].field == "haste" and (hasted := _hasted(ui, verb, verbs()[verb])).ready:
                actions[verb] = action._replace(run=hasted.run, ready=True)
        about = tr("Do any action in half the time, for a penalty token (P5).")
        return [
            *squad_actions(ui),
            *actions.values(),
            Action(("H",), tr("haste"), partial(_haste_menu, ui), about, able),
            *arsenal.actions(ui),
        ]

    return ui.remember(("figure actions", who), build) if ui.figure else []


def _gm_only() -> None:
    raise Refusal("Only the GM can do that.")


def _measure(ui: Controller) -> None:
    from tui.modes.blasting import Ruler

    ui.enter(Ruler(ui))


def _help(ui: Controller) -> None:
    from tui.modes.help import show_help

    show_help(ui)


def _waits(ui: Controller) -> None:
    from tui.modes.waiting import waits_menu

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
        *company.actions(ui),
        Action(
            ("J",),
            tr("party") if gm else tr("own sheet"),
            ui.show_party,
            tr("Keep the heroes as a party, and see what players bring.") if gm else tr("Change your own hero."),
            gm or history.sheets,
            0 if gm and ui.table.offers else 2,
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


def everything(ui: Controller) -> list[Action]:
    def build() -> list[Action]:
        view = ui.view
        return [
            *figure_actions(ui),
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
                view.allows(Next()),
                2,
                "next",
            ),
        ]

    return ui.remember(("actions", ui.selected), build) + general(ui)
