"""Questions whose answer makes no difference, and the cheapest answer to each."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, zip_longest

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.common.edge import WORD as EDGE
from engine.dice.chances import TooMany
from engine.kernel import mods
from engine.kernel.play import Play
from engine.model.actions import Attack, Response
from engine.model.state import Prompt
from engine.referee.odds import odds
from engine.referee.riders import after_blow
from engine.referee.seat_odds import other_blocks

SAME = 0.005
"""Chances that differ by less are the same on a screen, which shows whole percentages."""


def _outcome(play: Play, attack: Attack, defence: str) -> list[float]:
    """The chance of each amount of damage or less. Where a mere hit may set something off, of each number of hits."""
    if attack.usage or attack.weapon.hit or play.traited:
        return list(accumulate(play.combat.attack_chances(play, attack, defence).values()))
    if not (found := odds(play, attack, defence)):
        raise TooMany
    return list(accumulate(found.damage))


def _ways(play: Play, prompt: Prompt) -> Iterator[tuple[str, Response]]:
    for extras in ((), (EDGE,))[: 1 + (play.figure(prompt.who).values[EDGE] > 0)]:
        yield from ((choice, Response(extras=extras)) for choice in prompt.choices if choice != "none")
        yield from (("block", Response(weapon, extras)) for weapon in other_blocks(prompt))


def _defenceless(play: Play, prompt: Prompt, attack: Attack) -> bool:
    """Whether no defence, with any weapon or with Edge, does better than none."""
    with suppress(TooMany, Refusal):
        bare = _outcome(play, attack, "none")
        others = (_outcome(play, replace(attack, response=way), choice) for choice, way in _ways(play, prompt))
        return all(abs(a - b) < SAME for other in others for a, b in zip_longest(bare, other, fillvalue=1.0))
    return False


def cheapest(play: Play, seat: str) -> str:
    """The answer to the open prompt if no other would change what comes of it, or else nothing. `seat` is asked."""
    if not (prompt := play.fight.prompt):
        return ""
    play = play.fork(silent=True)
    match prompt.kind:
        case "defence" if prompt.attack and "none" in prompt.choices:
            return "none" * _defenceless(play, prompt, prompt.attack)
        case "resist":
            return "roll" * (not play.figure(prompt.who).values[EDGE] and not mods.allowed(play, seat))
        case "damage":
            return "accept" * (play.combat.status(play, after_blow(play, prompt.who, healed=True)) == "dead")
    return ""
