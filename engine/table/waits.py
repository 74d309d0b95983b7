"""Fewer waits for people at screens. A seat that a script holds is asked all that the rules ask, one thing at a time.

Nothing here is part of the fight. An answer or a move that comes early is only kept, and given when its time comes.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.base.messages import Text, msg
from engine.base.refusal import Refusal
from engine.common.edge import WORD as EDGE
from engine.kernel.command import Command, FigureCommand, SquadCommand
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.model import fog
from engine.model.prompts import ASK, QUESTIONS
from engine.model.seats import GM_SEAT, WATCH, Seat
from engine.model.state import GM, Fight, Pending, Prompt
from engine.model.terms import CHOICE
from engine.referee import riders
from engine.referee.resolving import Preview, resolve
from engine.referee.view import View
from engine.rules.commands.answers import Answer
from engine.rules.turns import Done
from engine.table.attendance import Attendance
from engine.table.piloting import TablePilot

Saving = Literal["pointless", "once", "together", "ranks", "suggestions", "lineup", "presence", "bell"]
SAVINGS: tuple[Saving, ...] = get_args(Saving)
Plan = dict[str, str]
"""A choice for each of a prompt's riders, by its kind."""


class Lineup(Struct):
    """A move that waits for its figure's turn, and then for a key."""

    command: Command
    written: str
    """As it read then: its target may since have gone out of sight."""
    came: bool = False
    """Whether the turn has come."""


