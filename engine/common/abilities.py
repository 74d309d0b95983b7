"""A3, A13: abilities recharge and resources grow, under every rule set."""

from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.kernel.systems import System
from engine.model.abilities import Resource
from engine.model.actions import Cause
from engine.rules.abilities import supply
from engine.rules.effects import running, scope


def _grow(play: Play, who: str, name: str, resource: Resource) -> tuple[Step, ...]:
    cause = Cause(who, source=name, use=scope.new_use(play))
    return running.steps(f'gain "{name}" {resource.grows}', cause, who)


class Abilities(System):
    name = "abilities"
    summary = "Spent abilities recharge as a turn starts, and resources grow as a round does."

    def round_begins(self, play: Play) -> None:
        """A side's resource grows through the first of its figures that draws on it."""
        steps: list[Step] = []
        shared = {side: dict(pool) for side, pool in play.fight.shared.items()}
        for figure in play.fight.present:
            pool = shared.get(figure.side, {})
            drawn = {name: pool.pop(name) for name in list(pool) if name not in figure.resources}
            for name, resource in (figure.resources | drawn).items():
                steps += _grow(play, figure.id, name, resource) if resource.grows else ()
        if steps:
            play.then(*steps)

    def turn_begins(self, play: Play, who: str) -> None:
        if (figure := play.figure(who)).used:
            play.then(*(supply.Recharge(who, each) for each in figure.abilities if supply.recharging(figure, each)))
