"""Opportunity attacks (W7, N4), for the combat systems in which an attack is one roll with a total."""

from abc import abstractmethod
from typing import cast

from engine.base.messages import Phrase
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.kernel.systems import Combat
from engine.model.actions import Attack
from engine.model.events import Roll
from engine.model.figure import Figure, Weapon
from engine.model.prompts import ASK, Question, declare
from engine.model.space import adjacent, threats
from engine.rules import ammunition
from engine.rules.commands.attack import Launch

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

    def provoked(self, play: Play, before: Figure, after: Figure) -> tuple[FigureStep, ...]:
        left = (enemy for enemy in threats(play.fight, before) if not adjacent(play.fight, after, enemy))
        return tuple(Opportunity(enemy.id, before.id) for enemy in left if enemy.melee_weapon)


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
            play.then(Launch(attack))
