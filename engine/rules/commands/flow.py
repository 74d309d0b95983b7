"""The GM's commands that begin, drive and end a fight (G4, G9)."""

from typing import Literal

from engine.base.refusal import Refusal
from engine.kernel.command import Command, Correction
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep, Step
from engine.model.figure import DELAYING, SIDES, SURPRISED
from engine.model.records import Record
from engine.model.squads import squads
from engine.rules import arrivals, conditions, harm, lamps, supplies, turns, zones


def members(play: Play, whom: str) -> list[str]:
    """The figure of this id, or everyone on this side or in this squad."""
    if whom in SIDES and whom not in play.fight.figures:
        return [figure.id for figure in play.fight.figures.values() if figure.side == whom]
    if whom not in play.fight.figures and (squad := squads(play.fight).get(whom)):
        return squad
    return [play.figure(whom).id]


class BeginRound(Record, Step, frozen=True, tag="round"):
    def run(self, play: Play) -> None:
        play.update(round=play.fight.round + 1, phase="round")
        play.tell("round", number=play.fight.round)
        if play.fight.coming:
            arrivals.round_begins(play)
        for system in play.systems:
            system.round_begins(play)


class PassFor(FigureStep, frozen=True, tag="pass.for"):
    def run(self, play: Play) -> None:
        if play.figure(self.who).present:
            play.order.pass_turn(play, self.who)


def _close_round(play: Play) -> None:
    for system in play.systems:
        system.round_ends(play)
    for name in play.fight.figures:
        turns.wipe_marks(play, name, "round")


class Start(Command, frozen=True, tag="start"):
    """Begin the fight. Under alternating sides, name the side that opens."""

    syntax = "start [side:heroes|foes]"

    side: Literal["heroes", "foes"] | None = None

    def run(self, play: Play) -> None:
        if play.fight.running:
            raise Refusal("The fight has begun already. `next` moves it on, and `end` closes it.")
        play.update(phase="round", round=0, frozen=False)
        play.tell("start")
        play.then(BeginRound())
        if self.side:
            play.order.opening_side(play, self.side)
        for system in play.systems:
            system.fight_begins(play)


class Next(Command, frozen=True, tag="next"):
    """Pass for whoever is acting, or start the new round. Name a figure or a squad, or `all` for players too."""

    syntax = "next [figure:NAME|SQUAD] [all]"

    all: bool = False
    figure: str = ""

    @property
    def target(self) -> str:
        return self.figure

    def run(self, play: Play) -> None:
        if not play.fight.running:
            raise Refusal("No fight is running. `start` begins one.")
        acting = play.order.acting(play)
        delaying = [figure.id for figure in play.fight.present if DELAYING in figure.marks]
        if self.figure:
            if self.all:
                raise Refusal("Name one figure or say `all`, not both.")
            if not (named := [who for who in members(play, self.figure) if who in (*acting, *delaying)]):
                who = play.named(self.figure)
                if acting:
                    raise Refusal("{who} is not acting. Name {acting:or}.", who=who, acting=map(play.named, acting))
                raise Refusal("{who} is not acting. `next` alone starts the new round.", who=who)
            play.then(*map(PassFor, named))
        elif acting:
            passing = [name for name in acting if self.all or name not in play.held]
            if not passing:
                raise Refusal(
                    "The table is waiting for {acting}. `next all` passes for players too.",
                    acting=map(play.named, acting),
                )
            play.then(*map(PassFor, passing))
        else:
            conditions.round_ends(play)
            zones.round_ends(play)
            lamps.round_ends(play)
            _close_round(play)
            play.then(*map(PassFor, delaying), BeginRound())


def take_off(play: Play, who: str) -> None:
    play.order.leave(play, who)
    play.tell("removed", who)
    conditions.stop_awaiting(play, who)
    play.update(
        figures={name: figure for name, figure in play.fight.figures.items() if name != who},
        faces={name: faces for name, faces in play.fight.faces.items() if name != who},
    )


def close_fight(play: Play) -> None:
    for figure in list(play.fight.figures.values()):
        if figure.summoned:
            take_off(play, figure.id)
    _close_round(play)
    for system in play.systems:
        system.fight_ends(play)
    play.update(phase="ended", decided=False)
    zones.lay(play, ())
    lamps.round_ends(play, last=True)
    for name in play.fight.figures:
        turns.wipe_marks(play, name, "turn", "fight")
        harm.take_hold(play, name)
        play.put(supplies.rested(play.figure(name)))
    play.tell("end")


class End(Command, frozen=True, tag="end"):
    """Close the fight."""

    syntax = "end"

    def run(self, play: Play) -> None:
        if not play.fight.running:
            raise Refusal("No fight is running. `start` begins one.")
        close_fight(play)


class Freeze(Correction, frozen=True, tag="freeze"):
    """Stop figures from moving outside a fight (G9)."""

    syntax = "freeze"

    def run(self, play: Play) -> None:
        play.update(frozen=True)
        play.tell("freeze")


class Unfreeze(Correction, frozen=True, tag="unfreeze"):
    """Let figures move again."""

    syntax = "unfreeze"

    def run(self, play: Play) -> None:
        play.update(frozen=False)
        play.tell("unfreeze")


class Surprise(Command, frozen=True, tag="surprise"):
    """Catch a figure, a squad or a side by surprise, before the fight or in it (C23, T5)."""

    syntax = "surprise target:NAME|SQUAD|heroes|foes|neutral [degree:1|2|3]"

    target: str
    degree: str = ""

    def run(self, play: Play) -> None:
        running = play.fight.running
        names = [name for name in members(play, self.target) if not running or play.figure(name).present]
        if running and not names:
            raise Refusal("Only those who are in the fight can be surprised. `reveal` or `heal` them first.")
        for name in names:
            play.mark(name, SURPRISED, int(self.degree or -1))
            play.tell("surprised", name)
        if running:
            play.order.ambush(play, names)
