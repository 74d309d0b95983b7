"""What aiming a weapon, an area and an ability have in common."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine import Refusal
from engine.base.messages import tr, worded
from engine.commands import Blast, Command, Move, Slot, Strike, Use, key_word, syntax_of, verbs
from engine.grid import Cell, cell_name
from engine.model import EXTRAS, FREE, Ability, Area, Weapon
from engine.narration import abilities
from engine.referee import (
    Approach,
    Odds,
    Outlook,
    Preview,
    after_moving,
    has_effects,
    of_preview,
    outlook_of,
    way_there,
)
from tui.drawing import fates, odds, preview
from tui.drawing.arsenal import ENTRY
from tui.drawing.ground import Mark
from tui.drawing.layout import Part, lay_out, note
from tui.drawing.shots import SAFE, fire_marks
from tui.input.keys import Action, cycled
from tui.modes.composing import Confirm
from tui.modes.moving import Moving, path_marks
from tui.text.spans import Act, Row, Span

OWN_ROLLS = ("attack", "ability")
"""The purposes of the rolls that are worth a sum. An effect's dice and a target's save are not."""


def scale(label: str, choices: list[tuple[str, Act]], chosen: str) -> Part:
    """A setting, with all that it could be."""
    shown = [
        Span(f"[{name}]" if name == chosen else f" {name} ", "key" * (name == chosen), run) for name, run in choices
    ]
    return note(2.5, [Span(f"{label} ", "dim"), *shown])


def target_actions(step: Callable[[int], object]) -> list[Action]:
    return [
        Action(("tab",), tr("next target"), partial(step, 1)),
        Action(("shift+tab",), tr("previous target"), partial(step, -1), rank=2),
    ]


class Targeting(Confirm):
    _command: Strike | Blast | Use

    @property
    def means(self) -> Weapon | Ability | None:
        raise NotImplementedError

    @property
    def target(self) -> str:
        """The figure aimed at, if the aim is at one."""
        return ""

    def hasten_if_need_be(self) -> None:
        hasted = replace(self._command, haste=True)
        if not self.possible and self.ui.allows(hasted):
            self._command = hasted

    # Modes and ammunition (A9)

    @property
    def modes(self) -> list[str]:
        """The ordinary way comes first, and has no name."""
        means = self.means
        return ["", *(mode.name for mode in means.modes)] if isinstance(means, Weapon) else [""]

    def recall_mode(self) -> None:
        self.amend("mode", "")
        mode = (means := self.means) and self.ui.last_modes.get((self._command.who, means.name))
        if mode and mode in self.modes:
            self.set_mode(mode)

    def set_mode(self, mode: str) -> None:
        if means := self.means:
            self.ui.last_modes[self._command.who, means.name] = mode
            self.amend("weapon", means.name)
            self.amend("mode", mode)

    def next_mode(self, step: int) -> None:
        self.set_mode(cycled(self.modes, self._command.mode, step))

    @property
    def reloading(self) -> Command | None:
        if not (isinstance(means := self.means, Weapon) and means.ammo):
            return None
        return verbs()["reload"](who=self._command.who, weapon=means.name)

    def gun_actions(self) -> list[Action]:
        actions = []
        if len(self.modes) > 1:
            actions.append(Action(("f",), tr("mode"), partial(self.next_mode, 1), rank=0))
            actions.append(Action(("F",), tr("previous mode"), partial(self.next_mode, -1), rank=2))
        if command := self.reloading:
            ready = self.ui.allows(command)
            actions.append(Action(("R",), tr("reload"), partial(self.give, command), ready=ready))
        return actions

    def settings(self) -> list[Part]:
        """What shows even while the command is refused."""
        if not isinstance(weapon := self.means, Weapon):
            return []
        parts, single, now = [], tr("single") if weapon.ammo else tr("usual"), self._command.mode
        short = None if self.ui.view.loaded(self._command.who, weapon, now) else self.reloading
        if short and isinstance(seen := self.ui.foresee(short), Preview):
            text = Span(tr("Reload, for {cost}", cost=seen.cost) if seen.cost else tr("Reload"))
            parts.append(note(1, preview.offer("R", partial(self.give, short), text)))
        if weapon.modes:
            choices: list[tuple[str, Act]] = [
                (worded(mode) or single, partial(self.set_mode, mode)) for mode in self.modes
            ]
            parts.append(scale(tr("Mode"), choices, worded(now) or single))
        return parts + [
            note(6.5, [Span(str(abilities.mode(each)), "dim")]) for each in weapon.modes if each.name == now
        ]

    # Getting there

    @property
    def way(self) -> Approach | None:
        """To a target that is out of reach."""
        who, target, means = self._command.who, self.target, self.means
        if not (target and means) or self.possible:
            return None
        return self.ui.remember(("way", who, target, means.name), lambda: way_there(self.ui.view, who, target, means))

    def move_first(self) -> None:
        if way := self.way:
            self.ui.put_cursor(way.to)
        self.ui.enter(Moving(self.ui))

    def _way_parts(self) -> list[Part]:
        if not (way := self.way):
            return []
        if way.arrives:
            there = after_moving(self.ui.view, Move(self._command.who, way.to), self._command)
            text = odds.alternative(tr("Move to {cell} first", cell=cell_name(way.to)), *there)
        else:
            text = [Span(tr("Close in to {cell}, which is still out of reach", cell=cell_name(way.to)))]
        return [note(1, preview.offer("m", self.move_first, *text))]

    def way_marks(self) -> dict[Cell, Mark]:
        seen = (way := self.way) and self.ui.foresee(Move(self._command.who, way.to))
        if not isinstance(seen, Preview):
            return {}
        return path_marks(seen) | dict.fromkeys(seen.path[-1:], SAFE)

    def leads_there(self, cell: Cell) -> bool:
        return (way := self.way) is not None and cell == way.to

    # Keys

    def _counter(self, slot: Slot) -> Action:
        """Each press adds one more, up to what the figure holds."""
        spent, held = slot.of(self._command), EXTRAS[slot.field].held(self.ui.view.fight.figures[self._command.who])
        label = tr("{word} {spent}/{held}", word=key_word(slot.field), spent=spent, held=held)
        return Action((slot.field[0],), label, partial(self.fill, slot, (spent + 1) % (held + 1)), ready=held > 0)

    def additions(self, rolled: bool = True) -> list[Action]:
        """Haste; for a roll, extras and mods; and the way out."""
        slots = [slot for slot in syntax_of(type(self._command)).slots if rolled or slot.field == "haste"]
        return [
            *(self._counter(slot) for slot in slots if slot.extra and not slot.flag),
            *(self.option(slot, slot.field[0]) for slot in slots if slot.flag and slot.field != "anyway"),
            *(self.option(slot, "+") for slot in slots if slot.field == "mod"),
            self.overrule(),
            self.back(),
        ]

    def _switch(self, number: str) -> None:
        for action in self.ui.figure_actions():
            if action.name == ENTRY and number in action.keys:
                action.run()
                self.ui.leave(self)

    def numbers(self) -> list[Action]:
        """Another weapon or ability, by its number."""
        return [Action((key,), key, partial(self._switch, key), rank=2) for key in "123456789"]

    # What is shown

    def facts(self, *first: str) -> list[Span]:
        command = self._command
        facts = [
            *first,
            command.mode,
            tr("hasted") * command.haste,
            tr("anyway") * command.anyway,
            *(str(EXTRAS[word].shown(count=n)) for word, n in Counter(command.extras).items() if EXTRAS[word].most > 1),
        ]
        if isinstance(seen := self.seen(), Preview) and seen.cost:
            plain = seen.cost == FREE or str(seen.cost)[0].isdigit()  # an amount reads as a price by itself
            facts.append(str(seen.cost) if plain else tr("costs {cost}", cost=seen.cost))
        return [Span(f" · {worded(fact)}") for fact in facts if fact]

    @property
    def ahead(self) -> Outlook | None:
        """None for a weapon that only does damage to one figure, whose odds are simpler."""
        seen, means = self.seen(), self.means
        if isinstance(seen, Refusal) or (isinstance(means, Weapon) and not (means.area or has_effects(seen))):
            return None
        return self.ui.remember(("outlook", self._command), lambda: outlook_of(self.ui.view, seen))

    def chances(self, seen: Preview) -> Odds | None:
        return self.ui.remember(("odds", self._command), lambda: of_preview(self.ui.view, seen))

    def push_marks(self) -> dict[Cell, Mark]:
        return fates.shove_marks(self.ahead)

    def area_marks(self, area: Area, aim: Cell) -> dict[Cell, Mark]:
        return fire_marks(self.ui.view.covered(self._command.who, area, aim)) | self.push_marks()

    def caught_signs(self, caught: tuple[str, ...]) -> dict[str, str]:
        """An ally in harm's way gets a warning in place of a target's cross."""
        figures, kind = self.ui.view.fight.figures, getattr(self.means, "affects", "all") == "allies"
        side = figures[self._command.who].side
        return {name: "+" if kind else "!" if figures[name].side == side else "×" for name in caught}

    def foreseen(self, seen: Preview) -> list[Part]:
        """What the command would do."""
        view, means = self.ui.view, self.means
        if means and (ahead := self.ahead):
            save = isinstance(means, Ability) and means.save is not None
            return fates.of_outlook(view, ahead, self._command.who, means.area is not None, save)
        if seen.attack and (found := self.chances(seen)):
            return fates.of_blow(view, seen.attack.target, found)
        caught = tr("Caught: {names}.", names=map(view.fight.named, seen.targets))
        return [note(0, [Span(caught)])] * bool(means and means.area)

    def parts(self) -> list[Part]:
        if isinstance(seen := self.seen(), Refusal):
            return [note(0, preview.refusal(str(seen))), *self._way_parts(), *self.settings()]
        own = seen.roll if seen.roll and seen.roll.who == self._command.who and seen.roll.purpose in OWN_ROLLS else None
        return [
            *([preview.sum_of(own)] if own else []),
            *self.settings(),
            *self.foreseen(seen),
            preview.told(seen),
            *(note(4.8, [Span(each, "token")]) for each in abilities.traits_behind(self.ui.view, seen)),
        ]

    def fitted(self, width: int, height: int) -> list[Row]:
        key = "preview", self, self._command, self.target, width, height
        return self.ui.remember(key, lambda: lay_out(self.parts(), width, height))

    def preview(self, width: int) -> list[Row]:
        return self.fitted(width, preview.BRIEF)
