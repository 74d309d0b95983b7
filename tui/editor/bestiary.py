"""Finding a figure to add: among one's own, those that ship, and the blocks of imported books."""

from functools import partial

from engine.base.messages import joined, tr, worded
from engine.base.text import plain
from engine.commands import Add
from engine.grid import cell_name
from engine.model import SIDE, Figure, nearest_room
from engine.narration import look
from engine.referee import View
from engine.table import Block
from tui.control.controller import Controller
from tui.editor.forms import stock
from tui.input.keys import Action
from tui.modes.popups import Item, Menu, Reader
from tui.text.spans import Row, Span, wrap


def add(ui: Controller, figure: Figure) -> None:
    at = nearest_room(ui.view.fight, figure.called("", ""), ui.cursor) or ui.cursor
    ui.submit(Add(figure.name, at))
    ui.put_cursor(at)


class Bestiary(Menu):
    """A number finds that very level, so that 1 is neither 12 nor 1/4."""

    def __init__(self, ui: Controller) -> None:
        known, present = stock(ui), {figure.name: figure for figure in ui.view.fight.figures.values()}
        figures, combat = known.figures | present, ui.view.fight.rules.combat
        items = [
            Item(
                name,
                partial(add, ui, each),
                f"{SIDE(each.side)} · {', '.join(worded(one.name) for one in each.weapons)}",
            )
            for name, each in figures.items()
            if name not in known.blocks
        ]
        for name, block in sorted(known.blocks.items(), key=lambda each: (each[1].combat != combat, each[0])):
            level = block.level and tr("level {level}", level=block.level)
            other = tr("for {combat} combat", combat=block.combat) if block.combat != combat else ""
            items.append(Item(name, partial(self._show, block), str(joined(level, block.role, other, by=","))))
        super().__init__(ui, tr("Add a figure at {cell}", cell=cell_name(ui.cursor)), items)
        self.about = tr("Search by name, level or role.") if known.blocks else ""
        self._found: dict[str, list[Item]] = {}

    def shown(self) -> list[Item]:
        if (text := self.line.text) not in self._found:
            numbers = {word for word in plain(text).split() if word.replace("/", "").isdigit()}
            self._found[text] = [
                item for item in super().shown() if numbers <= {*f"{item.label} {item.note}".replace(",", " ").split()}
            ]
        return self._found[text]

    def _show(self, block: Block) -> None:
        fight = block.load()
        self.ui.enter(self)
        self.ui.enter(BlockSheet(self.ui, View(self.ui.view.seat, fight, ())))


class BlockSheet(Reader):
    """It lies over the search, to which Escape goes back."""

    def __init__(self, ui: Controller, view: View) -> None:
        self._figure = next(iter(view.fight.figures.values()))
        self._lines = look.figure(view, self._figure.id)[1:]
        super().__init__(ui, self._figure.name, {self._figure.name: self._rows})

    def _rows(self, width: int, typed: str) -> list[Row]:
        return [row for line in self._lines for row in wrap([Span(line)], width, 2)]

    def _add(self) -> None:
        self.ui.leave()
        self.ui.leave()
        add(self.ui, self._figure)

    def actions(self) -> list[Action]:
        scroll = super().actions()[1]
        return [Action(("enter",), tr("add figure"), self._add, rank=0), scroll, self.back()]
