"""The `:` command line, with completion and history."""

from functools import partial

from engine import Refusal
from engine.base.messages import tr, trc
from engine.commands import SquadCommand, syntax_of
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import preview
from tui.input.editline import EditLine
from tui.input.keys import Action, find
from tui.text.spans import Row, Span, flow

HISTORY = 200


def _shared_start(words: list[str]) -> str:
    first, last = min(words), max(words)
    return next((first[:at] for at, char in enumerate(first) if char != last[at]), first)


class CommandLine(Mode):
    def __init__(self, ui: Controller, text: str = "") -> None:
        super().__init__(ui)
        self.line = EditLine(text)
        self._recalled = len(ui.typed)
        self._cycle: list[str] = []

    def actions(self) -> list[Action]:
        return [
            Action(("enter",), trc("a typed line", "run"), self.run, rank=0),
            Action(("tab",), trc("a typed line", "complete"), self.complete, rank=0),
            Action(("up",), tr("earlier"), partial(self.recall, -1)),
            Action(("down",), tr("later"), partial(self.recall, 1)),
            self.back(),
        ]

    def press(self, key: str) -> None:
        if key != "tab":
            self._cycle = []
        if not self.line.press(key) and (action := find(self.actions(), key)):
            action.run()

    def paste(self, text: str) -> None:
        self.line.insert(text)

    def run(self) -> None:
        """A refused line stays, to be mended."""
        ui, text = self.ui, self.line.text
        if text.strip() and ui.typed[-1:] != [text]:
            ui.typed[:] = [*ui.typed[-HISTORY:], text]
        command = ui.parse(text)
        ui.leave()
        try:
            if command:
                ui.submit(command)
        except Refusal:
            ui.enter(self)
            raise

    def recall(self, step: int) -> None:
        lines = [*self.ui.typed, ""]
        self._recalled = max(0, min(len(lines) - 1, self._recalled + step))
        self.line.set(lines[self._recalled])

    def complete(self) -> None:
        """First what all the offers share; then each in turn."""
        head, offers = self.ui.view.complete(self.line.text, self.ui.selected)
        if not self._cycle and len(offers) > 1 and len(head + (shared := _shared_start(offers))) > len(self.line.text):
            self.line.set(head + shared)
        elif lines := self._cycle or [f"{head}{offer} " for offer in offers]:
            self.line.set(lines[0])
            self._cycle = lines[1:] + lines[:1] if len(lines) > 1 else []

    def title(self) -> list[Span]:
        return [Span(tr("Command"), "bold")]

    def preview(self, width: int) -> list[Row]:
        head, offers = self.ui.view.complete(self.line.text, self.ui.selected)
        words = flow(([Span(offer, "dim", partial(self.line.set, f"{head}{offer} "))] for offer in offers), width)
        rows = [[Span(":", "key"), *self.line.row(width - 1)]]
        try:
            if command := self.ui.parse(self.line.text):
                seen = self.ui.view.preview(command)
                cost = f" · {seen.cost}" if seen.cost else ""
                kind = type(command.commands[0] if isinstance(command, SquadCommand) else command)
                rows += [[Span(syntax_of(kind).usage + cost, "dim")], *preview.outcome_rows(seen, width)]
        except Refusal:
            return rows + words[:3]
        return rows + words[: 3 if len(rows) == 1 else 1]
