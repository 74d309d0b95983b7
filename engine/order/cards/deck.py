"""The cards, where each one is, and the count that calls them (C5, C6)."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, joined
from engine.kernel.play import Play
from engine.model.actions import Blow
from engine.model.display import BACK
from engine.model.records import Record
from engine.model.state import Part, Pending

RED_JOKER, BLACK_JOKER = "RJ", "BJ"
RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
DECK = (RED_JOKER, *(rank + suit for rank in RANKS for suit in "SHDC"), BLACK_JOKER)
SLEEVE_SIZE = 2

CALLS = (("joker", RED_JOKER), *(("sleeve", rank) for rank in RANKS), *(("hand", rank) for rank in RANKS))
"""C6: the stops of the count, in order."""
BEFORE, OVER = -1, len(CALLS)

PLACES = {rank: place for place, rank in enumerate((RED_JOKER, *RANKS))}
"""Suits never matter to the rules; they only keep a hand tidy."""
_PLACE = {card: place for place, card in enumerate(DECK)}

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_ODD = {
    RED_JOKER: Phrase("card.red_joker", "the red joker"),
    BLACK_JOKER: Phrase("card.black_joker", "the black joker"),
    BACK: Phrase("card.unseen", "a card"),
}
_NONE = Phrase("card.none", "no cards")


def rank(card: str) -> str:
    return card if card in (RED_JOKER, BLACK_JOKER) else card[:-1]


@lru_cache(1024)
def _of_rank(cards: tuple[str, ...], wanted: str) -> tuple[str, ...]:
    return tuple(card for card in cards if rank(card) == wanted)


def best_first(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    """Less one copy of each: with a second deck, a card can be there twice."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


class Holding(Record, frozen=True):
    """One figure's cards, each row best first."""

    hand: tuple[str, ...] = ()
    sleeve: tuple[str, ...] = ()
    old: tuple[str, ...] = ()
    """C11: those sleeve cards that are from earlier rounds."""
    shared: str = ""
    """P5: a card that has paid for one hasted action, and can pay only for another."""
    owed: int = 0
    watching: str = ""
    promised: tuple[str, ...] = ()
    exact: bool = False
    """Whether the next draw is `promised` and nothing else."""
    squad: str = ""
    """Q1: holdings with the same word here are one hand. Each lists the cards that its figure has yet to use."""

    @property
    def cards(self) -> tuple[str, ...]:
        return self.hand + self.sleeve

    @property
    def reserve(self) -> tuple[str, ...]:
        """C9, C11: what can pay out of turn."""
        return (RED_JOKER,) * self.hand.count(RED_JOKER) + self.sleeve

    def called(self, count: int) -> tuple[str, ...]:
        if not BEFORE < count < OVER:
            return ()
        row, wanted = CALLS[count]
        return _of_rank(self.old if row == "sleeve" else self.hand, wanted)


class Interception(Record, frozen=True):
    """C12: the holder is acting in the middle of another's action."""

    holder: str
    against: str
    done: bool = False
    resume: tuple[Pending, ...] = ()


class Cards(Record, Part, frozen=True, tag="cards"):
    """The deck has no order to keep secret: each draw takes a card from it by chance."""

    deck: tuple[str, ...] = DECK
    discards: tuple[str, ...] = ()
    holdings: dict[str, Holding] = {}
    count: int = OVER
    playing: tuple[str, ...] = ()
    """Those called at this stop of the count who have not finished."""
    reshuffle: bool = False
    interception: Interception | None = None
    deferred: tuple[Blow, ...] = ()
    """C8: blows whose consequences wait."""
    joker_unseen: bool = False
    """Whether only figures out of sight have drawn the black joker that calls for the reshuffle."""
    count_unseen: bool = False
    """In a player's view: the count is with figures out of sight, and `count` only says what is still to come."""

    @property
    def row(self) -> str:
        """What the count is calling: `joker`, `sleeve`, `hand`, or nothing."""
        return CALLS[self.count][0] if BEFORE < self.count < OVER else ""

    def of(self, who: str) -> Holding:
        return self.holdings.get(who) or Holding()


def holding(play: Play, who: str) -> Holding:
    return play.part(Cards).of(who)


def amend(play: Play, **changes: object) -> None:
    play.put_part(replace(play.part(Cards), **changes))


def amend_holding(play: Play, who: str, **changes: object) -> None:
    cards = play.part(Cards)
    play.put_part(replace(cards, holdings={**cards.holdings, who: replace(cards.of(who), **changes)}))


def discard(play: Play, who: str, gone: Iterable[str]) -> None:
    """Each card goes from the hand if it is there, or else from the sleeve."""
    if not (gone := tuple(gone)):
        return
    cards = play.part(Cards)
    held = cards.of(who)
    sleeved = without(gone, held.hand) if held.sleeve or held.old else ()
    left = replace(held, hand=without(held.hand, gone), shared="" if held.shared in gone else held.shared)
    if sleeved:
        left = replace(left, sleeve=without(held.sleeve, sleeved), old=without(held.old, sleeved))
    holdings = {**cards.holdings, who: left}
    if held.squad:
        gone = tuple((_hand_of(cards.holdings, held.squad) - _hand_of(holdings, held.squad)).elements())
    play.put_part(replace(cards, holdings=holdings, discards=cards.discards + gone))


def _hand_of(holdings: dict[str, Holding], squad: str) -> Counter[str]:
    """Q1: a card stays with a squad until its last member is done with it."""
    found = Counter[str]()
    for held in holdings.values():
        if held.squad == squad:
            found |= Counter(held.cards)
    return found


def sharing(play: Play, who: str) -> list[str]:
    """Q1: all who act on this figure's hand."""
    cards = play.part(Cards)
    squad = cards.of(who).squad
    return [name for name, held in cards.holdings.items() if held.squad == squad] if squad else [who]


def named(cards: Iterable[str]) -> Text:
    """Cards as the log shows them."""
    return _named(tuple(cards))


@lru_cache(1024)
def _named(cards: tuple[str, ...]) -> Text:
    return joined(*(_ODD[card]() if card in _ODD else rank(card) + _SUITS[card[-1]] for card in cards)) or _NONE()
