"""The exact odds of an ability, or of any attack, for each figure that it touches.

The targets are taken in turn. Once one's fate is read it is put back as it was, so that the ways of the dice don't
multiply, unless what befalls it bears on the rest.
"""

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.dice.chances import TooMany
from engine.formulas import effects, names, parse_effects, walk
from engine.formulas.reader import TARGET
from engine.formulas.trees import Is, Name
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.model.abilities import Ability
from engine.model.state import Fight
from engine.model.traits import traits_of
from engine.referee.branching import Branching, Way
from engine.referee.fates import Fate, Happening, Outlook, Shove, fate, happenings
from engine.referee.odds import Odds
from engine.referee.resolving import Preview, rehearse
from engine.referee.seat_odds import guessing, of_preview
from engine.referee.shortcuts import Shortcuts, counting
from engine.referee.view import View
from engine.rules.abilities.contests import Begin, Cast
from engine.rules.abilities.outcomes import Finish
from engine.rules.commands.attack import Launch
from engine.rules.effects.running import ONCE
from engine.rules.effects.uses import Uses

__all__ = [
    "Fate",
    "Happening",
    "Outlook",
    "Shove",
    "chances_of",
    "foresee",
    "has_effects",
    "more_than_a_blow",
    "outlook",
    "outlook_of",
]

BUDGET = 5000
"""How many steps may be run for an outlook, and again if its targets then have to be taken singly."""
_CROWD = ("allies", "near_allies", "near_enemies")


def _pooling(fight: Fight, targets: tuple[str, ...]) -> set[str]:
    """Q2: those that may yet die of another target's wounds."""
    minions = [figure for who in targets if (figure := fight.figures[who]).minion]
    squads = Counter(figure.squad for figure in minions)
    return {figure.id for figure in minions if squads[figure.squad] > 1}


class _Survey:
    """One attempt at an outlook."""

    def __init__(self, play: Play, place: int, budget: int, singly: bool) -> None:
        """The action's first step has this `place` among the fight's."""
        steps, self.singly = play.fight.steps, singly
        if isinstance(first := steps[place], Begin):
            ability, self.user, self.targets = first.usage.ability, first.usage.cause.user, first.targets
            self.use, self.tail = first.usage.cause.use, len(steps) - place
        else:
            attacks = [step.attack for step in steps if isinstance(step, Launch)]
            ability, self.user = Ability("", hit=attacks[0].weapon.hit), attacks[0].who
            self.targets = tuple(each.target for each in attacks)
            self.use, self.tail = -1, len(steps) - place - len(attacks)
        self.opening = len(steps) - place
        texts = (ability.hit, ability.miss * (ability.miss.strip() != "half"), *(ability.tiers or ()))
        each, after = tuple(effect for text in texts for effect in parse_effects(text)), parse_effects(ability.after)
        self.reads_hits = bool(counting(ability.after))
        self.once = any(isinstance(effect, ONCE) for effect in each)
        self.tangled = set() if singly else self._tangled(play.fight, each, after)
        self.pooling = set() if singly else _pooling(play.fight, self.targets) - self.tangled
        on_user = any(effect.who == "self" for effect in each)
        linked = bool(self.tangled or self.pooling or self.reads_hits or self.once or on_user)
        self.sharing = linked and len(self.targets) > 1 and not singly
        self.play = Branching(play, budget, Shortcuts(self.use, self.sharing).run)
        self.fates: dict[str, Fate] = {}
        self.bursars = {play.figure(who).side: who for who in (*self.targets, self.user)}.values()
        """For each side, the one whose fate tells of what it shares: the last to be read."""

    def _tangled(self, fight: Fight, each: tuple[effects.Effect, ...], after: tuple[effects.Effect, ...]) -> set[str]:
        """The targets whose fate bears on what comes after their own turn, or is not settled by it."""
        moved = any(isinstance(effect, effects.Push | effects.Pull) for effect in each)
        spreading = any(trait.aura or trait.on == "down" for who in self.targets for trait in fight.figures[who].traits)
        counted = any(name in _CROWD for name in names((*each, *after)))
        if ((moved or spreading) and len(self.targets) > 1) or counted:
            return set(self.targets)
        looks_back = any(
            (isinstance(node, Name | Is) and node.of_target)
            or (isinstance(node, Name) and node.name == "distance")
            or (isinstance(node, effects.Effect) and (node.who == TARGET or isinstance(node, effects.Strike)))
            for node in walk(after)
        )
        return set(self.targets[:looks_back])

    def _begin(self) -> list[Way]:
        """The ways on which the next steps are one for each target."""
        play = self.play
        ways = play.follow([Way(1.0, play.start)], self.opening)
        if self.use < 0:
            return ways
        ways = [each for way in ways for each in play.advance(way)]
        cast = next(iter(ways[0].fight.steps), None)
        if not (isinstance(cast, Cast) and cast.targets):
            return ways
        if self.sharing:
            return [each for way in ways for each in play.advance(way)]
        casts = tuple(Cast(cast.usage, (cast.targets[0], who)) for who in cast.targets)
        return [way._replace(fight=replace(way.fight, steps=casts + way.fight.steps[1:])) for way in ways]

    def _forgetting(self, way: Way, who: str) -> Way:
        start, fight = self.play.start, way.fight
        gone = {each for each in start.figures if each != self.user} if self.singly else {who}
        fresh = gone - self.pooling
        figures = {each: start.figures[each] if each in fresh else figure for each, figure in fight.figures.items()}
        uses = fight.parts.get(Uses.tag())
        parts = {**start.parts, Uses.tag(): uses} if self.sharing and uses else start.parts
        steps = fight.steps
        if not self.reads_hits:
            steps = tuple(
                replace(step, hits=min(1, step.hits + (not self.once))) if isinstance(step, Finish) else step
                for step in steps
            )
        tallies = {each: tally for each, tally in way.tallies.items() if each not in gone}
        return Way(way.chance, replace(fight, figures=figures, parts=parts, steps=steps), tallies, way.notes)

    def outlook(self) -> Outlook:
        """May raise `TooMany`, with some `fates` known."""
        play, ways = self.play, self._begin()
        for done, who in enumerate(self.targets, 1):
            budget, left = play.budget, len(self.targets) - done
            ways = play.follow(ways, self.tail + left)
            if self.sharing and done > 1 and (budget - play.budget) * left > play.budget:
                raise TooMany
            if who != self.user and who not in self.tangled:
                self.fates[who] = fate(play, ways, who, target=True, shared=who in self.bursars)
                ways = play.joined(self._forgetting(way, who) for way in ways)
        ways, figures = play.follow(ways, 0), play.start.figures
        changed = {who for way in ways for who, each in way.fight.figures.items() if each is not figures.get(who)}
        for who in figures:
            if who not in self.fates and (who in changed or who in self.targets or who == self.user):
                self.fates[who] = fate(play, ways, who, who in self.targets, who in self.bursars)
        for who in self.pooling - {self.user}:
            self.fates[who] = self.fates[who]._replace(drop=fate(play, ways, who, target=True).drop)
        others = [each for who, each in self.fates.items() if who != self.user and who not in self.targets]
        return Outlook(
            tuple(self.fates[who] for who in self.targets),
            self.fates[self.user],
            tuple(each for each in others if each.touched or (each.drop and figures[each.who].active)),
            happenings(ways),
            not self.singly,
        )


