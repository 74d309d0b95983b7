"""L2: poor light hinders attacks, under every rule set."""

from collections.abc import Collection, Iterable

from engine.base.messages import Phrase
from engine.kernel.play import Play
from engine.kernel.systems import System
from engine.model import fog, lighting
from engine.model.actions import Occasion
from engine.model.events import Modifier
from engine.model.state import Part

_BANES = {
    "dim": (Modifier(Phrase("modifier.dim", "dim light")(), -2, tilts=True),),
    "dark": (Modifier(Phrase("modifier.dark", "darkness")(), -4, tilts=True),),
    "bright": (),
}


class Darkness(System):
    name = "darkness"
    summary = "An attack on a target in dim light has a bane, and on one in the dark two."

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        if play.fight.board.light == "bright" or occasion.purpose != "attack" or not (attack := occasion.attack):
            return ()
        return _BANES[lighting.light_on(play.fight, play.figure(attack.target), play.figure(attack.who).vision)]

    def public_parts(self, play: Play, seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        """Only the heroes have fog over the ground. Any other side knows the map's lamps."""
        fight = play.fight
        if fight.board.light == "bright" or not fight.memory:
            return ()
        if any(figure.hero and figure.id not in known for figure in fight.figures.values()):
            return ()
        return (lighting.as_seen(fight, fog.lit(fight), [fight.figures[who] for who in seen]),)
