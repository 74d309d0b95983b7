"""Choosing a side, a squad or several figures, and one of the GM's commands for them all."""

from functools import partial

from engine.base.messages import tr, worded
from engine.base.text import quoted
from engine.commands import value_word, verb_word, verbs
from engine.model import SIDE
from tui.control.controller import Controller
from tui.modes.command_line import CommandLine
from tui.modes.popups import Item, Menu, unnumbered

VERBS = (
    *("damage", "heal", "condition", "cure", "set", "stat", "hide", "reveal", "remove", "auto", "hand", "surprise"),
    "place",
)


def _verb_menu(ui: Controller, heading: str, whom: str) -> None:
    """The command line has the rest: its words to click, and a preview."""
    items = [
        Item(
            verb_word(verb),
            partial(ui.enter, CommandLine(ui, f"{verb_word(verb)} {whom} ")),
            unnumbered(tr(kind.summary())),
        )
        for verb in VERBS
        if ui.view.offers(kind := verbs()[verb])
    ]
    ui.enter(Menu(ui, heading, items))


def several_menu(ui: Controller, chosen: tuple[str, ...] = (), at: int = 0) -> None:
    figures = ui.view.fight.figures.values()
    if chosen:
        names = ", ".join(quoted(name, always="," in name) for name in map(ui.name_of, chosen))
        groups = [Item(tr("go on with these"), partial(_verb_menu, ui, names, names), names)]
    else:
        sides = {
            str(SIDE(each.side)): value_word(each.side) for each in figures if each.side not in ui.view.fight.names
        }
        squads = {worded(each.squad): quoted(worded(each.squad)) for each in figures if each.squad}
        groups = [Item(label, partial(_verb_menu, ui, label, word)) for label, word in (sides | squads).items()]
    items = []
    for place, figure in enumerate(figures, 1):
        after = tuple(who for who in chosen if who != figure.id) if figure.id in chosen else (*chosen, figure.id)
        label = f"[{'x' if figure.id in chosen else ' '}] {ui.name_of(figure.id)}"
        items.append(Item(label, partial(several_menu, ui, after, place * bool(after))))
    ui.enter(menu := Menu(ui, tr("Several at once"), [*groups, *items]))
    menu.at = at
