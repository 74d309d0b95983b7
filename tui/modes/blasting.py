"""Aiming an area, and the ruler."""

from functools import partial

from engine import Refusal
from engine.base.limits import AREA
from engine.base.messages import tr, trc
from engine.commands import Blast
from engine.grid import Cell, cell_name, line
from engine.model import GEAR, Area, Weapon
from engine.narration import look
from engine.referee import Preview
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing.ground import Mark
from tui.input.keys import Action
from tui.modes.wielding import Wielding
from tui.text.spans import Row, Span

SHAPES = ("burst", "line", "cone")


def area_marks(ui: Controller, who: str, area: Area, aim: Cell) -> dict[Cell, Mark]:
    return dict.fromkeys(ui.view.covered(who, area, aim), Mark("*", "foes", "fire"))


class Blasting(Wielding):
    _command: Blast

    def __init__(self, ui: Controller, weapon: str = "") -> None:
        figure = ui.view.fight.figures[ui.selected]
        armed = any(weapon.area for weapon in figure.weapons)
        super().__init__(ui, Blast(figure.id, ui.cursor, weapon, None if armed or not ui.view.seat.gm else "burst"))
        ui.view.weapon_for(self._command)
        if ui.cursor in figure.cells and (targets := ui.view.targets(figure.id)):
            ui.put_cursor(ui.view.fight.figures[targets[0]].at)
            self.cursor_moved()
        self.recall_mode()

    def choose_weapon(self, name: str) -> None:
        self.amend("weapon", name)
        self.recall_mode()

    def valid(self) -> bool:
        try:
            return bool(self.means)
        except Refusal:
            return False

    @property
    def means(self) -> Weapon:
        return self.ui.view.weapon_for(self._command)

    @property
    def area(self) -> Area:
        return self.means.area or Area()

    def cursor_moved(self) -> None:
        self.amend("at", self.ui.cursor)

    def actions(self) -> list[Action]:
        gm, area = self.ui.view.seat.gm, self.area
        names = [
            each.name
            for each in self.ui.view.fight.figures[self._command.who].weapons
            if each.area or self._command.shape
        ]
        following = names[(names.index(self.means.name) + 1) % len(names)]
        shaping = [
            Action(
                ("s",), tr("shape"), partial(self.amend, "shape", SHAPES[(SHAPES.index(area.shape) + 1) % len(SHAPES)])
            ),
            Action(("]",), tr("larger"), partial(self.amend, "size", min(area.size + 1, AREA))),
            Action(("[",), tr("smaller"), partial(self.amend, "size", max(area.size - 1, 1))),
        ]
        fire = Action(("enter",), trc("shoot", "fire"), self.commit, ready=isinstance(self.seen(), Preview), rank=0)
        weapon = Action(("w",), tr("weapon"), partial(self.choose_weapon, following), ready=len(names) > 1)
        return [fire, weapon, *self.gun_actions(), *shaping * gm, *self.additions(), *self.numbers()]

    def marks(self) -> dict[Cell, Mark]:
        return area_marks(self.ui, self._command.who, self.area, self._command.at) | self.push_marks()

    def signs(self) -> dict[str, str]:
        return self.caught_signs(seen.targets) if isinstance(seen := self.seen(), Preview) else {}

    def title(self) -> list[Span]:
        who, cell = self.ui.name_of(self._command.who), cell_name(self._command.at)
        aim = tr(
            "{who}: {shape} {size} at {cell}", who=who, shape=GEAR(self.area.shape), size=self.area.size, cell=cell
        )
        return [Span(aim, "bold"), *self.facts(self.means.name)]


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
