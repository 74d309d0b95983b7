"""The GM's corrections to figures (G5)."""

from typing import Literal

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Phrase, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import pick
from engine.grid.cells import Cell, cell_name
from engine.kernel.amounts import amount
from engine.kernel.command import Correction
from engine.kernel.moments import Restored
from engine.kernel.play import Play
from engine.model import stats
from engine.model.actions import Blow
from engine.model.figure import SIDES, Condition, Figure, Side
from engine.model.space import no_room
from engine.model.terms import CONDITION, SIDE, STAT
from engine.rules import conditions, harm, naming, supplies
from engine.rules.commands.flow import members, take_off

_DAMAGE = Phrase("amount.damage", "damage to {target}")
_HEALING = Phrase("amount.healing", "healing for {target}")
_VALUE = Phrase("amount.value", "{target}'s {key}")
_SHARED = Phrase("amount.shared", "what the {target} share")
_ROUNDS = Phrase("amount.rounds", "rounds of {label}")


def _track(play: Play, named: str) -> str:
    return pick(named, play.combat.tracks, msg("kind of damage"), kind="value") if named else play.combat.tracks[0]


def check_room(play: Play, figure: Figure, at: Cell) -> None:
    if problem := no_room(play.fight, figure, at):
        raise Refusal("{problem}. Choose a free cell.", problem=problem)


def enter(play: Play, figure: Figure) -> None:
    """G8: put a newcomer on the board, unhurt, under a name of its own."""
    if len(play.fight.figures) >= limits.FIGURES:
        raise Refusal(
            msgs(
                "The board holds at most {count} figure. Remove one first.",
                "The board holds at most {count} figures. Remove one first.",
                limits.FIGURES,
            )
        )
    check_room(play, figure.called(naming.unused_name(play.fight.names, figure.name), "~"), figure.at)
    figure = naming.with_own_name(
        play, replace(supplies.refilled(figure), values={}, conditions=(), marks={}, shield=0, aloft=0)
    )
    play.put(harm.equipped(play, figure))
    play.tell("added", figure.id, at=cell_name(figure.at))


class Damage(Correction, frozen=True, tag="damage"):
    """Deal one blow that got through, with all that follows from it."""

    syntax = "damage target:NAME amount:AMOUNT [track:TRACK]"

    target: str
    amount: int | str
    track: str = ""

    def run(self, play: Play) -> None:
        dealt = amount(play, self.amount, _DAMAGE(target=play.named(self.target)), self.target)
        blow = Blow(play.figure(self.target).id, dealt, _track(play, self.track))
        if blow.amount:
            play.then(harm.Land(blow))
        else:
            play.tell("unharmed", self.target)


class Heal(Correction, frozen=True, tag="heal"):
    """Give one recovery. `full` restores everything, to a figure, a squad or a side."""

    syntax = "heal target:NAME|SQUAD|heroes|foes|neutral amount:AMOUNT|full [track:TRACK]"

    target: str
    amount: int | str
    track: str = ""

    def run(self, play: Play) -> None:
        names = members(play, self.target)
        if names and self.amount != "full":
            whom = play.named(self.target) if self.target in play.fight.figures else SIDE(self.target)
            healed = amount(play, self.amount, _HEALING(target=whom), next(iter(names)))
            for name in names:
                harm.heal(play, name, healed, _track(play, self.track))
            return
        if self.amount == "full" and self.target not in play.fight.figures:
            supplies.refill_side(play, self.target)
        for name in names:
            figure = supplies.refilled(play.combat.restored(play, play.figure(name)))
            play.put(replace(figure, values=harm.fresh_values(play, figure)))
            play.moment(Restored(name))
            play.tell("restored", name)
            harm.take_hold(play, name)


