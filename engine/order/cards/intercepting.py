"""Interception (C12 to C14)."""

from typing import Literal

from msgspec.structs import replace

from engine.base.messages import Phrase, Text
from engine.kernel.play import Play
from engine.kernel.rolls import roll_pool, stat_roll
from engine.kernel.steps import FigureStep
from engine.model.events import Modifier, Roll
from engine.model.options import Option
from engine.model.prompts import ASK, Question, declare
from engine.model.space import sightline
from engine.order.cards import deck
from engine.order.cards.counting import drop_shared
from engine.order.cards.dealing import initiative_plan
from engine.order.cards.deck import Cards, Interception, amend, holding

VISIBILITY = Option(
    "visibility", Literal["clear", "murky", "chaotic"], "clear", "How hard it is to see an action coming (C14)."
)
INTERCEPT = declare(Question("intercept", ("intercept", "no"), ("attacks", "watched"), "attacks", "attacks"))
OBSERVED = "round:observed"

NOT_WATCHING = Phrase("modifier.not_watching", "not watching")
NOTICED_LATE = Phrase("modifier.noticed_late", "noticed late")
ABOUT_TO = {
    "attack": Phrase("prompt.intercept.attack", "{who} is about to attack. Does {holder} intercept?"),
    "move": Phrase("prompt.intercept.move", "{who} is about to move. Does {holder} intercept?"),
    "act": Phrase("prompt.intercept.act", "{who} is about to act. Does {holder} intercept?"),
}
BY_JOKER = Phrase("prompt.intercept.joker", "act first with the red joker, no roll")
BY_ROLL = Phrase(
    "prompt.intercept.roll",
    "roll {count} die to act first; pay from the sleeve",
    "roll {count} dice to act first; pay from the sleeve",
)
KEEP = Phrase("prompt.intercept.no", "keep the cards")


def _next_holder(play: Play, who: str, asked: tuple[str, ...]) -> str | None:
    """Of those who may intercept this figure and have yet to be asked, the one with the best card."""
    fight, actor, holdings, found = play.fight, play.figure(who), play.part(Cards).holdings, []
    reserves = {name for name, held in holdings.items() if held.sleeve or deck.RED_JOKER in held.hand} - {who, *asked}
    if not reserves:
        return None
    for place, (name, holder) in enumerate(fight.figures.items()):
        if name not in reserves or ((held := holdings[name]).watching != who and not holder.opposes(actor)):
            continue
        if holder.present and (cards := deck.without(held.reserve, [held.shared])):
            found.append((deck.PLACES.get(deck.rank(cards[0]), 0), place, name))
    for *_, name in sorted(found):
        holder = fight.figures[name]
        watching = holdings[name].watching == who and not (holder.hero and play.audience(who) == "gm")
        ready = watching or (holder.opposes(actor) and sightline(fight, holder, actor))
        if ready and not play.forbidder(holder, "react"):
            return name
    return None


def _has_joker(play: Play, who: str) -> bool:
    return deck.RED_JOKER in holding(play, who).hand


def _plan(play: Play, holder: str, against: str, *extra: Modifier) -> Roll:
    """C13."""
    unready = [] if holding(play, holder).watching == against else [Modifier(NOT_WATCHING(), -2)]
    return initiative_plan(play, holder, "intercept", *unready, *extra)


class Offer(FigureStep, frozen=True, tag="cards.offer"):
    """`who` has declared an action."""

    verb: str
    asked: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        holder = _next_holder(play, self.who, self.asked)
        if holder is None or not play.figure(self.who).present:
            return
        watched = holding(play, holder).watching == self.who

        def policy(standing: str) -> str:
            return ASK if watched or (standing, self.verb) == ("attacks", "attack") else "no"

        answer = play.ask(holder, INTERCEPT, lambda: self._wording(play, holder), policy=policy)
        others = replace(self, asked=(*self.asked, holder))
        play.then(others if answer == "no" else Notice(holder, self.who, others))

    def _wording(self, play: Play, holder: str) -> tuple[Text, dict[str, Text]]:
        gain = BY_JOKER() if _has_joker(play, holder) else BY_ROLL(count=_plan(play, holder, self.who).pool)
        text = ABOUT_TO.get(self.verb, ABOUT_TO["act"])(who=play.named(self.who), holder=play.named(holder))
        return text, {"intercept": gain, "no": KEEP()}


class Bid(FigureStep, frozen=True):
    against: str

    @property
    def figures(self) -> tuple[str, ...]:
        return self.who, self.against


class Notice(Bid, frozen=True, tag="cards.notice"):
    """C9, C14."""

    others: Offer

    def run(self, play: Play) -> None:
        who, visibility = self.who, play.option(VISIBILITY)
        play.tell("cards.intercept", who, target=self.against)
        if _has_joker(play, who):
            play.then(Seize(who, self.against))
            return
        noticed = visibility == "clear" or OBSERVED in play.figure(who).marks
        if not noticed:
            plan = stat_roll(play, who, "perception", "intuition", "perception")
            noticed = bool(play.show(roll_pool(play, replace(plan, modifiers=play.wounds(who)))).hits)
        if noticed or visibility == "murky":
            play.then(Race(who, self.against, noticed))
        else:
            play.tell("cards.unnoticed", who)
            play.then(self.others)


class Race(Bid, frozen=True, tag="cards.race"):
    noticed: bool = True

    def run(self, play: Play) -> None:
        late = [] if self.noticed else [Modifier(NOTICED_LATE(), -2)]
        mine = play.show(roll_pool(play, _plan(play, self.who, self.against, *late))).hits or 0
        theirs = play.show(roll_pool(play, initiative_plan(play, self.against, "intercept"))).hits or 0
        seize = Seize(self.who, self.against, mine == theirs)
        result = "won" if mine > theirs else "tied" if seize.tie else "lost"
        play.tell(f"cards.race.{result}", self.who, target=self.against)
        if mine > theirs:
            play.then(seize)
        else:
            play.update(steps=(*play.fight.steps, seize))


class Seize(Bid, frozen=True, tag="cards.seize"):
    """Set aside what is left of the interrupted action, and give the holder the floor."""

    tie: bool = False

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.who,)

    def run(self, play: Play) -> None:
        if play.figure(self.who).present and holding(play, self.who).reserve:
            amend(play, interception=Interception(self.who, self.against, resume=play.fight.steps))
            play.update(steps=())
        else:
            play.tell("cards.too_late", self.who)


def simultaneous(play: Play, who: str) -> bool:
    """Whether the figure has tied an interception and has yet to act on it."""
    return who in [step.who for step in play.fight.steps if type(step) is Seize and step.tie]


def advance(play: Play, interception: Interception) -> None:
    """Go back to the interrupted action once the holder has acted, or no longer can."""
    holder = play.fight.figures.get(interception.holder)
    if interception.done or not holder or not holder.present or not holding(play, holder.id).reserve:
        drop_shared(play, interception.holder)
        amend(play, interception=None)
        play.then(*interception.resume)
