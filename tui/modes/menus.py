"""The board's menus, built from the table of actions and the commands' own declarations."""

from functools import partial

from engine import Refusal
from engine.base.messages import joined, msg, msgc, msgs, tr
from engine.base.text import quoted
from engine.commands import Auto, Command, Next, Pace, syntax_of, verb_word, verbs
from engine.model import BACK, SIDE, CardRow, Seat, seat_names
from engine.narration import manual
from tui.control.controller import Controller
from tui.drawing.cards import card_text
from tui.modes.composing import compose
from tui.modes.popups import Item, Menu, unnumbered

EVERYDAY = (
    "damage",
    "heal",
    "condition",
    "cure",
    "apply",
    "place",
    "set",
    "hide",
    "reveal",
    "remove",
    "next",
    "end",
)
FOR_A_FIGURE = ("take", "give", "surprise")
AIMED = {
    "set": msg("set a value of {who}"),
    "stat": msg("change a stat of {who}"),
    "condition": msg("give {who} a condition"),
    "apply": msg("apply effects to {who}"),
    "add": msg("add a copy of {who}"),
    "take": msg("take cards from {who}"),
    "give": msg("give cards to {who}"),
    "deal": msg("deal real cards to {who}"),
    "stack": msg("stack the deck for {who}"),
    "keep": msg("keep {who} in the bestiary"),
    "auto": msg("autopilot for {who}"),
    "hand": msg("hand {who} to a seat"),
    "grant": msg("grant {who} an ability or trait"),
    "revoke": msg("revoke an ability or trait of {who}"),
    "sheet": msg("change your own sheet"),
    "reserve": msg("reserve a copy of {who}"),
}
"""The commands whose verb, with only a name after it, would not say what they do."""
GM_TOOLS = ("share", "autopilot", "waits", "party", "editor")


def _figure_items(ui: Controller) -> list[Item]:
    return sorted(map(Item.of, ui.figure_actions()), key=lambda item: not item.ready)


def _command_item(ui: Controller, kind: type[Command]) -> Item:
    """A command that names a figure is given the selected one."""
    verb, slots = syntax_of(kind)
    aimed = verb == "apply" or (slots and slots[0].field == "target")
    given = {"target": ui.selected} if ui.figure and aimed else {}
    complete = all(slot.optional or slot.field in given for slot in slots)
    ready = not complete or ui.view.allows(kind(**given))
    form = AIMED.get(verb) or msgc("a command and its figure", "{verb} {who}", verb=verb_word(verb))
    label = str(form.filled(who=ui.name_of(ui.selected))) if given or "{who}" not in form.key else verb_word(verb)
    return Item(label, partial(compose, ui, kind, **given), unnumbered(tr(kind.summary())), ready, name=verb)


def _command_items(ui: Controller, role: str) -> list[Item]:
    def place(kind: type[Command]) -> tuple[int, bool]:
        verb, slots = syntax_of(kind)
        return (*EVERYDAY, verb).index(verb), not (slots and slots[0].field == "target")

    kinds = [kind for kind in manual.commands(ui.view) if kind.role == role]
    return sorted((_command_item(ui, kind) for kind in sorted(kinds, key=place)), key=lambda item: not item.ready)


def _turn_items(ui: Controller) -> list[Item]:
    """The GM's say over the selected figure's cards and turn."""
    if not (ui.view.seat.gm and ui.figure):
        return []
    one, kinds = Next(figure=ui.selected), (verbs()[verb] for verb in FOR_A_FIGURE)
    passing = Item(tr("pass for {who}", who=ui.figure), partial(ui.submit, one), tr("Pass for this figure alone."))
    items = [_command_item(ui, kind) for kind in kinds if ui.view.offers(kind)]
    return items + [passing] * ui.view.allows(one)


def figure_menu(ui: Controller) -> None:
    sheet = Item(tr("sheet"), ui.show_sheet, tr("Stats, gear and conditions."), key="i")
    overrule = [Item(tr("overrule…"), partial(gm_menu, ui), tr("The GM's corrections."), key="g")] * ui.view.seat.gm
    items = sorted([*_figure_items(ui), *_turn_items(ui)], key=lambda item: not item.ready)
    ui.enter(Menu(ui, ui.name_of(ui.selected), [*items, sheet, *overrule]))


def _fittings_menu(ui: Controller) -> None:
    from tui.modes.fittings import fittings_menu

    fittings_menu(ui)


def _several_menu(ui: Controller) -> None:
    from tui.modes.several import several_menu

    several_menu(ui)


def gm_menu(ui: Controller) -> None:
    """What a fight often needs. The rest is a search or one more choice away."""
    commands = _command_items(ui, "gm")
    idle = "hide" if ui.figure and ui.figure.hidden else "reveal"
    often = [item for item in commands if item.name in EVERYDAY and item.name != idle]
    rest = [item for item in commands if item not in often]
    tools = [
        Item(f"{action.label}…", action.run, tr("{help} Its key is {key}.", help=action.help, key=action.key))
        for action in ui.resting.actions()
        if action.name in GM_TOOLS
    ]
    fittings = Item(
        tr("light and locks…"), partial(_fittings_menu, ui), tr("Darken the map, light a lamp or lock a door.")
    )
    several = Item(
        tr("several at once…"), partial(_several_menu, ui), tr("Give one command to a side, a squad or those you tick.")
    )
    others = Item(tr("other commands…"), lambda: ui.enter(Menu(ui, tr("The GM's other commands"), rest)))
    menu = Menu(ui, tr("The GM's commands"), [*often, several, fittings, *tools, others])
    menu.unlisted = rest
    ui.enter(menu)