class Set(Correction, frozen=True, tag="set"):
    """Change a current value, a resource, a shield or ammunition. It triggers nothing, though status follows."""

    syntax = "set target:NAME|heroes|foes|neutral key:VALUE number:NUMBER"

    target: str
    key: str
    number: float | str

    def run(self, play: Play) -> None:
        if self.target in SIDES and self.target not in play.fight.figures:
            self._set_shared(play, self.target)
            return
        who, key, figure = self.target, self.key, play.figure(self.target)
        lowest = -limits.NUMBER * (key in play.combat.signed_values)
        named = supplies.called(key)
        number = amount(play, self.number, _VALUE(target=figure, key=named), who, lowest)
        if number < lowest:
            raise Refusal("{key} can't be below {lowest}.", key=named, lowest=lowest)
        play.confide("set", who, key=named, number=number)
        if supplies.set_own(play, figure, key, number) or play.order.set_value(play, who, key, number):
            return
        if key not in figure.values or number != int(number):
            raise Refusal("Give a whole number for one of: {keys:,}.", keys=figure.values)
        figure = replace(figure, values={**figure.values, key: int(number)})
        play.put(play.combat.corrected(play, figure, key))
        if key in play.combat.tracks:
            harm.take_hold(play, who)

    def _set_shared(self, play: Play, side: Side) -> None:
        key = pick(self.key, play.fight.shared.get(side, ()), msg("value"))
        number = amount(play, self.number, _SHARED(target=SIDE(side)), next(iter(members(play, side)), ""))
        if number < 0:
            raise Refusal("{key} can't be below {lowest}.", key=key, lowest=0)
        supplies.set_shared(play, side, key, number)
        (play.tell if side == "heroes" else play.confide)("set.shared", side=SIDE(side), key=key, number=number)


class Stat(Correction, frozen=True, tag="stat"):
    """Change a stat or a skill, leaving current values alone."""

    syntax = "stat target:NAME stat:STAT number:±AMOUNT"

    target: str
    stat: str
    number: int | str

    def run(self, play: Play) -> None:
        everyone = (*play.fight.figures.values(), *play.fight.book.reserve.values())
        kind = "skills" if any(self.stat in figure.skills for figure in everyone) else "stats"
        lowest = -limits.NUMBER if kind == "skills" else stats.lowest(self.stat, -limits.NUMBER)
        label = _VALUE(target=play.named(self.target), key=STAT(self.stat))
        number = amount(play, self.number, label, self.target, lowest)
        if number < lowest:
            raise Refusal("{key} can't be below {lowest}.", key=STAT(self.stat), lowest=lowest)
        play.change(self.target, **{kind: getattr(play.figure(self.target), kind) | {self.stat: number}})
        play.confide("set", self.target, key=STAT(self.stat), number=number)
        harm.refresh(play, self.target)


class Place(Correction, frozen=True, tag="place"):
    """Put a figure on a cell, by no rule."""

    syntax = "place target:NAME at:CELL"

    target: str
    at: Cell

    def run(self, play: Play) -> None:
        check_room(play, play.figure(self.target), self.at)
        play.change(self.target, at=self.at)
        play.tell("placed", self.target, at=cell_name(self.at))


class Impose(Correction, frozen=True, tag="condition"):
    """Give a condition: until cured, for some rounds, for a turn, until a save or someone's turn (G6)."""

    syntax = "condition target:NAME label:LABEL [rounds=rounds:AMOUNT] [lasts:turn|save] [until=until:NAME]"

    target: str
    label: str
    rounds: int | str | None = None
    lasts: Literal["", "turn", "save"] = ""
    until: str = ""

    def run(self, play: Play) -> None:
        durations = (self.rounds is not None) + bool(self.lasts) + bool(self.until)
        if durations > 1 or (isinstance(self.rounds, int) and self.rounds < 1):
            raise Refusal("Give one duration: `rounds N` with N at least 1, `turn`, `save` or `until NAME`.")
        rounds = amount(play, self.rounds or 0, _ROUNDS(label=CONDITION(self.label)), self.target, lowest=1)
        condition = Condition(self.label, "rounds", rounds) if rounds else Condition(self.label, self.lasts)
        if self.until:
            condition = Condition(self.label, "until", until=play.figure(self.until).id)
        conditions.impose(play, self.target, condition)
        harm.refresh(play, self.target)


class Cure(Correction, frozen=True, tag="cure"):
    """End a condition."""

    syntax = "cure target:NAME label:CONDITION"

    target: str
    label: str

    def run(self, play: Play) -> None:
        labels = [condition.label for condition in play.figure(self.target).conditions]
        conditions.lift(play, self.target, pick(self.label, labels, msg("condition"), kind="condition"))
        harm.refresh(play, self.target)


class Remove(Correction, frozen=True, tag="remove"):
    """Take a figure off the board."""

    syntax = "remove target:NAME"

    target: str

    def run(self, play: Play) -> None:
        take_off(play, play.figure(self.target).id)
