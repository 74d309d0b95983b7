"""Aiming a weapon's area."""

from functools import partial

from engine import Refusal
from engine.base.limits import AREA
from engine.base.messages import tr, trc
from engine.commands import Blast
from engine.grid import Cell, cell_name
from engine.model import GEAR, Area, Weapon
from engine.referee import Preview
from tui.control.controller import Controller
from tui.drawing.ground import Mark
from tui.input.keys import Action, cycled
from tui.modes.targeting import Targeting
from tui.text.spans import Span

SHAPES = ("burst", "line", "cone")


class Blasting(Targeting):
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
        following = cycled(names, self.means.name)
        shaping = [
            Action(("s",), tr("shape"), partial(self.amend, "shape", cycled(SHAPES, area.shape))),
            Action(("]",), tr("larger"), partial(self.amend, "size", min(area.size + 1, AREA))),
            Action(("[",), tr("smaller"), partial(self.amend, "size", max(area.size - 1, 1))),
        ]
        fire = Action(("enter",), trc("shoot", "fire"), self.commit, ready=self.possible, rank=0)
        weapon = Action(("w",), tr("weapon"), partial(self.choose_weapon, following), ready=len(names) > 1)
        return [fire, weapon, *self.gun_actions(), *shaping * gm, *self.additions(), *self.numbers()]

    def marks(self) -> dict[Cell, Mark]:
        return self.area_marks(self.area, self._command.at)

    def signs(self) -> dict[str, str]:
        return self.caught_signs(seen.targets) if isinstance(seen := self.seen(), Preview) else {}

    def title(self) -> list[Span]:
        who, cell = self.ui.name_of(self._command.who), cell_name(self._command.at)
        aim = tr(
            "{who}: {shape} {size} at {cell}", who=who, shape=GEAR(self.area.shape), size=self.area.size, cell=cell
        )
        return [Span(aim, "bold"), *self.facts(self.means.name)]
