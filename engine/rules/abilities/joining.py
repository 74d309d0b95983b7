"""Q3: the members of a squad attack as one."""

from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.model.abilities import Ability
from engine.model.squads import mates

MOST = 3


def as_used(play: Play, who: str, ability: Ability, targets: tuple[str, ...]) -> Ability:
    """The ability, or what is left of it for one who joins a mate's use on the same target. The use is noted."""
    if not (ability.joined and play.fight.running and len(targets) == 1):
        return ability
    mark = f"round:joined {ability.name}:{targets[0]}"
    before = sum(mark in each.marks for each in mates(play.fight, play.figure(who)) if each.id != who)
    if before >= MOST:
        raise Refusal(
            "At most {most} of a squad can use {name} on one target in a round. Choose another target.",
            most=MOST,
            name=ability.name,
        )
    play.mark(who, mark)
    if not before:
        return ability
    kept = {key: getattr(ability, key) for key in ("cost", "uses", "recharge", "range", "affects")}
    return Ability(ability.name, hit=ability.joined, **kept)
