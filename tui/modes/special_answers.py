"""The prompts that are not answered from a list: a cell on the map, and the faces of real dice."""

from functools import partial

from engine import Refusal
from engine.base.messages import Message, tr
from engine.grid import Cell, cell_name, parse_cell
from engine.model import Prompt
from engine.narration import look
from tui.control.controller import Controller
from tui.drawing.ground import Mark
from tui.drawing.layout import lay_out, note
from tui.drawing.shots import SAFE
from tui.input.editline import EditLine
from tui.input.keys import Action, cycled
from tui.modes.answering import Answering
from tui.text.spans import Row, Span, flow, wrap


class ChoosingCell(Answering):
    """E5: the choices are cells, lit on the map. The last is where the figure stands."""

    def __init__(self, ui: Controller, prompt: Prompt) -> None:
        super().__init__(ui, prompt)
        self._cells = [parse_cell(name) for name in prompt.choices]

    def step(self, by: int) -> None:
        self.ui.put_cursor(cycled(self._cells, self.ui.cursor, by))

    def point(self, cell: Cell, what: str) -> None:
        if what == "press" and cell == self.ui.cursor and cell in self._cells:
            self.answer(cell_name(cell))
        elif what == "press":
            self.ui.put_cursor(cell)

    def _choose(self) -> None:
        if self.ui.cursor not in self._cells:
            raise Refusal("Choose one of the lit cells.")
        self.answer(cell_name(self.ui.cursor))

    def own_actions(self) -> list[Action]:
        here = self.ui.cursor
        return [
            Action(
                ("enter",), tr("choose {cell}", cell=cell_name(here)), self._choose, ready=here in self._cells, rank=0
            ),
            Action(("tab",), tr("next cell"), partial(self.step, 1), rank=0),
            Action(("shift+tab",), tr("previous cell"), partial(self.step, -1), rank=2),
            Action(("s",), tr("stay"), partial(self.answer, self.prompt.choices[-1]), rank=0),
        ]

    def marks(self) -> dict[Cell, Mark]:
        """A cell's note is of the fall that it would end in (V6)."""
        notes = self.prompt.notes.items()
        falls = {parse_cell(name): said.facts["count"] for name, said in notes if isinstance(said, Message)}
        return dict.fromkeys(self._cells, SAFE) | {
            cell: Mark(f"▼{fall}", "bold", "aimed") for cell, fall in falls.items()
        }

    def fitted(self, width: int, height: int) -> list[Row]:
        here = self.ui.cursor
        hint = [Span(tr("Choose a cell marked ✓ with the arrows or Tab, or click it twice."))]
        if self.prompt.notes:
            hint = [Span(tr("Choose a cell marked ✓, or ▼ for a fall."))]
        ground = [Span(f"{cell_name(here)}: {look.cell(self.ui.view, here)}", "dim")]
        if fall := self.prompt.notes.get(cell_name(here)):
            ground = [Span(f"{cell_name(here)}: {fall}", "harm")]
        return lay_out([note(0, hint), note(1, ground)], width, height)


class EnteringDice(Answering):
    def __init__(self, ui: Controller, prompt: Prompt) -> None:
        super().__init__(ui, prompt)
        self.line = EditLine()

    def own_actions(self) -> list[Action]:
        words = self.line.text.split()
        return [
            Action(
                ("enter",),
                tr("use these faces") if words else tr("let the board roll"),
                partial(self.answer, *words),
                rank=0,
            ),
            Action(("backspace",), tr("erase"), partial(self.line.press, "backspace"), ready=bool(words)),
        ]

    def press(self, key: str) -> None:
        if key.isdigit() or key in (" ", ","):
            self.line.insert(key)
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        self.line.insert(text)

    def fitted(self, width: int, height: int) -> list[Row]:
        sides = self.prompt.dice[1] if self.prompt.dice else 0
        faces = (
            [Span(f"[{face}]", "key", partial(self.line.insert, f"{face} "))] for face in range(1, min(sides, 20) + 1)
        )
        hint = [Span(tr("Type or click the faces that you rolled. Enter alone lets the board roll."), "dim")]
        return [[Span(tr("Faces:") + " "), *self.line.row(width - 8)], *flow(faces, width, " "), *wrap(hint, width)]
