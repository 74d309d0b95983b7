"""The effects that change what a figure has (E4, E6), and the one that leaves it to the GM (E10)."""

from engine.formulas import effects, evaluate
from engine.kernel.moments import Gaining
from engine.kernel.play import Play
from engine.kernel.words import LABELS
from engine.model import resources
from engine.model.actions import Cause
from engine.model.figure import Condition
from engine.model.terms import CONDITION, SIDE
from engine.rules import conditions, harm
from engine.rules.effects.scope import Scope
from engine.rules.effects.verbs import Landing, if_it_can_rise, verb


@verb(effects.Condition)
def condition(play: Play, effect: effects.Condition, landing: Landing) -> None:
    label = effect.label
    if label not in play.fight.book.traits:
        label = next(
            (each for each in (*LABELS, *play.fight.book.traits) if each.casefold() == label.casefold()), label
        )
    if play.figure(landing.on).immune.get(label.casefold()) == "all":
        play.tell("condition.immune", landing.on, label=CONDITION(label))
        return
    if effect.save:
        own = Scope(play, Cause(landing.on, landing.cause.user, landing.cause.source))
        given = Condition(label, "save", save=(evaluate(effect.save[0], own), landing.value(effect.save[1])))
    elif effect.of_user:
        given = Condition(label, "until", until=landing.cause.user, through=True)
    elif effect.rounds is None:
        given = Condition(label, "turn" if effect.lasts == "turn" else "save" if effect.lasts else "")
    elif (rounds := landing.value(effect.rounds)) > 0:
        given = Condition(label, "rounds", rounds)
    else:
        return
    conditions.impose(play, landing.on, given)
    harm.refresh(play, landing.on)


@verb(effects.Cure)
def cure(play: Play, effect: effects.Cure, landing: Landing) -> None:
    labels = (each.label for each in play.figure(landing.on).conditions)
    if label := next((each for each in labels if each.casefold() == effect.label.casefold()), None):
        with if_it_can_rise(play, landing.on):
            conditions.lift(play, landing.on, label)
            harm.refresh(play, landing.on)


def _change(play: Play, who: str, name: str, amount: int) -> None:
    figure = play.figure(who)
    if (before := resources.held(play.fight, figure, name)) is None:
        play.moment(Gaining(who, name, amount))
        return
    play.fight = resources.changed(play.fight, figure, name, amount)
    if (left := resources.held(play.fight, play.figure(who), name) or 0) != before:
        shared = name not in figure.resources and name in play.fight.shared.get(figure.side, ())
        kind = ("gained" if amount > 0 else "lost.some") + ".shared" * shared
        play.confide(kind, who, name=name, amount=abs(left - before), left=left, side=SIDE(figure.side))


@verb(effects.Gain)
def gain(play: Play, effect: effects.Gain, landing: Landing) -> None:
    if (amount := landing.value(effect.amount)) > 0:
        _change(play, landing.on, effect.name.lower(), amount)


@verb(effects.Lose)
def lose(play: Play, effect: effects.Lose, landing: Landing) -> None:
    if (amount := landing.value(effect.amount)) > 0:
        _change(play, landing.on, effect.name.lower(), -amount)


@verb(effects.Gm)
def gm(play: Play, effect: effects.Gm, landing: Landing) -> None:
    play.confide("effect.gm", user=play.named(landing.cause.user), source=landing.cause.source, text=effect.text)
