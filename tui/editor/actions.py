"""What the editor does besides drawing: to the figure under the cursor, and to the encounter as a whole."""

import os
from collections.abc import Callable
from functools import partial

from engine import Refusal
from engine.base.library import slug
from engine.base.messages import Message, msg, tr, trc
from engine.base.text import clean
from engine.commands import Hide, Note, Place, Remove, Resize, Reveal, SaveAs, SetLight, Title
from engine.grid import Light, cell_name
from engine.model import Figure
from engine.narration import look
from tui.control.controller import Controller
from tui.editor import arrivals
from tui.editor.bestiary import Bestiary, add
from tui.editor.book import open_book
from tui.editor.forms import FigureForm, RulesForm
from tui.editor.importing import choose_file
from tui.input.keys import Action
from tui.modes.composing import PickCell
from tui.modes.popups import Item, Menu


def _pointed(ui: Controller) -> Figure:
    if not (figure := ui.view.occupants.get(ui.cursor)):
        raise Refusal("Put the cursor on a figure first.")
    return figure


def _move(ui: Controller) -> None:
    figure = _pointed(ui)
    ui.enter(PickCell(ui, tr("Move {who}", who=figure), lambda cell: ui.submit(Place(figure.id, cell))))


def _hide(ui: Controller) -> None:
    figure = _pointed(ui)
    ui.submit(Reveal(figure.id) if figure.hidden else Hide(figure.id))


def _remove(ui: Controller) -> None:
    """The cursor stays, where it would follow the selection to a figure that a second press would remove."""
    here = ui.cursor
    ui.submit(Remove(_pointed(ui).id))
    ui.catch_up()
    ui.put_cursor(here)


def figure_actions(ui: Controller) -> list[Action]:
    figure = ui.view.occupants.get(ui.cursor)
    action = partial(Action, ready=bool(figure))
    return [
        action(
            ("i",), tr("edit figure"), lambda: ui.enter(FigureForm(ui, _pointed(ui).id)), tr("Stats, gear, abilities.")
        ),
        action(("d",), tr("duplicate"), lambda: add(ui, _pointed(ui)), tr("Put an unhurt copy beside it.")),
        action(("m",), trc("in the editor", "move"), partial(_move, ui), tr("Or drag it.")),
        action(
            ("h",),
            tr("reveal") if figure and figure.hidden else tr("hide"),
            partial(_hide, ui),
            tr("From the players."),
        ),
        action(("x", "delete"), tr("remove"), partial(_remove, ui), tr("Take it off the board.")),
    ]


def _note(ui: Controller) -> None:
    here = ui.cursor
    text = ui.view.fight.notes.get(cell_name(here), "")
    items = [Item(tr("take the note away"), partial(ui.submit, Note(here)))] * bool(text)
    heading = tr("Note at {cell}, for the GM alone", cell=cell_name(here))
    ui.enter(Menu(ui, heading, items, lambda typed: ui.submit(Note(here, clean(typed))), text))


def _title(ui: Controller) -> None:
    ui.enter(
        Menu(ui, tr("Title: {title}", title=ui.view.fight.title), [], lambda typed: ui.submit(Title(clean(typed))))
    )


def _resize(ui: Controller) -> None:
    def ask(heading: str, wrong: Message, now: int, then: Callable[[int], object]) -> None:
        def take(typed: str) -> None:
            if not (typed.isdecimal() and len(typed) < 9):
                raise Refusal(wrong)
            then(int(typed))

        ui.enter(Menu(ui, heading, [Item(str(now), partial(take, str(now)), tr("as it is"))], take))

    def ask_height(width: int) -> None:
        wrong = msg("The height is a number of cells, such as {now}.", now=board.height)
        ask(tr("The map's height"), wrong, board.height, lambda height: ui.submit(Resize(width, height)))

    board = ui.view.fight.board
    wrong = msg("The width is a number of cells, such as {now}.", now=board.width)
    ask(tr("The map's width"), wrong, board.width, ask_height)


def _save(ui: Controller, name: str) -> None:
    if not os.path.exists(ui.table.folder_for(ui.seat).place(SaveAs(name).name)):
        ui.submit(SaveAs(name))
        return
    items = [Item(tr("no, keep it"), lambda: None), Item(tr("yes, replace it"), partial(ui.submit, SaveAs(name, True)))]
    ui.enter(Menu(ui, tr("{file} exists. Replace it?", file=name), items))


def _save_as(ui: Controller) -> None:
    name = f"{slug(ui.view.fight.title)}.toml"
    ui.enter(Menu(ui, tr("Write an encounter file"), [Item(name, partial(_save, ui, name))], partial(_save, ui)))


def _light(ui: Controller) -> None:
    levels: dict[Light, tuple[str, str]] = {
        "bright": (tr("bright"), tr("Day. Lamps make no difference.")),
        "dim": (tr("dim"), tr("Dusk. Away from lamps, attacks have a bane.")),
        "dark": (tr("dark"), tr("Night. Away from lamps, attacks have two banes.")),
    }
    items = [Item(label, partial(ui.submit, SetLight(level)), note) for level, (label, note) in levels.items()]
    menu = Menu(ui, tr("The map's light"), items)
    menu.at = list(levels).index(ui.view.fight.board.light)
    ui.enter(menu)


def encounter_actions(ui: Controller) -> list[Action]:
    action = partial(Action, rank=2)
    return [
        action(("a",), tr("add figure"), lambda: ui.enter(Bestiary(ui)), tr("From the bestiary, or your own."), rank=0),
        action(("n",), tr("note"), partial(_note, ui), tr("Pin a note here, change it or take it away.")),
        action(("g",), tr("light"), partial(_light, ui), tr("Make the map bright, dim or dark.")),
        action(("P",), tr("party start"), partial(arrivals.toggle_start, ui), tr("Mark this cell, or unmark it.")),
        action(("v",), tr("arrivals"), partial(arrivals.reinforcements, ui), tr("Reinforcements, and their rounds.")),
        action(("R",), tr("rules"), lambda: ui.enter(RulesForm(ui)), tr("The preset and every option.")),
        action(("k",), tr("book"), partial(open_book, ui), tr("Abilities, traits and house rules.")),
        action(("s",), tr("resize"), partial(_resize, ui), tr("Make the map larger or smaller.")),
        action(("t",), tr("title"), partial(_title, ui), tr("Name the encounter.")),
        action(("I",), tr("import"), partial(choose_file, ui), tr("A map, a floor, a roster or a character.")),
        action(("w",), tr("save as"), partial(_save_as, ui), tr("Write an encounter file.")),
    ]


def cell_menu(ui: Controller) -> None:
    items = [Item.of(action) for action in (*figure_actions(ui), *encounter_actions(ui)) if action.ready]
    ui.enter(Menu(ui, f"{cell_name(ui.cursor)}: {look.cell(ui.view, ui.cursor)}", items))
