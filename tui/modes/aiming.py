"""Choosing a target, a weapon and how to attack."""

from functools import partial

from msgspec.structs import replace

from engine import Refusal
from engine.base.messages import msg, tr, trc, trs
from engine.commands import Move, Strike, verbs
from engine.grid import Cell, cell_name
from engine.model import Weapon
from engine.referee import Aim, Alternative, Preview, alternatives
from tui.control.controller import Controller
from tui.drawing import odds, preview
from tui.drawing.ground import Mark
from tui.drawing.layout import Part, note
from tui.drawing.shots import SAFE, line_marks
from tui.input.keys import Action, cycled
from tui.modes.moving import Moving
from tui.modes.targeting import Targeting, target_actions
from tui.text.spans import Span

COVER = (msg("no cover"), msg("partial cover"), msg("good cover"))


class Aiming(Targeting):
    _command: Strike

    def __init__(self, ui: Controller, target: str, weapon: str = "") -> None:
        super().__init__(ui, Strike(ui.selected, target, weapon))
        self._aims: dict[object, Aim] = {}
        self._weapon_chosen = bool(weapon)
        self.turn_to(target)
        self.hasten_if_need_be()
        if not (weapon or self._command.mode) and not self.possible:  # it may cost more than is left
            others = (replace(self._command, weapon=each.name) for each in ui.view.fight.figures[ui.selected].weapons)
            self._command = next((each for each in others if ui.allows(each)), self._command)

    @classmethod
    def begin(cls, ui: Controller, weapon: str = "") -> None:
        """Aim at the enemy under the cursor, or else the one last attacked, or else the nearest."""
        view, me = ui.view, ui.view.fight.figures[ui.selected]
        enemies = [enemy.id for enemy in view.fight.enemies(me)]
        targets = [name for name in view.targets(me.id) if name in enemies or me.side == "neutral"]
        pointed = view.occupants.get(ui.cursor)
        usual = [pointed.id] if pointed and pointed is not me else []
        usual += [name for name in targets if name == ui.last_targets.get(me.id)]
        if not (choices := usual + targets + enemies):
            raise Refusal("{who} sees no enemy. To attack someone else, put the cursor on them first.", who=me)
        ui.enter(cls(ui, choices[0], weapon))

    def valid(self) -> bool:
        return super().valid() and self._command.target in self.ui.view.fight.figures

    def _aim_at(self, target: str) -> None:
        """With the weapon last used on it, if that would work and no other has been chosen."""
        self.amend("target", target)
        if not self._weapon_chosen:
            self.amend("mode", "")
            usual = replace(self._command, weapon=self.ui.last_weapons.get((self._command.who, target), ""))
            works = usual.weapon and (self.ui.allows(usual) or self.ui.allows(replace(usual, haste=True)))
            self.amend("weapon", usual.weapon if works else "")
        self.recall_mode()

    def turn_to(self, target: str) -> None:
        self._aim_at(target)
        self.ui.put_cursor(self.ui.view.fight.figures[target].at)

    def cursor_moved(self) -> None:
        figure = self.ui.view.occupants.get(self.ui.cursor)
        if figure and figure.id not in (self._command.who, self._command.target):
            self._aim_at(figure.id)

    @property
    def means(self) -> Weapon | None:
        return self.ui.remember(("weapon", self._command), self._weapon)

    def _weapon(self) -> Weapon | None:
        weapons = self.ui.view.fight.figures[self._command.who].weapons
        try:
            return self.ui.view.weapon_for(self._command)
        except Refusal:
            named = [weapon for weapon in weapons if weapon.name == self._command.weapon]
            return next(iter(named or [weapon for weapon in weapons if not weapon.melee] or weapons[::-1]), None)

    @property
    def target(self) -> str:
        return self._command.target

    @property
    def aim(self) -> Aim | None:
        key = self.ui.view, self._command.target, self._command.weapon
        if key not in self._aims and (weapon := self.means):
            self._aims = {key: self.ui.view.aim(self._command.who, self._command.target, weapon)}
        return self._aims.get(key)

    def next_target(self, step: int) -> None:
        view, now = self.ui.view, self._command.target
        me, every = view.fight.figures[self._command.who], view.targets(self._command.who)
        targets = [name for name in every if me.opposes(view.fight.figures[name]) and view.fight.figures[name].active]
        self.turn_to(cycled(targets or every or [now], now, step))

    def next_weapon(self) -> None:
        weapons = self.ui.view.fight.figures[self._command.who].weapons
        if weapon := self.means:
            self.amend("weapon", cycled(weapons, weapon).name)
            self._weapon_chosen = True
            self.recall_mode()
            self.hasten_if_need_be()

    def move_first(self) -> None:
        if (aim := self.aim) and aim.clear_cells:
            self.ui.put_cursor(aim.clear_cells[0])
        super().move_first()

    def commit(self) -> None:
        who, target = self._command.who, self._command.target
        self.ui.last_targets[who] = target
        if self.possible and (weapon := self.means):
            self.ui.last_weapons[who, target] = weapon.name
        super().commit()

    def point(self, cell: Cell, what: str) -> None:
        if what == "press" and (aim := self.aim) and cell in aim.clear_cells:
            self.ui.put_cursor(cell)
            self.ui.enter(Moving(self.ui))
        elif what == "press" and self.leads_there(cell):
            self.move_first()
        elif what != "press" or cell in self.ui.view.occupants:
            super().point(cell, what)

    def _stepping_out(self) -> list[Action]:
        kind = verbs()["emerge"]
        if not (self.ui.view.offers(kind) and (weapon := self.means) and not weapon.melee):
            return []
        command = kind(who=self._command.who)
        ready = self.ui.allows(command)
        return [Action(("c",), tr("step out of cover"), partial(self.give, command), ready=ready, rank=2)]

    def actions(self) -> list[Action]:
        return self.ui.remember(("actions", self, self._command), self._actions)

    def _actions(self) -> list[Action]:
        weapon, aim = self.means, self.aim
        me = self.ui.view.fight.figures[self._command.who]
        return [
            Action(
                ("enter",),
                tr("strike") if weapon and weapon.melee else trc("shoot", "fire"),
                self.commit,
                ready=self.possible,
                rank=0,
            ),
            *target_actions(self.next_target),
            Action(("w",), tr("weapon"), self.next_weapon, ready=len(me.weapons) > 1),
            *self.gun_actions(),
            Action(("m",), tr("step clear") if aim and aim.clear_cells else tr("move first"), self.move_first),
            *self.additions(),
            *self._stepping_out(),
            *self.numbers(),
        ]

    def marks(self) -> dict[Cell, Mark]:
        if not (aim := self.aim) or self.way:
            return self.way_marks()
        if (weapon := self.means) and weapon.area:
            return self.area_marks(weapon.area, self.ui.view.fight.figures[self.target].at)
        clear = dict.fromkeys(aim.clear_cells, SAFE)
        return line_marks(self.ui.view.line_of_fire(self._command.who, self.target)) | clear | self.push_marks()

    def signs(self) -> dict[str, str]:
        seen = self.seen()
        return (
            (self.caught_signs(seen.targets) if isinstance(seen, Preview) else {})
            | {self.target: "×"}
            | dict.fromkeys(aim.hinderers if (aim := self.aim) else (), "!")
        )

    def title(self) -> list[Span]:
        return self.ui.remember(("title", self._command), self._title)

    def _title(self) -> list[Span]:
        weapon, who, target = self.means, self.ui.name_of(self._command.who), self.ui.name_of(self.target)
        deed = (
            tr("{who} shoots {target}", who=who, target=target)
            if weapon and not weapon.melee
            else tr("{who} strikes {target}", who=who, target=target)
        )
        return [Span(deed, "bold"), *self.facts(weapon.name if weapon else "")]

    def _offer(self, other: Alternative) -> Part:
        first, said = other.plan[0], partial(odds.alternative, roll=other.roll, hit=other.odds.hit)
        if isinstance(first, Move):
            text = said(tr("Step to {cell} first", cell=cell_name(first.to)))
            return note(3, preview.offer("m", self.move_first, *text))
        if isinstance(first, Strike):
            text = said(tr("With haste") if first.haste else tr("Without haste"))
            return note(7, preview.offer("h", partial(self.amend, "haste", first.haste), *text))
        return note(6, preview.offer("c", partial(self.give, first), *said(tr("Step out of cover first"))))

    def foreseen(self, seen: Preview) -> list[Part]:
        aimed = Alternative("", found) if (found := self.chances(seen)) else None
        others = sorted(alternatives(self.ui.view, self._command, aimed)[1:], key=lambda other: -len(other.plan))
        parts = [*super().foreseen(seen), *map(self._offer, others)]
        if (aim := self.aim) and not (seen.attack and seen.attack.splash):
            cover = COVER[aim.cover]
            away = trs("{count} cell away, {cover}.", "{count} cells away, {cover}.", aim.distance, cover=cover)
            parts.append(note(6.8, [Span(away, "dim")]))
        return parts