def outlook(play: Play, budget: int = BUDGET) -> Outlook | None:
    """For a play in which a `use` or an attack has just run, and none of its steps. The play is left as it is.

    None if there is no such action, or if it has too many dice to say anything.
    """
    place = next((n for n, step in enumerate(play.fight.steps) if isinstance(step, Begin | Launch)), None)
    if place is None:
        return None
    if isinstance(first := (steps := play.fight.steps)[place], Begin) and first.usage.ability.scatter:
        play = play.fork()  # A12: the odds are for the cell aimed at
        play.update(steps=(*steps[:place], replace(first, landed=True), *steps[place + 1 :]))
    for singly in (False, True):
        survey = _Survey(play, place, budget, singly)
        with suppress(TooMany, Refusal):
            return survey.outlook()
        if not (survey.tangled or survey.sharing):
            break
    known = tuple(survey.fates[who] for who in survey.targets if who in survey.fates)
    return Outlook(known, None, exact=not survey.singly) if known else None


def foresee(play: Play, command: Command, budget: int = BUDGET) -> Outlook | None:
    """For a command that is yet to be given. May refuse."""
    trial = play.fork()
    trial.fight = rehearse(play.fight, command).declared or replace(play.fight, steps=())
    return outlook(trial, budget)


def has_effects(preview: Preview) -> bool:
    """Whether effects follow the damage of its attack: the weapon's own, or those of the attacker's traits."""
    if not ((attack := preview.attack) and (fight := preview.declared)):
        return False
    attacker = fight.figures.get(attack.who)
    return bool(attack.weapon.hit or (attacker and traits_of(fight, attacker, "on hit")))


def more_than_a_blow(preview: Preview) -> bool:
    """Whether an outlook has more to say than the odds of an attack do."""
    attack = preview.attack
    return not attack or bool(attack.usage or attack.weapon.type or len(preview.targets) > 1 or has_effects(preview))


def chances_of(view: View, preview: Preview) -> Odds | None:
    """In brief: of an attack, or of an ability on its only target, if it can hurt."""
    if preview.attack and not preview.attack.usage:
        return of_preview(view, preview)
    ahead = outlook_of(view, preview) if len(preview.targets) == 1 else None
    return next((each.odds for each in ahead.targets if each.mean), None) if ahead else None


def outlook_of(view: View, preview: Preview) -> Outlook | None:
    """As far as the seat knows."""
    if not preview.declared:
        return None
    return outlook(guessing(replace(view, fight=preview.declared), *preview.targets))
