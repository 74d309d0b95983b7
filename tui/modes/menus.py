"""The board's menus, built from the table of actions and the commands' own declarations."""

from functools import partial
from typing import TYPE_CHECKING

from engine import manual
from engine.commands.base import Command
from engine.commands.flow import Next
from engine.commands.parser import verbs
from engine.commands.piloting import Auto, Pace
from engine.commands.syntax import syntax_of
from engine.display import BACK, CardRow
from engine.refusal import Refusal
from engine.seats import Seat, seat_names
from engine.text import counted, listed, quoted
from tui.drawing.panels import card_text
from tui.modes.composing import compose
from tui.modes.popups import Item, Menu
from tui.spans import quote_commands

if TYPE_CHECKING:
    from tui.desk import Desk

EVERYDAY = ("damage", "heal", "condition", "cure", "place", "set", "hide", "reveal", "add", "remove", "next", "end")
FOR_A_FIGURE = ("take", "give", "surprise")
GM_TOOLS = ("share", "autopilot", "edit")


def _figure_items(desk: "Desk") -> list[Item]:
    return sorted(map(Item.of, desk.figure_actions()), key=lambda item: not item.ready)


def _command_item(desk: "Desk", kind: type[Command]) -> Item:
    """A command that names a figure is given the selected one."""
    verb, slots = syntax_of(kind)
    given = {"target": desk.selected} if desk.figure and slots and slots[0].field == "target" else {}
    complete = all(slot.optional or slot.field in given for slot in slots)
    ready = not complete or desk.view.allows(kind(**given))
    label = " ".join([verb, *given.values()])
    return Item(label, partial(compose, desk, kind, **given), quote_commands(kind.summary()), ready)


def _command_items(desk: "Desk", role: str) -> list[Item]:
    def place(kind: type[Command]) -> tuple[int, bool]:
        verb, slots = syntax_of(kind)
        return (*EVERYDAY, verb).index(verb), not (slots and slots[0].field == "target")

    kinds = [kind for kind in manual.commands(desk.view.play, desk.view.seat.gm) if kind.role == role]
    return sorted((_command_item(desk, kind) for kind in sorted(kinds, key=place)), key=lambda item: not item.ready)


def _turn_items(desk: "Desk") -> list[Item]:
    """The GM's say over the selected figure's cards and turn."""
    if not (desk.view.seat.gm and desk.figure):
        return []
    one, kinds = Next(figure=desk.selected), (verbs()[verb] for verb in FOR_A_FIGURE)
    passing = Item(f"next {desk.selected}", partial(desk.submit, one), "Pass for this figure alone.")
    items = [_command_item(desk, kind) for kind in kinds if kind.offered(desk.view.play)]
    return items + [passing] * desk.view.allows(one)


def figure_menu(desk: "Desk") -> None:
    sheet = Item("sheet", desk.show_sheet, "Stats, gear and conditions.", key="i")
    overrule = [Item("overrule…", partial(gm_menu, desk), "The GM's corrections.", key="g")] * desk.view.seat.gm
    items = sorted([*_figure_items(desk), *_turn_items(desk)], key=lambda item: not item.ready)
    desk.enter(Menu(desk, desk.selected, [*items, sheet, *overrule]))


def gm_menu(desk: "Desk") -> None:
    """What a fight often needs. The rest is a search or one more choice away."""
    commands = _command_items(desk, "gm")
    often = [item for item in commands if item.label.split()[0] in EVERYDAY]
    rest = [item for item in commands if item not in often]
    tools = [
        Item(f"{action.label}…", action.run, f"{action.help} Its key is {action.key}.")
        for action in desk.resting.actions()
        if action.label in GM_TOOLS
    ]
    others = Item("other commands…", lambda: desk.enter(Menu(desk, "The GM's other commands", rest)))
    menu = Menu(desk, "The GM's commands", [*often, *tools, others])
    menu.unlisted = rest
    desk.enter(menu)


def palette(desk: "Desk") -> None:
    keyed = [Item.of(action) for action in desk.resting.actions() if action.help]
    commands = [item for role in ("gm", "anyone") for item in _command_items(desk, role)]
    items = keyed + [item for item in commands if item.label not in {each.label for each in keyed}]
    desk.enter(Menu(desk, "Every action", sorted(items, key=lambda item: not item.ready)))


