"""K4: what follows from a trait or a reaction can't set it off again on the same figure."""

from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.model.records import Record


class Settled(Record, Step, frozen=True, tag="trait.settled"):
    """It waits behind all that follows from a trait or a reaction, so those that wait are the chain so far."""

    name: str
    who: str

    def run(self, play: Play) -> None:
        """Its work was to wait."""


def follows_from(play: Play, name: str, who: str) -> bool:
    return Settled(name, who) in play.fight.steps


def extend(play: Play, name: str, who: str) -> tuple[tuple[str, str], ...]:
    """The steps that are queued next follow from this. Gives the whole chain, for a `Cause`."""
    play.then(Settled(name, who))
    return tuple((step.name, step.who) for step in reversed(play.fight.steps) if isinstance(step, Settled))
