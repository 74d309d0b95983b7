"""Weighing the abilities that a figure could use: on whom, from where, and with the dial at what."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.autopilot import uses, vantage
from engine.autopilot.aims import Aiming, Way
from engine.autopilot.attacks import Option, Weighing
from engine.autopilot.worth import TOKEN, does, extent, hurts, shoots
from engine.base.caching import cached_property
from engine.base.refusal import Refusal
from engine.formulas import effects
from engine.grid import rough
from engine.grid.cells import Cell
from engine.grid.shapes import square
from engine.kernel.play import Play
from engine.model.abilities import Ability
from engine.model.actions import Cause, Usage
from engine.model.figure import Figure
from engine.model.space import gap, sightline
from engine.rules.abilities import aiming, contests, joining, paying, supply
from engine.rules.commands.use import Use
from engine.rules.walking import WEIGHED

SETTINGS = 8
"""Of a dial with more, it tries so many."""
CONSIDERED = 16
"""The nearest figures."""


class _Plan(NamedTuple):
    way: Way
    numbers: dict[str, int]
    haste: bool = False


class Casting:
    """One figure's uses of its abilities at one moment."""

    def __init__(self, weighing: Weighing) -> None:
        self.weighing, self.me, self.play = weighing, weighing.me, weighing.play
        self._glances: dict[str, dict[str, float]] = {}

    @cached_property
    def _ready(self) -> list[tuple[Ability, list[dict[str, int]]]]:
        """Those that it has the means for, each with the settings of its dial. A free one serves once a turn."""
        own = (each for each in self.me.abilities if each.cost != "reaction" and (each.uses or not each.trigger))
        found = ((each, list(self._settings(each))) for each in own if not paying.used_this_turn(self.me, each))
        return [(ability, settings) for ability, settings in found if settings]

    def _settings(self, ability: Ability) -> Iterator[dict[str, int]]:
        """From the least. They are spread over as much of the dial as it can afford."""
        with suppress(Refusal):
            if not (dial := supply.bounds(self.play, self.me.id, ability)):
                yield from [{}] * self._admits(ability, {})
                return
            least, most = dial.least, dial.most
            while most > least and not self._admits(ability, {dial.name: most}):
                most -= max(1, (most - least) // SETTINGS)
            spread = {least + (most - least) * step // (SETTINGS - 1) for step in range(SETTINGS)} | {dial.default}
            for setting in sorted(spread):
                if dial.least <= setting <= dial.most and self._admits(ability, {dial.name: setting}):
                    yield {dial.name: setting}

    def _usage(self, ability: Ability, numbers: dict[str, int], aim: Cell | None = None) -> Usage:
        return Usage(ability, Cause(self.me.id, "", ability.name, 0, numbers, aim, ability.area))

    def _admits(self, ability: Ability, numbers: dict[str, int]) -> bool:
        try:
            paying.admit(self.play, ability, self._usage(ability, numbers).cause)
        except Refusal:
            return False
        return True

    @cached_property
    def _figures(self) -> list[Figure]:
        fight = self.play.fight
        found = (each for each in fight.figures.values() if each.status != "dead" and not each.hidden)
        return sorted(found, key=lambda each: gap(fight, self.me, each))[:CONSIDERED]

    def _gains(self, ability: Ability, numbers: dict[str, int]) -> dict[str, float]:
        """What each figure is worth as a target, with the dial at its highest."""
        if ability.name not in self._glances:
            me, usage, gains = self.me, self._usage(ability, numbers), {}
            for each in self._figures if extent(ability) else [me]:
                affected = aiming.affects(ability, me, each) and not (ability.attacks and each.id == me.id)
                if affected or ability.area:
                    gains[each.id] = uses.at_a_glance(self.weighing.appraisal, self.play, usage, each.id, affected)
            if ability.area and ability.attacks and ability.affects != "enemies":
                gains[me.id] = -1
            self._glances[ability.name] = gains
        return self._glances[ability.name]

    @cached_property
    def _cells(self) -> list[Cell]:
        """Where places differ and are too many to weigh, those near itself and round the figures that it may aim at."""
        weighing, keeps_away = self.weighing, shoots(self.me) or not self.me.weapons
        beside = {near for enemy in weighing.enemies for cell in enemy.cells for near in square(cell, 1)}
        cells = list(weighing.reach)
        if len(cells) > WEIGHED and (vantage.matters(self.play.fight) or self.play.fight.zones):
            marks = [each.at for each in self._figures]
            cells = list(
                dict.fromkeys([*cells[: WEIGHED // 2], *rough.round_about(marks, weighing.reach, WEIGHED // 2)])
            )
        return sorted(
            cells,
            key=lambda cell: (
                -weighing.ground(cell),
                keeps_away and cell in beside,
                -keeps_away * weighing.vantage(cell),
                weighing.reach[cell],
            ),
        )

    def _weigh(self, ability: Ability, plan: _Plan, paid: tuple[Play, float]) -> Option | None:
        weighing, me, (cell, (targets, _, aim)) = self.weighing, self.me, plan.way
        play, usage = paid[0].fork(), self._usage(ability, plan.numbers, aim)
        if cell != me.at:
            play.change(me.id, at=cell)
        try:
            if supply.shortfall(play, ability, replace(usage.cause, target=next(iter(targets), ""))):
                return None
            usage = replace(usage, ability=joining.as_used(play, me.id, ability, targets))
            for system in play.systems if usage.ability.attacks else ():
                system.attack_declared(play, contests.attack_of(usage, next(iter(targets), me.id)))
        except Refusal:
            return None
        tally = uses.of_use(weighing.appraisal, play, usage, targets)
        if not tally or tally.worth <= 0 or not (weighing.enemies or tally.chief in ("heal", "cure")):
            return None
        earned = play.figure(me.id).values.get("tokens", 0) - me.values.get("tokens", 0)
        worth = tally.worth * (0.85 if plan.haste and paid[1] < 1 else 1)  # the second of the pair fares worse
        if tally.chief == "harm" and len(targets) == 1:
            worth *= weighing.ganging_up(targets[0])
        dial, setting = next(iter(plan.numbers.items()), ("", None))
        use = Use(me.id, ability.name, () if aim else targets, aim, dial, setting, haste=plan.haste)
        if ability.area and ability.area.shape == "around":
            use = replace(use, at=None)
        spare = ability.cost == "free" or (ability.cost == "simple" and play.order.has_manoeuvre(self.play, me.id))
        return Option(weighing.rate(worth - TOKEN * earned, paid[1], cell), cell, use, tally.chief, spare)

    def _best(self, ability: Ability, plans: list[_Plan], paid: tuple[Play, float]) -> list[tuple[Option, _Plan]]:
        found = [(option, plan) for plan in plans if (option := self._weigh(ability, plan, paid))]
        return sorted(found, key=lambda each: -each[0].worth)

    def _options(self, ability: Ability, settings: list[dict[str, int]]) -> Iterator[Option]:
        """The dial is tried on the likeliest way, the other ways with that setting, and haste on the best of them."""
        weighing, free = self.weighing, ability.cost == "free"
        plain = (self.play, 1.0) if free else weighing.paid(paying.effort_of(ability))
        hasted = None if free or "haste" not in self.play.grants else weighing.paid(paying.effort_of(ability, True))
        if not (paid := plain or hasted):
            return
        gains = self._gains(ability, settings[-1])
        ways = list(dict.fromkeys(Aiming(self.play.fight, self.me, ability, self._cells, gains).ways()))
        if ways and len(settings) > 1:
            likeliest = max(ways, key=lambda way: sum(gains.get(who, 0) for who in way.sweep.targets))
            tried = self._best(ability, [_Plan(likeliest, each, not plain) for each in settings], paid)
            settings = [tried[0][1].numbers if tried else settings[0]]
        found = self._best(ability, [_Plan(way, settings[0], not plain) for way in ways], paid)
        yield from (option for option, _ in found)
        if found and plain and hasted and not found[0][0].spare:
            yield from (option for option, _ in self._best(ability, [found[0][1]._replace(haste=True)], hasted))

    def options(self) -> Iterator[Option]:
        for ability, settings in self._ready:
            yield from self._options(ability, settings)

    @cached_property
    def _wanted(self) -> list[tuple[Ability, Figure]]:
        """Each ability with the others whom it would be of use on, wherever they stand."""
        figures, me = self.play.fight.figures, self.me
        return [
            (ability, figures[who])
            for ability, settings in self._ready
            for who, gain in self._gains(ability, settings[-1]).items()
            if who != me.id
            and (
                gain > 0
                or (figures[who].active and me.opposes(figures[who]) and does(ability, effects.Push, effects.Strike))
            )
        ]

    def _reaches(self, ability: Ability, other: Figure) -> bool:
        fight = self.play.fight
        if not ability.area:
            return not aiming.obstacle(fight, ability, self.me, other)
        far = ability.range if ability.area.placed and ability.range else ability.area.size
        return gap(fight, self.me, other) <= far and sightline(fight, self.me, other) is not None

    @property
    def engaged(self) -> bool:
        """Whether it could do an enemy harm from here, given an action."""
        return any(
            hurts(ability) and self.me.opposes(each) and self._reaches(ability, each) for ability, each in self._wanted
        )

    @property
    def seeks_enemies(self) -> bool:
        """Whether it has something to use on an enemy, and none in reach."""
        if not self.weighing.enemies:
            return bool(self._ready)
        hostile = [(ability, each) for ability, each in self._wanted if self.me.opposes(each)]
        chief = [pair for pair in hostile if hurts(pair[0])] or hostile
        return bool(chief) and not any(self._reaches(*pair) for pair in chief)

    @property
    def friends_beyond_reach(self) -> list[Figure]:
        """Those whom it would help if it were nearer."""
        helped = [(ability, each) for ability, each in self._wanted if each.side == self.me.side]
        return [] if any(self._reaches(*pair) for pair in helped) else [each for _, each in helped]
