"""Which cards pay for an action (C7, C11, C15, C16, P5)."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, msg
from engine.base.refusal import Refusal
from engine.kernel.play import Play
from engine.model.actions import Effort, Payment
from engine.model.figure import DEFENDING
from engine.model.options import Option
from engine.order.cards import deck
from engine.order.cards.counting import drop_shared
from engine.order.cards.deck import Cards, amend, amend_holding, discard, holding, named

SECOND_CARD = Option(
    "second_card", Literal["next", "lowest"], "next", "Which card joins the called one for a complex action (C7)."
)

CARDS = Phrase("cost.cards", "{count} card: {cards}", "{count} cards: {cards}")
HALF_A_CARD = Phrase("cost.cards.half", "half a card: {cards}")
ONE_OWED = Phrase("cost.cards.owing", "1 card: {cards} +1 owed")


def not_now(play: Play, who: str) -> Refusal:
    if acting := play.order.acting(play):
        return Refusal(
            "It is not {who}'s card: {acting} must play or pass first.",
            who=play.named(who),
            acting=map(play.named, acting),
        )
    if play.fight.phase == "pause":
        return Refusal("The round is over. The GM starts the new one with `next`.")
    return Refusal("It is not {who}'s card. Wait for the count.", who=play.named(who))


def _one_short(play: Play, who: str) -> Refusal:
    cure = msg("Add `haste`, or do something simple.") if "haste" in play.grants else msg("Do something simple.")
    return Refusal("That takes two cards, and {who} has one to pay with. {cure}", who=play.named(who), cure=cure)


def _purse(play: Play, cards: Cards, who: str, lowest: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The cards that an action can happen on, and all the cards in the order in which they follow."""
    held, interception = cards.of(who), cards.interception
    if interception and interception.holder != who:
        raise not_now(play, who)
    reserve = held.reserve
    if interception or who not in cards.playing or not (first := held.called(cards.count)):
        if not reserve:
            raise not_now(play, who)
        return reserve, reserve
    hand = deck.without(held.hand, reserve[: len(reserve) - len(held.sleeve)])
    hand = hand[::-1] if lowest else hand
    return first, reserve + hand if cards.row == "sleeve" else hand + reserve


def pay(play: Play, who: str, effort: Effort) -> Payment:
    defending = effort.verb == "defend"
    if defending and DEFENDING in play.figure(who).marks:
        raise Refusal(
            "{who} is in full defence already. It lasts until an attack, a run or a complex act.", who=play.named(who)
        )
    cards = play.part(Cards)
    first, following = _purse(play, cards, who, play.option(SECOND_CARD) == "lowest" and not defending)
    shared, size = cards.of(who).shared, 2 if effort.size == "complex" else 1
    if effort.haste and size == 1:
        if shared:
            drop_shared(play, who)
        else:
            amend_holding(play, who, shared=first[0])
        cost: Text = HALF_A_CARD(cards=named([shared or first[0]]))
    else:
        if shared and not (first := deck.without(first, [shared])):
            raise Refusal(
                "{who} has only half a card left here. Add `haste` to a simple action, or `pass`.", who=play.named(who)
            )
        paid = first[:1]
        if size == 2 and not effort.haste:
            paid += deck.without(following, [shared, first[0]])[:1]
        if len(paid) < size and not effort.haste and not defending:
            raise _one_short(play, who)
        if shared:
            drop_shared(play, who)
        cost = _hand_over(play, who, paid, owing=defending and not effort.haste)
    if cards.interception:
        amend(play, interception=replace(cards.interception, done=True))
    if effort.verb in ("attack", "run") or (effort.verb, effort.size) == ("act", "complex"):
        play.mark(who, DEFENDING, 0)
    return Payment(cost, share=size / (2 if effort.haste else 1))


def _hand_over(play: Play, who: str, paid: tuple[str, ...], owing: bool) -> Text:
    discard(play, who, paid)
    if owing and len(paid) == 1:
        amend_holding(play, who, owed=holding(play, who).owed + 1)
    return price(paid, owing)


@lru_cache(1024)
def price(paid: tuple[str, ...], owing: bool) -> Text:
    return ONE_OWED(cards=named(paid)) if owing and len(paid) == 1 else CARDS(count=len(paid), cards=named(paid))


def full_defence_cards(play: Play, who: str) -> tuple[str, ...]:
    """C15: best first from the hand, then the sleeve."""
    held = holding(play, who)
    return (deck.without(held.cards, [held.shared]) if held.shared else held.cards)[:2]


def pay_full_defence(play: Play, who: str) -> None:
    cost = _hand_over(play, who, full_defence_cards(play, who), owing=True)
    play.mark(who, DEFENDING)
    play.tell("cards.full_defence", who, {"cost": cost})
