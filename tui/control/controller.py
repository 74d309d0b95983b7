"""One seat's place at the table: what is selected, where the cursor is, and which mode the keys are in."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from engine import Refusal
from engine.base.language import naming, shown, spoken
from engine.base.messages import tr, trc
from engine.commands import Blast, Command, Strike, Use, write_spoken
from engine.grid import Cell, parse_cell
from engine.model import GM, WATCH, Figure, Prompt, Seat
from engine.referee import Entry, Preview, View
from engine.table import Place, Replay, Table
from tui.control.errands import running_errands
from tui.control.logbook import Logbook
from tui.control.memory import Memory
from tui.control.mode import Mode
from tui.drawing.canvas import Look
from tui.input.keys import Action, Tip, cycled
from tui.text.spans import Act, Row


class Frame(Protocol):
    """What a ui needs of the screen that shows it."""

    def leave_table(self) -> None: ...
    def replay(self) -> None: ...
    def ring(self) -> None: ...
    def own_actions(self) -> list[Action]: ...


def _alike(lined: Command, given: Command) -> bool:
    """Whether a command takes the place of a lined-up one. An ability does so for an attack, and the other way."""
    return type(lined) is type(given) or all(isinstance(each, Strike | Blast | Use) for each in (lined, given))


class Controller(Memory, ABC):
    """It knows no mode by name: `tui.board_controller` says which there are."""

    def __init__(self, table: Table, seat: Seat, frame: Frame) -> None:
        self.table, self.seat, self.frame = table, seat, frame
        self._language = spoken()
        naming(table.shipped)
        self.eyes = seat
        """Whose view is shown: the GM can borrow a player's."""
        super().__init__(table.view(seat))
        self.log = Logbook(table, seat, self.show_log)
        self._summed_up = self.over
        """Whether the fight's ending needs no showing."""
        self.selected = ""
        self.cursor: Cell = (0, 0)
        self.message = str(table.notice) if seat.gm else ""
        """Why the last thing tried was refused."""
        self.notice = self.difficulty = ""
        self.motion = True
        """Whether pieces walk, shots fly and the die turns."""
        self.look = Look()
        """How the map draws a cell just now."""
        self.coach: Callable[[Controller], Tip | None] | None = None
        """Gives the guided fight's tip."""
        self._editor: Mode | None = None
        self.pointed: Cell | None = None
        """The cell that someone has just pointed at."""
        self._heard = len(table.history.entries)
        self._aimed: tuple[Command, Preview] | None = None
        """What the screen showed after this seat's last key, and so what its next Enter means."""
        self.typed: list[str] = []
        self.last_targets: dict[str, str] = {}
        self.last_weapons: dict[tuple[str, str], str] = {}
        """For each attacker and target."""
        self.last_modes: dict[tuple[str, str], str] = {}
        self.last_dials: dict[tuple[str, str], int] = {}
        """For each figure, and each of its weapons or abilities."""
        self.lined = table.waits.lined.setdefault(seat.name, {})
        """The move that each figure has lined up."""
        self.resting = self._resting_mode()
        self._modes: list[Mode] = []
        self._prompt: Prompt | None = None
        self._answering: Mode | None = None
        self._rung_for: Mode | None = None
        self._interrupted = ""
        """Who was selected when a prompt took the selection away."""
        self._follow(())
        self._review_lined()

    # What is going on

    @property
    def figure(self) -> Figure | None:
        return self.view.fight.figures.get(self.selected)

    @property
    def listed(self) -> list[Figure]:
        """The figures as they entered, but with the heroes together."""
        figures = list(self.view.fight.figures.values())
        first = next((at for at, each in enumerate(figures) if each.hero), 0)
        return figures[:first] + sorted(figures[first:], key=lambda each: not each.hero)

    @property
    def repertoire(self) -> tuple[Entry, ...]:
        """The selected figure's weapons and abilities."""
        who = self.selected
        return self.remember(("repertoire", who), lambda: self.view.repertoire(who) if self.figure else ())

    @property
    def mode(self) -> Mode:
        return self._modes[-1] if self._modes else self._asked or self.resting

    @property
    def over(self) -> bool:
        """Whether the fight is decided or ended, as far as this seat knows."""
        return self.view.fight.over

    @property
    def _asked(self) -> Mode | None:
        return self._answering if self._prompt and not self.left_to_player(self._prompt.who) else None

    def name_of(self, who: str) -> str:
        """What to show for a figure's id, or for a seat."""
        return tr("GM") if who == GM else trc("seat", "watch") if who == WATCH else shown(self.view.fight.name_of(who))

    def left_to_player(self, who: str) -> bool:
        """Whether this is the GM's ui, and the figure's own player or the autopilot is there to decide."""
        return self.eyes.gm and (self.table.held(who) or who in self.table.pilot.piloted)

    @property
    def advised(self) -> str:
        """The figure that the GM is offered the autopilot's suggestion for, if any."""
        view = self.view
        who = view.fight.prompt.who if view.fight.prompt else self.selected
        if not (self.eyes.gm and who in view.awaited and who in view.fight.figures and not view.fight.decided):
            return ""
        foe = not view.fight.figures[who].hero and not isinstance(self.table, Replay)
        return who if foe and self.table.waits.on("suggestions") and not self.left_to_player(who) else ""

    def answer_for_player(self) -> None:
        if self._answering:
            self.enter(self._answering)

    def is_asking(self, mode: Mode) -> bool:
        return mode is self._answering

    def catch_up(self) -> None:
        """Take in whatever has happened at the table."""
        old, self.view = self.view, self.table.view(self.eyes)
        if self.eyes == self.seat:
            self.view = self.table.waits.view(self.seat, self.view)
        self.message = str(self.table.waits.news.pop(self.seat.name, self.message))
        self._listen()
        naming(self.table.shipped)
        if self._language is not spoken():
            self._reword()
        if self.view is not old:
            self.notice *= bool(self.view.fight.prompt or not old.fight.prompt)
            self._forget_state()
            self._keep_up(old)
            self._follow(old.awaited if old.fight.round == self.view.fight.round else ())
            self._modes = [mode for mode in self._modes if mode.valid()]
            self._review_lined()
        self._sum_up()
        asked = self._asked
        if asked and asked is not self._rung_for and self.table.seated:
            self.frame.ring()
        self._rung_for = asked

    def _review_lined(self) -> None:
        for who in [who for who in self.lined if not self.lined_up(who).valid()]:
            del self.lined[who]

    def _keep_up(self, old: View) -> None:
        """A cursor on the selected figure goes with it, whoever has moved it. A seat's first figure is selected."""
        was, now = old.fight.figures.get(self.selected), self.figure
        if was and now and self.cursor == was.at:
            self.cursor = now.at
        if self.view.mine and not old.mine and old.seat == self.view.seat and not self._modes:
            self.select(self.view.mine[0])

    def _reword(self) -> None:
        """Drop all that was put into the last language's words."""
        self._language, self._prompt = spoken(), None
        self._modes = [mode for mode in self._modes if mode is self._editor]
        self._forget_all()
        self._follow(self.view.awaited)
        self._rung_for = self._asked

    def _sum_up(self) -> None:
        """Show the ending once, when this seat is in the middle of nothing."""
        if not self.over:
            self._summed_up = False
        elif not (self._summed_up or self._modes or self.view.fight.prompt or isinstance(self.table, Replay)):
            self._summed_up = True
            self.show_ending()

    def _listen(self) -> None:
        entries = self.table.history.entries
        for entry in entries[self._heard :]:
            for event in self.table.events_for(self.eyes, entry):
                self.pointed = parse_cell(str(event.facts["at"])) if event.kind == "point" else None
                if event.kind == "save.rescued":
                    self.message = str(self.table.notice)
        self._heard = len(entries)

    def look_through(self, seat: Seat) -> None:
        self.eyes = seat
        self.log.chronicle.seat = seat

    def _follow(self, awaited_before: tuple[str, ...]) -> None:
        """Open a prompt of ours, and select whoever must act when that has changed."""
        view, prompt = self.view, self.view.fight.prompt
        if isinstance(self.table, Replay) or not (
            prompt and prompt.choices and (self.eyes.gm or prompt.who in view.mine)
        ):
            self._prompt = self._answering = None
        elif self._prompt != prompt:
            self._prompt, self._answering = prompt, self._answering_mode(prompt)
        mine = sorted(view.mine, key=lambda name: name != self.eyes.name)
        ours = [name for name in view.awaited if name in mine and not self.left_to_player(name)]
        if self._answering:
            self._interrupted = self._interrupted or self.selected
        elif self._interrupted:
            self.select(self._interrupted)
            self._interrupted, awaited_before = "", ()
        if ours and view.awaited != awaited_before and self.selected not in ours and not self._modes:
            self.select(ours[0])
        elif not self.figure:
            self.select(next(iter([*mine, *view.fight.figures]), ""))
        self.put_cursor(self.cursor)

    # Doing things

    def attempt(self, act: Act) -> None:
        """Run what a key or a click asks for. A refusal becomes the message."""
        self.message = self.notice = ""
        try:
            self.catch_up()
            with running_errands(self):
                act()
        except Refusal as refusal:
            self.message = str(refusal)
        self.catch_up()
        command = self.mode.intent()
        self._aimed = (command, seen) if command and isinstance(seen := self.foresee(command), Preview) else None

    def parse(self, line: str) -> Command | None:
        """A command that names no figure is the selected one's, if several could be meant."""
        return self.view.parse(line, self.selected)

    def submit(self, command: Command) -> None:
        aimed = self._aimed[1] if self._aimed and self._aimed[0] == command and self.eyes == self.seat else None
        plain = self.table.view(self.eyes)
        if self.eyes == self.seat and (kept := self.table.waits.keeps(command, self.view)):
            self.notice = str(kept)
            return
        reply = self.table.submit(command, self.seat, aimed if self.view is plain else None).reply
        self.log.back = 0
        if (lined := self.lined.get(who := getattr(command, "who", ""))) and _alike(lined.command, command):
            del self.lined[who]
        if reply:
            self.show_lines(write_spoken(command, self.view.fight), reply)
        elif (figure := self.table.view(self.eyes).fight.figures.get(self.selected)) and not command.mid_prompt:
            self.put_cursor(figure.at)

    def enter(self, mode: Mode) -> None:
        self._modes.append(mode)

    def leave(self, mode: Mode | None = None) -> None:
        self._modes = [each for each in self._modes if each is not (mode or self.mode)]

    def put_cursor(self, cell: Cell) -> None:
        board = self.view.fight.board
        self.cursor = max(0, min(board.width - 1, cell[0])), max(0, min(board.height - 1, cell[1]))

    def select(self, who: str) -> None:
        self.selected = who
        if self.figure:
            self.put_cursor(self.figure.at)

    def _step_through(self, names: list[str], step: int) -> None:
        if names:
            self.select(cycled(names, self.selected, step))

    def cycle(self, step: int) -> None:
        self._step_through([each.id for each in self.listed], step)

    def go_to_next(self) -> None:
        self._step_through([name for name in self.view.awaited if name in self.view.fight.figures], 1)

    def edit(self) -> None:
        self._editor = self._editing_mode()
        self.enter(self._editor)

    @property
    def editing(self) -> bool:
        return self._editor in self._modes

    def side(self, width: int, height: int) -> list[Row] | None:
        """What the innermost mode that has a side panel of its own shows there."""
        return next(filter(None, (mode.side(width, height) for mode in reversed(self._modes))), None)

    # What only the modes can do

    @abstractmethod
    def _resting_mode(self) -> Mode: ...

    @abstractmethod
    def _answering_mode(self, prompt: Prompt) -> Mode: ...

    @abstractmethod
    def _editing_mode(self) -> Mode: ...

    @abstractmethod
    def lined_up(self, who: str) -> Mode: ...

    @abstractmethod
    def suggestion(self) -> Mode | None: ...

    @abstractmethod
    def figure_actions(self) -> list[Action]: ...

    @abstractmethod
    def touch(self, who: str) -> None: ...

    @abstractmethod
    def take_up(self, entry: Entry | None = None) -> None: ...

    @abstractmethod
    def show_lines(self, heading: str, lines: list[str]) -> None: ...

    @abstractmethod
    def show_sheet(self) -> None: ...

    @abstractmethod
    def show_log(self, opened: Place | None = None) -> None: ...

    @abstractmethod
    def show_ending(self) -> None: ...

    @abstractmethod
    def show_party(self) -> None: ...

    @abstractmethod
    def show_pool(self) -> None: ...

    @abstractmethod
    def play_card(self, card: str, who: str = "") -> None: ...
