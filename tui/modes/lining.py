"""Lining up a move or an attack while waiting, and making it with one key when the turn comes."""

from functools import partial
from itertools import pairwise

from engine import Refusal
from engine.base.messages import joined, msg, tr
from engine.commands import Move, Strike, write_spoken
from engine.grid import Cell
from engine.referee import Preview, caution, is_due, of_preview, why_not
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import preview
from tui.drawing.ground import Mark
from tui.drawing.land import heading
from tui.drawing.shots import line_marks
from tui.input.keys import Action
from tui.modes.suggesting import chances
from tui.text.spans import Row, Span, clickable, wrap


def _marks(ui: Controller, command: Move | Strike) -> dict[Cell, Mark]:
    view = ui.view
    if isinstance(command, Strike):
        return line_marks(view.line_of_fire(command.who, command.target))
    path = view.way(command.who, view.fight.figures[command.who].at, command.to)
    marks = {cell: Mark(heading(cell, to), "bold", "path") for cell, to in pairwise(path)}
    return marks | {command.to: Mark("✓", "good bold", "safe")}


class Lined(Mode):
    """It lies over the board at rest, and is never entered."""

    def __init__(self, ui: Controller, command: Move | Strike) -> None:
        super().__init__(ui)
        self.command, self._written = command, write_spoken(command, ui.view.fight)
        self._came = False
        """Whether the turn has come."""

    def intent(self) -> Move | Strike:
        return self.command

    def valid(self) -> bool:
        """If not, it says why."""
        view, who = self.ui.view, self.command.who
        over = self._came and not view.fight.prompt and who not in view.acting
        self._came |= is_due(view, who)
        if why := msg("The turn has passed.") if over else why_not(view, self.command):
            self.ui.message = str(joined(msg("Dropped: {move}.", move=self._written), why))
        return not why

    def _make(self) -> None:
        if not is_due(self.ui.view, self.command.who):
            raise Refusal("It is not {who}'s turn yet.", who=self.ui.name_of(self.command.who))
        self.ui.lined.pop(self.command.who, None)
        self.ui.submit(self.command)

    def actions(self) -> list[Action]:
        due, about = is_due(self.ui.view, self.command.who), tr("Make the move that you lined up.")
        forget = partial(self.ui.lined.pop, self.command.who, None)
        return [
            Action(("k",), tr("as lined up"), self._make, about, due, name="lined up"),
            Action(("backspace", "delete"), tr("forget it"), forget, tr("Drop the move that you lined up.")),
        ]

    def marks(self) -> dict[Cell, Mark]:
        return self.ui.remember(("lined", self.command), partial(_marks, self.ui, self.command))

    def signs(self) -> dict[str, str]:
        return {self.command.target: "×"} if isinstance(self.command, Strike) else {}

    def preview(self, width: int) -> list[Row]:
        ui, command = self.ui, self.command
        lined = msg("Lined up: {move}.", move=write_spoken(command, ui.view.fight))
        if not (is_due(ui.view, command.who) and isinstance(seen := ui.foresee(command), Preview)):
            doubt = ui.remember(("caution", command), partial(caution, ui.view, command))
            return wrap([Span(str(joined(lined, doubt)), "notice")], width)
        odds = ui.remember(("lined odds", command), partial(of_preview, ui.view, seen)) if seen.attack else None
        said = joined(joined(lined, chances(odds) if odds else None), seen.cost, by="·")
        return clickable(wrap([Span(" k ", "chip-good"), Span(f" {said}")], width), self._make)


class LiningUp(Mode):
    """The cursor chooses: a figure is attacked, and a free cell is walked to."""

    anchored = True

    def __init__(self, ui: Controller) -> None:
        super().__init__(ui)
        if not ui.table.waits.on("lineup"):
            raise Refusal("The GM has turned that off.")
        if not (ui.view.fight.running and ui.view.mine):
            raise Refusal("There is no turn to wait for.")
        if ui.selected not in ui.view.mine:
            cursor = ui.cursor
            ui.select(ui.view.mine[0])
            ui.put_cursor(cursor)
        self._who, self._weapon = ui.selected, ""

    @property
    def _command(self) -> Move | Strike | None:
        pointed = self.ui.view.occupants.get(self.ui.cursor)
        if pointed and pointed.active:
            return None if pointed.id == self._who else Strike(self._who, pointed.id, self._weapon)
        return Move(self._who, self.ui.cursor)

    def valid(self) -> bool:
        """A question for this seat comes first."""
        view = self.ui.view
        return self._who in view.mine and not (view.fight.prompt and view.fight.prompt.who in view.mine)

    def _keep(self) -> None:
        if not (command := self._command):
            raise Refusal("Put the cursor on a cell or an enemy first.")
        if why := why_not(self.ui.view, command):
            raise Refusal(why)
        self.ui.lined[self._who] = lined = Lined(self.ui, command)
        lined.valid()
        self.ui.leave(self)
        self.ui.select(self._who)

    def _next_target(self, step: int) -> None:
        view = self.ui.view
        me, near = view.fight.figures[self._who], view.targets(self._who)
        enemies = sorted(view.fight.enemies(me), key=lambda each: (*near, each.id).index(each.id))
        here = [at for at, each in enumerate(enemies) if self.ui.cursor in each.cells]
        if enemies:
            self.ui.put_cursor(enemies[(here[0] + step) % len(enemies) if here else 0].at)

    def _next_weapon(self) -> None:
        names = ["", *(each.name for each in self.ui.view.fight.figures[self._who].weapons)]
        self._weapon = names[(names.index(self._weapon) + 1) % len(names)] if self._weapon in names else ""

    def actions(self) -> list[Action]:
        return [
            Action(("enter",), tr("line up"), self._keep, ready=bool(self._command), rank=0),
            Action(("tab",), tr("next target"), partial(self._next_target, 1), rank=0),
            Action(("shift+tab",), tr("previous target"), partial(self._next_target, -1), rank=2),
            Action(("w",), tr("weapon"), self._next_weapon, ready=isinstance(self._command, Strike)),
            *self.stairs(),
            self.back(),
        ]

    def marks(self) -> dict[Cell, Mark]:
        return Lined(self.ui, command).marks() if (command := self._command) else {}

    def title(self) -> list[Span]:
        return [Span(tr("{who}'s next move", who=self.ui.name_of(self._who)), "bold")]

    def preview(self, width: int) -> list[Row]:
        if not (command := self._command):
            return wrap([Span(tr("Choose a cell to walk to or an enemy to attack. Tab goes to the enemies."))], width)
        if why := why_not(self.ui.view, command):
            return preview.refused(str(why), width)
        line = Span(write_spoken(command, self.ui.view.fight) + "  ")
        return wrap([line, Span(str(caution(self.ui.view, command)), "notice")], width)
