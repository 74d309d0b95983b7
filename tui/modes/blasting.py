"""Aiming an area, and the ruler."""

from functools import partial

from engine import Refusal
from engine.base.limits import AREA
from engine.base.messages import tr
from engine.commands import Blast, syntax_of
from engine.grid import Cell, cell_name, line
from engine.model import GEAR, Area, Weapon
from engine.narration import look
from engine.referee import Preview
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import odds, preview
from tui.drawing.ground import Mark
from tui.input.keys import Action
from tui.modes.composing import Confirm
from tui.text.spans import Row, Span, wrap

SHAPES = ("burst", "line", "cone")


def area_marks(ui: Controller, who: str, area: Area, aim: Cell) -> dict[Cell, Mark]:
    return dict.fromkeys(ui.view.covered(who, area, aim), Mark("*", "foes", "fire"))


def caught_signs(ui: Controller, seen: Preview) -> dict[str, str]:
    """An ally in the way gets a warning in place of a target's cross."""
    figures = ui.view.fight.figures
    side = figures[seen.attack.who].side if seen.attack else ""
    return {name: "!" if figures[name].side == side else "×" for name in seen.targets}


def caught_rows(ui: Controller, seen: Preview, width: int) -> list[Row]:
    named = ui.view.fight.named
    names = [
        Span(" " + tr("{who} (ally!)", who=named(who)), "harm bold") if sign == "!" else Span(f" {named(who)}", "bold")
        for who, sign in caught_signs(ui, seen).items()
    ]
    rolled = " " + tr("The roll shown is against {who}.", who=named(seen.targets[0])) if len(names) > 1 else ""
    listing = [span for name in names for span in (Span(","), name)][1:]
    return wrap([Span(tr("Caught:")), *(listing or [Span(" " + tr("nobody"))]), Span(f".{rolled}", "dim")], width)


class Blasting(Confirm):
    _command: Blast

    def __init__(self, ui: Controller) -> None:
        figure = ui.view.fight.figures[ui.selected]
        armed = any(weapon.area for weapon in figure.weapons)
        super().__init__(ui, Blast(figure.id, ui.cursor, shape=None if armed or not ui.view.seat.gm else "burst"))
        ui.view.weapon_for(self._command)
        if ui.cursor in figure.cells and (targets := ui.view.targets(figure.id)):
            ui.put_cursor(ui.view.fight.figures[targets[0]].at)
            self.cursor_moved()

    def valid(self) -> bool:
        try:
            return bool(self.weapon)
        except Refusal:
            return False

    @property
    def weapon(self) -> Weapon:
        return self.ui.view.weapon_for(self._command)

    @property
    def area(self) -> Area:
        return self.weapon.area or Area()

    def cursor_moved(self) -> None:
        self.amend("at", self.ui.cursor)

    def actions(self) -> list[Action]:
        gm, area = self.ui.view.seat.gm, self.area
        names = [
            each.name
            for each in self.ui.view.fight.figures[self._command.who].weapons
            if each.area or self._command.shape
        ]
        following = names[(names.index(self.weapon.name) + 1) % len(names)]
        shaping = [
            Action(
                ("s",), tr("shape"), partial(self.amend, "shape", SHAPES[(SHAPES.index(area.shape) + 1) % len(SHAPES)])
            ),
            Action(("]",), tr("larger"), partial(self.amend, "size", min(area.size + 1, AREA))),
            Action(("[",), tr("smaller"), partial(self.amend, "size", max(area.size - 1, 1))),
        ]
        flags = [
            self.option(slot, "+" if slot.field == "mod" else slot.field[0])
            for slot in syntax_of(Blast).slots
            if slot.extra or slot.field in ("haste", "mod")
        ]
        fire = Action(("enter",), tr("fire"), self.commit, ready=isinstance(self.seen(), Preview), rank=0)
        weapon = Action(("w",), tr("weapon"), partial(self.amend, "weapon", following), ready=len(names) > 1)
        return [fire, weapon, *shaping * gm, *flags, self.overrule(), self.back()]

    def marks(self) -> dict[Cell, Mark]:
        return area_marks(self.ui, self._command.who, self.area, self._command.at)

    def signs(self) -> dict[str, str]:
        return caught_signs(self.ui, seen) if isinstance(seen := self.seen(), Preview) else {}

    def title(self) -> list[Span]:
        who, cell = self.ui.name_of(self._command.who), cell_name(self._command.at)
        aim = tr(
            "{who}: {shape} {size} at {cell}", who=who, shape=GEAR(self.area.shape), size=self.area.size, cell=cell
        )
        return [Span(aim, "bold"), Span(f" · {self.weapon.name}"), *self.cost()]

    def preview(self, width: int) -> list[Row]:
        if isinstance(seen := self.seen(), Refusal):
            return preview.refused(str(seen), width)
        return (
            caught_rows(self.ui, seen, width)
            + preview.outcome_rows(seen, width)
            + odds.attack_rows(self.ui.view, seen, [], width)
        )


class Ruler(Mode):
    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        self._anchor = self._pressed = ui.cursor

    def point(self, cell: Cell, what: str) -> None:
        """A drag measures from where it began."""
        if what == "drag":
            self._anchor = self._pressed
            self.ui.put_cursor(cell)
        else:
            self._pressed = cell
            super().point(cell, what)

    def valid(self) -> bool:
        return self.ui.view.fight.board.holds(self._anchor)

    def _move_anchor(self) -> None:
        self._anchor = self.ui.cursor

    def actions(self) -> list[Action]:
        return [Action(("enter",), tr("measure from here"), self._move_anchor, rank=0), self.back()]

    def marks(self) -> dict[Cell, Mark]:
        return dict.fromkeys(line(self._anchor, self.ui.cursor), Mark("•", "key", "path"))

    def title(self) -> list[Span]:
        return [Span(tr("Ruler"), "bold")]

    def preview(self, width: int) -> list[Row]:
        return [
            [Span(str(look.ruler(self.ui.view, self._anchor, self.ui.cursor)))],
            [Span(tr("Move the cursor, click or drag."), "dim")],
        ]