def pool_menu(desk: "Desk") -> None:
    view = desk.view
    if not view.pool:
        raise Refusal("These rules have no hero tokens.")
    kinds = [kind for kind in verbs().values() if kind.needs == view.pool.system]
    heroes = sorted(
        (name for name in view.mine if view.fight.figures[name].hero), key=lambda name: name != desk.selected
    )
    spending = [
        (kind(who=who), f"{who}: {syntax_of(kind).verb}") for who in heroes for kind in kinds if kind.role == "figure"
    ]
    items = [
        Item(label, partial(desk.submit, command), quote_commands(command.summary()), view.allows(command))
        for command, label in spending
    ]
    items += [_command_item(desk, kind) for kind in kinds if kind.role == "gm" and view.seat.gm]
    had = f" · benefit had this turn: {listed(view.pool.benefited)}" if view.pool.benefited else ""
    desk.enter(Menu(desk, counted(view.pool.tokens, "hero token") + had, items))


def cards_held(desk: "Desk") -> dict[str, bool]:
    """The selected figure's cards, each with whether it can pay now."""
    rows = [panel for panel in desk.view.panels(desk.selected) if isinstance(panel, CardRow)] if desk.figure else []
    return {card: card in row.playable for row in rows for card in row.cards if card != BACK}


def card_menu(desk: "Desk", card: str = "") -> None:
    """What can be done with one card; without one, choose the card first."""
    held = cards_held(desk)
    if not held:
        raise Refusal(f"{desk.selected} has no cards.")
    if not card:
        items = [
            Item(
                card_text(each).text,
                partial(card_menu, desk, each),
                "can be played now" if now else "waits for the count",
                now,
            )
            for each, now in held.items()
        ]
        items += [_command_item(desk, verbs()["give"])] if desk.view.seat.gm else []
        desk.enter(Menu(desk, f"{desk.selected}'s cards", items))
        return
    called = next((each for each, now in held.items() if now), card)
    choice = dict.fromkeys([called, card])
    command = desk.parse(f"{quoted(desk.selected)}: sleeve {' '.join(choice)}")
    items = [item for item in _figure_items(desk) if item.ready] if held[card] else []
    if command and desk.view.allows(command):
        label = f"sleeve {' '.join(card_text(each).text for each in choice)}"
        items.insert(
            min(len(items), 3), Item(label, partial(desk.submit, command), "Only this, to act or intercept later.")
        )
    if desk.view.seat.gm and (take := desk.parse(f"take {quoted(desk.selected)} {card}")):
        items.append(Item(f"take {card_text(card).text} away", partial(desk.submit, take), "The GM discards it."))
    if not items:
        raise Refusal(f"{card_text(card).text} can be played when the count calls it.")
    desk.enter(Menu(desk, f"Play {card_text(card).text}", items))


def eyes_menu(desk: "Desk") -> None:
    if desk.eyes != desk.seat:
        desk.look_through(desk.seat)
        return
    seats = [name for name in seat_names(desk.view.fight) if name != desk.seat.name]
    desk.enter(
        Menu(desk, "Look through the eyes of", [Item(name, partial(desk.look_through, Seat(name))) for name in seats])
    )


def pilot_menu(desk: "Desk") -> None:
    fight, piloted = desk.view.fight, desk.table.pilot.piloted
    groups = {side: [name for name, each in fight.figures.items() if each.side == side] for side in ("foes", "heroes")}
    groups |= {name: [name] for name in sorted(fight.figures, key=lambda name: name != desk.selected)}
    items = []
    for whom, names in groups.items():
        on = bool(names) and piloted.issuperset(names)
        command = Auto(whom, "off" if on else "on")
        items.append(
            Item(f"{whom}: {'take back' if on else 'hand over'}", partial(desk.submit, command), "on autopilot" * on)
        )
    watching = desk.table.history.pace == "watch"
    pace = Item(
        "approve each move" if watching else "watch it play",
        partial(desk.submit, Pace("approve" if watching else "watch")),
    )
    desk.enter(Menu(desk, "Autopilot", [*items[:2], pace, *items[2:]]))
