"""Aiming an ability: at figures, at a cell or an area, or at nothing; and its dial."""

from functools import partial
from math import dist

from msgspec.structs import replace

from engine.base.messages import Given, joined, tr, worded
from engine.commands import Use
from engine.grid import Cell, around, cell_name, line
from engine.model import Ability
from engine.narration import abilities
from engine.referee import Entry, Preview
from tui.control.controller import Controller
from tui.drawing.ground import Mark
from tui.drawing.layout import Part, note
from tui.drawing.shots import fire_marks
from tui.input.keys import Action, cycled
from tui.modes.targeting import Targeting, scale, target_actions
from tui.text.spans import Act, Span

SCALE = 10
"""How many of a dial's settings are shown at once."""


class Using(Targeting):
    _command: Use

    def __init__(self, ui: Controller, entry: Entry, ability: Ability) -> None:
        super().__init__(ui, Use(ui.selected, ability.name))
        self._entry, self._ability = entry, ability
        self._picked: list[str] = []
        """The targets that stay while the aim goes on to another."""
        self._pointed = self._typed = ""
        if dial := entry.dial:
            self._dial_to(ui.last_dials.get((ui.selected, ability.name), dial.default))
        self._first_aim()
        self.hasten_if_need_be()

    @property
    def means(self) -> Ability:
        return self._ability

    @property
    def target(self) -> str:
        return self._pointed

    def valid(self) -> bool:
        figures, command = self.ui.view.fight.figures, self._command
        known = all(who in figures for who in (command.who, *command.targets, *filter(None, [self._pointed])))
        return known and self._ability in figures[command.who].abilities

    # The aim

    def _candidates(self) -> list[str]:
        """The likeliest first: those that it is meant for, in reach or else not."""
        view, ability = self.ui.view, self._ability
        figures = view.fight.figures
        me, kind = figures[self._command.who], ability.affects == "allies"
        meant = (
            [each.id for each in figures.values() if each.side == me.side]
            if kind
            else [each.id for each in view.fight.enemies(me)]
        )
        meant.sort(key=lambda who: (kind and view.look(who) == "unhurt", dist(me.at, figures[who].at)))
        near = view.targets_for(me.id, ability)
        first = [who for who in meant if who in near] or meant[:1]
        return [*dict.fromkeys(first + near)]

    def _first_aim(self) -> None:
        ui, aiming = self.ui, self._entry.aiming
        me, pointed = ui.view.fight.figures[self._command.who], ui.view.occupants.get(ui.cursor)
        if aiming == "none":
            return
        if aiming == "figures":
            choices = self._candidates()
            last = [who for who in choices if who == ui.last_targets.get(me.id) and self._ability.affects != "allies"]
            self._turn_to([*([pointed.id] if pointed and pointed is not me else []), *last, *choices, me.id][0])
            return
        if ui.cursor in me.cells and not self._ability.area:
            free = (at for own in me.cells for at in around(own) if at not in ui.view.occupants)
            inside = filter(ui.view.fight.board.holds, free)
            ui.put_cursor(next((at for at in inside if ui.view.allows(replace(self._command, at=at))), me.at))
        elif ui.cursor in me.cells and (choices := self._candidates()):
            ui.put_cursor(ui.view.fight.figures[choices[0]].at)
        self.cursor_moved()

    def _aim_at(self, who: str) -> None:
        self._pointed = who
        self.amend("targets", tuple(dict.fromkeys([*self._picked, who]))[: self._entry.targets])

    def _turn_to(self, who: str) -> None:
        self.ui.put_cursor(self.ui.view.fight.figures[who].at)
        if self._entry.aiming == "figures":
            self._aim_at(who)
        else:
            self.cursor_moved()

    def cursor_moved(self) -> None:
        if self._entry.aiming in ("cell", "direction"):
            self.amend("at", self.ui.cursor)
        elif self._entry.aiming == "figures" and (figure := self.ui.view.occupants.get(self.ui.cursor)):
            self._aim_at(figure.id)

    def next_target(self, step: int) -> None:
        under = self.ui.view.occupants.get(self.ui.cursor)
        choices, now = self._candidates(), self._pointed or (under.id if under else "")
        if choices:
            self._turn_to(cycled(choices, now, step))

    def pick(self) -> None:
        """Keep this target and go on to the next, or let it go."""
        who, figures = self._pointed, self.ui.view.fight.figures
        if who in self._picked:
            self._picked.remove(who)
            self._turn_to(self._picked[-1] if self._picked else who)
            return
        self._picked = [*self._picked[: self._entry.targets - 1], who]
        more = [
            each for each in self._candidates() if each not in self._picked and figures[each].side == figures[who].side
        ]
        self._turn_to(more[0] if more and len(self._picked) < self._entry.targets else who)

    def point(self, cell: Cell, what: str) -> None:
        """Where it takes several targets, a click adds one or lets it go, and another on the last is Enter."""
        figure, aiming = self.ui.view.occupants.get(cell), self._entry.aiming
        if what != "press" or aiming != "figures":
            super().point(cell, what)
        elif self.leads_there(cell):
            self.move_first()
        elif figure and figure.id == self._pointed and (self._entry.targets == 1 or figure.id in self._picked):
            self.commit()
        elif figure and figure.id in self._picked:
            self._pointed = figure.id
            self.pick()
        elif figure:
            self._picked = [*self._picked[: self._entry.targets - 1], figure.id] * (self._entry.targets > 1)
            self._turn_to(figure.id)

    def commit(self) -> None:
        if self._pointed and self._ability.affects != "allies":
            self.ui.last_targets[self._command.who] = self._pointed
        super().commit()

    # The dial (A1)

    def _dial_to(self, setting: int) -> None:
        if dial := self._entry.dial:
            self._command = replace(self._command, dial=dial.name, setting=max(dial.least, min(dial.most, setting)))

    def set_dial(self, setting: int) -> None:
        self._dial_to(setting)
        self.ui.last_dials[self._command.who, self._ability.name] = self._command.setting or 0

    def press(self, key: str) -> None:
        """Digits set the dial, and two in a row make one number if the dial goes that far."""
        if (dial := self._entry.dial) and key.isascii() and key.isdigit():
            self._typed = self._typed + key if int(self._typed + key) <= dial.most else key
            self.set_dial(int(self._typed))
        else:
            self._typed = ""
            super().press(key)

    def settings(self) -> list[Part]:
        if not (dial := self._entry.dial):
            return []
        now = self._command.setting or 0
        first = max(dial.least, min(now - SCALE // 2, dial.most - SCALE + 1))
        shown = range(first, min(dial.most + 1, first + SCALE))
        choices: list[tuple[str, Act]] = [(str(each), partial(self.set_dial, each)) for each in shown]
        return [scale(worded(dial.name), choices, str(now))]

    def actions(self) -> list[Action]:
        entry, now = self._entry, self._command.setting or 0
        actions = [Action(("enter",), tr("use"), self.commit, ready=self.possible, rank=0)]
        if entry.aiming == "figures" and entry.targets > 1:
            label = tr("drop target") if self._pointed in self._picked else tr("add a target")
            actions.append(Action((" ",), label, self.pick, rank=0))
        if entry.aiming != "none":
            actions += target_actions(self.next_target)
        if dial := entry.dial:
            higher, lower = partial(self.set_dial, now + 1), partial(self.set_dial, now - 1)
            actions.append(Action((f"{dial.least}-{dial.most}",), worded(dial.name), higher, rank=0))
            actions += Action(("]",), tr("higher"), higher, rank=2), Action(("[",), tr("lower"), lower, rank=2)
        actions.append(Action(("m",), tr("move first"), self.move_first))
        return [*actions, *self.additions(self._ability.roll is not None), *self.numbers()]

    # What is shown

    def marks(self) -> dict[Cell, Mark]:
        view, command = self.ui.view, self._command
        lines = [view.line_of_fire(command.who, target) for target in command.targets if not self.way]
        if command.at and self._entry.aiming == "cell":
            lines.append(line(view.fight.figures[command.who].at, command.at))
        return fire_marks(view.swept(command).cells, lines) | self.way_marks() | self.push_marks()

    def signs(self) -> dict[str, str]:
        return self.caught_signs(self.ui.view.swept(self._command).targets)

    def title(self) -> list[Span]:
        command, named = self._command, self.ui.view.fight.named
        facts: dict[str, Given] = {"who": named(command.who), "name": command.ability}
        if command.at:
            deed = tr("{who} uses {name} at {cell}", cell=cell_name(command.at), **facts)
        elif command.targets:
            deed = tr("{who} uses {name} on {targets}", targets=map(named, command.targets), **facts)
        else:
            deed = tr("{who} uses {name}", **facts)
        return [Span(deed, "bold"), *self.facts(f"{command.dial} {command.setting}" * bool(command.dial))]

    def foreseen(self, seen: Preview) -> list[Part]:
        ability, parts = self._ability, super().foreseen(seen)
        later = self.ui.view.supposing(seen).repertoire(self._command.who) if self._entry.left else ()
        left = [each for entry in later if entry.means == ability for each in entry.left]
        parts.append(note(3.8, [Span(tr("Afterwards: {left:,}", left=left), "notice")] * bool(left)))
        return [
            *parts,
            note(
                7,
                [Span(str(joined(worded(ability.text).removesuffix("."), abilities.summary(ability), by="·")), "dim")],
            ),
        ]
