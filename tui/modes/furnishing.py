"""What the editor does besides drawing: to the figure under the cursor, and to the encounter as a whole."""

import os
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.board.cells import cell_name
from engine.board.space import nearest_room
from engine.commands.filing import Import, SaveAs
from engine.commands.ground import Note, Resize, Title
from engine.commands.outfitting import Add, stock
from engine.commands.overrides import Place, Remove
from engine.commands.unveiling import Hide, Reveal
from engine.figure import Figure
from engine.files.library import slug
from engine.narration import look
from engine.refusal import Refusal
from engine.text import clean
from tui.keys import Action
from tui.modes.composing import PickCell
from tui.modes.forms import FigureForm, RulesForm
from tui.modes.popups import Item, Menu

if TYPE_CHECKING:
    from tui.desk import Desk


def _pointed(desk: "Desk") -> Figure:
    if not (figure := desk.view.occupants.get(desk.cursor)):
        raise Refusal("Put the cursor on a figure first.")
    return figure


def _add(desk: "Desk", figure: Figure) -> None:
    at = nearest_room(desk.view.fight, replace(figure, name=""), desk.cursor) or desk.cursor
    desk.submit(Add(figure.name, at))
    desk.put_cursor(at)


def _bestiary(desk: "Desk") -> None:
    items = [
        Item(name, partial(_add, desk, each), f"{each.side} · {', '.join(weapon.name for weapon in each.weapons)}")
        for name, each in (stock(desk.view.play).figures | desk.view.fight.figures).items()
    ]
    desk.enter(Menu(desk, f"Add a figure at {cell_name(desk.cursor)}", items))


def _move(desk: "Desk") -> None:
    name = _pointed(desk).name
    desk.enter(PickCell(desk, f"Move {name}", lambda cell: desk.submit(Place(name, cell))))


def _hide(desk: "Desk") -> None:
    figure = _pointed(desk)
    desk.submit(Reveal(figure.name) if figure.hidden else Hide(figure.name))


def _remove(desk: "Desk") -> None:
    """The cursor stays, where it would follow the selection to a figure that a second press would remove."""
    here = desk.cursor
    desk.submit(Remove(_pointed(desk).name))
    desk.catch_up()
    desk.put_cursor(here)


def figure_actions(desk: "Desk") -> list[Action]:
    figure = desk.view.occupants.get(desk.cursor)
    action = partial(Action, ready=bool(figure))
    return [
        action(("i",), "edit figure", lambda: desk.enter(FigureForm(desk, _pointed(desk).name)), "Stats and gear."),
        action(("d",), "duplicate", lambda: _add(desk, _pointed(desk)), "Put an unhurt copy beside it."),
        action(("m",), "move", partial(_move, desk), "Or drag it."),
        action(("h",), "reveal" if figure and figure.hidden else "hide", partial(_hide, desk), "From the players."),
        action(("x", "delete"), "remove", partial(_remove, desk), "Take it off the board."),
    ]


def _note(desk: "Desk") -> None:
    here = desk.cursor
    text = desk.view.fight.notes.get(cell_name(here), "")
    items = [Item("take the note away", partial(desk.submit, Note(here)))] * bool(text)
    heading = f"Note at {cell_name(here)}, for the GM alone"
    desk.enter(Menu(desk, heading, items, lambda typed: desk.submit(Note(here, clean(typed))), text))


def _title(desk: "Desk") -> None:
    desk.enter(Menu(desk, f"Title: {desk.view.fight.title}", [], lambda typed: desk.submit(Title(clean(typed)))))


def _resize(desk: "Desk") -> None:
    def ask(what: str, now: int, *given: int) -> None:
        def take(typed: str) -> None:
            if not (typed.isdecimal() and len(typed) < 9):
                raise Refusal(f"The {what} is a number of cells, such as {now}.")
            desk.submit(Resize(given[0], int(typed))) if given else ask("height", board.height, int(typed))

        desk.enter(Menu(desk, f"The map's {what}", [Item(str(now), partial(take, str(now)), "as it is")], take))

    board = desk.view.fight.board
    ask("width", board.width)


def _save(desk: "Desk", name: str) -> None:
    shelf = desk.view.play.shelf
    if not (shelf and os.path.exists(shelf.place(SaveAs(name).name))):
        desk.submit(SaveAs(name))
        return
    items = [Item("no, keep it", lambda: None), Item("yes, replace it", partial(desk.submit, SaveAs(name, True)))]
    desk.enter(Menu(desk, f"{name} exists. Replace it?", items))


def _save_as(desk: "Desk") -> None:
    name = f"{slug(desk.view.fight.title)}.toml"
    desk.enter(Menu(desk, "Write an encounter file", [Item(name, partial(_save, desk, name))], partial(_save, desk)))


def _import(desk: "Desk") -> None:
    shelf = desk.view.play.shelf
    items = [Item(name, partial(desk.submit, Import((name,)))) for name in (shelf.files() if shelf else ())]
    heading = "Import a map, a roster or a character"
    menu = Menu(desk, heading, items, lambda path: desk.submit(Import((path.strip("'\""),))))
    menu.typed_first = False
    desk.enter(menu)


def encounter_actions(desk: "Desk") -> list[Action]:
    action = partial(Action, rank=2)
    return [
        action(("a",), "add figure", partial(_bestiary, desk), "From the bestiary, or your own.", rank=0),
        action(("n",), "note", partial(_note, desk), "Pin a note here, change it or take it away."),
        action(("R",), "rules", lambda: desk.enter(RulesForm(desk)), "The preset and every option."),
        action(("s",), "resize", partial(_resize, desk), "Make the map larger or smaller."),
        action(("t",), "title", partial(_title, desk), "Name the encounter."),
        action(("I",), "import", partial(_import, desk), "A map, a roster or a character."),
        action(("w",), "save as", partial(_save_as, desk), "Write an encounter file."),
    ]


def cell_menu(desk: "Desk") -> None:
    items = [Item.of(action) for action in (*figure_actions(desk), *encounter_actions(desk)) if action.ready]
    desk.enter(Menu(desk, f"{cell_name(desk.cursor)}: {look.cell(desk.view, desk.cursor)}", items))
