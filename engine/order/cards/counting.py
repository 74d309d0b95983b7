"""The count: who is called, when their turns end, and when deferred harm takes hold (C6, C8, C21, C22)."""

from functools import lru_cache

from msgspec.structs import replace

from engine.kernel.play import Play
from engine.model.actions import Blow
from engine.model.figure import PRONE, Condition
from engine.model.options import Option
from engine.order.cards import deck
from engine.order.cards.dealing import lose_best
from engine.order.cards.deck import CALLS, OVER, Cards, amend, discard, holding
from engine.rules import conditions, harm, turns

KNOCKDOWN_CARD = Option("knockdown_card", bool, True, "Being knocked prone costs one more card (C22).")


def called(play: Play, who: str) -> tuple[str, ...]:
    """The cards that the figure may play at this stop of the count."""
    cards = play.part(Cards)
    return cards.of(who).called(cards.count) if who in cards.playing else ()


def _is_turn(cards: Cards) -> bool:
    """C6: a call for an old sleeve card is no turn."""
    return cards.row != "sleeve"


def stagger(play: Play, blow: Blow) -> None:
    """C21, C22. A minion has no wound of its own to feel (Q2)."""
    figure = play.figure(blow.who)
    if figure.minion or not play.combat.painful(blow):
        return
    lost = blow.amount // play.stat(figure, "pain_threshold")
    if blow.amount > play.combat.knockdown_above(play, figure):
        lost += play.option(KNOCKDOWN_CARD)
        if not figure.has(PRONE):
            play.put(conditions.bearing(figure, Condition(PRONE)))
            if figure.active:
                play.tell("knocked_down", blow.who)
    if figure.active:
        lose_best(play, blow.who, lost, "pain", sleeve_too=True)


def release(play: Play, who: str) -> None:
    """C8: what was held back now takes hold."""
    deferred, own = play.part(Cards).deferred, []
    if deferred:
        own = [blow for blow in deferred if blow.who == who]
        amend(play, deferred=tuple(blow for blow in deferred if blow.who != who))
    harm.take_hold(play, who, own[-1] if own else None)
    for blow in own:
        stagger(play, blow)


def join_call(play: Play, who: str) -> None:
    cards = play.part(Cards)
    if who not in cards.playing and cards.of(who).called(cards.count):
        amend(play, playing=(*cards.playing, who))
        if _is_turn(cards):
            turns.begin_turn(play, who)


def finish(play: Play, who: str) -> None:
    cards = play.part(Cards)
    play.put_part(replace(cards, playing=deck.without(cards.playing, [who])))
    drop_shared(play, who)
    release(play, who)
    if _is_turn(cards):
        turns.end_turn(play, who)


def drop_shared(play: Play, who: str) -> None:
    """P5: the unused half of a card is lost."""
    if shared := holding(play, who).shared:
        discard(play, who, [shared])


def advance(play: Play, cards: Cards) -> None:
    for figure in play.fight.figures.values():
        if figure.status != "ok" and not figure.active:
            discard(play, figure.id, cards.of(figure.id).cards)
            cards = play.part(Cards)
    for who in cards.playing:
        if not cards.of(who).called(cards.count):
            finish(play, who)
            return
    if cards.deferred and (late := [blow.who for blow in cards.deferred if blow.who not in cards.playing]):
        release(play, late[0])
    elif not cards.playing and cards.count < OVER:
        _call_next(play, cards)


def _call_next(play: Play, cards: Cards) -> None:
    for who, held in cards.holdings.items():
        if held.shared:
            drop_shared(play, who)
            cards = play.part(Cards)
    count, holders = next_call(cards)
    cards = replace(cards, count=count, playing=tuple([who for who in play.fight.figures if who in holders]))
    play.put_part(cards)
    if holders:
        row, rank = CALLS[count]
        play.call(f"cards.call.{row}", holders, rank=rank)
        for who in cards.playing if _is_turn(cards) else ():
            turns.begin_turn(play, who)


def stops_held(cards: Cards) -> dict[int, list[str]]:
    """Each stop of the count that is still to come and that someone holds, with the holders."""
    stops: dict[int, list[str]] = {}
    for who, held in cards.holdings.items():
        for stop in _stops(held.old, held.hand):
            if stop > cards.count:
                stops.setdefault(stop, []).append(who)
    return stops


def next_call(cards: Cards) -> tuple[int, list[str]]:
    first, holders = OVER, []
    for who, held in cards.holdings.items():
        if (stop := _next_stop(held.old, held.hand, cards.count)) < first:
            first, holders = stop, [who]
        elif stop == first < OVER:
            holders.append(who)
    return first, holders


@lru_cache(4096)
def _next_stop(old: tuple[str, ...], hand: tuple[str, ...], count: int) -> int:
    return next((stop for stop in _stops(old, hand) if stop > count), OVER)


@lru_cache(1024)
def _stops(old: tuple[str, ...], hand: tuple[str, ...]) -> list[int]:
    calls = {("sleeve", deck.rank(card)) for card in old}
    calls |= {("joker" if card == deck.RED_JOKER else "hand", deck.rank(card)) for card in hand}
    return [stop for stop, call in enumerate(CALLS) if call in calls]
