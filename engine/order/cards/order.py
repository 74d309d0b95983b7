"""Card initiative as a turn order."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine.base.messages import Phrase, Text, msg, msgs
from engine.common.edge import unspent_loan
from engine.kernel.command import Advice
from engine.kernel.moments import Gaining, Hurt, Moment, heeding
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep, Step
from engine.kernel.systems import Need, Order, keys
from engine.model.actions import Blow, Effort, Occasion, Payment
from engine.model.display import BACK, CardRow, Count, Note, Panel, Stop
from engine.model.events import Modifier
from engine.model.figure import DEFENDING, EXPOSED, RUNNING, Figure
from engine.model.options import Option
from engine.model.space import cover
from engine.model.state import Part
from engine.order.cards import counting, dealing, deck, intercepting, overruling, paying
from engine.order.cards.commands import DIVING, Sleeve
from engine.order.cards.deck import CALLS, OVER, Cards, Holding, Interception, amend, amend_holding, discard, holding
from engine.rules import turns

OPEN_CARDS = Option("open_cards", bool, False, "Players see the faces of the foes' cards.")

THROWN_AWAY = Phrase("cost.cards.thrown_away", "throws away {cards}")
ON_THE_RUN = Phrase("modifier.running", "running")
DIVED = Phrase("modifier.dived", "dived")
PEEKING = Phrase("modifier.peeking", "peeking from cover")
WAITS = Phrase("auto.waits", "{who} waits for an opening")
FROM_SLEEVE = Phrase("auto.from_sleeve", "{who} strikes from the sleeve")


def _at_a_stop(cards: Cards) -> bool:
    return deck.BEFORE < cards.count < OVER and not cards.count_unseen


def _call(stop: int) -> Text:
    row, rank = CALLS[stop]
    return msg("red joker") if row == "joker" else msg("sleeved {rank}", rank=rank) if row == "sleeve" else rank


class JoinCall(FigureStep, frozen=True, tag="cards.join"):
    def run(self, play: Play) -> None:
        counting.join_call(play, self.who)


class CardInitiative(Order):
    name = "cards"
    summary = "Each figure draws a hand, and acts as the count calls its cards."
    reads = keys(stats="reaction intuition perception passes run pain_threshold")
    lessons = (
        ("Cards", "The count at the top calls ranks from the ace down. A card pays for one action; walking is free."),
        (
            "Sleeve",
            "s keeps two cards back, to act at any time or to intercept an attack. To be asked about a figure's "
            "moves too, and intercept it at no penalty, watch it with w.",
        ),
    )
    options = (paying.SECOND_CARD, counting.KNOCKDOWN_CARD, intercepting.VISIBILITY, OPEN_CARDS)
    walk_mark = "round:walked"
    idle_values = {"reshuffle": False}

    def acting(self, play: Play) -> tuple[str, ...]:
        cards = play.part(Cards)
        if cards.interception:
            return (cards.interception.holder,) if cards.interception.holder else ()
        return cards.playing

    def advance(self, play: Play) -> None:
        cards = play.part(Cards)
        if cards.interception:
            intercepting.advance(play, cards.interception)
        else:
            counting.advance(play, cards)

    def claim(self, play: Play, who: str) -> None:
        if who not in self.acting(play):
            raise paying.not_now(play, who)

    def pay(self, play: Play, who: str, effort: Effort) -> Payment:
        return paying.pay(play, who, effort)

    def pass_turn(self, play: Play, who: str) -> None:
        """C7 throws a called card away; C9, C11 and C12 keep it."""
        cards = play.part(Cards)
        if cards.interception:
            amend(play, interception=replace(cards.interception, done=True))
            play.tell("cards.kept", who)
        elif who in cards.playing:
            if cards.row == "hand":
                play.cost = THROWN_AWAY(cards=deck.named(counting.called(play, who)))
                discard(play, who, counting.called(play, who))
                turns.give_up_turn(play, who)
            else:
                play.tell("cards.kept", who)
            counting.finish(play, who)

    def round_begins(self, play: Play) -> None:
        play.then(dealing.Deal())

    def round_ends(self, play: Play) -> None:
        """C4, C9, C11."""
        for who in play.part(Cards).holdings:
            counting.drop_shared(play, who)
            discard(play, who, holding(play, who).hand)
            amend_holding(play, who, old=holding(play, who).sleeve)
        for figure in play.fight.figures.values():
            if lent := unspent_loan(figure):
                play.add(figure.id, "edge", -lent)
        cards = play.part(Cards)
        if cards.reshuffle:
            amend(play, deck=deck.best_first(cards.deck + cards.discards), discards=())
            amend(play, reshuffle=False, joker_unseen=False)
            (play.confide if cards.joker_unseen else play.tell)("cards.shuffled.joker")

    def fight_ends(self, play: Play) -> None:
        for blow in play.part(Cards).deferred:
            counting.release(play, blow.who)
        play.put_part(Cards())

    def join(self, play: Play, who: str) -> None:
        if not any(isinstance(step, dealing.Dealt) for step in play.fight.steps):
            play.then(dealing.Draw(who), dealing.Latecomer(who), JoinCall(who))
        elif dealing.Draw(who) not in play.fight.steps:
            play.then(dealing.Draw(who))

    def leave(self, play: Play, who: str) -> None:
        counting.release(play, who)
        discard(play, who, holding(play, who).cards)
        play.mark(who, dealing.DEALT, 0)
        cards = play.part(Cards)
        holdings = {
            name: replace(held, watching="") if held.watching == who else held
            for name, held in cards.holdings.items()
            if name != who
        }
        amend(play, holdings=holdings, playing=tuple(name for name in cards.playing if name != who))

    def ambush(self, play: Play, names: Sequence[str]) -> None:
        overruling.ambush(play, names)

    def allowance(self, play: Play, who: str) -> int:
        """C19."""
        figure = play.figure(who)
        return max(play.pace(figure), play.stat(figure, "run") if RUNNING in figure.marks else 0)

    def interruptions(self, play: Play, who: str, verb: str) -> tuple[Step, ...]:
        return () if play.part(Cards).interception else (intercepting.Offer(who, verb),)

    def in_reserve(self, play: Play, who: str) -> bool:
        return bool(holding(play, who).reserve) and not self.interrupted(play)

    def interrupted(self, play: Play) -> bool:
        return bool(play.part(Cards).interception)

    def defences(self, play: Play, who: str, offered: tuple[str, ...]) -> dict[str, Text]:
        """C15, C16."""
        costs: dict[str, Text] = dict.fromkeys(offered, "")
        cards = paying.full_defence_cards(play, who)
        if cards and DEFENDING not in play.figure(who).marks:
            costs["full"] = paying.price(cards, owing=True)
        return costs

    def pay_defence(self, play: Play, who: str, defence: str) -> None:
        if defence == "full":
            paying.pay_full_defence(play, who)

    def defers(self, play: Play, blow: Blow) -> bool:
        """C8, C12."""
        cards, who = play.part(Cards), blow.who
        if cards.interception and cards.interception.against == who:
            counting.release(play, who)
            return False
        if waits := bool(counting.called(play, who)) or intercepting.simultaneous(play, who):
            amend(play, deferred=(*cards.deferred, blow))
        return waits

    @heeding(Hurt, Gaining)
    def moment(self, play: Play, moment: Moment) -> None:
        if isinstance(moment, Hurt):
            counting.stagger(play, moment.blow)
        elif isinstance(moment, Gaining) and moment.name == "cards" and moment.amount < 0:
            dealing.lose_best(play, moment.who, -moment.amount, "effect", sleeve_too=True)

    def advice(self, play: Play, me: Figure, need: Need, idea: Advice | None) -> Iterable[Advice]:
        if need == "wait":
            yield Advice(Sleeve(me.id), WAITS())
        elif need == "seize" and idea:
            yield Advice(idea.command, FROM_SLEEVE())

    def modifiers(self, play: Play, occasion: Occasion) -> Iterable[Modifier]:
        """C18 to C20."""
        if occasion.purpose not in ("attack", "test"):
            return
        figure, attack = play.figure(occasion.who), occasion.attack
        shot = attack if attack and occasion.purpose == "attack" and not attack.weapon.melee else None
        if RUNNING in figure.marks:
            yield Modifier(ON_THE_RUN(), -2)
        elif shot and DIVING in figure.marks:
            yield Modifier(DIVED(), -2)
        if shot and EXPOSED not in figure.marks and cover(play.fight, figure, play.figure(shot.target)):
            yield Modifier(PEEKING(), -2)

    def action_ends(self, play: Play, who: str, effort: Effort) -> None:
        if effort.shot or (effort.weapon and not effort.weapon.melee):
            play.mark(who, EXPOSED, 0)

    def figure_values(self, play: Play, who: str, known: bool = True) -> dict[str, Any]:
        held = holding(play, who)
        if not known and not play.option(OPEN_CARDS):
            return {"hand_size": len(held.hand), "sleeve_size": len(held.sleeve)}
        return {"hand": list(held.hand), "sleeve": list(held.sleeve)}

    def fight_values(self, play: Play) -> dict[str, Any]:
        cards = play.part(Cards)
        row, rank = CALLS[cards.count] if _at_a_stop(cards) else ("", None)
        return {"count": row if row == "sleeve" else rank, "reshuffle": cards.reshuffle}

    def count(self, play: Play) -> Count:
        cards = play.part(Cards)
        now: list[Stop] = [(_call(cards.count), cards.playing)] if _at_a_stop(cards) and cards.playing else []
        later: list[Stop] = [(_call(stop), tuple(who)) for stop, who in sorted(counting.stops_held(cards).items())]
        if cards.interception:
            now, later = [(msg("cuts in"), self.acting(play))], now + later
        return Count.of(now, later, tuple(who for who, held in cards.holdings.items() if BACK in held.hand))

    def brief(self, play: Play, who: str, known: bool) -> str:
        held = holding(play, who)
        ranks = ["▒" if card == BACK else deck.rank(card) for card in held.hand]
        return " ".join([*ranks, *([f"+{len(held.sleeve)}"] if held.sleeve else [])])

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        held, called = holding(play, who), () if play.part(Cards).interception else counting.called(play, who)
        playable = called or held.reserve
        yield CardRow(msg("Hand"), held.hand, 0, playable)
        yield CardRow(
            msg("Sleeve"), held.sleeve, deck.SLEEVE_SIZE, playable, (msg("to play any time"), msg("any time"))
        )
        if held.shared:
            yield Note(msg("Half used"), deck.named([held.shared]))
        if held.owed:
            yield Note(msg("Owes"), msgs("{count} card", "{count} cards", held.owed))
        if held.watching:
            yield Note(msg("Watching"), play.fight.name_of(held.watching))

    def public_parts(self, play: Play, seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        cards, holdings = play.part(Cards), {}
        for who in seen:
            held = cards.of(who)
            if who in known:
                watching = held.watching if held.watching in seen else ""
                holdings[who] = Holding(held.hand, held.sleeve, held.old, held.shared, held.owed, watching)
            elif play.option(OPEN_CARDS):
                holdings[who] = Holding(held.hand, held.sleeve, held.old)
            else:
                holdings[who] = Holding((BACK,) * len(held.hand), (BACK,) * len(held.sleeve))
        holder = cards.interception and cards.interception.holder
        playing = tuple(who for who in cards.playing if who in seen)
        count, unseen = cards.count, bool(play.fight.memory) and _at_a_stop(cards) and not playing
        if unseen:
            count = counting.next_call(Cards(holdings=holdings, count=count))[0] - 1
        yield Cards(
            deck=(),
            holdings=holdings,
            count=count,
            count_unseen=unseen,
            playing=playing,
            reshuffle=cards.reshuffle and not cards.joker_unseen,
            interception=Interception(holder if holder in seen else "", "") if holder else None,
        )
