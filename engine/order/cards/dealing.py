"""The deal that opens a round (C1 to C5, C16, C23, C9)."""

from msgspec.structs import replace

from engine.base import limits
from engine.common.edge import lend
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool, stat_roll
from engine.kernel.steps import FigureStep, Step
from engine.model.events import Modifier, Roll
from engine.model.figure import SURPRISED, Figure
from engine.model.records import Record
from engine.model.squads import mates
from engine.model.terms import CONDITION
from engine.order.cards import deck
from engine.order.cards.deck import BLACK_JOKER, RED_JOKER, Cards, amend, amend_holding, discard, holding, named
from engine.order.ties import roller

ALERTNESS = "round:surprise hits"
DEALT = "round:dealt"
"""Q1: the figure has had its squad's hand."""
DICE_A_CARD = 6
MOST_FOR_ROLL, MOST_FOR_PASSES, MOST_SURPRISE = 5, 3, 3


def initiative_plan(play: Play, who: str, purpose: str, *extra: Modifier) -> Roll:
    """C1, K2."""
    plan = stat_roll(play, who, purpose, "reaction", "intuition")
    traits = () if purpose == "surprise" else play.bonuses(play.figure(who), "initiative")
    return replace(plan, modifiers=(*play.wounds(who), *traits, *extra))


def take(play: Play, card: str) -> str:
    """Take a card that is in the deck or, if it was promised from there, the discards."""
    cards = play.part(Cards)
    if card in cards.deck:
        amend(play, deck=deck.without(cards.deck, [card]))
    else:
        amend(play, discards=deck.without(cards.discards, [card]))
    return card


def _draw_one(play: Play, who: str) -> str:
    """C5. Cards promised to a figure are passed over."""
    assert play.chance is not None
    while True:
        cards = play.part(Cards)
        if free := deck.without(cards.deck, (card for each in cards.holdings.values() for card in each.promised)):
            return take(play, free[play.chance.roll("\ncards\n" + play.fight.name_of(who), 1, len(free))[0] - 1])
        amend(play, deck=deck.best_first(cards.deck + (cards.discards or deck.DECK)), discards=())
        play.confide("cards.shuffled.dry" if cards.discards else "cards.second_deck")


def _draw(play: Play, who: str, count: int) -> tuple[str, ...]:
    promised = holding(play, who).promised
    drawn = [take(play, card) for card in promised[:count]]
    amend_holding(play, who, promised=promised[count:], exact=False)
    unknown = 0 if play.foresight else count - len(drawn)  # odds leave out what the deck would give
    return deck.best_first(drawn + [_draw_one(play, who) for _ in range(unknown)])


def lose_best(play: Play, who: str, count: int, cause: str, sleeve_too: bool = False) -> None:
    held = holding(play, who)
    if lost := (held.cards if sleeve_too else held.hand)[:count]:
        discard(play, who, lost)
        play.tell(f"cards.lost.{cause}", who, {"cards": named(lost)}, count=len(lost))


def black_jokers(play: Play, who: str, jokers: int) -> None:
    """C4."""
    if jokers:
        discard(play, who, [BLACK_JOKER] * jokers)
        cards = play.part(Cards)
        unseen = bool(play.unseen(who)) and (cards.joker_unseen or not cards.reshuffle)
        amend(play, reshuffle=True, joker_unseen=unseen)
        play.tell("cards.black_joker", who)
        lose_best(play, who, jokers, "joker")


def _best_drawer(play: Play, squad: list[Figure]) -> str:
    """Q1: a member who was promised cards, or else the one who can expect most."""

    def prospects(figure: Figure) -> tuple[bool, int, int]:
        held, dice = holding(play, figure.id), initiative_plan(play, figure.id, "initiative").pool
        passes = DICE_A_CARD * play.stat(figure, "passes")
        return held.exact or bool(held.promised), dice + passes, play.stat(figure, "initiative")

    return max(squad, key=prospects).id


def _enlist(play: Play, figure: Figure) -> None:
    """One that the GM has taken out of a squad leaves that squad's cards behind."""
    held, squad = holding(play, figure.id), figure.squad and f"{figure.side} {figure.squad}"
    if held.squad != squad:
        discard(play, figure.id, held.cards if held.squad else ())
        amend_holding(play, figure.id, squad=squad)
    play.mark(figure.id, DEALT, int(bool(squad)))


def _share(play: Play, who: str, hand: tuple[str, ...]) -> None:
    amend_holding(play, who, hand=deck.best_first(holding(play, who).hand + hand))
    play.tell("cards.drawn", who, {"cards": named(hand)} if hand else None, count=len(hand))


def _pay_debt(play: Play, who: str) -> None:
    lose_best(play, who, holding(play, who).owed, "owed")
    amend_holding(play, who, owed=0)


