"""What the editor does besides drawing: to the figure under the cursor, and to the encounter as a whole."""

import os
from functools import partial

from msgspec.structs import replace

from engine import Refusal
from engine.base.library import slug
from engine.base.text import clean
from engine.commands import Add, Hide, Import, Note, Place, Remove, Resize, Reveal, SaveAs, Title, stock
from engine.grid import cell_name
from engine.model import Figure, nearest_room
from engine.narration import look
from tui.control.controller import Controller
from tui.editor.forms import FigureForm, RulesForm
from tui.input.keys import Action
from tui.modes.composing import PickCell
from tui.modes.popups import Item, Menu


def _pointed(ui: Controller) -> Figure:
    if not (figure := ui.view.occupants.get(ui.cursor)):
        raise Refusal("Put the cursor on a figure first.")
    return figure


def _add(ui: Controller, figure: Figure) -> None:
    at = nearest_room(ui.view.fight, replace(figure, name=""), ui.cursor) or ui.cursor
    ui.submit(Add(figure.name, at))
    ui.put_cursor(at)


def _bestiary(ui: Controller) -> None:
    items = [
        Item(name, partial(_add, ui, each), f"{each.side} · {', '.join(weapon.name for weapon in each.weapons)}")
        for name, each in (stock(ui.view.play).figures | ui.view.fight.figures).items()
    ]
    ui.enter(Menu(ui, f"Add a figure at {cell_name(ui.cursor)}", items))


def _move(ui: Controller) -> None:
    name = _pointed(ui).id
    ui.enter(PickCell(ui, f"Move {name}", lambda cell: ui.submit(Place(name, cell))))


def _hide(ui: Controller) -> None:
    figure = _pointed(ui)
    ui.submit(Reveal(figure.id) if figure.hidden else Hide(figure.name))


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
        action(("i",), "edit figure", lambda: ui.enter(FigureForm(ui, _pointed(ui).id)), "Stats and gear."),
        action(("d",), "duplicate", lambda: _add(ui, _pointed(ui)), "Put an unhurt copy beside it."),
        action(("m",), "move", partial(_move, ui), "Or drag it."),
        action(("h",), "reveal" if figure and figure.hidden else "hide", partial(_hide, ui), "From the players."),
        action(("x", "delete"), "remove", partial(_remove, ui), "Take it off the board."),
    ]


def _note(ui: Controller) -> None:
    here = ui.cursor
    text = ui.view.fight.notes.get(cell_name(here), "")
    items = [Item("take the note away", partial(ui.submit, Note(here)))] * bool(text)
    heading = f"Note at {cell_name(here)}, for the GM alone"
    ui.enter(Menu(ui, heading, items, lambda typed: ui.submit(Note(here, clean(typed))), text))


def _title(ui: Controller) -> None:
    ui.enter(Menu(ui, f"Title: {ui.view.fight.title}", [], lambda typed: ui.submit(Title(clean(typed)))))


def _resize(ui: Controller) -> None:
    def ask(what: str, now: int, *given: int) -> None:
        def take(typed: str) -> None:
            if not (typed.isdecimal() and len(typed) < 9):
                raise Refusal(f"The {what} is a number of cells, such as {now}.")
            ui.submit(Resize(given[0], int(typed))) if given else ask("height", board.height, int(typed))

        ui.enter(Menu(ui, f"The map's {what}", [Item(str(now), partial(take, str(now)), "as it is")], take))

    board = ui.view.fight.board
    ask("width", board.width)


def _save(ui: Controller, name: str) -> None:
    files = ui.view.play.files
    if not (files and os.path.exists(files.place(SaveAs(name).name))):
        ui.submit(SaveAs(name))
        return
    items = [Item("no, keep it", lambda: None), Item("yes, replace it", partial(ui.submit, SaveAs(name, True)))]
    ui.enter(Menu(ui, f"{name} exists. Replace it?", items))


def _save_as(ui: Controller) -> None:
    name = f"{slug(ui.view.fight.title)}.toml"
    ui.enter(Menu(ui, "Write an encounter file", [Item(name, partial(_save, ui, name))], partial(_save, ui)))


def _import(ui: Controller) -> None:
    files = ui.view.play.files
    items = [Item(name, partial(ui.submit, Import((name,)))) for name in (files.files() if files else ())]
    heading = "Import a map, a roster or a character"
    menu = Menu(ui, heading, items, lambda path: ui.submit(Import((path.strip("'\""),))))
    menu.typed_first = False
    ui.enter(menu)


def encounter_actions(ui: Controller) -> list[Action]:
    action = partial(Action, rank=2)
    return [
        action(("a",), "add figure", partial(_bestiary, ui), "From the bestiary, or your own.", rank=0),
        action(("n",), "note", partial(_note, ui), "Pin a note here, change it or take it away."),
        action(("R",), "rules", lambda: ui.enter(RulesForm(ui)), "The preset and every option."),
        action(("s",), "resize", partial(_resize, ui), "Make the map larger or smaller."),
        action(("t",), "title", partial(_title, ui), "Name the encounter."),
        action(("I",), "import", partial(_import, ui), "A map, a roster or a character."),
        action(("w",), "save as", partial(_save_as, ui), "Write an encounter file."),
    ]


def cell_menu(ui: Controller) -> None:
    items = [Item.of(action) for action in (*figure_actions(ui), *encounter_actions(ui)) if action.ready]
    ui.enter(Menu(ui, f"{cell_name(ui.cursor)}: {look.cell(ui.view, ui.cursor)}", items))
