"""A figure's weapons and abilities as one numbered list, and what an aim with one would take in."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.base.messages import Text, msg, msgs
from engine.base.refusal import Refusal
from engine.formulas import parse_effects
from engine.grid.cells import Cell
from engine.grid.sight import line
from engine.kernel.play import Play
from engine.model import areas, resources
from engine.model.abilities import Ability, Area
from engine.model.actions import FREE, Cause
from engine.model.figure import EXPOSED, Figure, Weapon
from engine.model.space import cover, gap, out_of_reach, sightline
from engine.model.state import Fight
from engine.rules import ammunition, turns
from engine.rules.abilities import aiming, paying, supply
from engine.rules.abilities.aiming import Sweep
from engine.rules.abilities.supply import Bounds
from engine.rules.commands.attack import effort_of, obstacle
from engine.rules.commands.use import Use
from engine.rules.walking import WEIGHED

Aiming = Literal["none", "figures", "cell", "direction"]


class Aim(NamedTuple):
    """The geometry of an attack."""

    distance: int
    cover: int
    hinderers: tuple[str, ...]
    """The enemies who have the shooter in contact."""
    clear_cells: tuple[Cell, ...]
    """Where the shooter could walk to and take this shot free of them, nearest first."""


class Entry(NamedTuple):
    number: int
    """From 1: the weapons, and then the abilities."""
    means: Weapon | Ability
    aiming: Aiming
    targets: int
    """How many figures it takes at most, where it is aimed at `figures`."""
    cost: Text
    """Of the turn, as the order in use would charge it now. Empty if it can't be paid."""
    spends: dict[str, int | None]
    """With the dial at its default. None where dice decide."""
    left: tuple[Text, ...]
    dial: Bounds | None
    why_not: Text
    """Empty if it can be used now, given something to aim at. That may take `haste`, or a lower dial."""
    stock: str = ""
    """The shots or the uses that are left, in figures: `12/15`, `×2`."""

    @property
    def name(self) -> str:
        return self.means.name


def _by_shape(area: Area) -> Aiming:
    return "cell" if area.placed else "none" if area.shape == "around" else "direction"


def _aiming(ability: Ability) -> Aiming:
    if ability.range == 0 and not (ability.area and _by_shape(ability.area) == "direction"):
        return "none"
    if ability.area:
        return _by_shape(ability.area)
    verbs = {each.verb for text in (ability.hit, *(ability.tiers or ())) if text for each in parse_effects(text)}
    return "cell" if "summon" in verbs or verbs - {"gm"} == {"zone"} else "figures"


def _paid(play: Play, who: str, means: Weapon | Ability, haste: bool) -> Text:
    """May refuse."""
    play = play.fork()
    if play.fight.prompt:
        raise Refusal("The table is waiting for {who} to answer.", who=play.named(play.fight.prompt.who))
    if isinstance(means, Ability):
        dial = supply.bounds(play, who, means)
        numbers = supply.dialled(play, who, means, dial.least if dial else None)
        paying.admit(play, means, Cause(who, source=means.name, numbers=numbers))
        paying.pay(play, who, means, haste)
    else:
        turns.permit(play, who, "attack")
        if problem := ammunition.shortage(play.figure(who), means):
            raise Refusal(problem)
        turns.spend(play, who, effort_of(means, haste))
    return play.cost or FREE


def _cost(play: Play, who: str, means: Weapon | Ability) -> tuple[Text, Text]:
    """With why it can't be used."""
    try:
        return _paid(play, who, means, haste=False), ""
    except Refusal as refusal:
        with suppress(Refusal):
            return _paid(play, who, means, haste=True), ""
        return "", refusal.message


def _left(play: Play, figure: Figure, ability: Ability) -> Iterable[Text]:
    if (uses := supply.uses_left(figure, ability)) is not None:
        yield msgs("{count} use left", "{count} uses left", uses)
    if supply.recharging(figure, ability):
        yield msg("recharges on {needs}+", needs=ability.recharge or 0)
    for name in ability.spend:
        yield msg("{name} left: {amount}", amount=resources.held(play.fight, figure, name) or 0, name=name)


