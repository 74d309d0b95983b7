"""Lining up a move, an attack or an ability while waiting, and making it with one key when the turn comes."""

from functools import partial
from itertools import pairwise
from typing import cast

from engine import Refusal
from engine.base.messages import joined, msg, tr, worded
from engine.base.text import quoted
from engine.commands import Move, Strike, Use, write_spoken
from engine.grid import Cell
from engine.model import Weapon, gap
from engine.referee import Entry, Planned, caution, chances_of, first_step, is_due, may_wait, why_not
from engine.table import Lineup
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import preview
from tui.drawing.arsenal import KEYED
from tui.drawing.ground import Mark
from tui.drawing.land import heading
from tui.drawing.shots import SAFE, fire_marks, line_marks
from tui.input.keys import Action, cycled
from tui.modes.arsenal import Numbered, described
from tui.modes.popups import Item
from tui.modes.suggesting import chances
from tui.text.spans import Row, Span, clickable, wrap


def _marks(ui: Controller, command: Planned) -> dict[Cell, Mark]:
    view = ui.view
    if isinstance(command, Strike):
        return line_marks(view.line_of_fire(command.who, command.target))
    if isinstance(command, Use):
        lines = (view.line_of_fire(command.who, target) for target in command.targets)
        return fire_marks(view.swept(command).cells, lines)
    path = view.way(command.who, view.fight.figures[command.who].at, command.to)
    marks = {cell: Mark(heading(cell, to), "bold", "path") for cell, to in pairwise(path)}
    return marks | {command.to: SAFE}


class Lined(Mode):
    """It lies over the board at rest, and is never entered."""

    def __init__(self, ui: Controller, lineup: Lineup) -> None:
        super().__init__(ui)
        self._lineup, self.command = lineup, cast(Planned, lineup.command)

    def intent(self) -> Planned:
        return self.command

    def valid(self) -> bool:
        """If not, it says why."""
        view, who = self.ui.view, self.command.who
        over = self._lineup.came and not view.fight.prompt and who not in view.acting and not may_wait(view, who)
        self._lineup.came |= is_due(view, who)
        why = msg("The turn has passed.") if over else why_not(view, self.command)
        if why := why if self.ui.table.waits.on("lineup") else msg("The GM has turned that off."):
            self.ui.message = str(joined(msg("Dropped: {move}.", move=self._lineup.written), why))
        return not why

    @property
    def _walk(self) -> Move | None:
        return self.ui.remember(("first step", self.command), partial(first_step, self.ui.view, self.command))

    def _make(self) -> None:
        """If the walk is cut short or raises a question, the rest stays lined up."""
        ui, who = self.ui, self.command.who
        if not is_due(ui.view, who):
            raise Refusal("It is not {who}'s turn yet.", who=ui.name_of(who))
        if walk := self._walk:
            ui.submit(walk)
            ui.catch_up()
            if who not in ui.lined or not is_due(ui.view, who) or ui.view.fight.figures[who].at != walk.to:
                return
        if ui.allows(self.command):
            del ui.lined[who]
        ui.submit(self.command)

    def actions(self) -> list[Action]:
        due, about = is_due(self.ui.view, self.command.who), tr("Make the move that you lined up.")
        forget = partial(self.ui.lined.pop, self.command.who, None)
        return [
            Action(("k",), tr("as lined up"), self._make, about, due, name="lined up"),
            Action(("backspace", "delete"), tr("forget it"), forget, tr("Drop the move that you lined up.")),
        ]

    def marks(self) -> dict[Cell, Mark]:
        shown = self._walk or self.command
        return self.ui.remember(("lined", shown), partial(_marks, self.ui, shown))

    def signs(self) -> dict[str, str]:
        if isinstance(self.command, Use):
            return dict.fromkeys(self.command.targets or self.ui.view.swept(self.command).targets, "×")
        return {self.command.target: "×"} if isinstance(self.command, Strike) else {}

    def _foreseen(self) -> str:
        """With the odds and the cost, now that the turn has come."""
        view, moves = self.ui.view, [write_spoken(self.command, self.ui.view.fight)]
        if walk := self._walk:
            moves = [write_spoken(walk, view.fight), moves[0].removeprefix(f"{quoted(self.ui.name_of(walk.who))}: ")]
            view = view.supposing(view.preview(walk))
        odds = chances_of(view, seen := view.preview(self.command))
        lined = joined(msg("Lined up: {moves:,}.", moves=moves), chances(odds) if odds else None)
        return str(joined(lined, seen.cost, by="·"))

    def preview(self, width: int) -> list[Row]:
        ui, command = self.ui, self.command
        if not (is_due(ui.view, command.who) and (self._walk or ui.allows(command))):
            lined = msg("Lined up: {move}.", move=write_spoken(command, ui.view.fight))
            doubt = ui.remember(("caution", command), partial(caution, ui.view, command))
            return wrap([Span(str(joined(lined, doubt)), "notice")], width)
        said = ui.remember(("lined odds", command), self._foreseen)
        return clickable(wrap([Span(" k ", "chip-good"), Span(f" {said}")], width), self._make)


