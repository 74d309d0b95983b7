"""The commands that only card initiative has."""

import re

from engine.base.messages import Phrase, msg
from engine.base.refusal import Refusal
from engine.base.text import excerpt, latin
from engine.grid.cells import Cell, cell_name
from engine.kernel.command import Correction, FigureCommand
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.kernel.words import WORDS, Given, Word
from engine.model.actions import Effort
from engine.model.figure import DEFENDING, EXPOSED, PRONE, RUNNING
from engine.model.space import beside_cover, way_to_cover
from engine.model.squads import mates, squads
from engine.order.cards import deck
from engine.order.cards.counting import called
from engine.order.cards.deck import RED_JOKER, SLEEVE_SIZE, Cards, amend_holding, holding, named
from engine.order.cards.intercepting import OBSERVED
from engine.rules import turns, walking
from engine.rules.commands.movement import Journey

DIVING = "round:diving"
TO_SLEEVE = Phrase("cost.cards.sleeved", "{cards} to the sleeve")


def _card(word: str, play: Play, given: Given) -> str:
    card = re.sub("^T", "10", latin(word).translate(str.maketrans("♠♥♦♣", "SHDC")))
    if card not in deck.DECK:
        raise Refusal("{word} is not a card. Write cards like AS, KH, 10D, 2C, RJ or BJ.", word=excerpt(word))
    return card


CARD = WORDS["CARD"] = Word(
    msg("card"),
    lambda play, given: holding(play, given["who"]).hand if "who" in given else deck.DECK,
    _card,
    one=msg("a card"),
)


class Sleeve(FigureCommand, frozen=True, tag="sleeve"):
    """Put the called card and the next best up the sleeve, to act or intercept later (C10)."""

    syntax = "sleeve [cards:CARD…]"
    needs = "cards"

    cards: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        who, held = turns.fighting(play, self.who).id, holding(play, self.who)
        play.order.claim(play, who)
        hand = tuple(card for card in deck.without(held.hand, [held.shared]) if card != RED_JOKER)
        first = [card for card in called(play, who) if card in hand]
        if RED_JOKER in (*called(play, who), *self.cards):
            raise Refusal("The red joker can't go up the sleeve. `pass` holds it for later in the round.")
        if not first or play.part(Cards).interception:
            raise Refusal("{who} has no called card in hand to sleeve. Act, or `pass`.", who=play.named(who))
        room = SLEEVE_SIZE - len(held.sleeve)
        chosen = self.cards or hand[:room]
        if not room or len(chosen) > room:
            raise Refusal("The sleeve holds two, and has room for {room}. Play the card, or `pass`.", room=room)
        if missing := deck.without(chosen, hand):
            raise Refusal("{who} has no {card} in hand, but {hand: }.", who=play.named(who), card=missing[0], hand=hand)
        if not set(first) & set(chosen):
            raise Refusal("The called card, {card}, must be among those sleeved.", card=first[0])
        amend_holding(play, who, hand=deck.without(held.hand, chosen), sleeve=deck.best_first(held.sleeve + chosen))
        play.cost = TO_SLEEVE(cards=named(chosen))
        play.tell("cards.sleeved", who, {"cards": named(chosen)}, count=len(chosen))


class Watch(FigureCommand, frozen=True, tag="watch"):
    """Keep an eye on one figure, to intercept it at no penalty (C13)."""

    syntax = "watch target:NAME"
    needs = "cards"

    target: str

    def run(self, play: Play) -> None:
        turns.able(play, self.who)
        if self.target == self.who or play.figure(self.target).hidden:
            raise Refusal(
                "{who} can't watch {target}. Name another figure.",
                who=play.named(self.who),
                target=play.named(self.target),
            )
        amend_holding(play, self.who, watching=self.target)
        play.confide("cards.watch", self.who, target=self.target)


class Observe(FigureCommand, frozen=True, tag="observe"):
    """Spend a card to take in the scene, and need no perception roll to intercept this round (C14)."""

    syntax = "observe [haste]"
    needs = "cards"

    haste: bool = False

    def run(self, play: Play) -> None:
        turns.perform(play, self.who, Effort("observe", "simple", haste=self.haste), "cards.observe")
        play.mark(self.who, OBSERVED)


class Emerge(FigureCommand, frozen=True, tag="emerge"):
    """Step out of cover, so that the next shot is no peek (C20)."""

    syntax = "emerge [haste]"
    needs = "cards"

    haste: bool = False

    def run(self, play: Play) -> None:
        figure = play.figure(self.who)
        if EXPOSED in figure.marks or not beside_cover(play.fight, figure.at, figure.size, figure.aloft):
            raise Refusal("{who} is not behind any cover.", who=figure)
        turns.perform(play, self.who, Effort("emerge", "simple", haste=self.haste), "cards.emerge")
        play.mark(self.who, EXPOSED)


