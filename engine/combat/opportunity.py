"""Opportunity attacks and the shift that avoids them (W7, N3)."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from engine.base.messages import Phrase
from engine.base.refusal import Refusal
from engine.grid.cells import Cell
from engine.grid.paths import step_length
from engine.kernel.command import Advice
from engine.kernel.moments import Attacked
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.kernel.systems import Combat, Need
from engine.model.actions import Attack
from engine.model.events import Roll
from engine.model.figure import Figure, Weapon
from engine.model.prompts import ASK, Question, declare
from engine.model.space import adjacent, threats
from engine.rules import ammunition, turns, walking
from engine.rules.commands.attack import Launch
from engine.rules.commands.movement import Journey, Move

OPPORTUNITY = declare(Question("opportunity", ("strike", "no"), (), ASK, "strike"))
WALKING_AWAY = Phrase("power.opportunity", "{target} is walking away from {who}.")
FREE_STRIKE = Phrase("power.opportunity.strike", "{weapon}, {dice} {bonus:+} · free")
LET_GO = Phrase("power.opportunity.no", "let them go")


def _ready_weapon(figure: Figure) -> Weapon | None:
    return next((weapon for weapon in figure.weapons if weapon.melee and ammunition.can_fire(figure, weapon)), None)


class Watchful(Combat):
    """A figure may strike at an enemy that walks away from it."""

    @abstractmethod
    def opening(self, play: Play, attack: Attack) -> Roll | None:
        """The roll that such a blow would be, or None if the figure is in no state to strike it."""

    def watches(self, play: Play) -> bool:
        """Whether the rule is in use."""
        return True

    def speed_limit(self, play: Play, figure: Figure) -> int | None:
        return figure.marks.get(_shift_mark(play))

    def advice(self, play: Play, me: Figure, need: Need, idea: Advice | None) -> Iterable[Advice]:
        match idea:
            case Advice(Move(to=to), reason) if self.provoked(play, me, replace(me, at=to)):
                yield Advice(Shift(me.id, to), reason)

    def provoked(self, play: Play, before: Figure, after: Figure) -> tuple[FigureStep, ...]:
        if not self.watches(play):
            return ()
        left = (enemy for enemy in threats(play.fight, before) if not adjacent(play.fight, after, enemy))
        return tuple(Opportunity(enemy.id, before.id) for enemy in left if _ready_weapon(enemy))


class Opportunity(FigureStep, frozen=True, tag="power.opportunity"):
    target: str

    @property
    def figures(self) -> tuple[str, ...]:
        return self.who, self.target

    def run(self, play: Play) -> None:
        me, target = play.figure(self.who), play.figure(self.target)
        if not (me.present and target.present and (weapon := _ready_weapon(me))):
            return
        attack = Attack(self.who, self.target, weapon, anyway=True)
        if play.forbidder(me, "react", attack) or play.forbidder(me, "attack", attack):
            return
        if not (plan := cast(Watchful, play.combat).opening(play, attack)):
            return
        text = WALKING_AWAY(who=me, target=target)
        notes = {"strike": FREE_STRIKE(weapon=weapon.name, dice=plan.formula, bonus=plan.bonus), "no": LET_GO()}
        if play.ask(self.who, OPPORTUNITY, lambda: (text, notes)) == "strike":
            play.tell("power.opportunity", self.who, target=self.target, weapon=weapon.name)
            ammunition.fire(play, attack)
            if steps := play.moment(Attacked(self.target, attack)).steps:
                play.then(*steps, Launch(attack, warned=True))
            else:
                play.combat.strike(play, attack)


def _shift_mark(play: Play) -> str:
    """Wiped when the walk that it replaces would be. It holds what the shift cost."""
    return f"{play.order.walk_mark} by shifting"


class Shift(Journey, frozen=True, tag="shift"):
    """Move one cell in place of the walk, and offer no opportunity attack (W7)."""

    syntax = "shift to:CELL"

    @classmethod
    def offered(cls, play: Play) -> bool:
        return isinstance(play.combat, Watchful) and play.combat.watches(play)

    @classmethod
    def prepare(cls, play: Play, who: str) -> walking.Budget:
        turns.fighting(play, who)
        play.order.claim(play, who)
        if (budget := walking.budget(play, who)).walked:
            raise Refusal(
                "{who} has walked already, and a shift takes the place of the whole walk.", who=play.named(who)
            )
        return budget

    @classmethod
    def ends_well(cls, play: Play, who: str, to: Cell) -> bool:
        figure, fight = play.figure(who), play.known or play.fight
        length = step_length(fight.board, figure.at, to, walking.gait(fight, figure))
        return length is not None and (not fight.board.heights or walking.budget(play, who).allows(length))

    def run(self, play: Play) -> None:
        budget, figure = self.prepare(play, self.who), play.figure(self.who)
        walking.plan(play, self.who, self.to, budget)
        if not self.ends_well(play, self.who, self.to):
            raise Refusal("A shift is a single step. Choose a cell next to the figure, or `move`.")
        length = step_length(play.fight.board, figure.at, self.to, walking.gait(play.fight, figure))
        play.mark(self.who, _shift_mark(play), budget.cost(length or 0))
        walking.set_out(play, walking.Walk(self.who, (self.to,), provokes=False))
