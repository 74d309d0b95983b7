"""A figure's other actions: defending, resting, tests, anything else, and ending its turn."""

from msgspec.structs import replace

from engine.base.messages import msg
from engine.kernel import mods
from engine.kernel.command import FigureCommand
from engine.kernel.moments import Outcome
from engine.kernel.play import Play
from engine.kernel.rolls import SUM
from engine.kernel.steps import FigureStep, Step
from engine.model.actions import Effort, Size, Trial
from engine.model.events import Modifier
from engine.model.extras import Extras
from engine.model.figure import DEFENDING
from engine.model.records import Record
from engine.model.terms import OUTCOME, SIZE, STAT
from engine.rules import turns


class Defend(FigureCommand, frozen=True, tag="defend"):
    """Give the action over to defence (D2, P8, C15)."""

    syntax = "defend [haste]"

    haste: bool = False

    def run(self, play: Play) -> None:
        turns.permit(play, self.who, "defend")
        turns.perform(play, self.who, Effort("defend", "complex", haste=self.haste), "defend")
        play.mark(self.who, DEFENDING)


class Rest(FigureCommand, frozen=True, tag="rest"):
    """Catch breath (R11, W6)."""

    syntax = "rest [haste]"

    haste: bool = False

    @classmethod
    def offered(cls, play: Play) -> bool:
        return "rest" in play.grants

    def run(self, play: Play) -> None:
        effort, step = play.combat.rest(play, self.who)
        turns.perform_any_time(play, self.who, replace(effort, haste=self.haste), "rest")
        play.then(step)


class Act(FigureCommand, frozen=True, tag="act"):
    """Do anything else, and pay for it."""

    syntax = "act size:simple|complex|quick|normal|long|full [haste] [reaction] [what:WORD…]"

    size: Size
    haste: bool = False
    reaction: bool = False
    what: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        if self.size not in ("simple", "complex"):
            turns.require(
                play, self.size, msg("These rules have no `{size}`: an act is `simple` or `complex`.", size=self.size)
            )
        if self.reaction:
            turns.require(play, "reaction", msg("These rules have no `reaction`: it needs initiative points."))
            turns.permit(play, self.who, "react")
        effort = Effort("act", self.size, haste=self.haste, reaction=self.reaction)
        what = {"what": " ".join(self.what)} if self.what else {}
        turns.perform(play, self.who, effort, "act", size=SIZE(self.size), **what)
        play.then(*play.order.interruptions(play, self.who, "act"), Acted(self.who))


class Acted(FigureStep, frozen=True, tag="acted"):
    def run(self, play: Play) -> None:
        if not play.figure(self.who).active:
            play.tell("lost", self.who)


class Test(FigureCommand, frozen=True, tag="test"):
    """Roll some stats against a difficulty, in or out of turn (G12)."""

    syntax = "test stats:STAT+STAT [goal:N|easy|medium|hard] [extras] [mod=mod:MOD…]"

    stats: tuple[str, ...]
    goal: int | str | None = None
    extras: Extras = ()
    mod: tuple[Modifier, ...] = ()

    def run(self, play: Play) -> None:
        what = SUM(parts=map(STAT, self.stats))
        turns.perform_any_time(play, self.who, Effort("test", "free"), "test", stats=what)
        turns.spend_extras(play, self.who, self.extras)
        given = mods.credited(play, self.mod)
        play.then(RollTest(Trial(self.who, self.stats, self.goal, self.extras, mods.total(given), given)))


class TrialStep(Record, Step, frozen=True):
    trial: Trial

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.trial.who,)


class RollTest(TrialStep, frozen=True, tag="test.roll"):
    final: bool = False

    def run(self, play: Play) -> None:
        roll, verdict = play.combat.test(play, self.trial)
        play.show(roll, **({"outcome": OUTCOME(verdict.outcome)} if verdict.outcome else {}))
        if verdict.reward:
            play.then(Reward(self.trial))
        if not self.final:
            play.then(OfferReroll(self.trial, verdict.outcome))


class OfferReroll(TrialStep, frozen=True, tag="test.reroll"):
    outcome: str = ""

    def run(self, play: Play) -> None:
        if play.moment(Outcome(self.trial.who, "test", self.outcome)).overturned:
            play.update(steps=tuple(step for step in play.fight.steps if step != Reward(self.trial)))
            play.then(RollTest(self.trial, final=True))


class Reward(TrialStep, frozen=True, tag="test.reward"):
    def run(self, play: Play) -> None:
        play.moment(Outcome(self.trial.who, "reward"))


class Go(FigureCommand, frozen=True, tag="go"):
    """Take the turn: one that was delayed (T6), or the side's (T3)."""

    syntax = "go"

    @classmethod
    def subjects(cls, play: Play) -> tuple[str, ...]:
        return play.order.stepping_in(play) or super().subjects(play)

    def run(self, play: Play) -> None:
        turns.fighting(play, self.who)
        play.order.go(play, self.who)


class Pass(FigureCommand, frozen=True, tag="pass"):
    """End the figure's turn."""

    syntax = "pass"

    def run(self, play: Play) -> None:
        turns.fighting(play, self.who)
        play.order.claim(play, self.who)
        play.order.pass_turn(play, self.who)
