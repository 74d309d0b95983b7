"""How a blow lands and a figure recovers, under any combat system.

Section E gives a blow's order. Its dealer halves it, adds to it and has it resisted; `send` does the rest.
"""

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.grid.cells import cell_name
from engine.kernel.moments import BlowComing, Damaged, Downed, Hit, Hurt, MinionStruck, Threatened
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.model.actions import Attack, Blow, Cause
from engine.model.display import Gauge
from engine.model.figure import Figure, Status
from engine.model.records import Record
from engine.model.space import nearest_room, overlapping
from engine.model.squads import POOLED, SLAIN, STRUCK, fellow_minions, pooled
from engine.model.susceptibility import felt
from engine.model.terms import CONDITION, LOOK, VALUE


def wound_word(play: Play, figure: Figure) -> str:
    """How hurt a figure looks to someone who doesn't know its numbers: one of the words of `LOOK`."""
    if STRUCK in figure.marks:  # Q2: what its squad has pooled would tell of members out of sight
        return "hurt"
    left = play.combat.share_left(play, figure)
    return "unhurt" if left >= 1 else "hurt" if left > 0.5 else "badly hurt"


def gauges(play: Play, figure: Figure) -> tuple[Gauge, ...]:
    """Q2: a minion's first shows what it would take to kill it, after what its squad has pooled."""
    found = play.combat.gauges(play, figure)
    if not figure.minion:
        return found
    left = 0 if SLAIN in figure.marks else min(found[0].left, max(1, found[0].full - pooled(play.fight, figure)))
    return (Gauge(found[0].label, left, found[0].full), *found[1:])


def pool(play: Play, minion: Figure, total: int) -> None:
    """Q2: note on each of a squad's minions what their damage now comes to."""
    play.mark(minion.id, POOLED, 0)
    noted = {
        each.id: replace(each, marks={mark: n for mark, n in {**each.marks, POOLED: total}.items() if n})
        for each in fellow_minions(play.fight, minion)
        if each.marks.get(POOLED, 0) != total
    }
    if noted:
        play.update(figures=play.fight.figures | noted)


def status_of(play: Play, figure: Figure) -> Status:
    return "dead" if SLAIN in figure.marks else play.combat.status(play, figure)


def refresh(play: Play, who: str, blow: Blow | None = None) -> None:
    """Let a figure's status follow its values, unless harm is waiting to take hold (C8)."""
    figure = play.figure(who)
    status = figure.status if figure.unhurt else status_of(play, figure)
    if status != figure.status:
        play.change(who, status=status)
        make_way(play, who)
        play.tell(f"status.{status}", who)
        if figure.active and not play.figure(who).active:
            play.moment(Downed(who, blow))


def make_way(play: Play, who: str) -> None:
    """G2: a figure that comes back into action under another gets up on the nearest free cell."""
    figure = play.figure(who)
    if not (figure.active and overlapping(play.fight, figure, figure.at)):
        return
    if (at := nearest_room(play.fight, figure, figure.at)) is None:
        raise Refusal(
            "{who} has no free cell to get up on. Make the map larger, or `remove` a figure first.", who=figure
        )
    play.change(who, at=at)
    play.tell("made_way", who, at=cell_name(at))


def take_hold(play: Play, who: str, blow: Blow | None = None) -> None:
    if play.figure(who).unhurt:
        play.change(who, unhurt=None)
    refresh(play, who, blow)


def deal(play: Play, attack: Attack, amount: int, track: str) -> None:
    """An attack has come through with this much damage, which may be none."""
    if amount <= 0:
        play.tell("unharmed", attack.target)
        return
    amount += play.moment(Hit(attack.who, attack)).extra
    weapon, cause = attack.weapon, None
    if play.scripted:  # else no rule could ask what caused the blow
        cause = Cause(
            attack.who,
            attack.target,
            weapon.name,
            aim=attack.aim,
            area=weapon.area if attack.splash else None,
            attack=attack,
        )
    send(play, Blow(attack.target, amount, track, weapon.type, cause))