class Dash(Journey, frozen=True):
    """A move that is paid for, and so can be hasted."""

    needs = "cards"

    haste: bool = False

    @classmethod
    def pay(cls, play: Play, who: str, haste: bool) -> walking.Budget:
        raise NotImplementedError

    @classmethod
    def prepare(cls, play: Play, who: str) -> walking.Budget:
        """Haste takes a figure no further, but may be all that it can pay for."""
        try:
            return cls.pay(play, who, haste=False)
        except Refusal:
            return cls.pay(play, who, haste=True)


class Run(Dash, frozen=True, tag="run"):
    """Spend a card to move at a run, at -2 on attacks and tests for the round (C19)."""

    syntax = "run to:CELL [haste]"

    @classmethod
    def pay(cls, play: Play, who: str, haste: bool) -> walking.Budget:
        if turns.fighting(play, who).has(PRONE):  # G11
            raise Refusal("{who} is prone and can't run. `stand` first, or crawl with `move`.", who=play.named(who))
        if RUNNING in play.figure(who).marks:
            play.order.claim(play, who)
            if haste:
                raise turns.nothing_to_haste()
            play.mark(who, DEFENDING, 0)
        else:
            turns.perform(play, who, Effort("run", "simple", haste=haste), "cards.run")
            play.mark(who, RUNNING)
        return walking.budget(play, who)

    def run(self, play: Play) -> None:
        path = walking.plan(play, self.who, self.to, self.pay(play, self.who, self.haste))
        walking.set_out(play, walking.Walk(self.who, path, upright=True))


class Dive(Dash, frozen=True, tag="dive"):
    """Spend two cards to throw yourself at cover, beyond the round's walking (C18)."""

    syntax = "dive to:CELL [haste]"

    @classmethod
    def pay(cls, play: Play, who: str, haste: bool) -> walking.Budget:
        if turns.fighting(play, who).has(PRONE):  # G11
            raise Refusal("{who} is prone and can't dive. `stand` first, or crawl with `move`.", who=play.named(who))
        turns.perform(play, who, Effort("dive", "complex", haste=haste), "cards.dive")
        play.mark(who, DIVING)
        figure = play.figure(who)
        return walking.Budget(0, walking.capped(play, figure, play.pace(figure)), play.fight.rules.diagonals)

    @classmethod
    def ends_well(cls, play: Play, who: str, to: Cell) -> bool:
        figure = play.figure(who)
        if beside_cover(play.known or play.fight, to, figure.size, figure.aloft):
            return True
        before, after = (way_to_cover(play.known or play.fight, at, figure.size) for at in (figure.at, to))
        return before is not None and after is not None and after < before

    def run(self, play: Play) -> None:
        path = walking.plan(play, self.who, self.to, self.pay(play, self.who, self.haste))
        if not self.ends_well(play, self.who, self.to):
            raise Refusal(
                "A dive must end next to cover or nearer to it, and {cell} is neither.", cell=cell_name(self.to)
            )
        play.then(Landed(self.who))
        walking.set_out(play, walking.Walk(self.who, path, counts=False, upright=True))


class Landed(FigureStep, frozen=True, tag="cards.landed"):
    def run(self, play: Play) -> None:
        figure = play.figure(self.who)
        if beside_cover(play.fight, figure.at, figure.size, figure.aloft):
            play.mark(self.who, EXPOSED, 0)
        elif figure.active and not figure.has(PRONE):
            play.mark(self.who, DEFENDING)
            play.tell("cards.full_defence", self.who)


def card_holder(play: Play, whom: str) -> str:
    """The figure of this id, or the member who stands for this squad."""
    squad = map(play.figure, squads(play.fight).get(whom, [whom]) if whom not in play.fight.figures else [whom])
    return max(squad, key=lambda each: (each.present, len(holding(play, each.id).cards))).id


def _promise(play: Play, whom: str, wanted: tuple[str, ...], exact: bool) -> None:
    who = card_holder(play, whom)
    for each in mates(play.fight, play.figure(who)):
        amend_holding(play, each.id, promised=(), exact=False)
    cards = play.part(Cards)
    others = [card for name, held in cards.holdings.items() if name != play.figure(who).id for card in held.promised]
    if missing := deck.without(wanted, deck.without(cards.deck + cards.discards, others)):
        raise Refusal("{card} is held, promised or named twice. Choose another card.", card=missing[0])
    amend_holding(play, play.figure(who).id, promised=wanted, exact=exact)
    play.confide("cards.dealt" if exact else "cards.stacked", target=who, cards=named(wanted))


class DealCards(Correction, frozen=True, tag="deal"):
    """Real cards: the figure's next draw is exactly these."""

    syntax = "deal target:NAME|SQUAD [cards:CARD…]"
    needs = "cards"

    target: str
    cards: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        _promise(play, self.target, self.cards, exact=True)


class Stack(Correction, frozen=True, tag="stack"):
    """The figure's next draws begin with these cards."""

    syntax = "stack target:NAME|SQUAD cards:CARD…"
    needs = "cards"

    target: str
    cards: tuple[str, ...]

    def run(self, play: Play) -> None:
        _promise(play, self.target, self.cards, exact=False)
