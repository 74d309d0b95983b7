"""What a figure uses up beside its current values: resources, ammunition, its shield and its abilities' uses."""

from msgspec.structs import replace

from engine.base.messages import Phrase, Text
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.model import resources
from engine.model.figure import Figure, Side
from engine.model.terms import VALUE

_LOADED = Phrase("amount.loaded", "ammo ({weapon})")


def called(key: str) -> Text:
    """A value that the GM can `set`, as people read it."""
    return _LOADED(weapon=key.removeprefix(resources.AMMO)) if key.startswith(resources.AMMO) else VALUE(key)


def rested(figure: Figure) -> Figure:
    """As it is once a fight is over."""
    return replace(figure, shield=0, used={}) if figure.shield or figure.used else figure


def refilled(figure: Figure) -> Figure:
    return replace(figure, left={}, fired={}, used={})


def refill_side(play: Play, side: str) -> None:
    play.update(shared_left={each: left for each, left in play.fight.shared_left.items() if each != side})


def _check_within(key: str, number: float, most: int) -> None:
    if number != int(number) or number > most:
        raise Refusal("Give {key} a whole number from 0 to {most}.", key=called(key), most=most)


def set_shared(play: Play, side: Side, key: str, number: float) -> None:
    _check_within(key, number, resources.most(play.fight.shared[side][key]))
    play.fight = resources.side_holding(play.fight, side, key, int(number))


def set_own(play: Play, figure: Figure, key: str, number: float) -> bool:
    """The GM's `set`, for a key of `resources.settable`. False if it is none of them."""
    if (most := resources.settable(play.fight, figure).get(key)) is None:
        return False
    _check_within(key, number, most)
    if key == resources.SHIELD:
        play.change(figure.id, shield=int(number))
    elif (held := resources.held(play.fight, figure, key)) is not None:
        play.fight = resources.changed(play.fight, figure, key, int(number) - held)
    else:
        fired = figure.fired | {key.removeprefix(resources.AMMO): most - int(number)}
        play.change(figure.id, fired={weapon: shots for weapon, shots in fired.items() if shots})
    return True