class LiningUp(Mode):
    """The cursor chooses: a figure is attacked, and a free cell is walked to. An ability or an area is aimed there."""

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
        self._who, self._entries = ui.selected, ui.repertoire
        self._entry: Entry | None = None

    @property
    def _command(self) -> Planned | None:
        who, entry, here = self._who, self._entry, self.ui.cursor
        pointed = self.ui.view.occupants.get(here)
        if entry and (entry.means.area or not isinstance(entry.means, Weapon)):
            if entry.aiming == "figures":
                return Use(who, entry.name, (pointed.id,)) if pointed else None
            return Use(who, entry.name, at=None if entry.aiming == "none" else here)
        if pointed and pointed.active:
            return None if pointed.id == who else Strike(who, pointed.id, entry.name if entry else "")
        return Move(who, here)

    def valid(self) -> bool:
        """A question for this seat comes first."""
        view = self.ui.view
        return self._who in view.mine and not (view.fight.prompt and view.fight.prompt.who in view.mine)

    def _keep(self) -> None:
        if not (command := self._command):
            raise Refusal("Put the cursor on a cell or an enemy first.")
        if why := why_not(self.ui.view, command):
            raise Refusal(why)
        came = is_due(self.ui.view, self._who)
        self.ui.lined[self._who] = Lineup(command, write_spoken(command, self.ui.view.fight), came)
        self.ui.leave(self)
        self.ui.select(self._who)

    def _next_target(self, step: int) -> None:
        view = self.ui.view
        me, near = view.fight.figures[self._who], view.targets(self._who)
        helps = self._entry and getattr(self._entry.means, "affects", "") == "allies"
        meant = [each for each in view.fight.figures.values() if each.side == me.side] if helps else None
        choices = sorted(
            meant or view.fight.enemies(me),
            key=lambda each: ((*near, each.id).index(each.id), gap(view.fight, me, each)),
        )
        here = [at for at, each in enumerate(choices) if self.ui.cursor in each.cells]
        if choices:
            self.ui.put_cursor(choices[(here[0] + step) % len(choices) if here else 0].at)

    def _take_up(self, entry: Entry | None) -> None:
        self._entry = entry
        if entry and entry.aiming != "none" and self.ui.cursor in self.ui.view.fight.figures[self._who].cells:
            self._next_target(1)

    def _next_means(self) -> None:
        self._take_up(cycled([None, *self._entries], self._entry))

    def _list_means(self) -> None:
        items = [
            Item(
                worded(each.name),
                partial(self._take_up, each),
                described(self.ui.view, self._who, each),
                key=str(each.number),
            )
            for each in self._entries
        ]
        self.ui.enter(Numbered(self.ui, tr("{who}'s weapons and abilities", who=self.ui.name_of(self._who)), items))

    def actions(self) -> list[Action]:
        return [
            Action(("enter",), tr("line up"), self._keep, ready=bool(self._command), rank=0),
            Action(("tab",), tr("next target"), partial(self._next_target, 1), rank=0),
            Action(("shift+tab",), tr("previous target"), partial(self._next_target, -1), rank=2),
            Action(("w",), tr("weapon or ability"), self._next_means, ready=bool(self._entries), rank=0),
            Action(("0",), tr("abilities"), self._list_means, ready=len(self._entries) > 1),
            *(
                Action((str(each.number),), worded(each.name), partial(self._take_up, each), rank=2)
                for each in self._entries[:KEYED]
            ),
            *self.stairs(),
            self.back(),
        ]

    def marks(self) -> dict[Cell, Mark]:
        return Lined(self.ui, Lineup(command, "")).marks() if (command := self._command) else {}

    def title(self) -> list[Span]:
        return [Span(tr("{who}'s next move", who=self.ui.name_of(self._who)), "bold")]

    def preview(self, width: int) -> list[Row]:
        if not (command := self._command):
            return wrap([Span(tr("Choose a cell to walk to or an enemy to attack. Tab goes to the enemies."))], width)
        if why := why_not(self.ui.view, command):
            return preview.refused(str(why), width)
        line = Span(write_spoken(command, self.ui.view.fight) + "  ")
        doubt = caution(self.ui.view, command)
        walks = doubt and (isinstance(command, Strike) or (isinstance(command, Use) and command.targets))
        hope = msg("If a walk brings it into reach on that turn, k walks first.") if walks else None
        return wrap([line, Span(str(joined(doubt, hope)), "notice")], width)
