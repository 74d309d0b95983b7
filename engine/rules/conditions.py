"""Conditions and how they end (G6)."""

from msgspec.structs import replace

from engine.base.messages import Phrase, Text
from engine.kernel.moments import Outcome
from engine.kernel.play import Play
from engine.kernel.rolls import PART, roll_total
from engine.kernel.steps import FigureStep
from engine.model.actions import Trial
from engine.model.events import Roll
from engine.model.figure import Condition, Figure
from engine.model.terms import CONDITION

SAVE_NEEDS = 6

_OF_WEAPONS = Phrase("label.weapons", "{label} ({weapons:,})")
_ROUNDS = Phrase("lasts.rounds", "for {count} round", "for {count} rounds")
_UNTIL = Phrase("lasts.until", "until {who}'s next turn starts")
_THROUGH = Phrase("lasts.through", "until {who}'s next turn ends")
_SPANS = {
    "turn": Phrase("lasts.turn", "until its next turn ends"),
    "this turn": Phrase("lasts.this_turn", "until this turn ends"),
    "save": Phrase("lasts.save", "until it saves"),
}


def bearing(figure: Figure, condition: Condition) -> Figure:
    """The figure with this condition in place of any of the same label."""
    others = tuple(each for each in figure.conditions if each.label != condition.label)
    return replace(figure, conditions=(*others, condition))


def described(condition: Condition) -> Text:
    label = CONDITION(condition.label)
    return _OF_WEAPONS(label=label, weapons=condition.weapons) if condition.weapons else label


def duration(play: Play, condition: Condition) -> Text:
    if condition.lasts == "rounds":
        return _ROUNDS(count=condition.rounds)
    if condition.lasts == "until":
        return (_THROUGH if condition.through else _UNTIL)(who=play.named(condition.until))
    return _SPANS[condition.lasts]() if condition.lasts else ""


def impose(play: Play, who: str, condition: Condition) -> None:
    figure = play.figure(who)
    adds_up = not condition.lasts and play.combat.adds_up(play, condition.label)
    play.put(replace(figure, conditions=(*figure.conditions, condition)) if adds_up else bearing(figure, condition))
    unseen = condition.until != who and play.audience(condition.until) == "gm"
    play.tell("condition", who, label=described(condition), lasts="" if unseen else duration(play, condition))
    if unseen:
        play.confide("condition.lasts", target=who, label=CONDITION(condition.label), lasts=duration(play, condition))


def lift(play: Play, who: str, label: str) -> None:
    """End one condition of this label; injuries can be there more than once."""
    conditions = list(play.figure(who).conditions)
    conditions.remove(next(each for each in conditions if each.label == label))
    play.change(who, conditions=tuple(conditions))
    play.tell("cured", who, label=CONDITION(label))


def _awaiting(play: Play, who: str) -> list[tuple[str, Condition]]:
    """The conditions that last until this figure's next turn, each with its bearer."""
    found = []
    for figure in play.fight.figures.values():
        if figure.conditions:
            found += [(figure.id, each) for each in figure.conditions if each.until == who]
    return found


def stop_awaiting(play: Play, who: str) -> None:
    """What waits for the turn of a figure that is gone ends with the round."""
    for bearer, condition in _awaiting(play, who):
        play.put(bearing(play.figure(bearer), Condition(condition.label, "rounds", 1)))


def turn_begins(play: Play, who: str) -> None:
    for bearer, condition in _awaiting(play, who):
        if condition.through:
            play.put(bearing(play.figure(bearer), replace(condition, lasts="this turn")))
        else:
            lift(play, bearer, condition.label)
    for condition in play.figure(who).conditions:
        if condition.lasts == "turn":
            play.put(bearing(play.figure(who), replace(condition, lasts="this turn")))


def turn_ends(play: Play, who: str) -> list["Save"]:
    """End what lasted to here, and give the saves that are due."""
    figure = play.figure(who)
    for condition in figure.conditions:
        if condition.lasts == "this turn" and not condition.through:
            lift(play, who, condition.label)
    for bearer, condition in _awaiting(play, who):
        if condition.lasts == "this turn":
            lift(play, bearer, condition.label)
    if not figure.conditions:
        return []
    due = {each.save or each.label: each for each in figure.conditions if each.lasts == "save" and figure.active}
    return [Save(who, each.label) for each in due.values()]


def _shake_off(play: Play, who: str, label: str) -> None:
    """E4: conditions with the same save end together."""
    held = play.figure(who).conditions
    saved = next(each for each in held if each.label == label)
    for each in held:
        if each is saved or (saved.save and each.save == saved.save):
            lift(play, who, each.label)


def round_ends(play: Play) -> None:
    present = {figure.id for figure in play.fight.present}
    for figure in play.fight.figures.values():
        for condition in figure.conditions:
            stranded = condition.lasts == "until" and condition.until not in present
            if stranded or (condition.lasts == "rounds" and condition.rounds <= 1):
                lift(play, figure.id, condition.label)
            elif condition.lasts == "rounds":
                play.put(bearing(play.figure(figure.id), replace(condition, rounds=condition.rounds - 1)))


class Save(FigureStep, frozen=True, tag="save"):
    label: str

    def run(self, play: Play) -> None:
        if not (held := next((each for each in play.figure(self.who).conditions if each.label == self.label), None)):
            return
        if held.save:
            bonus, needs = held.save
            plan = Roll(self.who, "save", bonus, PART(name=CONDITION(self.label), value=bonus))
            roll = play.show(
                play.combat.throw(play, play.combat.trial_plan(play, Trial(self.who, ()), plan)), "withstand"
            )
        else:
            roll, needs = roll_total(play, Roll(self.who, "save", formula="1d10")), SAVE_NEEDS
            play.show(roll, label=CONDITION(self.label), needs=needs)
        if (roll.hits or roll.total or 0) >= needs:
            _shake_off(play, self.who, self.label)
        else:
            play.then(SaveFailed(self.who, self.label))


class SaveFailed(FigureStep, frozen=True, tag="save.failed"):
    label: str

    def run(self, play: Play) -> None:
        still = play.figure(self.who).has(self.label)
        if still and play.moment(Outcome(self.who, "failed save", self.label)).overturned:
            _shake_off(play, self.who, self.label)
