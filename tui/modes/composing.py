"""Building any command from its syntax: a menu for each word it needs, then a preview to confirm."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from engine import Refusal
from engine.base.messages import tr
from engine.commands import Command, Query, Slot, TableCommand, key_word, syntax_of, verb_word, write_spoken
from engine.grid import Cell, cell_name
from engine.model import GM
from engine.narration import look
from engine.referee import Preview
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import preview
from tui.input.keys import Action
from tui.modes.mods import mod_action
from tui.modes.popups import Item, Menu, unnumbered
from tui.text.spans import Row, Span, wrap


def ask_word(ui: Controller, heading: str, slot: Slot, given: dict[str, Any], take: Callable[[Any], object]) -> None:
    def read(word: str) -> None:
        view = ui.view
        take(
            tuple(view.read(slot, each, given) for each in word.split()) if slot.many else view.read(slot, word, given)
        )

    if slot.kinds in (("CELL",), ("CELL", "EDGE")):
        ui.enter(PickCell(ui, heading, take))
        return
    items = [Item(slot.spoken(word), partial(read, word)) for word in ui.view.words_for(slot, given)]
    what = key_word(slot.keyword or slot.field) if slot.kinds == ("N",) else slot.what
    ui.enter(Menu(ui, f"{heading}: {what}", items, read) if slot.kinds else Menu(ui, heading, items))


def compose(ui: Controller, kind: type[Command], /, **given: Any) -> None:
    verb, slots = syntax_of(kind)
    if slot := next((slot for slot in slots if not slot.optional and slot.field not in given), None):
        heading = " ".join(
            [*(ui.name_of(given[field]) for field in ("who", "target") if field in given), verb_word(verb)]
        )
        ask_word(ui, heading, slot, given, lambda value: compose(ui, kind, **given, **{slot.field: value}))
        return
    command = kind(**given)
    rolls = not isinstance(command, TableCommand | Query) and ui.view.preview(command).roll
    if rolls or any(slot.optional and slot.field not in given for slot in slots):
        ui.enter(Confirm(ui, command))
    else:
        ui.submit(command)


class PickCell(Mode):
    def __init__(self, ui: Controller, heading: str, take: Callable[[Cell], object]) -> None:
        super().__init__(ui)
        self._heading, self._take = heading, take

    def take(self) -> None:
        self.ui.leave()
        self._take(self.ui.cursor)

    def actions(self) -> list[Action]:
        return [Action(("enter",), tr("choose {cell}", cell=cell_name(self.ui.cursor)), self.take, rank=0), self.back()]

    def title(self) -> list[Span]:
        return [Span(tr("{what}: where?", what=self._heading), "bold")]

    def preview(self, width: int) -> list[Row]:
        here = self.ui.cursor
        return [
            [Span(f"{cell_name(here)}: {look.cell(self.ui.view, here)}")],
            [Span(tr("Move the cursor, or click twice."), "dim")],
        ]


class Previewing(Mode):
    """A mode that shows one command, and gives it on Enter."""

    anchored = True

    @property
    def command(self) -> Command:
        raise NotImplementedError

    def intent(self) -> Command:
        return self.command

    def seen(self) -> Preview | Refusal:
        return self.ui.foresee(self.command)

    @property
    def possible(self) -> bool:
        return self.ui.allows(self.command)

    def valid(self) -> bool:
        return getattr(self.command, "who", GM) in (*self.ui.view.fight.figures, GM)

    def give(self, command: Command) -> None:
        self.ui.submit(command)
        self.ui.leave(self)

    def commit(self) -> None:
        self.give(self.command)

    def cost(self) -> list[Span]:
        seen = self.seen()
        return [Span(f" · {seen.cost}")] if isinstance(seen, Preview) and seen.cost else []


class Confirm(Previewing):
    """Each optional word of the command has a key."""

    def __init__(self, ui: Controller, command: Command) -> None:
        super().__init__(ui)
        self._command = command

    @property
    def command(self) -> Command:
        return self._command

    def amend(self, field: str, value: Any) -> None:
        self._command = replace(self._command, **{field: value})

    def fill(self, slot: Slot, value: Any) -> None:
        self._command = slot.filled(self._command, value)

    def option(self, slot: Slot, key: str) -> Action:
        name, value = key_word(slot.keyword or slot.field), slot.of(self._command)
        if "MOD" in slot.kinds:
            return mod_action(self.ui, key, slot, value, partial(self.fill, slot))
        if slot.flag:
            toggle = partial(self.fill, slot, not value)
            flagged = slot.filled(self._command, True)
            # Whether a flag can be had doesn't depend on where the command is aimed.
            unaimed = replace(flagged, **{name: None for name in ("target", "at") if hasattr(flagged, name)})
            about = "useful", unaimed, self.possible
            useful = bool(value) or self.ui.remember(about, lambda: self.ui.allows(flagged))
            return Action((key,), tr("no {option}", option=name) if value else name, toggle, ready=useful)
        heading, given = f"{verb_word(syntax_of(type(self._command)).verb)} {name}", asdict(self._command)
        return Action((key,), f"{name}…", partial(ask_word, self.ui, heading, slot, given, partial(self.fill, slot)))

    def overrule(self) -> Action:
        """G5: offered where only sight or range stands in the way of an attack."""
        on = getattr(self._command, "anyway", False)
        helps = not self.possible and self.ui.allows(replace(self._command, anyway=True))
        toggle = partial(self.amend, "anyway", not on)
        return Action(
            ("o",), tr("not anyway") if on else tr("anyway"), toggle, tr("Overrule sight and range."), on or helps, 0
        )

    def actions(self) -> list[Action]:
        verb, slots = syntax_of(type(self._command))
        options = [self.option(slot, str(key)) for key, slot in enumerate((each for each in slots if each.optional), 1)]
        return [Action(("enter",), verb_word(verb), self.commit, rank=0), *options, self.back()]

    def title(self) -> list[Span]:
        return [Span(write_spoken(self._command, self.ui.view.fight), "bold"), *self.cost()]

    def preview(self, width: int) -> list[Row]:
        seen = self.seen()
        if isinstance(seen, Refusal):
            return preview.refused(str(seen), width)
        return [
            *wrap([Span(unnumbered(tr(self._command.summary())), "dim")], width),
            *preview.outcome_rows(seen, width, everything=not seen.roll),
        ]
