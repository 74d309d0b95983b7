"""A7, A9: what follows from a contest, for an ability and a weapon alike."""

from msgspec.structs import replace

from engine.kernel.moments import Landed
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.model.abilities import Ability
from engine.model.actions import Attack, Cause, Usage
from engine.model.contests import Result
from engine.model.records import Record
from engine.model.state import Pending
from engine.rules.abilities import striking
from engine.rules.effects import running, scope

MODULES = (striking,)
"""Those that register verbs."""


def conclude(play: Play, attack: Attack, result: Result) -> bool:
    """A combat system has settled an attack. True if it is now to deal the weapon's own damage, ahead of all else."""
    if result.hit:
        play.moment(Landed(attack.who, attack))
    if attack.usage:
        play.then(Settle(attack.usage.met_by(attack), attack.target, result))
        return False
    if result.hit and attack.weapon.hit:
        use, area = attack.use or scope.new_use(play), attack.weapon.area
        cause = Cause(attack.who, "", attack.weapon.name, use, aim=attack.aim, area=area, chain=attack.chain)
        usage = Usage(Ability(attack.weapon.name, hit=attack.weapon.hit), cause)
        play.then(Settle(usage.met_by(attack), attack.target, result))
    return result.hit


def with_hits(cause: Cause, hits: int) -> Cause:
    return replace(cause, numbers={**cause.numbers, "hits": hits})


class UsageStep(Record, Step, frozen=True):
    usage: Usage

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.usage.cause.user,)


class TargetStep(UsageStep, frozen=True):
    """What happens to one target, which is seen to happen even if the user is out of sight."""

    target: str

    @property
    def figures(self) -> tuple[str, ...]:
        return self.target, self.usage.cause.user

    @property
    def aimed_at(self) -> tuple[str, ...]:
        return ()

    @property
    def cause(self) -> Cause:
        return replace(self.usage.cause, target=self.target)


def halved(ability: Ability, result: Result) -> bool:
    return not result.hit and ability.miss.strip() == "half"


def texts(ability: Ability, result: Result) -> tuple[str, str]:
    """A7: the effects of the result's tier, and the rest."""
    tier = ability.tiers[result.tier - 1] if ability.tiers and result.tier else ""
    return tier, ability.hit if result.hit or halved(ability, result) else ability.miss


def hits_of(play: Play, ability: Ability, result: Result) -> int:
    """What `hits` is worth in those effects."""
    return result.hits or int(halved(ability, result) and play.combat.versus != "dice")


class Settle(TargetStep, frozen=True, tag="use.settle"):
    result: Result

    def run(self, play: Play) -> None:
        ability, result = self.usage.ability, self.result
        (tier, rest), half = texts(ability, result), halved(ability, result)
        cause = with_hits(self.cause, hits_of(play, ability, result))
        if result.hit:
            play.update(steps=tuple(_noting(step, cause.use, result) for step in play.fight.steps))
        play.then(*running.steps(tier, cause, self.target), *running.steps(rest, cause, self.target, half=half))


def _noting(step: Pending, use: int, result: Result) -> Pending:
    if isinstance(step, Finish) and step.usage.cause.use == use:
        return replace(step, hits=max(step.hits, result.hits))
    return step


class Finish(UsageStep, frozen=True, tag="use.finish"):
    first: str = ""
    """The first target, if there was any."""
    hits: int = 0
    """The most against any target that it hit."""

    def run(self, play: Play) -> None:
        """What happens once a use does so even if an aim at the ground has hit nobody."""
        ability, cause = self.usage.ability, self.usage.cause
        first = self.first if self.first in play.fight.figures else ""
        unhit = () if self.hits or cause.aim is None else (ability.tiers[0] if ability.tiers else "", ability.hit)
        alone = [step for text in unhit for step in running.steps(text, with_hits(cause, 1), "")]
        hits = self.hits if first or ability.roll is not None else 1
        play.then(*alone, *running.steps(ability.after, with_hits(replace(cause, target=first), hits), cause.user))
