"""An open prompt, for the seat that may answer it."""

from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len

from engine import choices
from engine.board.cells import Cell
from engine.commands.answers import Answer
from engine.commands.talk import Always
from engine.prompts import ASK, QUESTIONS
from engine.state import Prompt
from tui.drawing import odds
from tui.editline import EditLine
from tui.keys import Action
from tui.modes import bindings
from tui.modes.base import Mode
from tui.modes.popups import Item, Menu
from tui.spans import Row, Span, clickable, cut, fit, flow, width_of, wrap

if TYPE_CHECKING:
    from tui.desk import Desk

ODDS_COLUMN = 60
POLICIES = {
    "best": "the larger pool after tokens",
    "attacks": "ask only about attacks and the watched figure",
    "watched": "ask only about the watched figure",
    "serious": "ask only if the blow would leave half or less",
    ASK: "ask every time",
}


class Answering(Mode):
    def __init__(self, desk: "Desk", prompt: Prompt) -> None:
        super().__init__(desk)
        self.prompt, self._at = prompt, prompt.choices.index(prompt.suggested or prompt.choices[0])

    def valid(self) -> bool:
        return self.desk.is_asking(self)

    def answer(self, *words: str) -> None:
        self.desk.submit(Answer(self.prompt.who, words))

    def stand_by(self, standing: str) -> None:
        self.desk.submit(Always(self.prompt.who, self.prompt.kind, standing))
        if standing in self.prompt.choices:
            self.answer(standing)

    def always(self) -> None:
        answers = QUESTIONS[self.prompt.kind].standing
        items = [
            Item(each, partial(self.stand_by, each), POLICIES.get(each, "now and from now on")) for each in answers
        ]
        self.desk.enter(Menu(self.desk, f"{self.prompt.who} always answers", items))

    def step(self, by: int) -> None:
        self._at = (self._at + by) % len(self.prompt.choices)

    def point(self, cell: Cell, what: str) -> None:
        """A stray click on the map must not answer."""
        self.desk.put_cursor(cell)

    def own_actions(self) -> list[Action]:
        offered = self.prompt.choices
        return [
            Action(("enter",), offered[self._at], partial(self.answer, offered[self._at]), rank=0),
            *(
                Action((str(key),), choice, partial(self.answer, choice), rank=2)
                for key, choice in enumerate(offered, 1)
            ),
            Action(("down", "right"), "next choice", partial(self.step, 1)),
            Action(("up", "left"), "previous choice", partial(self.step, -1), rank=2),
        ]

    def actions(self) -> list[Action]:
        always = Action(("a",), "always…", self.always, "Give a standing answer.", rank=0)
        back = self.back()._replace(ready=self.desk.left_to_player(self.prompt.who))
        return [*self.own_actions(), always, back, *bindings.general(self.desk)]

    def title(self) -> list[Span]:
        return [Span(self.prompt.text, "heading")]

    def preview(self, width: int) -> list[Row]:
        rows, longest, view = [], max(map(cell_len, self.prompt.choices)), self.desk.view
        found = self.desk.remember("defences", lambda: choices.defences(view))
        for number, choice in enumerate(self.prompt.choices):
            name = Span(f" {cut(choice, longest)} ", "chosen" if number == self._at else "bold")
            row = [Span(f"{number + 1} ", "key"), name, Span(f" {self.prompt.notes.get(choice, '')}")]
            lines = [row]
            if choice in found:
                note = odds.defence_note(found[choice])
                column = max(width_of(row), min(ODDS_COLUMN, width - len(note) - 1))
                lines = flow([fit(row, column), [Span(note, "dim")]], width, " ", longest + 5)
            rows += clickable([line for each in lines for line in wrap(each, width)], partial(self.answer, choice))
        if (attack := self.prompt.attack) and not view.knows(attack.who):
            rows.append([Span(f"The odds take {attack.who} to have ordinary stats and gear.", "dim")])
        return rows


class EnteringDice(Answering):
    def __init__(self, desk: "Desk", prompt: Prompt) -> None:
        super().__init__(desk, prompt)
        self.line = EditLine()

    def own_actions(self) -> list[Action]:
        words = self.line.text.split()
        return [
            Action(
                ("enter",), "use these faces" if words else "let the board roll", partial(self.answer, *words), rank=0
            ),
            Action(("backspace",), "erase", partial(self.line.press, "backspace"), ready=bool(words)),
        ]

    def press(self, key: str) -> None:
        if key.isdigit() or key in (" ", ","):
            self.line.insert(key)
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        self.line.insert(text)

    def preview(self, width: int) -> list[Row]:
        sides = self.prompt.dice[1] if self.prompt.dice else 0
        faces = (
            [Span(f"[{face}]", "key", partial(self.line.insert, f"{face} "))] for face in range(1, min(sides, 20) + 1)
        )
        hint = [Span("Type or click the faces that you rolled. Enter alone lets the board roll.", "dim")]
        return [[Span("Faces: "), *self.line.row(width - 8)], *flow(faces, width, " "), hint]
