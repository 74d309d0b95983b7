"""What an ability or an attack can come to, as plain data, and how that is read off the ways of its dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from engine.base.messages import Text
from engine.grid.cells import Cell
from engine.model import resources
from engine.model.figure import Figure
from engine.model.state import Fight
from engine.model.terms import VALUE
from engine.referee.branching import UNTOUCHED, Branching, Way
from engine.referee.odds import Odds
from engine.rules import harm

K = TypeVar("K")
DEAD = "dead already"
"""The outcome for a target that has died before its turn to be attacked."""
NO_HITS = (DEAD, "miss", "saved")
OUTCOMES = (*NO_HITS, "hit", "tier 1", "tier 2", "tier 3")
COUNTERS = ("tokens", "edge", "surges")
"""E6: the current values that count as resources."""


def resource_label(name: str) -> Text:
    """Any other resource has the user's own name."""
    return VALUE(name) if name in COUNTERS else name


class Shove(NamedTuple):
    """Where a push or a pull ends."""

    outcome: str
    to: Cell
    into: str | None
    """The figure that it collides with. Empty for a wall, cover or the edge, and None for no collision."""
    chance: float
    """Of this outcome and this end together."""
    fall: int = 0
    """V6: how far it falls there."""
    blind: bool = False
    """Whether it goes on from there into ground that the seat hasn't seen."""


class Fate(NamedTuple):
    """Of one figure. Amounts are means, with misses counted as 0."""

    who: str
    outcomes: dict[str, float]
    """By the words of `OUTCOMES`, in their order. Empty for a figure that is no target."""
    damage: tuple[float, ...]
    """The chance of each amount, from 0, on all tracks and past any shield."""
    mean: float
    drop: float
    """That it is out of the fight afterwards."""
    rise: float
    """That it was out of the fight, and is back in it."""
    healing: float
    shield: float
    conditions: dict[str, float]
    """The chance that it gets each."""
    cures: dict[str, float]
    shoves: tuple[Shove, ...]
    slides: dict[int, float]
    """The chance that the user may slide it up to so many cells."""
    steps: dict[int, float]
    gains: dict[str, float]
    """Of resources, beyond the price of the use. A loss is below 0."""
    defence: str = ""
    helpless: Text = ""

    @property
    def hit(self) -> float:
        return 1 - sum(self.outcomes.get(word, 0) for word in NO_HITS) if self.outcomes else 0.0

    @property
    def odds(self) -> Odds:
        return Odds(self.hit, self.mean, self.drop, self.damage, self.defence, self.helpless)

    @property
    def touched(self) -> bool:
        amounts = self.mean or self.healing or self.shield or self.rise or self.gains
        return bool(amounts or self.conditions or self.cures or self.shoves or self.slides or self.steps)


class Happening(NamedTuple):
    verb: str
    """`summon`, `zone` or `gm`."""
    name: str
    """The figure, the trait or the text."""
    chance: float


class Outlook(NamedTuple):
    targets: tuple[Fate, ...]
    """In their order. Where the user is one, its fate has all that it costs too."""
    user: Fate | None
    """None if there were too many ways to follow to the end. Some targets may then be missing."""
    others: tuple[Fate, ...] = ()
    """Bystanders: those collided with, and minions that die of a fellow's wounds."""
    happenings: tuple[Happening, ...] = ()
    exact: bool = True
    """False if each target had to be taken as though it were the only one."""

    @property
    def fates(self) -> tuple[Fate, ...]:
        """Of each figure once."""
        every = (*self.targets, *self.others, *([self.user] if self.user else []))
        return tuple({each.who: each for each in every}.values())


def _shares(weights: Iterable[tuple[K, float]], whole: float) -> dict[K, float]:
    found: dict[K, float] = defaultdict(float)
    for key, weight in weights:
        found[key] += weight
    return {key: weight / whole for key, weight in found.items() if weight}


def _holdings(fight: Fight, figure: Figure, shared: bool) -> dict[str, int]:
    counters = {name: figure.values[name] for name in COUNTERS if name in figure.values}
    return counters | (resources.of_side(fight, figure.side) if shared else {}) | resources.own(figure)


def fate(play: Branching, ways: Sequence[Way], who: str, target: bool, shared: bool = False) -> Fate:
    """With `shared`, what its side gains and loses is put down to it."""
    before, whole = play.start.figures[who], sum(way.chance for way in ways)
    had, labels = _holdings(play.start, before, shared), Counter(each.label for each in before.conditions)
    rows: dict[str, list[tuple[object, float]]] = defaultdict(list)
    for chance, fight, tallies, _ in ways:
        play.fight, figure, tally = fight, fight.figures[who], tallies.get(who, UNTOUCHED)
        outcome = (tally.outcome or "miss") * target
        rows["outcomes"].append((outcome, chance))
        rows["damage"].append((tally.damage, chance))
        rows["means"] += ("healing", tally.healing * chance), ("shield", tally.shield * chance)
        rows["means"].append(("up" if harm.status_of(play, figure) in ("ok", "dying") else "drop", chance))
        if figure.conditions != before.conditions:
            now = Counter(each.label for each in figure.conditions)
            renewed = {each.label for each in figure.conditions if each not in before.conditions}
            rows["conditions"] += [(label, chance) for label in now if label in renewed or now[label] > labels[label]]
            rows["cures"] += [(label, chance) for label in labels - now]
        if tally.into is not None or tally.fall or tally.blind or (tally.forced and figure.at != before.at):
            rows["shoves"].append(((outcome, figure.at, tally.into, tally.fall, tally.blind), chance))
        if tally.slide or tally.step:
            rows["slides"].append((tally.slide, chance * bool(tally.slide)))
            rows["steps"].append((tally.step, chance * bool(tally.step)))
        if had:
            held = _holdings(fight, figure, shared)
            rows["gains"] += [(name, (held[name] - n) * chance) for name, n in had.items() if held[name] != n]
    found: dict[str, dict[Any, float]] = defaultdict(dict, {name: _shares(row, whole) for name, row in rows.items()})
    damage, means = found["damage"], found["means"]
    shoves = [Shove(outcome, to, into, chance, *more) for (outcome, to, into, *more), chance in found["shoves"].items()]
    return Fate(
        who,
        {word: found["outcomes"][word] for word in OUTCOMES if word in found["outcomes"]},
        tuple(damage.get(amount, 0.0) for amount in range(max(damage) + 1)),
        round(sum(amount * chance for amount, chance in damage.items()), 12),
        means.get("drop", 0.0),
        0.0 if before.active else means.get("up", 0.0),
        means.get("healing", 0.0),
        means.get("shield", 0.0),
        found["conditions"],
        found["cures"],
        tuple(sorted(shoves, key=lambda each: (each.outcome, -each.chance))),
        found["slides"],
        found["steps"],
        found["gains"],
        *play.defences.get(who, ("", "")),
    )


def happenings(ways: Sequence[Way]) -> tuple[Happening, ...]:
    notes = _shares(((note, way.chance) for way in ways for note in way.notes), sum(way.chance for way in ways))
    return tuple(Happening(verb, name, chance) for (verb, name), chance in notes.items())
