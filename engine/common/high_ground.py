"""V5: height helps an attack, under every rule set."""

from collections.abc import Iterable

from engine.base.messages import Phrase
from engine.kernel.play import Play
from engine.kernel.systems import System
from engine.model.actions import Occasion
from engine.model.events import Modifier
from engine.model.options import Option
from engine.model.space import above
from engine.rules.falling import FALL_DAMAGE

HIGH_GROUND = Option("high_ground", bool, True, "Whether an attacker 2 or more above its target has an edge (V5).")
ENOUGH = 2
_EDGE = (Modifier(Phrase("modifier.high_ground", "high ground")(), 2, tilts=True),)


class HighGround(System):
    name = "height"
    summary = "An attacker that stands 2 or more above its target has an edge, and a fall hurts."
    options = (HIGH_GROUND, FALL_DAMAGE)

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        if occasion.purpose != "attack" or not (attack := occasion.attack):
            return ()
        fight, attacker = play.fight, play.figure(attack.who)
        high = (attacker.aloft or fight.board.heights) and above(fight, attacker, play.figure(attack.target)) >= ENOUGH
        return _EDGE if high and play.option(HIGH_GROUND) else ()