def send(play: Play, blow: Blow) -> None:
    """A blow that has been resisted meets E2 and the moment `blow`, and then lands."""
    figure = play.figure(blow.who)
    if (figure.weak or figure.immune) and (amount := felt(figure, blow.amount, blow.type)) != blow.amount:
        kind = "damage.weak" if amount > blow.amount else "damage.lessened" if amount else "damage.immune"
        play.tell(kind, blow.who, {"amount": abs(amount - blow.amount)}, type=blow.type)
        if not amount:
            return
        blow = replace(blow, amount=amount)
    play.then(Land(blow))
    if blow.cause:
        play.moment(Threatened(blow.who, blow))


def coming(play: Play, who: str) -> Blow | None:
    """The blow that is about to land on a figure, as it is by now."""
    return next((step.blow for step in play.fight.steps if isinstance(step, Land) and step.blow.who == who), None)


def soften(play: Play, who: str, amount: int) -> int:
    """K4: lessen that blow, and give by how much. Nothing is left of one that comes to 0."""
    if not (blow := coming(play, who)):
        return 0
    steps = play.fight.steps
    place = steps.index(Land(blow))
    rest = (Land(replace(blow, amount=blow.amount - amount)),) if amount < blow.amount else ()
    play.update(steps=(*steps[:place], *rest, *steps[place + 1 :]))
    return min(amount, blow.amount)


def _look_after(play: Play, figure: Figure, deferred: bool) -> str:
    """No word for one whom a blow puts out, or leaves looking unhurt. One that is felt later may yet do so (C8)."""
    word = wound_word(play, figure)
    out = word == "badly hurt" if deferred else status_of(play, figure) != "ok"
    return "" if out or word == "unhurt" else word


def tell_damage(play: Play, blow: Blow, look: str) -> None:
    play.tell("damage", blow.who, {"amount": blow.amount, "track": VALUE(blow.track)}, look=LOOK(look))


class Land(Record, Step, frozen=True, tag="land"):
    blow: Blow

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.blow.who,)

    def run(self, play: Play) -> None:
        who = self.blow.who
        blow = play.moment(BlowComing(who, self.blow)).blow
        before = play.figure(who)
        if before.shield and blow.track == play.combat.tracks[0] and blow.amount > 0:
            stopped = min(before.shield, blow.amount)
            before, blow = replace(before, shield=before.shield - stopped), replace(blow, amount=blow.amount - stopped)
            play.put(before)
            play.tell("shield.took", who, {"amount": stopped})
            if not blow.amount:
                return
        if before.minion and play.moment(MinionStruck(who, blow)).taken:
            return
        after = play.combat.hurt(play, before, blow)
        play.put(after)
        deferred = before.present and play.fight.running and play.order.defers(play, blow)
        tell_damage(play, blow, _look_after(play, after, deferred))
        for condition in after.conditions[len(before.conditions) :]:
            play.tell(
                "injury" if play.combat.adds_up(play, condition.label) else "suffers",
                who,
                label=CONDITION(condition.label),
            )
        if deferred:
            play.change(who, unhurt=before.unhurt or before)
            play.tell("deferred", who)
        else:
            take_hold(play, who, blow)
            play.moment(Hurt(who, blow))
        play.moment(Damaged(who, blow))


def heal(play: Play, who: str, amount: int, track: str) -> None:
    """G10: never past the maximum."""
    before = play.figure(who)
    if before.minion and before.active and (total := pooled(play.fight, before)):
        pool(play, before, max(0, total - amount))
        play.mark(who, STRUCK, int(STRUCK in before.marks and total > amount))
        play.tell("healed", who, {"amount": min(total, amount), "track": VALUE(play.combat.tracks[0])})
        return
    after = play.combat.healed(play, before, amount, track)
    if before.unhurt:
        after = replace(after, unhurt=play.combat.healed(play, before.unhurt, amount, track))
    play.put(after)
    play.tell("healed", who, {"amount": abs(after.values[track] - before.values[track]), "track": VALUE(track)})
    refresh(play, who)


def fresh_values(play: Play, figure: Figure) -> dict[str, int]:
    values: dict[str, int] = {}
    for system in play.systems:
        values |= system.fresh_values(play, figure)
    return values


def equipped(play: Play, figure: Figure) -> Figure:
    """The figure with exactly the current values that the rules in use keep, and the status to match."""
    values = {key: figure.values.get(key, fresh) for key, fresh in fresh_values(play, figure).items()}
    figure = replace(figure, values=values, unhurt=None)
    return replace(figure, status=status_of(play, figure))
