"""Aiming an area, and the ruler."""

from functools import partial
from typing import TYPE_CHECKING

from engine.board import areas
from engine.board.cells import Cell, cell_name
from engine.board.sight import line
from engine.commands.attack import Blast
from engine.commands.syntax import syntax_of
from engine.figure import Area, Weapon
from engine.limits import AREA
from engine.narration import look
from engine.referee import Preview
from engine.refusal import Refusal
from tui.drawing import odds, preview
from tui.drawing.ground import Mark
from tui.keys import Action
from tui.modes.base import Mode
from tui.modes.composing import Confirm
from tui.spans import Row, Span, wrap

if TYPE_CHECKING:
    from tui.desk import Desk

SHAPES = ("burst", "line", "cone")


def area_marks(desk: "Desk", who: str, area: Area, aim: Cell) -> dict[Cell, Mark]:
    fight = desk.view.fight
    return dict.fromkeys(areas.covered(fight, fight.figures[who], area, aim), Mark("*", "foes", "fire"))


def caught_signs(desk: "Desk", seen: Preview) -> dict[str, str]:
    """An ally in the way gets a warning in place of a target's cross."""
    figures = desk.view.fight.figures
    side = figures[seen.attack.who].side if seen.attack else ""
    return {name: "!" if figures[name].side == side else "×" for name in seen.targets}


def caught_rows(desk: "Desk", seen: Preview, width: int) -> list[Row]:
    names = [
        Span(f" {name} (ally!)", "harm bold") if sign == "!" else Span(f" {name}", "bold")
        for name, sign in caught_signs(desk, seen).items()
    ]
    rolled = f" The roll shown is against {seen.targets[0]}." if len(names) > 1 else ""
    listing = [span for name in names for span in (Span(","), name)][1:]
    return wrap([Span("Caught:"), *(listing or [Span(" nobody")]), Span(f".{rolled}", "dim")], width)


class Blasting(Confirm):
    _command: Blast

    def __init__(self, desk: "Desk") -> None:
        figure = desk.view.play.figure(desk.selected)
        armed = any(weapon.area for weapon in figure.weapons)
        super().__init__(
            desk, Blast(figure.name, desk.cursor, shape=None if armed or not desk.view.seat.gm else "burst")
        )
        self._command.chosen_weapon(desk.view.play)
        if desk.cursor in figure.cells and (targets := desk.view.targets(figure.name)):
            desk.put_cursor(desk.view.fight.figures[targets[0]].at)
            self.cursor_moved()

    def valid(self) -> bool:
        try:
            return bool(self.weapon)
        except Refusal:
            return False

    @property
    def weapon(self) -> Weapon:
        return self._command.chosen_weapon(self.desk.view.play)

    @property
    def area(self) -> Area:
        return self.weapon.area or Area()

    def cursor_moved(self) -> None:
        self.amend("at", self.desk.cursor)

    def actions(self) -> list[Action]:
        gm, area = self.desk.view.seat.gm, self.area
        names = [
            each.name
            for each in self.desk.view.fight.figures[self._command.who].weapons
            if each.area or self._command.shape
        ]
        following = names[(names.index(self.weapon.name) + 1) % len(names)]
        shaping = [
            Action(("s",), "shape", partial(self.amend, "shape", SHAPES[(SHAPES.index(area.shape) + 1) % len(SHAPES)])),
            Action(("]",), "larger", partial(self.amend, "size", min(area.size + 1, AREA))),
            Action(("[",), "smaller", partial(self.amend, "size", max(area.size - 1, 1))),
        ]
        flags = [
            self.option(slot, "+" if slot.field == "mod" else slot.field[0])
            for slot in syntax_of(Blast).slots
            if slot.field in ("haste", "edge", "mod")
        ]
        fire = Action(("enter",), "fire", self.commit, ready=isinstance(self.seen(), Preview), rank=0)
        weapon = Action(("w",), "weapon", partial(self.amend, "weapon", following), ready=len(names) > 1)
        return [fire, weapon, *shaping * gm, *flags, self.overrule(), self.back()]

    def marks(self) -> dict[Cell, Mark]:
        return area_marks(self.desk, self._command.who, self.area, self._command.at)

    def signs(self) -> dict[str, str]:
        return caught_signs(self.desk, seen) if isinstance(seen := self.seen(), Preview) else {}

    def title(self) -> list[Span]:
        aim = f"{self._command.who}: {self.area.shape} {self.area.size} at {cell_name(self._command.at)}"
        return [Span(aim, "bold"), Span(f" · {self.weapon.name}"), *self.cost()]

    def preview(self, width: int) -> list[Row]:
        if isinstance(seen := self.seen(), Refusal):
            return preview.refused(str(seen), width)
        return (
            caught_rows(self.desk, seen, width)
            + preview.outcome_rows(seen, width)
            + odds.attack_rows(self.desk.view, seen, [], width)
        )


class Ruler(Mode):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._anchor = self._pressed = desk.cursor

    def point(self, cell: Cell, what: str) -> None:
        """A drag measures from where it began."""
        if what == "drag":
            self._anchor = self._pressed
            self.desk.put_cursor(cell)
        else:
            self._pressed = cell
            super().point(cell, what)

    def valid(self) -> bool:
        return self.desk.view.fight.board.holds(self._anchor)

    def _move_anchor(self) -> None:
        self._anchor = self.desk.cursor

    def actions(self) -> list[Action]:
        return [Action(("enter",), "measure from here", self._move_anchor, rank=0), self.back()]

    def marks(self) -> dict[Cell, Mark]:
        return dict.fromkeys(line(self._anchor, self.desk.cursor), Mark("•", "key", "path"))

    def title(self) -> list[Span]:
        return [Span("Ruler", "bold")]

    def preview(self, width: int) -> list[Row]:
        return [
            [Span(look.ruler(self.desk.view, self._anchor, self.desk.cursor))],
            [Span("Move the cursor, click or drag.", "dim")],
        ]
