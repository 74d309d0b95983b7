"""Runs the fight's own steps down every way that the dice can fall, and joins the ways that meet again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct, msgpack
from msgspec.structs import replace

from engine.base.messages import Given, Mention, Text
from engine.dice import chances
from engine.dice.chances import TooMany
from engine.dice.expression import parse_dice
from engine.dice.naturals import by_natural
from engine.kernel.moments import Landed
from engine.kernel.play import M, Play
from engine.kernel.steps import Step
from engine.model.events import Roll
from engine.model.state import Fight
from engine.registry import rule_set
from engine.rules import falling
from engine.rules.effects.uses import Uses

T = TypeVar("T")
UNLIKELY = 1e-11
"""A way with less of a chance is not followed."""
PAIRS_A_STEP, FIGURES_A_STEP = 100, 60
"""What takes about as long as a step."""
_encode = msgpack.Encoder().encode


class Tally(Struct, frozen=True, array_like=True):
    """What has befallen a figure on one way, where its state doesn't show it."""

    outcome: str = ""
    damage: int = 0
    healing: int = 0
    shield: int = 0
    forced: bool = False
    into: str | None = None
    """The figure that it was forced against, or nothing for the ground's obstacles."""
    slide: int = 0
    step: int = 0
    fall: int = 0
    blind: bool = False


UNTOUCHED = Tally()


class Way(NamedTuple):
    chance: float
    fight: Fight
    tallies: dict[str, Tally] = {}
    notes: tuple[tuple[str, str], ...] = ()
    """What happens once a use: each verb, with what it names."""


class _Fork(Exception):
    def __init__(self, options: Iterable[tuple[Any, float]]) -> None:
        self.options = options


class Branching(Play):
    """A rehearsal that goes on past its rolls. A step that comes to one runs again for each result."""

    def __init__(self, play: Play, budget: int, run: "Callable[[Branching, Step], None]") -> None:
        super().__init__(play.fight, rule_set, None, play.standing)
        self.foresight, self.owners, self.start = self, play.owners, play.fight
        self.budget, self._run = budget, run
        self._price = 1 + sum(1 + 4 * each.minion for each in play.fight.figures.values()) // FIGURES_A_STEP
        """Of a step, which takes longer in a crowd."""
        self.tallies: dict[str, Tally] = {}
        self.notes: tuple[tuple[str, str], ...] = ()
        self.defences: dict[str, tuple[str, Text]] = {}
        """The first that each figure was taken to make, and why it had no choice."""
        self._picks: Iterator[Any] = iter(())

    # In place of dice

    def pick(self, options: Callable[[], Iterable[tuple[T, float]]]) -> T:
        """One of these, each with its chance."""
        for picked in self._picks:
            return cast(T, picked)
        raise _Fork(options())

    def charge(self, pairs: int) -> None:
        """For combining so many pairs of chances, which is work that no count of steps would show."""
        self.budget -= pairs // PAIRS_A_STEP
        if self.budget < 0:
            raise TooMany

    def pool(self, plan: Roll, needs: int, again: int) -> Roll:
        return replace(plan, needs=needs, hits=self.pick(lambda: enumerate(chances.hits(plan.pool, needs, again == 6))))

    def total(self, plan: Roll) -> Roll:
        if plan.purpose == "attack":
            total, dice = self.pick(lambda: by_natural(plan.formula).items())
        else:
            dice = (total := self.pick(lambda: chances.spread(parse_dice(plan.formula)).items()),)
        return replace(plan, dice=dice, total=total + plan.bonus)

    # In place of a log

    def note(self, who: str, **changes: Any) -> None:
        self.tallies = {**self.tallies, who: replace(self.tallies.get(who, UNTOUCHED), **changes)}

    def settle(self, who: str, outcome: str) -> None:
        """Only its first contest counts."""
        if not self.tallies.get(who, UNTOUCHED).outcome:
            self.note(who, outcome=outcome)

    def tell(self, kind: str, who: str = "", secrets: Mapping[str, Given] | None = None, /, **facts: Given) -> None:
        tally, amount = self.tallies.get(who, UNTOUCHED), cast(int, secrets.get("amount") if secrets else 0)
        match kind:
            case "damage":
                self.note(who, damage=tally.damage + amount)
            case "healed":
                self.note(who, healing=tally.healing + amount)
            case "shield":
                self.note(who, shield=max(0, amount - self.start.figures[who].shield))
            case "pushed" | "pulled":
                self.note(who, forced=True)
            case "pushed.blind":
                self.note(who, blind=True)
            case "fell":
                self.note(who, fall=tally.fall + cast(int, facts["count"]))
            case "collided" | "crashed":
                other = facts.get("target", "")
                self.note(who, into=other.id if isinstance(other, Mention) else other)

    def _log(self, *given: Any, **more: Any) -> None: ...

    def moment(self, moment: M) -> M:
        if isinstance(moment, Landed) and not moment.attack.usage:
            self.settle(moment.attack.target, "hit")
        return super().moment(moment)

    # Following the ways

    def advance(self, way: Way) -> list[Way]:
        """All that its next step can come to. Raises `TooMany` once the budget is spent."""
        step, rest = cast(Step, way.fight.steps[0]), replace(way.fight, steps=way.fight.steps[1:])
        if not all(map(rest.figures.__contains__, step.figures)):
            return [way._replace(fight=rest)]
        found: list[Way] = []
        untried: list[tuple[tuple[Any, ...], float]] = [((), way.chance)]
        while untried:
            picks, chance = untried.pop()
            self.fight, self.tallies, self.notes, self.step = rest, way.tallies, way.notes, step
            self._picks, self.keys, self.events = iter(picks), [], []
            self.budget -= self._price
            try:
                self._run(self, step)
                falling.settle(self)
            except _Fork as fork:
                untried += [((*picks, each), chance * p) for each, p in fork.options if chance * p > UNLIKELY][::-1]
            else:
                found.append(Way(chance, self.fight, self.tallies, self.notes))
            if self.budget < len(untried):
                raise TooMany
        return found

    def _key(self, way: Way) -> bytes:
        fight, first = way.fight, self.start
        figures = [each for who, each in fight.figures.items() if each is not first.figures.get(who)]
        parts = [
            each.kept if isinstance(each, Uses) else each
            for tag, each in fight.parts.items()
            if each is not first.parts.get(tag)
        ]
        zones = fight.zones is not first.zones and fight.zones
        return _encode((fight.steps, figures, parts, fight.shared_left, zones, way.tallies, way.notes))

    def joined(self, ways: Iterable[Way]) -> list[Way]:
        found: dict[bytes, Way] = {}
        for way in ways:
            same = found.get(key := self._key(way))
            found[key] = Way(same.chance + way.chance, *way[1:]) if same else way
        return list(found.values())

    def follow(self, ways: list[Way], until: int) -> list[Way]:
        """Until no way has more than so many steps left. Those with the most go first, so that ways can meet."""
        while (most := max(len(way.fight.steps) for way in ways)) > until:
            behind = [way for way in ways if len(way.fight.steps) == most]
            ways = [way for way in ways if len(way.fight.steps) < most]
            for way in self.joined(behind) if len(behind) > 1 else behind:
                ways += self.advance(way)
        return ways