class Draw(FigureStep, frozen=True, tag="cards.draw"):
    def run(self, play: Play) -> None:
        figure = play.figure(self.who)
        if not figure.present or DEALT in figure.marks:
            return
        squad = mates(play.fight, figure)
        if dealt := [each.id for each in squad if DEALT in each.marks]:
            source = max(dealt, key=lambda who: len(holding(play, who).hand))
            _enlist(play, figure)
            if source in deck.sharing(play, self.who):
                _share(play, self.who, deck.without(holding(play, source).hand, holding(play, self.who).hand))
            _pay_debt(play, self.who)
            return
        best = _best_drawer(play, squad) if figure.squad else self.who
        drawer = best if holding(play, best).exact or holding(play, best).promised else roller(play, play.figure(best))
        for each in squad:
            _enlist(play, each)
        before = holding(play, drawer).hand
        self._draw(play, drawer, best)
        for each in squad:
            if each.id != drawer:
                _share(play, each.id, deck.without(holding(play, drawer).hand, before))
        for each in squad:
            _pay_debt(play, each.id)

    def _draw(self, play: Play, who: str, best: str) -> None:
        """With the stats of the squad's `best`."""
        if holding(play, who).exact:
            count = keep = len(holding(play, who).promised)
        else:
            roll = play.show(roll_pool(play, replace(initiative_plan(play, best, "initiative"), who=who)))
            for_roll = 0 if roll.glitch == "critical glitch" else 1 + ((roll.hits or 0) + 1) // 2
            for_passes = max(0, play.stat(play.figure(best), "passes") - 1)
            count = min(for_roll + for_passes, limits.CARDS_DRAWN)
            keep = min(for_roll, MOST_FOR_ROLL) + min(for_passes, MOST_FOR_PASSES)
        drawn = _draw(play, who, count)
        amend_holding(play, who, hand=deck.best_first(holding(play, who).hand + drawn))
        jokers = drawn.count(BLACK_JOKER)
        cut = drawn[max(0, keep - jokers) : count - jokers]
        discard(play, who, cut)
        kept = deck.without(drawn, cut)
        play.tell("cards.drawn", who, {"cards": named(kept)} if kept else None, count=len(kept))
        black_jokers(play, who, jokers)


class RollSurprise(FigureStep, frozen=True, tag="cards.surprise"):
    def run(self, play: Play) -> None:
        aware = [Modifier(CONDITION("aware"), 3)] if play.figure(self.who).has("aware") else []
        roll = play.show(roll_pool(play, initiative_plan(play, self.who, "surprise", *aware)))
        play.mark(self.who, ALERTNESS, roll.hits or 0)


def suffer_surprise(play: Play, who: str, sleeve_too: bool = False) -> None:
    """C23."""
    figure = play.figure(who)
    degree = figure.marks.get(SURPRISED, 0)
    if degree == -1:
        best = max((enemy.marks.get(ALERTNESS, 0) for enemy in play.fight.enemies(figure)), default=0)
        degree = min(MOST_SURPRISE, max(0, best - figure.marks.get(ALERTNESS, 0)))
    play.mark(who, SURPRISED, 0)
    lose_best(play, who, degree, "surprise", sleeve_too)


def lend_edge(play: Play, who: str, jokers: int) -> None:
    """C9."""
    if jokers:
        lend(play, who, jokers)
        play.confide("cards.red_joker", who)


class Deal(Record, Step, frozen=True, tag="cards.deal"):
    def run(self, play: Play) -> None:
        names = [figure.id for figure in play.fight.present]
        rolled = any(figure.marks.get(SURPRISED) == -1 for figure in play.fight.present)
        play.then(*map(Draw, names), *map(RollSurprise, names if rolled else ()), Dealt())


class Dealt(Record, Step, frozen=True, tag="cards.dealt"):
    def run(self, play: Play) -> None:
        for who in play.fight.figures:
            suffer_surprise(play, who)
            lend_edge(play, who, holding(play, who).hand.count(RED_JOKER))
        amend(play, count=deck.BEFORE)


class Latecomer(FigureStep, frozen=True, tag="cards.latecomer"):
    """M10: cards that the count has gone past go up the sleeve, as far as they fit."""

    def run(self, play: Play) -> None:
        hand = holding(play, self.who).hand
        lend_edge(play, self.who, hand.count(RED_JOKER))
        discard(play, self.who, sleeve_missed(play, self.who, hand)[1])


def sleeve_missed(play: Play, who: str, cards: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Of these cards in hand, sleeve those that the count has gone past. Gives those that fit, and the rest."""
    held, count = holding(play, who), play.part(Cards).count
    missed = [card for card in cards if card != RED_JOKER and deck.CALLS.index(("hand", deck.rank(card))) < count]
    kept = missed[: deck.SLEEVE_SIZE - len(held.sleeve)]
    amend_holding(play, who, hand=deck.without(held.hand, kept), sleeve=deck.best_first((*held.sleeve, *kept)))
    return kept, missed[len(kept) :]
