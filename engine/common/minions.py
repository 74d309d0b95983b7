"""Minions (Q2): their damage adds up across the squad, and each full measure of it kills one."""

from msgspec.structs import replace

from engine.kernel.moments import Damaged, Hurt, MinionStruck, Moment, Restored, heeding
from engine.kernel.play import Play
from engine.kernel.systems import System
from engine.model import areas
from engine.model.actions import Blow
from engine.model.figure import Figure
from engine.model.space import gap
from engine.model.squads import SLAIN, STRUCK, fellow_minions, pooled
from engine.rules import harm


def _exposed(play: Play, struck: Figure, blow: Blow) -> list[Figure]:
    """Those whom this blow could kill: the one struck, then the nearest to it. An area spares all outside it."""
    fight, cause = play.fight, blow.cause
    found = [each for each in fellow_minions(fight, struck) if not each.hidden or each.id == struck.id]
    if cause and cause.area:
        user = fight.figures.get(cause.user)
        spread = user and areas.Spread(fight, user, cause.area, cause.aim or struck.at)
        found = [each for each in found if each.id == struck.id or (spread and spread.holds(each))]
    elif not struck.active:
        return []
    return sorted(found, key=lambda each: (each.id != struck.id, gap(fight, struck, each)))


def _slay(play: Play, victim: Figure, blow: Blow) -> None:
    """C8 holds a minion's death back as it does any harm."""
    play.mark(victim.id, SLAIN)
    if victim.present and play.fight.running and play.order.defers(play, blow):
        play.change(victim.id, unhurt=victim.unhurt or victim)
        play.tell("deferred", victim.id)
    else:
        harm.take_hold(play, victim.id, blow)


def _strike(play: Play, blow: Blow) -> None:
    struck = play.figure(blow.who)
    total = pooled(play.fight, struck) + blow.amount
    stands = struck.active and total < play.combat.gauges(play, struck)[0].full
    stands = stands or (struck.present and play.fight.running and play.order.defers(play, blow))
    harm.tell_damage(play, blow, "hurt" if stands else "")
    play.mark(blow.who, STRUCK)
    if not (exposed := _exposed(play, struck, blow)):
        return
    for victim in exposed:
        if total < (measure := play.combat.gauges(play, victim)[0].full):
            break
        total -= measure
        _slay(play, victim, replace(blow, who=victim.id))
    else:
        total = 0
    harm.pool(play, struck, total)
    if not play.figure(blow.who).unhurt:
        play.moment(Hurt(blow.who, blow))
    play.moment(Damaged(blow.who, blow))


class Minions(System):
    name = "minions"
    summary = "A squad's minions pool their damage, and die of it one by one."

    @heeding(MinionStruck, Restored)
    def moment(self, play: Play, moment: Moment) -> None:
        if isinstance(moment, MinionStruck):
            _strike(play, moment.blow)
            moment.taken = True
        elif isinstance(moment, Restored) and play.figure(moment.who).minion:
            play.mark(moment.who, SLAIN, 0)
            play.mark(moment.who, STRUCK, 0)
            harm.pool(play, play.figure(moment.who), 0)
