"""The measure of all that the autopilot weighs: worth, in enemies dropped."""

from collections import defaultdict
from functools import lru_cache
from typing import Literal

from engine.formulas import Effect, effects, parse_effects
from engine.kernel.play import Play
from engine.model.abilities import Ability
from engine.model.actions import Attack
from engine.model.figure import Figure
from engine.referee.odds import odds
from engine.rules import harm

DROP = 0.6
"""On top of the share of the target's remaining life that a blow takes."""
WORTHWHILE = 0.012
"""What is worth less than this is not worth an action."""
TOKEN = 0.07
STEP = 0.002
IN_CONTACT = 0.02
EXPOSED = 0.08
"""For a shooter to be within a charge, and again for each enemy beside it."""
FRIEND = 1.5
"""Harm to its own side counts this much more."""

Gain = Literal["harm", "heal", "shield", "bless", "curse", "cure", "force", "step", "zone", "light", "summon", "supply"]


class Tally:
    """What something is worth to a side, by the kind of gain."""

    def __init__(self, gain: Gain = "harm", worth: float = 0) -> None:
        self.parts: dict[Gain, float] = defaultdict(float, {gain: worth})
        self.risk = 0.0
        """The chance that it drops the one who does it."""

    def add(self, other: "Tally", chance: float = 1) -> None:
        for gain, worth in other.parts.items():
            self.parts[gain] += worth * chance
        self.risk += other.risk * chance

    @property
    def worth(self) -> float:
        return sum(self.parts.values())

    @property
    def chief(self) -> Gain:
        return max(self.parts, key=self.parts.__getitem__)


@lru_cache(1024)
def _kinds(*texts: str) -> frozenset[type[Effect]]:
    return frozenset(type(each) for text in texts if text for each in parse_effects(text) if each.who != "self")


def does(ability: Ability, *kinds: type[Effect]) -> bool:
    """Whether a hit may have one of these effects."""
    return not _kinds(ability.hit, *(ability.tiers or ())).isdisjoint(kinds)


def forces(*texts: str) -> bool:
    """Whether these effects may move the one that they land on against its will."""
    return any(issubclass(kind, effects.Force) for kind in _kinds(*texts))


def extent(ability: Ability) -> int:
    """How far away it can take someone in."""
    area = ability.area
    return ability.range if not area else ability.range + area.size if area.placed else area.size


def hurts(ability: Ability) -> bool:
    """Whether it is a way to attack on the figure's own turn."""
    return ability.cost != "reaction" and ability.affects != "allies" and does(ability, effects.Damage, effects.Strike)


def shoots(figure: Figure) -> bool:
    if not all(weapon.melee for weapon in figure.weapons):
        return True
    return bool(figure.abilities) and any(hurts(each) and each.range > 2 for each in figure.abilities)


def life(play: Play, figure: Figure) -> int:
    return max(1, min(gauge.left for gauge in harm.gauges(play, figure)[: play.combat.visible_tracks]))


def life_on(play: Play, figure: Figure, track: str) -> int:
    """What damage to this track is measured against."""
    combat = play.combat
    if track in combat.tracks[combat.visible_tracks :]:
        return max(1, combat.gauges(play, figure)[combat.tracks.index(track)].left)
    return life(play, figure)


def blow_worth(play: Play, attack: Attack) -> float:
    if (found := odds(play, attack)) is None:
        return 1.0
    left = life_on(play, play.figure(attack.target), found.track)
    return sum(min(amount, left) * chance for amount, chance in enumerate(found.damage)) / left + DROP * found.drop
