"""Choosing a target, a weapon and how to attack."""

from collections import Counter
from functools import partial
from math import dist

from msgspec.structs import replace

from engine import Refusal
from engine.base.messages import msg, tr, trs
from engine.commands import Move, Slot, Strike, syntax_of
from engine.grid import Cell, cell_name
from engine.model import EXTRAS, Weapon
from engine.referee import Aim, Preview, alternatives
from tui.control.controller import Controller
from tui.drawing import odds, preview
from tui.drawing.ground import Mark
from tui.input.keys import Action
from tui.modes.blasting import area_marks, caught_rows, caught_signs
from tui.modes.composing import Confirm
from tui.modes.moving import Moving
from tui.text.spans import Row, Span, wrap

COVER = (msg("no cover"), msg("partial cover"), msg("good cover"))


class Aiming(Confirm):
    _command: Strike

    def __init__(self, ui: Controller, target: str) -> None:
        super().__init__(ui, Strike(ui.selected, target))
        self._aims: dict[object, Aim] = {}
        self._weapon_chosen = False
        self.turn_to(target)
        self._hasten_if_need_be()
        if isinstance(self.seen(), Refusal):  # the first weapon that reaches may cost more than is left
            others = (replace(self._command, weapon=each.name) for each in ui.view.fight.figures[ui.selected].weapons)
            self._command = next((each for each in others if isinstance(ui.foresee(each), Preview)), self._command)

    @classmethod
    def begin(cls, ui: Controller) -> None:
        """Aim at the enemy under the cursor, or else the one last attacked, or else the nearest."""
        view, me = ui.view, ui.view.fight.figures[ui.selected]
        enemies = [enemy.id for enemy in view.fight.enemies(me)]
        targets = [name for name in view.targets(me.id) if name in enemies or me.side == "neutral"]
        pointed = view.occupants.get(ui.cursor)
        usual = [pointed.id] if pointed and pointed is not me else []
        usual += [name for name in targets if name == ui.last_targets.get(me.id)]
        if not (choices := usual + targets + enemies):
            raise Refusal("{who} sees no enemy. To attack someone else, put the cursor on them first.", who=me)
        ui.enter(cls(ui, choices[0]))

    def _hasten_if_need_be(self) -> None:
        hasted = replace(self._command, haste=True)
        if isinstance(self.seen(), Refusal) and isinstance(self.ui.foresee(hasted), Preview):
            self._command = hasted

    def valid(self) -> bool:
        return super().valid() and self._command.target in self.ui.view.fight.figures

    def _aim_at(self, target: str) -> None:
        """With the weapon last used on it, if that would work and no other has been chosen."""
        self.amend("target", target)
        if not self._weapon_chosen:
            usual = replace(self._command, weapon=self.ui.last_weapons.get((self._command.who, target), ""))
            tries = (self.ui.foresee(each) for each in (usual, replace(usual, haste=True)))
            works = usual.weapon and any(isinstance(seen, Preview) for seen in tries)
            self.amend("weapon", usual.weapon if works else "")

    def turn_to(self, target: str) -> None:
        self._aim_at(target)
        self.ui.put_cursor(self.ui.view.fight.figures[target].at)

    def cursor_moved(self) -> None:
        figure = self.ui.view.occupants.get(self.ui.cursor)
        if figure and figure.id not in (self._command.who, self._command.target):
            self._aim_at(figure.id)

    @property
    def weapon(self) -> Weapon | None:
        weapons = self.ui.view.fight.figures[self._command.who].weapons
        try:
            return self.ui.view.weapon_for(self._command)
        except Refusal:
            named = [weapon for weapon in weapons if weapon.name == self._command.weapon]
            return next(iter(named or weapons[::-1]), None)

    @property
    def aim(self) -> Aim | None:
        key = self.ui.view, self._command.target, self._command.weapon
        if key not in self._aims and (weapon := self.weapon):
            self._aims = {key: self.ui.view.aim(self._command.who, self._command.target, weapon)}
        return self._aims.get(key)

    def next_target(self, step: int) -> None:
        view, now = self.ui.view, self._command.target
        me, every = view.fight.figures[self._command.who], view.targets(self._command.who)
        targets = [name for name in every if me.opposes(view.fight.figures[name]) and view.fight.figures[name].active]
        targets = targets or every or [now]
        self.turn_to(targets[(targets.index(now) + step) % len(targets) if now in targets else 0])

    def next_weapon(self) -> None:
        weapons = self.ui.view.fight.figures[self._command.who].weapons
        if weapon := self.weapon:
            self.amend("weapon", weapons[(weapons.index(weapon) + 1) % len(weapons)].name)
            self._weapon_chosen = True
            self._hasten_if_need_be()

    def _closest_in_reach(self) -> Cell:
        """Of the cells that a move can reach, the nearest to the target, and of those the nearest to here."""
        view = self.ui.view
        me, target = (view.fight.figures[name] for name in (self._command.who, self._command.target))
        return min(
            view.reach(Move, me.id) or [me.at],
            key=lambda cell: (min(dist(cell, each) for each in target.cells), dist(cell, me.at)),
        )

    def move_first(self) -> None:
        if (aim := self.aim) and aim.clear_cells:
            self.ui.put_cursor(aim.clear_cells[0])
        elif (weapon := self.weapon) and weapon.melee and isinstance(self.seen(), Refusal):
            self.ui.put_cursor(self._closest_in_reach())
        self.ui.enter(Moving(self.ui))

    def commit(self) -> None:
        who, target = self._command.who, self._command.target
        self.ui.last_targets[who] = target
        if isinstance(self.seen(), Preview) and (weapon := self.weapon):
            self.ui.last_weapons[who, target] = weapon.name
        super().commit()

    def point(self, cell: Cell, what: str) -> None:
        if what == "press" and (aim := self.aim) and cell in aim.clear_cells:
            self.ui.put_cursor(cell)
            self.ui.enter(Moving(self.ui))
        elif what != "press" or cell in self.ui.view.occupants:
            super().point(cell, what)

    def _counter(self, slot: Slot) -> Action:
        """Each press adds one more, up to what the figure holds."""
        spent, held = slot.of(self._command), EXTRAS[slot.field].held(self.ui.view.fight.figures[self._command.who])
        label = tr("{word} {spent}/{held}", word=tr(slot.field), spent=spent, held=held)
        return Action((slot.field[0],), label, partial(self.fill, slot, (spent + 1) % (held + 1)), ready=held > 0)

    def actions(self) -> list[Action]:
        command, weapon, aim = self._command, self.weapon, self.aim
        me = self.ui.view.fight.figures[command.who]
        slots = [slot for slot in syntax_of(Strike).slots if slot.extra or slot.field in ("haste", "mod")]
        return [
            Action(
                ("enter",),
                tr("strike") if weapon and weapon.melee else tr("fire"),
                self.commit,
                ready=isinstance(self.seen(), Preview),
                rank=0,
            ),
            Action(("tab",), tr("next target"), partial(self.next_target, 1)),
            Action(("shift+tab",), tr("previous target"), partial(self.next_target, -1), rank=2),
            Action(("w",), tr("weapon"), self.next_weapon, ready=len(me.weapons) > 1),
            Action(("m",), tr("step clear") if aim and aim.clear_cells else tr("move first"), self.move_first),
            *(self._counter(slot) for slot in slots if slot.extra and not slot.flag),
            *(self.option(slot, slot.field[0]) for slot in slots if slot.flag),
            *(self.option(slot, "+") for slot in slots if slot.field == "mod"),
            self.overrule(),
            self.back(),
        ]

    def marks(self) -> dict[Cell, Mark]:
        if not (aim := self.aim):
            return {}
        if (weapon := self.weapon) and weapon.area:
            return area_marks(
                self.ui, self._command.who, weapon.area, self.ui.view.fight.figures[self._command.target].at
            )
        return dict.fromkeys(aim.line, Mark("×", "foes", "fire")) | dict.fromkeys(
            aim.clear_cells, Mark("✓", "good bold", "safe")
        )

    def signs(self) -> dict[str, str]:
        seen = self.seen()
        return (
            (caught_signs(self.ui, seen) if isinstance(seen, Preview) else {})
            | {self._command.target: "×"}
            | dict.fromkeys(aim.hinderers if (aim := self.aim) else (), "!")
        )

    def title(self) -> list[Span]:
        command, weapon = self._command, self.weapon
        who, target = self.ui.name_of(command.who), self.ui.name_of(command.target)
        deed = (
            tr("{who} shoots {target}", who=who, target=target)
            if weapon and not weapon.melee
            else tr("{who} strikes {target}", who=who, target=target)
        )
        facts = [
            weapon.name if weapon else "",
            tr("hasted") * command.haste,
            tr("anyway") * command.anyway,
            *(str(EXTRAS[word].shown(count=n)) for word, n in Counter(command.extras).items() if EXTRAS[word].most > 1),
        ]
        return [
            Span(deed, "bold"),
            *(Span(f" · {fact}") for fact in facts if fact),
            *self.cost(),
        ]

    def preview(self, width: int) -> list[Row]:
        seen, aim = self.seen(), self.aim
        if isinstance(seen, Refusal):
            return preview.refused(str(seen), width)
        rows = preview.outcome_rows(seen, width, everything=not seen.roll)
        view, command = self.ui.view, self._command
        rows += self.ui.remember(
            ("odds", command, width), lambda: odds.attack_rows(view, seen, alternatives(view, command)[1:], width)
        )
        if seen.attack and seen.attack.splash:
            rows += caught_rows(self.ui, seen, width)
        elif aim:
            away = trs(
                "{count} cell away, {cover}.", "{count} cells away, {cover}.", aim.distance, cover=COVER[aim.cover]
            )
            line = [Span(f"{away} ", "dim")]
            if aim.clear_cells:
                cell, near = cell_name(aim.clear_cells[0]), map(view.fight.named, aim.hinderers)
                line.append(Span(tr("Step to {cell} or any ✓ to shoot clear of {who}.", cell=cell, who=near), "good"))
            rows += wrap(line, width)
        return rows
