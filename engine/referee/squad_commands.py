"""A command given to a squad: its members obey one after another, as one step of the history (Q1)."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import cast

from msgspec.structs import replace

from engine.base.messages import joined, msg
from engine.base.refusal import Refusal
from engine.base.text import quoted
from engine.grid.cells import distance
from engine.kernel import parser
from engine.kernel.command import Command, FigureCommand, SquadCommand
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.kernel.syntax import write
from engine.model.records import Record
from engine.model.squads import squads
from engine.referee import secrecy
from engine.rules.commands.answers import Answer
from engine.rules.commands.movement import Journey
from engine.rules.gathering import gathered


def parse(line: str, play: Play, mine: Collection[str] | None = None, selected: str = "") -> Command | None:
    """As `parser.parse`, but the line may begin with a squad's name. It is then read for each member of the seat's."""
    squad, rest = parser.squad_subject(line, play)
    if not squad:
        try:
            return parser.parse(line, play, mine, selected)
        except Refusal:  # what a line means for one figure always holds
            from engine.referee import several

            if mine is None and (command := several.parse(line, play)):
                return command
            raise
    members = squads(play.fight)[squad]
    commands, problems = [], []
    for who in [who for who in members if mine is None or who in mine] or members:
        try:
            commands.append(parser.parse(f"{quoted(play.fight.name_of(who))}: {rest}", play, mine))
        except Refusal as refusal:
            problems.append(refusal)
    if not (first := next(iter(commands), None)):
        raise problems[0]
    if hasattr(first, "line"):  # `preview`
        return replace(first, speaker="", line=f"{quoted(squad)}: {first.line}")
    if first.role != "figure":
        raise Refusal("That is no command for a squad. Leave out `{squad}:`.", squad=quoted(squad))
    orders = cast(list[FigureCommand], commands)
    if isinstance(first, Answer):
        return next((each for each in orders if each.who in Answer.subjects(play)), first)
    return Together(squad, tuple(orders))


def complete(line: str, play: Play, mine: Collection[str] | None, selected: str) -> tuple[str, list[str]]:
    from engine.referee import several

    listed = several.complete(line, play) if mine is None else None
    return listed if listed and listed[1] else parser.complete(line, play, mine, selected)


class Together(SquadCommand, frozen=True):
    @property
    def mid_prompt(self) -> bool:  # type: ignore[override]
        return self.commands[0].mid_prompt

    def run(self, play: Play) -> None:
        commands = self._in_turn(play)
        if self.mid_prompt:
            for command in commands:
                command.run(play)
            return
        if play.chance is None:
            able = [play.named(each.who) for each in commands if not _attempt(_trial(play), each)]
            play.tell("squad.able", squad=self.squad, names=able)
        problems = {}
        for done, command in enumerate(commands, 1):
            if not (problem := _obey(play, command)):
                _leave(play, tuple(write(each, play.fight) for each in commands[done:]))
                return
            problems[command.who] = problem
        acting = play.order.acting(play) if play.fight.running else ()
        why = min(problems, key=lambda who: who not in acting)
        raise Refusal(joined(msg("No member of {squad} can do that.", squad=self.squad), problems[why].message))

    def _in_turn(self, play: Play) -> list[FigureCommand]:
        """The hidden stay out of it while others fight. Sent to a cell, the nearest go first, and make room."""
        commands = [each for each in self.commands if play.figure(each.who).active] or list(self.commands)
        if play.fight.running and not self.mid_prompt:
            commands = [each for each in commands if not play.figure(each.who).hidden] or commands
        if isinstance(first := commands[0], Journey):
            commands.sort(key=lambda each: distance(play.figure(each.who).at, first.to, "euclid"))
        return commands


def _trial(play: Play) -> Play:
    trial = play.fork()
    trial.seat = play.seat
    return trial


def _attempt(play: Play, command: FigureCommand) -> Refusal | None:
    """Give one member its command. If it is refused, nothing has changed."""
    fight, told, cost = play.fight, len(play.events), play.cost
    try:
        (gathered(play, command) if isinstance(command, Journey) else command).run(play)
    except Refusal as refusal:
        play.fight, play.cost = fight, cost
        del play.events[told:]
        return refusal
    return None


def _obey(play: Play, command: FigureCommand) -> Refusal | None:
    """Likewise, and tell of one who is passed over."""
    problem = _attempt(play, command)
    if problem and command.syntax.split()[0] not in ("pass", "delay", "go") and play.figure(command.who).active:
        play.confide("squad.skipped", command.who)
    return problem


def _leave(play: Play, lines: tuple[str, ...]) -> None:
    """The rest of the squad waits until the member that has been set going is done."""
    if lines:
        play.update(steps=(*play.fight.steps, Obey(lines, play.seat, play.known is not None)))


class Obey(Record, Step, frozen=True, tag="squad.obey"):
    """The members who have yet to obey, each as the line that gives it the command."""

    lines: tuple[str, ...]
    seat: str
    veiled: bool = False
    """Whether a player gave it. Paths are then planned on what that player knows."""

    def run(self, play: Play) -> None:
        if not all(isinstance(step, Obey) for step in play.fight.steps):  # what the last member set off comes first
            play.update(steps=(*play.fight.steps, self))
            return
        with self._as_its_giver(play):
            for done, command in self._commands(play):
                if not _obey(play, command):
                    _leave(play, self.lines[done:])
                    return

    def _commands(self, play: Play) -> Iterator[tuple[int, FigureCommand]]:
        """Each is read only when its turn comes, and has the number of its line."""
        for number, line in enumerate(self.lines, 1):
            try:
                if isinstance(command := parser.parse(line, play), FigureCommand):
                    yield number, command
            except Refusal:  # the GM has since removed someone or something that it names
                continue

    @contextmanager
    def _as_its_giver(self, play: Play) -> Iterator[None]:
        """Another seat's answer may have set the squad going again."""
        seat, known = play.seat, play.known
        ours = {each.id for each in play.fight.figures.values() if each.hero or play.owners.get(each.id) == self.seat}
        members = {each.who for _, each in self._commands(play)} if self.veiled else set()
        play.seat, play.known = self.seat, secrecy.known_fight(play, ours | members) if self.veiled else None
        try:
            yield
        finally:
            play.seat, play.known = seat, known
