"""Choosing where to walk, run or dive."""

from functools import partial

from msgspec.structs import replace

from engine import Refusal
from engine.base.messages import tr, trs
from engine.commands import Journey, Move, all_commands, syntax_of, verb_word
from engine.grid import Cell, cell_name
from engine.narration import look
from engine.narration.sentences import narrate
from engine.referee import Preview
from tui.control.controller import Controller
from tui.drawing import preview
from tui.drawing.ground import Mark
from tui.drawing.land import heading
from tui.drawing.overview import Window
from tui.input.keys import Action
from tui.modes.composing import Previewing
from tui.text.spans import Row, Span, wrap


def journeys(ui: Controller) -> list[type[Journey]]:
    return [kind for kind in all_commands(Journey) if issubclass(kind, Journey) and ui.view.offers(kind)]


def _verb(kind: type[Journey]) -> str:
    return verb_word(syntax_of(kind).verb)


def path_marks(seen: Preview) -> dict[Cell, Mark]:
    """A step that changes height says by how much, and any other points to the next."""
    steps = zip(seen.path, seen.path[1:] + seen.path[-1:], strict=True)
    texts = {cell: heading(cell, to) for cell, to in steps}
    texts |= {each.to: "▲▼"[each.rise < 0] + str(abs(each.rise)) for each in seen.climbs if not each.stairs}
    return {cell: Mark(text, "bold", "path") for cell, text in texts.items()}


class Moving(Previewing):
    def __init__(self, ui: Controller, kind: type[Journey] = Move, haste: bool = False) -> None:
        super().__init__(ui)
        self.kind, self.who, self.haste = kind, ui.selected, haste

    @property
    def can_haste(self) -> bool:
        return "haste" in self.kind.__struct_fields__ and "haste" in self.ui.view.grants

    @property
    def command(self) -> Journey:
        """Hasted if that was asked for, or if nothing else can be paid for."""
        plain = self.kind(self.who, self.ui.cursor)
        if not self.can_haste:
            return plain
        hasted = replace(plain, haste=True)
        needed = not self.ui.allows(plain) and self.ui.allows(hasted)
        return hasted if self.haste or needed else plain

    def toggle_haste(self) -> None:
        self.haste = not self.haste

    def switch(self, kind: type[Journey]) -> None:
        self.kind = kind

    def actions(self) -> list[Action]:
        view = self.ui.view
        others = [kind for kind in journeys(self.ui) if kind is not self.kind and view.can_set_out(kind, self.who)]
        later = [kind for kind in others if journeys(self.ui).index(kind) > journeys(self.ui).index(self.kind)]
        switch = [
            Action(("tab",), tr("{verb} instead", verb=_verb(kind)), partial(self.switch, kind))
            for kind in (later or others)[:1]
        ]
        go = Action(
            ("enter",),
            tr("{verb} here", verb=_verb(self.kind)),
            self.commit,
            ready=self.possible,
            rank=0,
        )
        haste = [Action(("h",), tr("no haste") if self.haste else tr("haste"), self.toggle_haste)] * self.can_haste
        return [go, *switch, *haste, *self.stairs(), self.back()]

    def dots(self, window: Window) -> dict[Cell, Mark]:
        return dict.fromkeys(self.ui.view.reach_within(self.kind, self.who, *window), Mark("·", "heroes", "reach"))

    def marks(self) -> dict[Cell, Mark]:
        return path_marks(seen) if isinstance(seen := self.seen(), Preview) else {}

    def title(self) -> list[Span]:
        hasted = [Span(" · " + tr("hasted"))] * getattr(self.command, "haste", False)
        return [Span(f"{self.ui.name_of(self.who)}: {_verb(self.kind)}", "bold"), *hasted, *self.cost()]

    def preview(self, width: int) -> list[Row]:
        view, here, seen = self.ui.view, self.ui.cursor, self.seen()
        ground = [Span(f"{cell_name(here)}: {look.cell(view, here)}", "dim")]
        if here == view.fight.figures[self.who].at and view.can_go(self.kind, self.who):
            return [[Span(tr("Choose a cell with the arrows, or click it twice. Dots mark those in reach."))], ground]
        if isinstance(seen, Refusal):
            return [*preview.refused(str(seen), width), ground]
        after = view.supposing(seen)
        told = [Span(f"{narrate(event).text} ") for event in seen.events]
        told += (Span(f"{each} ") for each in seen.remarks)
        if (left := after.steps_left(self.who)) is not None:
            told.append(Span(trs("{count} left.", "{count} left.", left) + " ", "key"))
        if near := after.hinderers(after.fight.figures[self.who]):
            told.append(Span(tr("In contact with {who}.", who=map(after.fight.named, near)), "notice"))
        return [*wrap(told, width), ground]
