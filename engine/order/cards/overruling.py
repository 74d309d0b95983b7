"""The GM's hand in the cards during a fight: taking, giving and ambush (G5, C23, C24)."""

from collections.abc import Sequence

from engine.base.refusal import Refusal
from engine.common.edge import lend, unspent_loan
from engine.kernel.command import Correction
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.kernel.words import WORDS, Given
from engine.model.figure import SURPRISED
from engine.order.cards import counting, dealing, deck
from engine.order.cards.commands import CARD, card_holder
from engine.order.cards.deck import BLACK_JOKER, RED_JOKER, Cards, amend_holding, discard, holding, named


def _free(play: Play, given: Given) -> tuple[str, ...]:
    """What is in the deck or the discards, and promised to nobody."""
    cards = play.part(Cards)
    promised = (card for held in cards.holdings.values() for card in held.promised)
    return deck.best_first(set(deck.without(cards.deck + cards.discards, promised)))


WORDS["HELD_CARD"] = CARD._replace(offer=lambda play, given: holding(play, card_holder(play, given["target"])).cards)
WORDS["FREE_CARD"] = CARD._replace(offer=_free)


def _tell(play: Play, kind: str, who: str, cards: Sequence[str]) -> None:
    play.tell(kind, who, {"cards": named(cards)}, count=len(cards))


class Take(Correction, frozen=True, tag="take"):
    """Take cards from a figure's hand or sleeve, and discard them (C24)."""

    syntax = "take target:NAME|SQUAD cards:HELD_CARD…"
    needs = "cards"

    target: str
    cards: tuple[str, ...]

    def run(self, play: Play) -> None:
        who = card_holder(play, self.target)
        held = holding(play, who).cards
        if missing := deck.without(self.cards, held):
            if not held:
                raise Refusal("{who} has no {card} to take, and holds no cards.", who=play.named(who), card=missing[0])
            raise Refusal(
                "{who} has no {card} to take, and holds {held: }.", who=play.named(who), card=missing[0], held=held
            )
        for each in deck.sharing(play, who):
            if taken := deck.without(self.cards, deck.without(self.cards, holding(play, each).cards)):
                discard(play, each, taken)
                _tell(play, "cards.taken", each, taken)
                lend(play, each, -min(taken.count(RED_JOKER), unspent_loan(play.figure(each))))


class Give(Correction, frozen=True, tag="give"):
    """Give a figure cards from the deck or the discards, for this round (C24)."""

    syntax = "give target:NAME|SQUAD cards:FREE_CARD…"
    needs = "cards"

    target: str
    cards: tuple[str, ...]

    def run(self, play: Play) -> None:
        who = card_holder(play, self.target)
        if not play.fight.running:
            raise Refusal("Nobody holds cards outside a fight. `deal` or `stack` sets a figure's first hand.")
        if not play.figure(who).present:
            raise Refusal(
                "{who} is out of the fight, and holds no cards. `heal` or `reveal` it first.", who=play.named(who)
            )
        squad = [each for each in deck.sharing(play, who) if play.figure(each).present]
        for card in self.cards:
            _pull(play, card)
            for each in squad:
                amend_holding(play, each, hand=deck.best_first((*holding(play, each).hand, card)))
        for each in squad:
            self._receive(play, each)

    def _receive(self, play: Play, who: str) -> None:
        _tell(play, "cards.given", who, self.cards)
        dealing.black_jokers(play, who, self.cards.count(BLACK_JOKER))
        if not any(isinstance(step, dealing.Dealt) or step == dealing.Latecomer(who) for step in play.fight.steps):
            self._bring_into_play(play, who)

    def _bring_into_play(self, play: Play, who: str) -> None:
        """What the end of a deal would do for these cards, if one were under way."""
        held = holding(play, who)
        kept = deck.best_first(deck.without(self.cards, deck.without(self.cards, held.hand)))
        dealing.lend_edge(play, who, kept.count(RED_JOKER))
        if sleeved := dealing.sleeve_missed(play, who, kept)[0]:
            _tell(play, "cards.sleeved", who, sleeved)
        if set(kept) & set(holding(play, who).called(play.part(Cards).count)):
            counting.join_call(play, who)


def _pull(play: Play, card: str) -> None:
    if card in _free(play, {}):
        dealing.take(play, card)
        return
    holdings = play.part(Cards).holdings.items()
    if holder := next((name for name, held in holdings if card in held.cards), None):
        raise Refusal("{who} holds {card}. `take` it first, or give another card.", who=play.named(holder), card=card)
    raise Refusal("{card} is promised by `deal` or `stack`. Give another card.", card=card)


class Ambushed(FigureStep, frozen=True, tag="cards.ambushed"):
    def run(self, play: Play) -> None:
        dealing.suffer_surprise(play, self.who, sleeve_too=True)


def ambush(play: Play, names: Sequence[str]) -> None:
    """C23. Once the round is over, the surprise waits for the next deal."""
    if play.fight.phase == "round":
        rolled = any(play.figure(name).marks[SURPRISED] == -1 for name in names)
        rollers = [figure.id for figure in play.fight.present if rolled]
        play.then(*map(dealing.RollSurprise, rollers), *map(Ambushed, names))