class Waits:
    def __init__(
        self,
        table: Attendance,
        pilot: TablePilot,
        stage: Callable[[], Play],
        submit: Callable[[Command, Seat, Preview | None], object],
    ) -> None:
        self._table, self._pilot, self._stage, self._submit = table, pilot, stage, submit
        self.screens: Counter[str] = Counter()
        """How many boards each seat has open."""
        self.news: dict[str, Text] = {}
        """For a seat whose move or answer was kept and then dropped: why."""
        self.lined: dict[str, dict[str, Lineup]] = {}
        """For each seat and figure. The table has them, so that they outlast a connection."""
        self._liked: dict[str, Plan] = {}
        self._plans: dict[str, tuple[Plan, Pending]] = {}
        """For each figure that has answered an attack, with the last step of that action."""
        self._answers: dict[str, tuple[Prompt, Answer, Plan, str]] = {}
        self._moves: dict[str, tuple[Command, Seat, Preview]] = {}
        self._holding = False
        self._looking_on: set[str] = set()
        self._ahead: tuple[Fight, list[Fight]] | None = None
        self._views: dict[Seat, tuple[object, View]] = {}

    def on(self, saving: Saving) -> bool:
        return bool(self._table.history.waits.get(saving, True))

    def _at_screen(self, seat: str) -> bool:
        return seat != WATCH and self.screens[seat] >= max(1, self._table.seated[seat])

    def seat_of(self, who: str) -> str:
        owner = self._table.owner(who)
        return owner if self._table.attends(owner) else GM

    def asked(self, fight: Fight) -> str:
        """The seat that the fight's prompt is put to."""
        return self.seat_of(fight.prompt.who) if fight.prompt and not fog.withheld(fight) else GM

    # What a screen shows

    def early(self) -> list[Fight]:
        """The questions that are open besides the fight's own, each as the fight would be if it were that one."""
        fight = self._table.fight
        if not (fight.prompt and self.on("together") and len(+self.screens) > 1):
            return []
        if not self._ahead or self._ahead[0] is not fight:
            from engine.referee.ahead import questions_ahead

            self._ahead = fight, [each for each in questions_ahead(self._stage()) if not self._pointless(each)]
        taken, piloted = [prompt for prompt, *_ in self._answers.values()], self._pilot.piloted
        return [
            each
            for each in self._ahead[1]
            if each.prompt
            and each.prompt not in taken
            and each.prompt.who not in piloted
            and self._at_screen(self.asked(each))
        ]

    def _free(self, seat: Seat) -> tuple[str, ...]:
        """The seat's figures whose turn it is as well, while the table waits for someone else's answer."""
        if not self.on("ranks") or seat.name in self._moves or not self._table.fight.running:
            return ()
        play = self._stage()
        steps = play.fight.steps
        busy = {step.who for step in steps if isinstance(step, Done)}
        if not busy or (not isinstance(steps[-1], Done) and seat.name in map(self.seat_of, busy)):
            return ()
        busy |= self._pilot.piloted
        return tuple(who for who in play.order.acting(play) if who not in busy and self.seat_of(who) == seat.name)

    def view(self, seat: Seat, plain: View) -> View:
        """What a screen shows in place of the seat's `plain` view: a question of its own, or its own turn."""
        fight = self._table.fight
        if not fight.prompt or not self._at_screen(seat.name) or seat.name in self._looking_on:
            return plain
        if self.asked(fight) == seat.name and fight.prompt.who not in self._pilot.piloted:
            return plain
        question = next((each for each in self.early() if self.asked(each) == seat.name), None)
        if not (free := () if question else self._free(seat)) and not question:
            return plain
        key = plain, question and question.prompt, free
        if seat not in self._views or self._views[seat][0] != key:
            shown, history = question or replace(fight, prompt=None, steps=(), answers={}), self._table.history
            view = View.of(shown, seat, plain.mine, history.standing, history.owners)
            self._views[seat] = key, replace(view, busy=tuple(fight.figures.keys() - free) if free else ())
        return self._views[seat][1]

    def look_on(self, seat: Seat) -> None:
        """Show this seat the fight's own prompt, until the next step."""
        self._looking_on.add(seat.name)

    def riders(self, view: View) -> list[tuple[riders.Rider, str]]:
        """What the answer to the view's prompt settles as well, each with its choice as it stands."""
        if not (view.fight.prompt and self.on("once") and self._at_screen(view.seat.name)):
            return []
        liked = self._liked.get(view.fight.prompt.who, {})
        return [
            (each, liked[each.kind] if liked.get(each.kind) in each.choices else next(iter(each.choices)))
            for each in riders.riders(view)
        ]

    def prefer(self, who: str, kind: str, choice: str) -> None:
        self._liked.setdefault(who, {})[kind] = choice

    # What a screen sends

    def keeps(self, command: Command, view: View) -> Text:
        """Take a command that was given on `view` and comes before its time. Says so, or nothing if its time is now."""
        prompt, seat = view.fight.prompt, view.seat
        if isinstance(command, Answer) and prompt and command.who == prompt.who:
            view.preview(command)
            plan = {rider.kind: choice for rider, choice in self.riders(view)}
            self._liked.get(prompt.who, {}).pop("resist", None)
            whole = next((each.prompt for each in self.early() if each.prompt and each.prompt.who == prompt.who), None)
            if not whole:
                self._arm(self._table.fight, prompt.who, plan)
                return ""
            self._answers[prompt.who] = whole, command, plan, seat.name
            self._table.announce()
            return msg("Your answer is kept until the others have given theirs.")
        orders = command.commands if isinstance(command, SquadCommand) else (command,)
        moves = any(isinstance(each, FigureCommand) and each.who in view.acting for each in orders)
        if view.busy and moves and not command.mid_prompt:
            if seat.name in self._moves:
                raise Refusal("One move of yours is kept already. Give the next when that has been made.")
            self._moves[seat.name] = command, seat, view.preview(command)
            self._table.announce()
            return msg("Your move is kept, and follows as soon as the open question is answered.")
        return ""

    def _arm(self, fight: Fight, who: str, plan: Plan) -> None:
        if fight.prompt and fight.prompt.who == who and plan:
            self._plans[who] = plan, fight.steps[-1]

    # What the table does about it

    def time_out(self) -> None:
        """The answer to the open prompt is to settle the rest of its attack, so that the clock runs only once."""
        fight, history = self._table.fight, self._table.history
        if fight.prompt and self.on("once"):
            view = View.of(fight, GM_SEAT, (), history.standing, history.owners)
            self._arm(fight, fight.prompt.who, {each.kind: riders.FRUGAL[each.kind] for each in riders.riders(view)})

    def _pointless(self, fight: Fight) -> str:
        """A script in the GM's seat may answer for anyone, so it is spared no prompt."""
        from engine.referee.pointless import cheapest

        if not self.on("pointless") or self._table.seated[GM] > self.screens[GM]:
            return ""
        play = self._stage()
        play.fight = fight
        return cheapest(play, self.asked(fight))

    def plan_for(self, fight: Fight, who: str) -> Plan:
        plan, last = self._plans.get(who, ({}, None))
        return plan if fight.steps and fight.steps[-1] == last else {}

    def prepare(self, play: Play) -> None:
        """Have the rules put the questions that a plan answers, which a standing answer might pass over."""
        standing = self._table.history.standing
        for who in self._plans:
            plan = self.plan_for(play.fight, who)
            kinds = ["resist"] * (plan.get("resist") == EDGE) + ["damage"] * (plan.get("damage", ASK) != ASK)
            standing = {**standing, who: standing.get(who, {}) | dict.fromkeys(kinds, ASK)}
        play.standing = standing

    def _planned(self, play: Play, prompt: Prompt) -> Answer | None:
        plan = self.plan_for(play.fight, prompt.who)
        minded = prompt.who in self._pilot.minded and self.on("suggestions") and not prompt.dice
        judged = plan.get(prompt.kind) == riders.JUDGED and riders.stage_of(prompt) is not None
        if judged or (minded and self.asked(play.fight) == GM and self._table.owner(prompt.who) == GM):
            from engine.autopilot.pilot import propose

            proposal = propose(play.fight, (prompt.who,))
            return proposal.command if proposal and isinstance(proposal.command, Answer) else None
        answer = riders.answer_by(play, prompt, plan)
        if prompt.kind in ("defence", "resist"):  # the next is another attack's
            plan.pop(prompt.kind, None)
        return answer

    def _ready(self, play: Play, prompt: Prompt) -> tuple[Answer, str] | None:
        """The answer that needs nobody now, and the seat that it comes from."""
        seat = self.asked(play.fight)
        if not self._at_screen(seat):
            return None
        play.step = cast(Step, play.fight.steps[0])
        if choice := self._pointless(play.fight):
            play.confide("unasked", prompt.who, kind=CHOICE(prompt.kind), choice=CHOICE(choice))
            return Answer(prompt.who, (choice,)), seat
        if (early := self._answers.get(prompt.who)) and early[0] == prompt:
            _, answer, plan, seat = self._answers.pop(prompt.who)
            self._arm(play.fight, prompt.who, plan)
            return answer, seat
        planned = self._planned(play, prompt)
        if planned and prompt.kind != "resist":
            play.confide("planned", prompt.who, kind=CHOICE(prompt.kind), choice=CHOICE(planned.words[0]))
        return (planned, seat) if planned else None

    def settle(self, play: Play) -> None:
        """Go on past each question that has its answer already. It is all one step, for undo and in the save."""
        giver, last = play.seat, self._table.fight.prompt
        while self.screens and (prompt := play.fight.prompt) and prompt is not last and play.chance:
            fight, told, drawn = play.fight, len(play.events), play.chance.drawn
            ready, play.step, last = self._ready(play, prompt), None, prompt
            if not ready:
                break
            try:
                answer, play.seat = ready
                self.prepare(play)
                resolve(play, answer)
            except Refusal:
                play.fight, play.chance.drawn, play.step = fight, drawn, None
                del play.events[told:]
        play.seat = giver

    def follow(self, kind: str) -> None:
        """After a line of this kind: make the moves that were kept, or forget all that an undo has overtaken."""
        if kind == "note":
            return
        self._looking_on.clear()
        if kind != "step" or not self._table.fight.prompt:
            for prompt, answer, _, giver in self._answers.values() if kind == "step" else ():
                if prompt.kind not in QUESTIONS or answer.words[:1] != (QUESTIONS[prompt.kind].declines,):
                    self.news[giver] = msg("Your answer was not used: by then the question no longer arose.")
            self._answers.clear()
            self._plans.clear()
            self._views.clear()
        self._make_moves(kind)

    @contextmanager
    def holding_moves(self) -> Iterator[None]:
        """The moves that were kept follow only afterwards, so that a script's reply tells of its own command alone."""
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
            self._make_moves("step")

    def _make_moves(self, kind: str) -> None:
        while self._moves and (kind != "step" or not (self._table.fight.prompt or self._holding)):
            command, seat, aimed = self._moves.pop(next(iter(self._moves)))
            try:
                if kind != "step":
                    raise Refusal("A step was taken back or done again.")
                self._submit(command, seat, aimed)
            except Refusal as refusal:
                self.news[seat.name] = msg("Your move was dropped. {why}", why=refusal.message)