def palette(ui: Controller) -> None:
    keyed = [Item.of(action) for action in ui.resting.actions() if action.help]
    commands = [item for role in ("gm", "anyone") for item in _command_items(ui, role)]
    items = keyed + [item for item in commands if item.name not in {each.name for each in keyed}]
    ui.enter(Menu(ui, tr("Every action"), sorted(items, key=lambda item: not item.ready)))


def pool_menu(ui: Controller) -> None:
    view = ui.view
    if not view.pool:
        raise Refusal("These rules have no hero tokens.")
    kinds = [kind for kind in verbs().values() if kind.needs == view.pool.system]
    heroes = sorted((name for name in view.mine if view.fight.figures[name].hero), key=lambda name: name != ui.selected)
    spending = [
        (kind(who=who), f"{ui.name_of(who)}: {verb_word(syntax_of(kind).verb)}")
        for who in heroes
        for kind in kinds
        if kind.role == "figure"
    ]
    items = [
        Item(label, partial(ui.submit, command), unnumbered(tr(command.summary())), view.allows(command))
        for command, label in spending
    ]
    items += [_command_item(ui, kind) for kind in kinds if kind.role == "gm" and view.seat.gm]
    tokens = msgs("{count} hero token", "{count} hero tokens", view.pool.tokens)
    had = msg("benefit had this turn: {who}", who=map(view.fight.named, view.pool.benefited))
    ui.enter(Menu(ui, str(joined(tokens, had if view.pool.benefited else None, by="·")), items))


def cards_held(ui: Controller) -> dict[str, bool]:
    """The selected figure's cards, each with whether it can pay now."""
    rows = [panel for panel in ui.view.panels(ui.selected) if isinstance(panel, CardRow)] if ui.figure else []
    return {card: card in row.playable for row in rows for card in row.cards if card != BACK}


def card_menu(ui: Controller, card: str = "") -> None:
    """What can be done with one card; without one, choose the card first."""
    held, name = cards_held(ui), ui.name_of(ui.selected)
    if not held:
        raise Refusal("{who} has no cards.", who=name)
    if not card:
        items = [
            Item(
                card_text(each).text,
                partial(card_menu, ui, each),
                tr("can be played now") if now else tr("waits for the count"),
                now,
            )
            for each, now in held.items()
        ]
        items += [_command_item(ui, verbs()["give"])] if ui.view.seat.gm else []
        ui.enter(Menu(ui, tr("{who}'s cards", who=name), items))
        return
    face = card_text(card).text
    called = next((each for each, now in held.items() if now), card)
    choice = dict.fromkeys([called, card])
    command = ui.parse(f"{quoted(name)}: sleeve {' '.join(choice)}")
    items = [item for item in _figure_items(ui) if item.ready] if held[card] else []
    if command and ui.view.allows(command):
        label = tr("sleeve {cards: }", cards=[card_text(each).text for each in choice])
        items.insert(
            min(len(items), 3), Item(label, partial(ui.submit, command), tr("Only this, to act or intercept later."))
        )
    if ui.view.seat.gm and (take := ui.parse(f"take {quoted(name)} {card}")):
        items.append(Item(tr("take {card} away", card=face), partial(ui.submit, take), tr("The GM discards it.")))
    if not items:
        raise Refusal("{card} can be played when the count calls it.", card=face)
    ui.enter(Menu(ui, tr("Play {card}", card=face), items))


def eyes_menu(ui: Controller) -> None:
    if ui.eyes != ui.seat:
        ui.look_through(ui.seat)
        return
    seats = [seat for seat in seat_names(ui.view.fight) if seat != ui.seat.name]
    items = [Item(ui.name_of(seat), partial(ui.look_through, Seat(seat))) for seat in seats]
    ui.enter(Menu(ui, tr("Look through the eyes of"), items))


def pilot_menu(ui: Controller) -> None:
    fight, piloted = ui.view.fight, ui.table.pilot.piloted
    groups = {side: [name for name, each in fight.figures.items() if each.side == side] for side in ("foes", "heroes")}
    groups |= {name: [name] for name in sorted(fight.figures, key=lambda name: name != ui.selected)}
    items = []
    for whom, names in groups.items():
        on = bool(names) and piloted.issuperset(names)
        command = Auto(whom, "off" if on else "on")
        name = fight.named(whom) if whom in fight.figures else SIDE(whom)
        label = tr("{whom}: take back", whom=name) if on else tr("{whom}: hand over", whom=name)
        items.append(Item(label, partial(ui.submit, command), tr("on autopilot") * on))
    watching = ui.table.history.pace == "watch"
    pace = Item(
        tr("approve each move") if watching else tr("watch it play"),
        partial(ui.submit, Pace("approve" if watching else "watch")),
    )
    ui.enter(Menu(ui, tr("Autopilot"), [*items[:2], pace, *items[2:]]))
