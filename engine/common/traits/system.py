"""The system that gives traits and reactions their part in every fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Text
from engine.common.traits import bonuses
from engine.common.traits.panels import panels_of
from engine.common.traits.reactions import React
from engine.common.traits.triggers import Trigger
from engine.kernel.moments import (
    Attacked,
    Damaged,
    Downed,
    Entered,
    Entering,
    Landed,
    Moment,
    Threatened,
    TurnEnding,
    heeding,
)
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.kernel.systems import System
from engine.model.abilities import Bonus, Deed, When, Zone
from engine.model.actions import Attack, Blow, Cause, Occasion
from engine.model.display import Panel
from engine.model.events import Modifier
from engine.model.figure import Figure
from engine.model.traits import label, traits_of
from engine.rules.added_damage import AddingDamage

_BONUS_TO: dict[str, Bonus] = {"attack": "attack", "defence": "defence", "test": "test"}


def _steps(
    play: Play, who: str, when: When, other: str = "", attack: Attack | None = None, blow: int = 0, zone: str = ""
) -> list[Step]:
    """K4, A8: the figure's traits act, and then it may react."""
    figure = play.figure(who)
    traits = traits_of(play.fight, figure, f"on {when}")
    crossed = play.fight.book.traits.get(zone) if zone else None
    if crossed and crossed.on == when and crossed.exists_under(play.fight.rules.combat):
        traits = (crossed,)  # E9: the figure may be out of the zone again
    reacts = bool(figure.abilities) and any(each.when == when for each in figure.abilities)
    if not (traits or reacts):
        return []
    cause = Cause(who, "" if other == who else other, numbers={"blow": blow} if blow else {}, attack=attack)
    plain = replace(cause, attack=replace(attack, critical=False)) if attack and attack.critical else cause
    own = cause if when == "hit" else plain  # N2: only a trait that adds to the hit shares in a natural 20
    acting = [Trigger(who, trait, when, own) for trait in traits if trait.do and zone in ("", trait.name)]
    return [*acting, *[React(who, when, plain)] * reacts]


def _of_blow(play: Play, who: str, when: When, blow: Blow | None) -> list[Step]:
    if blow and blow.cause:
        return _steps(play, who, when, blow.cause.user, blow.cause.attack, blow.amount)
    return _steps(play, who, when, blow=blow.amount if blow else 0)


def _answered(play: Play, who: str, zone: Zone) -> bool:
    """E9: whether the zone's trait is for those who enter, or this one could react."""
    if (trait := play.fight.book.traits.get(zone.trait)) and trait.on == "enter":
        return True
    steps = _steps(play, who, "enter", zone.maker, zone=zone.trait)
    return any(isinstance(step, React) and step.may_come(play) for step in steps)


def _queue(play: Play, steps: list[Step]) -> None:
    if steps:
        play.then(*steps)


class Traits(System):
    name = "traits"
    summary = "Traits change rolls, forbid deeds and act at their moments; figures react."

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        if not (play.traited and (to := _BONUS_TO.get(occasion.purpose))):
            return ()
        attack = occasion.attack
        found = bonuses.of(play, play.figure(occasion.who), to, attack)
        if attack and to == "attack":
            found += bonuses.of(play, play.figure(attack.target), "attacked", attack)
        return found

    def bonuses(self, play: Play, figure: Figure, to: Bonus, attack: Attack | None) -> Iterable[Modifier]:
        return bonuses.of(play, figure, to, attack) if play.traited else ()

    def forbids(self, play: Play, figure: Figure, deed: Deed, attack: Attack | None) -> Text:
        for trait in traits_of(play.fight, figure, f"forbid {deed}") if play.traited else ():
            if bonuses.applies(play, figure, trait, attack):
                return label(play.fight, figure, trait)
        return ""

    def fight_begins(self, play: Play) -> None:
        _queue(play, [step for figure in play.fight.present for step in _steps(play, figure.id, "fight start")])

    def round_begins(self, play: Play) -> None:
        heeding = [figure.id for figure in play.fight.present if play.traited or figure.abilities]
        _queue(play, [step for who in heeding for step in _steps(play, who, "round start")])

    def turn_begins(self, play: Play, who: str) -> None:
        if play.traited or play.figure(who).abilities:
            _queue(play, _steps(play, who, "turn start"))

    @heeding(AddingDamage, Attacked, Damaged, Downed, Entered, Entering, Landed, Threatened, TurnEnding)
    def moment(self, play: Play, moment: Moment) -> None:
        if not (play.traited or play.figure(moment.who).abilities):
            return
        who = moment.who
        match moment:
            case AddingDamage():
                moment.parts += bonuses.of(play, play.figure(who), "damage", moment.attack)
            case Attacked():
                moment.steps += tuple(_steps(play, who, "attacked", moment.attack.who, moment.attack))
            case Landed():
                _queue(play, _steps(play, who, "hit", moment.attack.target, moment.attack))
            case Threatened():
                _queue(play, _of_blow(play, who, "blow", moment.blow))
            case Damaged():
                _queue(play, _of_blow(play, who, "hurt", moment.blow))
            case Downed():
                _queue(play, _of_blow(play, who, "down", moment.blow))
            case Entered():
                _queue(play, _steps(play, who, "enter", moment.zone.maker, zone=moment.zone.trait))
            case Entering():
                moment.pause |= _answered(play, who, moment.zone)
            case TurnEnding():
                moment.steps += tuple(_steps(play, who, "turn end"))

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        return panels_of(play.fight, play.figure(who), known)
