"""Asking for one key of a form: from a list, or as a formula that is checked as it is typed."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from engine import Refusal
from engine.base.messages import tr, trc, worded
from engine.base.text import clean
from engine.commands import DEFAULT, Command
from engine.content import form
from engine.content.form import Ability, Field, Trait
from engine.narration import manual
from tui.control.controller import Controller
from tui.drawing.menu import framed
from tui.input.keys import Action
from tui.modes.popups import INTRO_WIDTH, Item, Menu, Popup, Sheet
from tui.text.spans import Row, Span, flow, quote_commands, wrap

Make = Callable[[str, str], Command]
"""The command that gives a key a value."""
LONGEST = 24
"""So much is shown of a list of tables."""


class FormulaLine(Popup):
    """It stays open until what is typed will do. An empty line clears the key."""

    def __init__(self, ui: Controller, field: Field, make: Make, source: Ability | Trait | None) -> None:
        super().__init__(ui, str(field.label))
        self._field, self._make, self._source = field, make, source
        self._cycle: list[str] = []
        """What further presses of Tab go through, the word in place first."""
        self.line.set(str(field.value))

    def _command(self) -> Command:
        return self._make(self._field.key, clean(self.line.text) or DEFAULT)

    def _give(self) -> None:
        self.ui.submit(self._command())
        self.ui.leave(self)

    def _offers(self) -> tuple[str, list[str]]:
        if self._cycle:
            return self._cycle[0], self._cycle
        return form.completions(self.ui.view.fight, self._source, self._field, self.line.before)

    def _put(self, word: str) -> None:
        for _ in self._offers()[0]:
            self.line.press("backspace")
        self.line.insert(word)
        self._cycle = []

    def _pick(self, word: str) -> None:
        self._put(word + " " * word[-1].isalnum())

    def _complete(self) -> None:
        if words := self._cycle[1:] + self._cycle[:1] or self._offers()[1]:
            self._put(words[0])
            self._cycle = words

    def press(self, key: str) -> None:
        self._cycle = self._cycle if key == "tab" else []
        super().press(key)

    def paste(self, text: str) -> None:
        self._cycle = []
        super().paste(text)

    def actions(self) -> list[Action]:
        return [
            Action(("enter",), trc("an edited value", "keep"), self._give, rank=0),
            Action(("tab",), trc("a typed line", "complete"), self._complete, rank=0),
            Action(("ctrl+u",), tr("clear it"), partial(self.line.set, "")),
            self.back(),
        ]

    def _verdict(self) -> Span:
        try:
            seen = self.ui.foresee(self._command())
            if isinstance(seen, Refusal):
                return Span(str(seen), "harm")
            meant = manual.meaning(self._source, self._field.key, self._field.language, clean(self.line.text))
        except Refusal as refusal:
            return Span(str(refusal), "harm")
        return Span(meant, "good")

    def popup(self, width: int, height: int) -> list[Row]:
        width = min(width, INTRO_WIDTH)
        inner = width - 4
        offers = flow(([Span(word, "key", partial(self._pick, word))] for word in self._offers()[1][:40]), inner)
        verdict = wrap([self._verdict()], inner, 0)
        rows = [
            *wrap([Span(quote_commands(str(self._field.note)), "dim")], inner, 0),
            [Span("> ", "key"), *self.line.row(inner - 2)],
            *verdict,
            *[[]] * (4 - len(verdict)),
            *[*offers, [], [], []][:3],
        ]
        return framed(self.heading, rows[: max(1, height - 2)], width, [])


def item(ui: Controller, field: Field, make: Make, source: Ability | Trait | None = None) -> Item:
    label, value = worded(field.label), field.said(field.value)
    shown = shorten(value, LONGEST, placeholder=" …") if "{" in value else value

    def give(value: str) -> None:
        ui.submit(make(field.key, value))

    def ask() -> None:
        if field.language:
            ui.enter(FormulaLine(ui, field, make, source))
            return
        items = [
            Item(
                field.said(choice), partial(give, choice), str(note) or tr("now") * (choice == field.value), name=choice
            )
            for choice, note in field.choices.items()
        ]
        items += [Item(str(form.ANY(DEFAULT)), partial(give, DEFAULT), tr("clear it"), name=DEFAULT)] * field.clearable
        heading = f"{label}: {shown}" if shown else label
        menu = Menu(ui, heading, items, (lambda typed: give(field.meant(clean(typed)))) if field.free else None)
        menu.about = quote_commands(str(field.note))
        menu.at = next((at for at, each in enumerate(items) if each.name == field.value), 0)
        ui.enter(menu)

    return Item(f"{label}: {shown}", ask, quote_commands(str(field.note)))


def ask_name(ui: Controller, heading: str, then: Callable[[str], object]) -> None:
    ui.enter(Menu(ui, heading, [], lambda typed: then(clean(typed))))


class ListForm(Sheet):
    """A form given by a function. It closes when what it shows is gone, and the function can't look it up."""

    def __init__(self, ui: Controller, heading: str, build: Callable[[], list[Item]], about: str = "") -> None:
        super().__init__(ui, heading)
        self._build, self.about = build, about

    def build(self) -> list[Item]:
        return self._build()

    def valid(self) -> bool:
        try:
            self.build()
        except LookupError:
            return False
        return True