def _entry(play: Play, figure: Figure, number: int, means: Weapon | Ability) -> Entry:
    cost, why_not = _cost(play, figure.id, means)
    if isinstance(means, Weapon):
        shots = ammunition.shots_left(figure, means)
        left = (
            (msgs("{left} of {count} shot", "{left} of {count} shots", means.ammo, left=shots),) if means.ammo else ()
        )
        how = _by_shape(means.area) if means.area else "figures"
        return Entry(number, means, how, 1, cost, {}, left, None, why_not, f"{shots}/{means.ammo}" if left else "")
    dial = None
    with suppress(Refusal):
        dial = supply.bounds(play, figure.id, means)
    cause = Cause(figure.id, source=means.name, numbers={dial.name: dial.default} if dial else {})
    spends = {name: supply.steady(play, formula, cause) for name, formula in means.spend.items()}
    uses = 0 if supply.recharging(figure, means) else supply.uses_left(figure, means)
    stock, remains = "" if uses is None else f"×{uses}", tuple(_left(play, figure, means))
    return Entry(number, means, _aiming(means), means.targets, cost, spends, remains, dial, why_not, stock)


def entries(play: Play, who: str) -> tuple[Entry, ...]:
    figure = play.figure(who)
    listed: tuple[Weapon | Ability, ...] = (*figure.weapons, *figure.abilities)
    return tuple(_entry(play, figure, number, means) for number, means in enumerate(listed, 1))


def swept(play: Play, command: Use) -> Sweep:
    """Whether or not it could be paid for. An area is given even where the aim is out of range."""
    figure, means = play.figure(command.who), command.means(play)
    if isinstance(means, Ability):
        with suppress(Refusal):
            return command.sweep(play, means)
    aim = command.at or next((play.figure(who).at for who in command.targets), figure.at)
    if not means.area:
        return Sweep(command.targets, (command.at,) if command.at else (), command.at)
    spread = areas.Spread(play.fight, figure, means.area, aim)
    ability = means if isinstance(means, Ability) else Ability(means.name)
    return Sweep(aiming.within(ability, figure, spread), tuple(spread.cells), aim)


def reachable(play: Play, who: str, ability: Ability) -> list[str]:
    """Those that it could be used on from where the figure stands, active and nearest first."""
    me, fight = play.figure(who), play.fight
    found = [other for other in fight.figures.values() if not aiming.obstacle(fight, ability, me, other)]
    wanted = (lambda other: other.side == me.side) if ability.affects == "allies" else me.opposes
    found.sort(key=lambda other: (not wanted(other), not other.active, gap(fight, me, other)))
    return [other.id for other in found]


def strikable(play: Play, who: str) -> list[str]:
    """Whom the figure could strike from where it stands: enemies who are up first, nearest first."""
    me, fight = play.figure(who), play.fight
    others = (other for other in fight.figures.values() if other is not me)
    found = [other for other in others if any(not obstacle(play, me, other, weapon) for weapon in me.weapons)]
    found.sort(key=lambda other: (not (me.opposes(other) and other.active), gap(fight, me, other)))
    return [other.id for other in found]


def hinderers(play: Play, shooter: Figure) -> tuple[str, ...]:
    return tuple(enemy.id for system in play.systems for enemy in system.hinderers(play, shooter))


def aim_at(play: Play, who: str, target: str, weapon: Weapon, reach: Callable[[], dict[Cell, int]]) -> Aim:
    """`reach` gives the cells that the figure could walk to, and is called only if it is hindered."""
    fight, me, other = play.fight, play.figure(who), play.figure(target)
    near, clear = () if weapon.melee else hinderers(play, me), []
    if near:
        for cell, _ in sorted(reach().items(), key=lambda each: each[1])[:WEIGHED]:
            moved = replace(me, at=cell)
            if not hinderers(play, moved) and not out_of_reach(fight, moved, other, weapon):
                clear.append(cell)
    level = 0 if EXPOSED in other.marks else cover(fight, other, me)
    return Aim(gap(fight, me, other), level, near, tuple(clear))


def line_of_fire(fight: Fight, who: str, target: str) -> list[Cell]:
    """With both its ends."""
    me, other = fight.figures[who], fight.figures[target]
    seen = sightline(fight, me, other)
    return line(seen.start, seen.end) if seen else line(me.at, other.at)
