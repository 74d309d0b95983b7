"""What the core asks of a turn order, a combat system and a house rule.

Systems hold no state of their own. `engine.registry` names the ones that exist.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec.structs import replace

from engine.base.messages import Phrase, Text
from engine.kernel.moments import Moment
from engine.kernel.steps import FigureStep, Step
from engine.model.abilities import Ability, Bonus, Deed
from engine.model.actions import Attack, Blow, Effort, Forecast, Occasion, Payment, Trial, Verdict
from engine.model.contests import MISS, SURE, Result, Score
from engine.model.display import Count, Gauge, Panel, Pool
from engine.model.events import Modifier, Roll
from engine.model.figure import Figure, Side, Status, Weapon
from engine.model.options import Option
from engine.model.state import Part

if TYPE_CHECKING:
    from engine.kernel.command import Advice
    from engine.kernel.play import Play

Need = Literal["recover", "step", "attack", "wait", "seize"]
"""What the autopilot is about: to `wait` is to have no attack to make, and to `seize` is to attack out of turn."""

CANT_PAY = Phrase("defenceless.unpaid", "it can't pay for a defence")
ONCE_A_ROUND = Phrase("cost.reaction", "the round's reaction")
REACTED = "round:reacted"


def keys(**groups: str) -> tuple[str, ...]:
    """Shorthand for `System.reads`: keys(stats="body dodge") is ("stats.body", "stats.dodge")."""
    return tuple(f"{group}.{name}" for group, names in groups.items() for name in names.split())


class System:
    """The named points at which any rule can take part. A house rule overrides the few that it needs."""

    name: ClassVar[str]
    summary: ClassVar[str]
    lessons: ClassVar[tuple[tuple[str, str], ...]] = ()
    """What a newcomer needs to know of it, as headings and short texts for the help."""
    options: ClassVar[tuple[Option, ...]] = ()
    reads: ClassVar[tuple[str, ...]] = ()
    """The keys of a figure that matter to it, such as `stats.body`, `weapon.ap` or `armour.penalty`."""
    grants: ClassVar[frozenset[str]] = frozenset()
    """Words that it adds to other commands, such as `haste`."""
    replaces: ClassVar[frozenset[str]] = frozenset()
    """Numbers of other systems' rules that don't apply beside it."""
    public_values: ClassVar[tuple[str, ...]] = ()
    """Those of its current values that anyone can see."""
    lasting_values: ClassVar[tuple[str, ...]] = ()
    """Those that a figure keeps when the combat system changes."""
    idle_values: ClassVar[dict[str, Any]] = {}
    """What stands for its `fight_values` under rules that lack it."""

    def fresh_values(self, play: "Play", figure: Figure) -> dict[str, int]:
        """The current values that it keeps on a figure, as they are at first."""
        return {}

    def modifiers(self, play: "Play", occasion: Occasion) -> Iterable[Modifier]:
        return ()

    def bonuses(self, play: "Play", figure: Figure, to: Bonus, attack: Attack | None) -> Iterable[Modifier]:
        """K2: what it adds to the rolls and numbers that have no `Occasion`, and so take no wounds or cover."""
        return ()

    def forbids(self, play: "Play", figure: Figure, deed: Deed, attack: Attack | None) -> Text:
        """K3: the name of whatever keeps the figure from this."""
        return ""

    def hinderers(self, play: "Play", shooter: Figure) -> Iterable[Figure]:
        """The enemies whose nearness would make a shot from where this figure stands worse."""
        return ()

    def fight_begins(self, play: "Play") -> None: ...
    def fight_ends(self, play: "Play") -> None: ...
    def round_begins(self, play: "Play") -> None: ...
    def round_ends(self, play: "Play") -> None: ...
    def turn_begins(self, play: "Play", who: str) -> None: ...
    def turn_ends(self, play: "Play", who: str) -> None: ...

    def action_begins(self, play: "Play", who: str, effort: Effort) -> None:
        """The action is paid for, and nothing is rolled yet."""

    def action_ends(self, play: "Play", who: str, effort: Effort) -> None: ...

    def attack_declared(self, play: "Play", attack: Attack) -> None:
        """Once for each action, however many targets it has. May refuse."""

    def defence_begins(self, play: "Play", attack: Attack, defence: str) -> None: ...
    def defence_ends(self, play: "Play", attack: Attack, defence: str) -> None: ...

    def moment(self, play: "Play", moment: Moment) -> None:
        """Anything else that happens: `engine.kernel.moments` lists it."""

    def advice(self, play: "Play", me: Figure, need: Need, idea: "Advice | None") -> Iterable["Advice"]:
        """Commands for the autopilot to try, ahead of any `idea` of its own. It drops those that are refused."""
        return ()

    def figure_values(self, play: "Play", who: str, known: bool = True) -> dict[str, Any]:
        """What it adds to a figure in JSON lines, beyond the figure's current values."""
        return {}

    def fight_values(self, play: "Play") -> dict[str, Any]:
        """What it adds to the state in JSON lines."""
        return {}

    def panels(self, play: "Play", who: str, known: bool) -> Iterable[Panel]:
        """What to draw for a figure. Unless it is `known`, its numbers are stand-ins: show none."""
        return ()

    def pool(self, play: "Play") -> Pool | None:
        return None

    def public_parts(self, play: "Play", seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        """Its share of the state built afresh for a player who sees some figures and knows fewer in full."""
        return ()


class Order(System, ABC):
    """Says whose turn it is and what an action costs."""

    walk_mark: ClassVar[str] = "turn:walked"
    """Where the length walked adds up; its prefix says when a figure may walk afresh."""
    step_share: ClassVar[float] = 0
    """What a cell of walking costs, in the measure of `Payment.share`."""

    @abstractmethod
    def acting(self, play: "Play") -> tuple[str, ...]: ...

    @abstractmethod
    def advance(self, play: "Play") -> None:
        """Move on if nobody has more to do. Called whenever no step is left, until it changes nothing."""

    @abstractmethod
    def claim(self, play: "Play", who: str) -> None:
        """Refuse unless it is, or can become, this figure's turn."""

    @abstractmethod
    def pay(self, play: "Play", who: str, effort: Effort) -> Payment: ...

    @abstractmethod
    def pass_turn(self, play: "Play", who: str) -> None: ...

    @abstractmethod
    def join(self, play: "Play", who: str) -> None:
        """M10: a figure was revealed during the fight."""

    @abstractmethod
    def leave(self, play: "Play", who: str) -> None:
        """A figure is being hidden or removed."""

    @abstractmethod
    def count(self, play: "Play") -> Count: ...

    def brief(self, play: "Play", who: str, known: bool) -> Text:
        """A few characters for the roster."""
        return ""

    def opening_side(self, play: "Play", side: Side) -> None:
        """`start` has named a side."""

    def ambush(self, play: "Play", names: Sequence[str]) -> None:
        """These figures have been marked as surprised in a running fight."""

    def go(self, play: "Play", who: str) -> None:
        """The figure asks for the turn in so many words."""
        self.claim(play, who)

    def stepping_in(self, play: "Play") -> tuple[str, ...]:
        """Those who have put off their turn, and could `go` now."""
        return ()

    def allowance(self, play: "Play", who: str) -> int:
        """How many cells the figure may walk in all, counting those under its `walk_mark`."""
        return play.pace(play.figure(who))

    def walked(self, play: "Play", who: str, cells: int) -> None: ...

    def interruptions(self, play: "Play", who: str, verb: str) -> tuple[Step, ...]:
        """What comes between declaring an action and carrying it out."""
        return ()

    def has_manoeuvre(self, play: "Play", who: str) -> bool:
        """Whether the figure could make a manoeuvre without giving up an attack for it."""
        return False

    def may_go_later(self, play: "Play", who: str) -> bool:
        """Whether the figure's turn this round is yet to be picked, so that another can go first and it loses none."""
        return False

    def in_reserve(self, play: "Play", who: str) -> bool:
        """Whether the figure has something kept back with which to act out of turn."""
        return False

    def interrupted(self, play: "Play") -> bool:
        """Whether it has set an action aside, to go back to."""
        return False

    def defences(self, play: "Play", who: str, offered: tuple[str, ...]) -> Mapping[str, Text]:
        """Which defences the figure can pay for, each with its cost in words."""
        return dict.fromkeys(offered, "")

    def pay_defence(self, play: "Play", who: str, defence: str) -> None: ...

    def block_cost(self, play: "Play", who: str, weapon: Weapon) -> Text | None:
        """What a block with this weapon costs, in words. None if the figure can't pay."""
        return self.defences(play, who, ("block",)).get("block")

    def pay_block(self, play: "Play", who: str, weapon: Weapon) -> None:
        self.pay_defence(play, who, "block")

    def reaction_cost(self, play: "Play", who: str) -> Text | None:
        """A8: what a reaction costs, in words. None if the figure can't pay."""
        return None if REACTED in play.figure(who).marks else ONCE_A_ROUND()

    def pay_reaction(self, play: "Play", who: str) -> None:
        play.mark(who, REACTED)

    def defenceless(self, play: "Play", who: str) -> Text:
        """Why the figure can pay for no defence, as a clause with "it" for its subject."""
        return CANT_PAY()

    def defers(self, play: "Play", blow: Blow) -> bool:
        """Whether it keeps this blow's consequences for later, and will call `harm.take_hold` itself."""
        return False

    def set_value(self, play: "Play", who: str, key: str, number: float) -> bool:
        """The GM's `set`, for a number in `figure_values`. False if the key isn't the order's."""
        return False


class Combat(System, ABC):
    """Rolls and hurts."""

    stats: ClassVar[dict[str, int]] = {}
    """Its own stats, and its own defaults for common ones."""
    derived: ClassVar[tuple[str, ...]] = ()
    """Its stats whose defaults follow from others."""
    tracks: ClassVar[tuple[str, ...]]
    """What can be damaged. The first is life itself."""
    signed_values: ClassVar[tuple[str, ...]] = ()
    """The current values that can go below 0."""
    visible_tracks: ClassVar[int] = 1
    """How many of the tracks show on a figure's body."""
    versus: ClassVar[Literal["", "dice", "number", "nothing"]] = ""
    """A5: what it takes an ability's `versus` for. One that leaves this empty settles no ability's roll or save."""
    plain_pool: ClassVar[tuple[int, int]] = (5, 0)
    """F5: the lowest face that is a hit, and any that adds a die."""

    def derived_stat(self, play: "Play", figure: Figure, stat: str) -> int | None:
        return None

    @abstractmethod
    def pain_threshold(self, play: "Play", figure: Figure) -> int: ...

    def knockdown_above(self, play: "Play", figure: Figure) -> int:
        return 2 * play.stat(figure, "pain_threshold")

    def painful(self, blow: Blow) -> bool:
        """Whether a turn order should count this blow against the pain threshold."""
        return blow.track == self.tracks[0]

    def wounds(self, play: "Play", figure: Figure) -> Iterable[Modifier]:
        return ()

    @abstractmethod
    def status(self, play: "Play", figure: Figure) -> Status: ...

    @abstractmethod
    def gauges(self, play: "Play", figure: Figure) -> tuple[Gauge, ...]:
        """One for each track."""

    def share_left(self, play: "Play", figure: Figure) -> float:
        """What is left of the emptiest of the tracks that show, with 1 for all."""
        return min([gauge.left / gauge.full for gauge in self.gauges(play, figure)[: self.visible_tracks]])

    def hurt(self, play: "Play", figure: Figure, blow: Blow) -> Figure:
        """The figure after the blow, status aside. By default a track counts down from the stat of its name."""
        left = figure.values[blow.track] - blow.amount
        left = left if blow.track in self.signed_values else max(0, left)
        return replace(figure, values={**figure.values, blow.track: left})

    def resisting(self, blow: Blow, ap: int, extra: int, meets: str) -> Step | None:
        """E1: what `resisted` puts a blow through before `harm.send`. `extra` is its part that A10 added."""
        return None

    def resisting_chances(self, play: "Play", who: str, ap: int, meets: str) -> tuple[float, ...]:
        """The chance that `resisting` takes each amount off a blow, from 0."""
        return (1.0,)

    def healed(self, play: "Play", figure: Figure, amount: int, track: str) -> Figure:
        now = figure.values[track]
        return replace(figure, values={**figure.values, track: max(now, min(play.stat(figure, track), now + amount))})

    def adds_up(self, play: "Play", label: str) -> bool:
        """Whether a figure can have this condition several times over."""
        return False

    def corrected(self, play: "Play", figure: Figure, key: str) -> Figure:
        """The figure after the GM has set one of its values."""
        return figure

    def restored(self, play: "Play", figure: Figure) -> Figure:
        """The figure without the lasting harm that its values don't show."""
        return figure

    @abstractmethod
    def strike(self, play: "Play", attack: Attack) -> None: ...

    @abstractmethod
    def forecast(self, play: "Play", attack: Attack, defence: str) -> Forecast:
        """The exact chances of `strike`. With no `defence` named, the target makes the one that it would."""

    def tired(self, play: "Play", figure: Figure) -> bool:
        """Whether a sensible figure would rest now."""
        return False

    @abstractmethod
    def test(self, play: "Play", trial: Trial) -> tuple[Roll, Verdict]: ...

    def trial_plan(self, play: "Play", trial: Trial, plan: Roll) -> Roll:
        """A bare plan, with the dice and the modifiers of a test."""
        raise NotImplementedError

    def throw(self, play: "Play", plan: Roll, edge: bool = False) -> Roll:
        """Roll such a plan."""
        raise NotImplementedError

    def scores(self, play: "Play", plan: Roll, edge: bool = False) -> Mapping[Score, float]:
        """The exact chances of `throw`."""
        raise NotImplementedError

    def judge(self, ability: Ability, score: Score, number: int | None) -> Result:
        """A5 to A7. The number is what a save needs, or what stands against a roll: None for nothing."""
        raise NotImplementedError

    def contest_chances(
        self, play: "Play", ability: Ability, plan: Roll, against: Roll | int | None, edge: bool = False
    ) -> dict[Result, float]:
        """The exact chances for one target of a save, or of a roll that is no attack. `against` may be a `versus`."""
        numbers: Iterable[tuple[int | None, float]] = [(against.base if isinstance(against, Roll) else against, 1.0)]
        if isinstance(against, Roll) and self.versus == "dice":
            numbers = [(score.value, chance) for score, chance in self.scores(play, against).items()]
        found: dict[Result, float] = defaultdict(float)
        for score, chance in self.scores(play, plan, edge).items():
            for number, share in numbers:
                found[self.judge(ability, score, number)] += chance * share
        return dict(found)

    def attack_chances(self, play: "Play", attack: Attack, defence: str = "") -> dict[Result, float]:
        """The exact chances of the contest in `strike`, for a weapon or an ability."""
        hit = self.forecast(play, attack, defence).hit
        return {SURE: hit, MISS: 1 - hit}

    def remarks(self, play: "Play", attack: Attack, plan: Roll) -> Iterable[Text]:
        """What a preview should say of an attack besides its roll."""
        return ()

    def rest(self, play: "Play", who: str) -> tuple[Effort, Step]:
        """What resting costs and does, in a system that grants `rest`."""
        raise NotImplementedError

    def speed_limit(self, play: "Play", figure: Figure) -> int | None:
        return None

    def provoked(self, play: "Play", before: Figure, after: Figure) -> tuple[FigureStep, ...]:
        """What happens before a walking figure takes this step."""
        return ()

    def walked(self, play: "Play", who: str, cells: int) -> None: ...

    @abstractmethod
    def describe(self, play: "Play", figure: Figure, weapon: Weapon) -> Text:
        """A weapon's numbers, for the figure's sheet."""
