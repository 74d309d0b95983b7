"""How a blow lands and a figure recovers, under any combat system."""

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.grid.cells import cell_name
from engine.kernel.moments import BlowComing, Hit, Hurt
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.model.actions import Attack, Blow
from engine.model.figure import Figure
from engine.model.records import Record
from engine.model.space import nearest_room, overlapping
from engine.model.terms import CONDITION, LOOK, VALUE


def wound_word(play: Play, figure: Figure) -> str:
    """How hurt a figure looks to someone who doesn't know its numbers: one of the words of `LOOK`."""
    left = min(gauge.left / gauge.full for gauge in play.combat.gauges(play, figure)[: play.combat.visible_tracks])
    return "unhurt" if left >= 1 else "hurt" if left > 0.5 else "badly hurt"


def refresh(play: Play, who: str) -> None:
    """Let a figure's status follow its values, unless harm is waiting to take hold (C8)."""
    figure = play.figure(who)
    status = figure.status if figure.unhurt else play.combat.status(play, figure)
    if status != figure.status:
        play.change(who, status=status)
        make_way(play, who)
        play.tell(f"status.{status}", who)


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


def take_hold(play: Play, who: str) -> None:
    if play.figure(who).unhurt:
        play.change(who, unhurt=None)
    refresh(play, who)


def deal(play: Play, attack: Attack, amount: int, track: str) -> None:
    """An attack has come through with this much damage, which may be none."""
    if amount <= 0:
        play.tell("unharmed", attack.target)
        return
    amount += play.moment(Hit(attack.who, attack)).extra
    play.then(Land(Blow(attack.target, amount, track)))


class Land(Record, Step, frozen=True, tag="land"):
    blow: Blow

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.blow.who,)

    def run(self, play: Play) -> None:
        who = self.blow.who
        blow = play.moment(BlowComing(who, self.blow)).blow
        before = play.figure(who)
        after = play.combat.hurt(play, before, blow)
        play.put(after)
        play.tell(
            "damage", who, {"amount": blow.amount, "track": VALUE(blow.track)}, look=LOOK(wound_word(play, after))
        )
        for condition in after.conditions[len(before.conditions) :]:
            play.tell(
                "injury" if play.combat.adds_up(play, condition.label) else "suffers",
                who,
                label=CONDITION(condition.label),
            )
        if before.present and play.fight.running and play.order.defers(play, blow):
            play.change(who, unhurt=before.unhurt or before)
            play.tell("deferred", who)
        else:
            take_hold(play, who)
            play.moment(Hurt(who, blow))


def heal(play: Play, who: str, amount: int, track: str) -> None:
    """G10: never past the maximum."""
    before = play.figure(who)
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
    return replace(figure, status=play.combat.status(play, figure))
