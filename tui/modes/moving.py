"""Choosing where to walk, run or dive."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine import walking
from engine.board.cells import Cell, cell_name
from engine.commands.base import all_commands
from engine.commands.movement import Journey, Move
from engine.commands.syntax import syntax_of
from engine.narration import look
from engine.narration.sentences import narrate
from engine.referee import Preview
from engine.refusal import Refusal
from engine.text import listed
from tui.drawing import preview
from tui.drawing.ground import Mark
from tui.keys import Action
from tui.modes.composing import Previewing
from tui.spans import Row, Span, wrap

if TYPE_CHECKING:
    from tui.desk import Desk

HEADINGS = "↖↑↗←•→↙↓↘"


def journeys(desk: "Desk") -> list[type[Journey]]:
    return [kind for kind in all_commands(Journey) if issubclass(kind, Journey) and kind.offered(desk.view.play)]


class Moving(Previewing):
    def __init__(self, desk: "Desk", kind: type[Journey] = Move, haste: bool = False) -> None:
        super().__init__(desk)
        self.kind, self.who, self.haste = kind, desk.selected, haste

    @property
    def can_haste(self) -> bool:
        return "haste" in self.kind.__struct_fields__ and "haste" in self.desk.view.play.grants

    @property
    def command(self) -> Journey:
        """Hasted if that was asked for, or if nothing else can be paid for."""
        plain = self.kind(self.who, self.desk.cursor)
        if not self.can_haste:
            return plain
        hasted = replace(plain, haste=True)
        needed = isinstance(self.desk.foresee(plain), Refusal) and isinstance(self.desk.foresee(hasted), Preview)
        return hasted if self.haste or needed else plain

    def toggle_haste(self) -> None:
        self.haste = not self.haste

    def switch(self, kind: type[Journey]) -> None:
        self.kind = kind

    def actions(self) -> list[Action]:
        view, verb = self.desk.view, syntax_of(self.kind).verb
        others = [kind for kind in journeys(self.desk) if kind is not self.kind and view.can_set_out(kind, self.who)]
        later = [kind for kind in others if journeys(self.desk).index(kind) > journeys(self.desk).index(self.kind)]
        switch = [
            Action(("tab",), f"{syntax_of(kind).verb} instead", partial(self.switch, kind))
            for kind in (later or others)[:1]
        ]
        go = Action(
            ("enter",),
            f"{verb} here",
            self.commit,
            ready=isinstance(self.seen(), Preview),
            rank=0,
        )
        haste = [Action(("h",), f"{'no ' * self.haste}haste", self.toggle_haste)] * self.can_haste
        return [go, *switch, *haste, self.back()]

    def marks(self) -> dict[Cell, Mark]:
        view, seen = self.desk.view, self.seen()
        marks = dict.fromkeys(view.reach(self.kind, self.who) or (), Mark("·", "heroes", "reach"))
        path = seen.path if isinstance(seen, Preview) else ()
        for (x, y), (to_x, to_y) in zip(path, path[1:] + path[-1:], strict=True):
            marks[x, y] = Mark(HEADINGS[3 * (to_y - y + 1) + to_x - x + 1], "bold", "path")
        return marks

    def title(self) -> list[Span]:
        hasted = [Span(" · hasted")] * getattr(self.command, "haste", False)
        return [Span(f"{self.who}: {syntax_of(self.kind).verb}", "bold"), *hasted, *self.cost()]

    def preview(self, width: int) -> list[Row]:
        view, here, seen = self.desk.view, self.desk.cursor, self.seen()
        ground = [Span(f"{cell_name(here)}: {look.cell(view, here)}", "dim")]
        if here == view.fight.figures[self.who].at and view.reach(self.kind, self.who) != {}:
            return [[Span("Choose a cell with the arrows, or click it twice. Dots mark those in reach.")], ground]
        if isinstance(seen, Refusal):
            return [*preview.refused(str(seen), width), ground]
        after = view.supposing(seen)
        told = [Span(f"{narrate(event).text} ") for event in seen.events]
        if (left := walking.budget(after.play, self.who).left) is not None:
            told.append(Span(f"{left} left. ", "key"))
        if near := after.hinderers(after.fight.figures[self.who]):
            told.append(Span(f"In contact with {listed(near)}.", "notice"))
        return [*wrap(told, width), ground]
