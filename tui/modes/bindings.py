"""The one table of the board's actions. It feeds the keys, the footer, the menus, the palette and the help."""

from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from engine.board.cells import Cell, around
from engine.commands.attack import Blast, Strike
from engine.commands.base import Command
from engine.commands.deeds import Go
from engine.commands.flow import Next
from engine.commands.movement import Close, DoorCommand, Journey, Open
from engine.commands.parser import verbs
from engine.commands.seating import Point, Whisper
from engine.commands.syntax import syntax_of
from engine.commands.talk import Redo, Undo
from engine.referee import Preview
from engine.refusal import Refusal
from tui.keys import Action
from tui.modes import help, menus
from tui.modes.aiming import Aiming
from tui.modes.blasting import Blasting, Ruler
from tui.modes.composing import Confirm, compose
from tui.modes.moving import Moving
from tui.modes.popups import Item, Menu
from tui.modes.typing import CommandLine

if TYPE_CHECKING:
    from tui.desk import Desk

FIGURE_KEYS = {
    "attack": ("a", 0),
    "move": ("m", 0),
    "pass": ("p", 0),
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


def door(desk: "Desk", cell: Cell, *kinds: type[DoorCommand], haste: bool = False) -> DoorCommand | None:
    commands = (kind(desk.selected, cell, haste) for kind in kinds or (Open, Close))
    return next((command for command in commands if isinstance(desk.foresee(command), Preview)), None)


def _near_door(desk: "Desk", kind: type[DoorCommand], haste: bool = False) -> DoorCommand | None:
    me, play = desk.view.play.figure(desk.selected), desk.view.play
    cells = dict.fromkeys(near for cell in me.cells for near in (cell, *around(cell)))
    return next((door(desk, cell, kind, haste=haste) for cell in cells if kind(me.name, cell).door(play, me)), None)


def _use_door(desk: "Desk", kind: type[DoorCommand]) -> None:
    desk.submit(door(desk, desk.cursor, kind) or _near_door(desk, kind) or kind(desk.selected, desk.cursor))


def can_attack(desk: "Desk") -> bool:
    return any(action.ready for action in figure_actions(desk) if action.label == "attack")


def _hasted(desk: "Desk", verb: str, kind: type[Command]) -> Action:
    """P5: the action, opened for a preview with haste on."""
    who = desk.selected
    action = partial(Action, (), verb, help=kind.summary())

    def aim() -> None:
        _figure_action(desk, verb, kind).run()
        if isinstance(desk.mode, Confirm):
            desk.mode.amend("haste", True)

    if kind in (Strike, Blast):
        return action(aim, ready=_figure_action(desk, verb, kind).ready)
    if issubclass(kind, Journey):
        return action(lambda: desk.enter(Moving(desk, kind, haste=True)), ready=desk.view.can_set_out(kind, who))
    if issubclass(kind, DoorCommand):
        near = door(desk, desk.cursor, kind, haste=True) or _near_door(desk, kind, haste=True)
        command = near or kind(who, desk.cursor, haste=True)
        return action(lambda: desk.enter(Confirm(desk, command)), ready=bool(near))
    given = {"who": who, "haste": True}
    if any(not slot.optional for slot in syntax_of(kind).slots):
        return action(partial(compose, desk, kind, **given))
    ready = isinstance(desk.foresee(kind(**given)), Preview)
    return action(lambda: desk.enter(Confirm(desk, kind(**given))), ready=ready)


def _haste_menu(desk: "Desk") -> None:
    kinds = {verb: kind for verb, kind in _figure_verbs(desk).items() if "haste" in kind.__struct_fields__}
    items = [Item.of(_hasted(desk, verb, kind)) for verb, kind in kinds.items()]
    desk.enter(Menu(desk, f"{desk.selected} hastes, for a token", sorted(items, key=lambda item: not item.ready)))


def _figure_action(desk: "Desk", verb: str, kind: type[Command]) -> Action:
    view, who = desk.view, desk.selected
    key, rank = FIGURE_KEYS.get(verb, ("", 2))
    action = partial(Action, (key,) if key else (), verb, help=kind.summary(), rank=rank)
    if kind is Strike:
        ways = product(view.targets(who)[:2], view.play.figure(who).weapons, (False, True)) if who in view.mine else ()
        tries = (Strike(who, target, weapon.name, haste) for target, weapon, haste in ways)
        return action(partial(Aiming.begin, desk), ready=any(map(view.allows, tries)))
    if kind is Blast:
        armed = any(weapon.area for weapon in view.play.figure(who).weapons)
        return action(
            lambda: desk.enter(Blasting(desk)), ready=who in view.acting and (armed or view.seat.gm), rank=2 - armed
        )
    if issubclass(kind, Journey):
        return action(lambda: desk.enter(Moving(desk, kind)), ready=view.can_set_out(kind, who))
    if kind is Go and (late := [name for name in view.play.order.stepping_in(view.play) if name in view.mine]):
        name = who if who in late else late[0]
        return action(partial(desk.submit, Go(name)), rank=0)._replace(label=verb if name == who else f"{name}: go")
    if issubclass(kind, DoorCommand):
        return action(partial(_use_door, desk, kind), ready=bool(_near_door(desk, kind)))
    given = {"who": who}
    if any(not slot.optional for slot in syntax_of(kind).slots) or kind.mid_prompt:
        return action(partial(compose, desk, kind, **given), ready=who in view.mine)
    command = kind(**given)
    seen = desk.foresee(command)
    at_once = verb == "pass" or not isinstance(seen, Preview) or not seen.roll
    run = partial(desk.submit, command) if at_once else partial(compose, desk, kind, **given)
    return action(run, ready=isinstance(seen, Preview))


def _figure_verbs(desk: "Desk") -> dict[str, type[Command]]:
    kinds = verbs()
    order = [verb for verb in {**FIGURE_KEYS, **kinds} if verb in kinds and verb != "answer"]
    return {verb: kinds[verb] for verb in order if kinds[verb].role == "figure" and kinds[verb].offered(desk.view.play)}


def figure_actions(desk: "Desk") -> list[Action]:
    play, who = desk.view.play, desk.selected

    def build() -> list[Action]:
        actions = {verb: _figure_action(desk, verb, kind) for verb, kind in _figure_verbs(desk).items()}
        if "haste" not in play.grants:
            return list(actions.values())
        able = who in desk.view.mine and (who in desk.view.acting or play.order.in_reserve(play, who))
        for verb, action in actions.items():  # what only haste can pay for opens hasted
            plain = able and not action.ready and syntax_of(verbs()[verb]).slots[-1:]
            if plain and plain[0].field == "haste" and (hasted := _hasted(desk, verb, verbs()[verb])).ready:
                actions[verb] = action._replace(run=hasted.run, ready=True)
        about = "Do any action in half the time, for a penalty token (P5)."
        return [*actions.values(), Action(("H",), "haste", partial(_haste_menu, desk), about, able)]

    return desk.remember(("figure actions", who), build) if desk.figure else []


def _gm_only() -> None:
    raise Refusal("Only the GM can do that.")


def general(desk: "Desk") -> list[Action]:
    """What works in a prompt as well."""
    view, gm = desk.view, desk.view.seat.gm
    history, talk = desk.table.history, 1 if desk.table.seated else 2
    return [
        Action(
            ("n",),
            "next to act",
            desk.go_to_next,
            "Go to the next figure that must act.",
            bool(set(view.acting) - {desk.selected}),
        ),
        Action(("u",), "undo", partial(desk.submit, Undo()), Undo.summary(), desk.table.may_undo(view.seat), 0),
        Action(("U", "y"), "redo", partial(desk.submit, Redo()), Redo.summary(), gm and bool(history.undone)),
        Action(
            ("g",),
            "GM",
            partial(menus.gm_menu, desk) if gm else _gm_only,
            "Overrule anything, for the selected figure or the fight.",
            gm,
            0,
        ),
        Action(("tab",), "select", partial(desk.cycle, 1), "Select the next figure."),
        Action(("shift+tab",), "select previous", partial(desk.cycle, -1), "Select the previous figure.", rank=2),
        Action(("i",), "sheet", desk.show_sheet, "Show the selected figure's sheet.", bool(desk.figure)),
        Action(("h",), "hero tokens", desk.show_pool, "Spend or award hero tokens.", bool(view.pool)),
        Action(("'",), "say", lambda: desk.enter(CommandLine(desk, "say ")), "Say something to the table.", rank=talk),
        Action(
            ("!",),
            "point",
            lambda: desk.submit(Point(desk.cursor)),
            "Point at the cursor's cell, for all to see.",
            rank=talk,
        ),
        Action(('"',), "whisper", partial(compose, desk, Whisper), Whisper.summary(), rank=2),
        Action(
            ("V",),
            "player's eyes",
            partial(menus.eyes_menu, desk) if desk.seat.gm else _gm_only,
            "See the board as a player does, or as yourself again.",
            desk.seat.gm,
            2 * (desk.eyes == desk.seat),
        ),
        Action(
            ("M",), "ruler", lambda: desk.enter(Ruler(desk)), "Measure from the cursor's cell to any other.", rank=2
        ),
        Action(
            ("E",),
            "edit",
            desk.edit if gm else _gm_only,
            "Change the map, the figures or the rules.",
            gm,
            1 if view.fight.running else 0,
        ),
        Action(
            ("P",),
            "autopilot",
            partial(menus.pilot_menu, desk) if gm else _gm_only,
            "Put figures on autopilot, and choose its pace.",
            gm,
        ),
        *desk.frame.own_actions(),
        Action(("pageup",), "log back", partial(desk.log.scroll, -4), "Scroll the log back.", rank=2),
        Action(("pagedown",), "log forward", partial(desk.log.scroll, 4), "Scroll the log forward.", rank=2),
        Action(("L",), "whole log", partial(help.show_log, desk), "Read the log at full size.", rank=2),
        Action((":",), "command", lambda: desk.enter(CommandLine(desk)), "Type a command.", rank=0),
        Action(("ctrl+p",), "all", partial(menus.palette, desk), "Search every action and command.", rank=0),
        Action(("?", "f1"), "help", partial(help.show_help, desk), "Learn a first turn, or look up a rule.", rank=0),
        Action(("q",), "quit", desk.frame.leave_table, "Leave the table. The fight is saved already.", rank=0),
    ]


def everything(desk: "Desk") -> list[Action]:
    def build() -> list[Action]:
        view = desk.view
        return [
            *figure_actions(desk),
            Action(
                ("c",),
                "cards",
                partial(menus.card_menu, desk),
                "Play, sleeve or throw away a card.",
                bool(menus.cards_held(desk)),
                2,
            ),
            Action(
                (" ", "."),
                "more",
                partial(menus.figure_menu, desk),
                "All that the selected figure can do.",
                desk.selected in view.mine,
                0,
            ),
            Action(("N",), "next", partial(desk.submit, Next()), Next.summary(), view.allows(Next()), 2),
        ]

    return desk.remember(("actions", desk.selected), build) + general(desk)
